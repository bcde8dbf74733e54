// What rules see of the plugin: the md25 module, and update's three arguments.
#ifndef MD25_BINDINGS_BINDINGS_H
#define MD25_BINDINGS_BINDINGS_H

#include "actor/program.h"
#include "base/byte_stream.h"
#include "sandbox/stdlib.h"

typedef enum proxy_kind {
  PROXY_RIG,
  PROXY_PART,
  PROXY_INPUT,
  PROXY_EVENT,
  PROXY_STATE,
  PROXY_EVENT_DEFAULT // md25.event
} proxy_kind;

// Stands in Lua for something of the current actor's.
typedef struct proxy {
  proxy_kind kind;
  int index; // of a part or an input
} proxy;

static inline void push_proxy(lua_State *L, proxy_kind kind, int index) {
  *(proxy *)lua_newuserdatauv(L, sizeof(proxy), 0) = (proxy){kind, index};
}

// NULL unless the value is a proxy of that kind. Rules cannot make userdata, so the size tells.
static inline const proxy *to_proxy(lua_State *L, int index, proxy_kind kind) {
  const proxy *found = lua_touserdata(L, index);
  return found && lua_rawlen(L, index) == sizeof(proxy) && found->kind == kind ? found : NULL;
}

// For a slot: the line that is running, if anyone wants to know.
static inline uint32_t origin_of_call(lua_State *L) {
  return script_of(L)->current->inspected ? mdi_calling_origin(L) : 0;
}

// ---- declaration.c

// Pushes a table with "md25" in it.
void mdi_push_builtin_modules(lua_State *L);

// Takes the inputs, state and updates of the rules on top of the stack, and checks their needs.
void mdi_adopt_rules(lua_State *L);

// ---- rig.c

void mdi_push_rig_proxy(lua_State *L);

// Puts back the fields that were written on the tick before, as `before` has it, but not on this.
void mdi_reset_unwritten(anim_state *f, const part_state *before);

// A finite number. `what` names it in the error.
double mdi_check_number(lua_State *L, int index, const char *what);

// A scene of a track, by name or by number. A number may be out of range.
int mdi_check_scene(lua_State *L, int index, int track_index);

void mdi_suggest_scenes(lua_State *L, suggestion *nearest, const scene_list *scenes);

// Raises an error unless the part chooses its own scenes.
void mdi_check_leads(lua_State *L, const part *p);

// ---- bones.c

// Adds methods to the table on top.
void mdi_add_bone_helpers(lua_State *L);

// ---- prefixes.c

// part:prefix(list)
int mdi_set_prefixes(lua_State *L);

// The scene that a name stands for under a track's prefixes, or -1.
int mdi_resolve_scene(lua_State *L, int track_index, const char *name);

// ---- helpers.c

// Each adds methods to the table on top.
void mdi_add_part_helpers(lua_State *L);
void mdi_add_rig_helpers(lua_State *L);

int mdi_cycle(lua_State *L);

// ---- input.c

void mdi_push_input_proxy(lua_State *L);

// Makes `input` show the current actor's, and note which of them are read or not.
void mdi_show_inputs(lua_State *L, bool noting_reads);

// md25.latest(input, names)
int mdi_latest(lua_State *L);

// An input event, or a rule's own table with a count and a time.
input_value mdi_check_event(lua_State *L, int index);

// ---- state.c

enum { MAX_STATE_DEPTH = 16, STATE_ITEM_COST = 4 };

void mdi_push_state_proxy(lua_State *L);

// Makes `state` show the current actor's, which is made if it has none yet.
void mdi_enter_state(lua_State *L);

// Makes it show a table in the registry. It allocates nothing, and so cannot fail.
void mdi_show_state(const script *s, int reference);

// Pops a table, to be the current actor's state.
void mdi_keep_state(lua_State *L);

// Raises an error unless the value is plain data. `key` names it in the error.
void mdi_check_plain(lua_State *L, int index, const char *key);

// Pushes a copy of plain data that shares no table with it.
void mdi_push_copy(lua_State *L, int index);

// ---- carry.c

// Gives the current actor an input that it had under other rules, if these have it too. One that
// the host has never set keeps its new default. A text is copied.
void mdi_carry_input(lua_State *L, const md25_input_info *was, input_value value);

// Pops the state that it had under other rules and, above that, their defaults. It keeps what these
// rules declare.
void mdi_carry_state(lua_State *L);

// ---- saved_state.c

// Of a table in the registry. Raises an error unless it is plain data.
void mdi_save_table(lua_State *L, byte_stream *to, int reference);
void mdi_push_saved_table(lua_State *L, byte_stream *from);

#endif
