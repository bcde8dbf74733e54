// The commonest calls of Lua's API, written again so that they can be inlined: most come to two or
// three instructions, where a call takes twenty. They read the structs of md25's own Lua, and leave
// rare cases to the real function. lua_build.h includes this, and nothing else should.
#ifndef MD25_SANDBOX_LUA_INLINE_H
#define MD25_SANDBOX_LUA_INLINE_H

#include "md25_lua/lstate.h"

#include <stdbool.h>

// Since Lua 5.4.5 these pointers are the first members of unions.
#define TOP(owner) (*(StkId *)&(owner)->top)
#define FRAME(L) (*(StkId *)&(L)->ci->func)

// ---- Counting instructions ----------------------------------------------------------------------

// Has `hook` called before every so many instructions, counting from now.
static inline void set_count_hook(lua_State *L, lua_Hook hook, int period) {
  L->hook = hook;
  L->hookcount = L->basehookcount = period;
}

// How many have run since the hook was last called or set.
static inline int instructions_since_hook(lua_State *L) {
  return L->basehookcount - L->hookcount;
}

// ---- The stack ----------------------------------------------------------------------------------

static inline const TValue *value_at(lua_State *L, int index) {
  if (index > 0) return FRAME(L) + index < TOP(L) ? s2v(FRAME(L) + index) : &G(L)->nilvalue;
  if (index > LUA_REGISTRYINDEX) return s2v(TOP(L) + index);
  if (index == LUA_REGISTRYINDEX) return &G(L)->l_registry;
  const TValue *function = s2v(FRAME(L));
  int upvalue = LUA_REGISTRYINDEX - index;
  if (!ttisCclosure(function) || upvalue > clCvalue(function)->nupvalues) return &G(L)->nilvalue;
  return (const TValue *)((const char *)clCvalue(function) + offsetof(CClosure, upvalue)) +
         (upvalue - 1);
}

// Stacks and tables keep more in a TValue's padding, so it cannot be assigned whole.
static inline void copy_value(TValue *to, const TValue *from) {
  to->value_ = from->value_;
  to->tt_ = from->tt_;
}

static inline TValue *push_slot(lua_State *L) {
  return s2v(TOP(L)++);
}

static inline int inline_gettop(lua_State *L) {
  return (int)(TOP(L) - FRAME(L) - 1);
}

static inline int inline_absindex(lua_State *L, int index) {
  return index > 0 || index <= LUA_REGISTRYINDEX ? index : inline_gettop(L) + 1 + index;
}

static inline void inline_settop(lua_State *L, int index) {
  StkId top = (index >= 0 ? FRAME(L) : TOP(L)) + (index + 1);
  if (top > TOP(L) || top <= *(StkId *)&L->tbclist) {
    lua_settop(L, index);
  } else {
    TOP(L) = top;
  }
}

static inline void inline_copy(lua_State *L, int from, int to) {
  if (to > LUA_REGISTRYINDEX) {
    copy_value(s2v((to > 0 ? FRAME(L) : TOP(L)) + to), value_at(L, from));
  } else {
    lua_copy(L, from, to);
  }
}

// ---- Reading values -----------------------------------------------------------------------------

static inline int inline_type(lua_State *L, int index) {
  const TValue *value = value_at(L, index);
  return ttisnil(value) && value == &G(L)->nilvalue ? LUA_TNONE : ttype(value);
}

static inline int inline_isinteger(lua_State *L, int index) {
  return ttisinteger(value_at(L, index));
}

static inline int inline_toboolean(lua_State *L, int index) {
  const TValue *value = value_at(L, index);
  return !l_isfalse(value);
}

static inline lua_Number inline_tonumberx(lua_State *L, int index, int *is_number) {
  const TValue *value = value_at(L, index);
  if (!ttisnumber(value)) return lua_tonumberx(L, index, is_number);
  if (is_number) *is_number = 1;
  return ttisfloat(value) ? fltvalue(value) : (lua_Number)ivalue(value);
}

static inline lua_Number inline_checknumber(lua_State *L, int index) {
  const TValue *value = value_at(L, index);
  return ttisfloat(value) ? fltvalue(value) : luaL_checknumber(L, index);
}

static inline lua_Integer inline_tointegerx(lua_State *L, int index, int *is_integer) {
  const TValue *value = value_at(L, index);
  if (!ttisinteger(value)) return lua_tointegerx(L, index, is_integer);
  if (is_integer) *is_integer = 1;
  return ivalue(value);
}

static inline const char *inline_tolstring(lua_State *L, int index, size_t *length) {
  const TValue *value = value_at(L, index);
  if (!ttisshrstring(value)) return lua_tolstring(L, index, length);
  if (length) *length = tsvalue(value)->shrlen;
  return (const char *)tsvalue(value) + offsetof(TString, contents);
}

static inline void *inline_touserdata(lua_State *L, int index) {
  const TValue *value = value_at(L, index);
  if (ttisfulluserdata(value)) return getudatamem(uvalue(value));
  return ttislightuserdata(value) ? pvalue(value) : NULL;
}

