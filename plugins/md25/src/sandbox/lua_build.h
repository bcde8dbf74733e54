// Lua's headers, and what passes between the sandbox and its Lua beyond them. That Lua is md25's
// own (../../lua/own_lua.c) unless the build chose the system's or the host's (unedited_lua.c).
#ifndef MD25_SANDBOX_LUA_BUILD_H
#define MD25_SANDBOX_LUA_BUILD_H

#include "md25_lua.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_COLLISIONS = 100 }; // keys that one lookup may pass

// ---- What the sandbox asks of Lua --------------------------------------------------------------

// A number for the table, function or userdata at `index`, which is larger for one made later.
uint64_t mdi_creation_order(lua_State *L, int index);

// Whether the table at `index` may have gained a key since this was last asked of it. An unedited
// Lua cannot tell, but forbids new keys during a traversal.
bool mdi_has_gained_keys(lua_State *L, int index, bool is_new_traversal);

// The mdi_creation_order of the oldest table or upvalue that has been written to since this was
// last asked. An unedited Lua cannot tell, and says 0.
uint64_t mdi_oldest_written(lua_State *L);

// These go round a tick, while the stack is empty. If nothing older was given any of the tables and
// functions that the tick made, the second frees them all, so that the next tick uses the same
// memory while it is in the cache. An unedited Lua leaves them to its collector.
void mdi_begin_temporaries(lua_State *L);
void mdi_free_temporaries(lua_State *L);

// The line on which the table at `index` was written, as an origin (see errors.h). It is 0 for
// one made by C or in a tick, and under an unedited Lua.
uint32_t mdi_origin_of_table(lua_State *L, int index);

// The user values of a proxy, which is a userdata that stands for a table. They spare md25's own
// Lua a call of the proxy's metamethods. Any other Lua ignores them, so those must do the same.
enum {
  PROXY_FIELDS = 1,  // a table: a name that has a value there reads as that value
  PROXY_IS_WRITABLE, // true if a boolean, a string or a number other than NaN may replace it
};

// A field that C sets on every tick, which md25's own Lua need not look up again.
typedef struct bound_field {
  void *value; // in md25's own Lua
  int table;   // in any other, a reference to the table
  const char *name;
} bound_field;

// The table at `index` must have the field, and never gain or lose one. It and `name` must last.
bound_field mdi_bind_field(lua_State *L, int index, const char *name);

#if MD25_OWN_LUA
#include "sandbox/lua_inline.h"
#else
// Has `hook` called before every so many instructions, counting from now.
static inline void set_count_hook(lua_State *L, lua_Hook hook, int period) {
  lua_sethook(L, hook, LUA_MASKCOUNT, period);
}

// How many have run since the hook was last called or set, or an upper bound.
static inline int instructions_since_hook(lua_State *L) {
  return lua_gethookcount(L);
}

// Whether the value at `index` is a number, and not a string that reads as one.
static inline bool to_number(lua_State *L, int index, double *number) {
  *number = lua_tonumber(L, index);
  return lua_type(L, index) == LUA_TNUMBER;
}

// NULL unless the value at `index` is a string.
static inline const char *to_string(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL;
}

// NULL unless the value at `index` is a full userdata of that size.
static inline void *to_userdata(lua_State *L, int index, size_t size) {
  return lua_type(L, index) == LUA_TUSERDATA && lua_rawlen(L, index) == size
             ? lua_touserdata(L, index)
             : NULL;
}

// A short cut for a small table, with no metatable, that holds only numbers within `limit` of 0
// under some of `keys`. Those must be the texts of short Lua strings. It sets the `numbers` that
// the table has. If it returns false, it may have set some, and the table must be read as usual.
static inline bool read_number_fields(lua_State *L, int index, const char *const *keys, int count,
                                      double limit, double *numbers) {
  (void)L, (void)index, (void)keys, (void)count, (void)limit, (void)numbers;
  return false;
}

// Pops a number or a boolean into the field.
static inline void set_bound_field(lua_State *L, const bound_field *field) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, field->table);
  lua_insert(L, -2);
  lua_setfield(L, -2, field->name);
  lua_pop(L, 1);
}
#endif

// ---- What md25's own Lua tells the sandbox -----------------------------------------------------

struct sandbox;

// Neither raises an error, so they are safe anywhere. Work that is only noted brings the next
// reading of the clock nearer, but is not charged: it may depend on what other actors have done.
void mdi_note_work(struct sandbox *box, int64_t instructions);
void mdi_note_collisions(struct sandbox *box);

// What it needs to give a table its origin. `chunk` is the name that a file was compiled under.
bool mdi_is_ticking(const struct sandbox *box);
uint32_t mdi_origin_in_chunk(const char *chunk, int line);

// The memory limit, which the collector keeps clear of.
size_t mdi_bytes_allowed(const struct sandbox *box);

// Like mdi_charge.
void mdi_charge_for_pattern(lua_State *L, int instructions);

#endif