static inline lua_Unsigned inline_rawlen(lua_State *L, int index) {
  const TValue *value = value_at(L, index);
  if (ttisfulluserdata(value)) return uvalue(value)->len;
  if (ttisshrstring(value)) return tsvalue(value)->shrlen;
  if (!ttistable(value)) return lua_rawlen(L, index);
  const Table *list = hvalue(value);
  bool is_full = list->alimit > 0 && isrealasize(list) && !isempty(&list->array[list->alimit - 1]);
  return is_full && !list->lastfree ? list->alimit : lua_rawlen(L, index);
}

// ---- Pushing values -----------------------------------------------------------------------------

static inline int push_copy_of(lua_State *L, const TValue *value) {
  int type = ttype(value);
  copy_value(push_slot(L), value);
  return type;
}

static inline void inline_pushvalue(lua_State *L, int index) {
  push_copy_of(L, value_at(L, index));
}

static inline void inline_pushnil(lua_State *L) {
  setnilvalue(push_slot(L));
}

static inline void inline_pushboolean(lua_State *L, int truth) {
  settt_(push_slot(L), truth ? LUA_VTRUE : LUA_VFALSE);
}

static inline void inline_pushinteger(lua_State *L, lua_Integer number) {
  setivalue(push_slot(L), number);
}

static inline void inline_pushnumber(lua_State *L, lua_Number number) {
  setfltvalue(push_slot(L), number);
}

static inline void inline_pushlightuserdata(lua_State *L, void *pointer) {
  setpvalue(push_slot(L), pointer);
}

static inline void inline_pushcclosure(lua_State *L, lua_CFunction function, int upvalues) {
  if (upvalues > 0) {
    lua_pushcclosure(L, function, upvalues);
  } else {
    setfvalue(push_slot(L), function);
  }
}

// ---- Tables -------------------------------------------------------------------------------------

static inline int inline_rawgeti(lua_State *L, int index, lua_Integer key) {
  const Table *table = hvalue(value_at(L, index));
  if ((lua_Unsigned)key - 1 >= table->alimit || isempty(&table->array[key - 1]))
    return lua_rawgeti(L, index, key);
  return push_copy_of(L, &table->array[key - 1]);
}

static inline int inline_rawget(lua_State *L, int index) {
  const Table *table = hvalue(value_at(L, index));
  const TValue *key = s2v(TOP(L) - 1);
  if (!ttisshrstring(key)) return lua_rawget(L, index);
  const Node *node = table->node + (tsvalue(key)->hash & ((1U << table->lsizenode) - 1));
  while (!keyisshrstr(node) || keyval(node).gc != gcvalue(key)) {
    if (node->u.next == 0) return lua_rawget(L, index);
    node += node->u.next;
  }
  if (isempty(&node->i_val)) return lua_rawget(L, index);
  TOP(L)--;
  return push_copy_of(L, &node->i_val);
}

static inline int inline_getmetatable(lua_State *L, int index) {
  const TValue *value = value_at(L, index);
  if (!ttistable(value)) return lua_getmetatable(L, index);
  Table *metatable = hvalue(value)->metatable;
  if (!metatable) return 0;
  push_copy_of(L, &(TValue){.value_.gc = (GCObject *)metatable, .tt_ = ctb(LUA_VTABLE)});
  return 1;
}

// Pops a number or a boolean into the field.
static inline void set_bound_field(lua_State *L, const bound_field *field) {
  copy_value(field->value, s2v(--TOP(L)));
}

// ---- Beyond Lua's API; lua_build.h describes these ----------------------------------------------

static inline bool to_number(lua_State *L, int index, double *number) {
  const TValue *value = value_at(L, index);
  if (ttisfloat(value)) {
    *number = fltvalue(value);
    return true;
  }
  *number = ttisinteger(value) ? (lua_Number)ivalue(value) : 0;
  return ttisinteger(value);
}

static inline const char *to_string(lua_State *L, int index) {
  const TValue *value = value_at(L, index);
  return ttisstring(value) ? (const char *)tsvalue(value) + offsetof(TString, contents) : NULL;
}

static inline void *to_userdata(lua_State *L, int index, size_t size) {
  const TValue *value = value_at(L, index);
  return ttisfulluserdata(value) && uvalue(value)->len == size ? getudatamem(uvalue(value)) : NULL;
}

static inline bool read_number_fields(lua_State *L, int index, const char *const *keys, int count,
                                      double limit, double *numbers) {
  const Table *table = hvalue(value_at(L, index));
  if (table->metatable || table->alimit > 0 || table->lsizenode > 3) return false;
  for (const Node *node = table->node; node < table->node + sizenode(table); node++) {
    const TValue *value = &node->i_val;
    if (isempty(value)) continue;
    if (!keyisshrstr(node) || !ttisnumber(value)) return false;
    const char *key = (const char *)keystrval(node) + offsetof(TString, contents);
    int i = 0;
    while (i < count && keys[i] != key) i++;
    double number = ttisfloat(value) ? fltvalue(value) : (lua_Number)ivalue(value);
    if (i == count || !(number >= -limit && number <= limit)) return false;
    numbers[i] = number;
  }
  return true;
}

// Lua's own source must first define the real ones.
#ifndef LUA_CORE
#include "sandbox/lua_inline_names.h"
#endif

#endif
