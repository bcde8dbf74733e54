#include "sandbox/stdlib.h"

#include "base/hash.h"
#include "sandbox/proxies.h"
#include "sandbox/stdlib_costs.h"
#include "sandbox/unedited_lua.h"

enum { PRINT_COST = 1000, CATCH_COST = 100 };

static const char *const withheld[] = {
    "collectgarbage", "coroutine", "debug", "dofile", "io",  "load",
    "loadfile",       "package",   "os",    "rawset", "warn"};

// Other versions of Lua have these, and portable code tests for them: `unpack or table.unpack`.
static const char *const absent[] = {"bit",  "bit32",      "dump", "getfenv", "getn",   "jit",
                                     "maxn", "loadstring", "mod",  "setfenv", "unpack", "pow"};

static const char environment_key = 0; // its address is a key in the registry

// ---- Text --------------------------------------------------------------------------------------

static int to_text(lua_State *L) {
  luaL_checkany(L, 1);
  mdi_push_text(L, 1);
  return 1;
}

static int print_to_host(lua_State *L) {
  int count = lua_gettop(L);
  mdi_charge(L, PRINT_COST + count);
  sandbox_of(L)->had_effect = true;
  lua_pushliteral(L, "");
  for (int i = 1; i <= count && lua_rawlen(L, -1) < MAX_MESSAGE; i++) {
    lua_pushstring(L, i > 1 ? " " : "");
    mdi_push_text(L, i);
    lua_concat(L, 3);
  }
  if (sandbox_of(L)->muted) return 0;
  mdi_report(sandbox_of(L)->host, MD25_PRINT, mdi_calling_place(L), "%s", lua_tostring(L, -1));
  return 0;
}

// ---- Errors ------------------------------------------------------------------------------------

// pcall's message handler. It adds a line to the plugin's errors, but none to what a rule gave to
// `error` or `assert`.
static int locate_caught_error(lua_State *L) {
  lua_Debug raiser;
  if (lua_getstack(L, 1, &raiser) && lua_getinfo(L, "f", &raiser)) {
    lua_getglobal(L, "error");
    lua_getglobal(L, "assert");
    bool is_own = lua_rawequal(L, 2, 3) || lua_rawequal(L, 2, 4);
    lua_settop(L, 1);
    if (is_own) return 1;
  }
  return mdi_locate_error(L);
}

// Calls the function at `base` with what is above it. A limit or a lack of memory cannot be caught.
static bool call_protected(lua_State *L, int base) {
  luaL_checkany(L, base);
  lua_pushcfunction(L, locate_caught_error);
  lua_insert(L, base);
  int status = lua_pcall(L, lua_gettop(L) - base - 1, LUA_MULTRET, base);
  if (status == LUA_ERRMEM) mdi_rethrow(L);
  if (status != LUA_OK && sandbox_of(L)->exceeded != LIMIT_NONE) mdi_rethrow(L);
  if (status != LUA_OK) mdi_charge(L, CATCH_COST);
  grow_lua_stack(L);
  lua_pushboolean(L, status == LUA_OK);
  lua_replace(L, base);
  return status == LUA_OK;
}

static int guarded_pcall(lua_State *L) {
  call_protected(L, 1);
  return lua_gettop(L);
}

// The handler runs after the stack has unwound: before that, hooks may be off.
static int guarded_xpcall(lua_State *L) {
  luaL_checktype(L, 2, LUA_TFUNCTION);
  lua_pushvalue(L, 2);
  lua_insert(L, 1);
  lua_remove(L, 3);
  if (!call_protected(L, 2)) {
    lua_pushvalue(L, 1);
    lua_insert(L, -2);
    lua_call(L, 1, 1);
  }
  return lua_gettop(L) - 1;
}

// ---- Random numbers ----------------------------------------------------------------------------

static uint64_t random_bits(lua_State *L) {
  sandbox_of(L)->had_effect = true;
  return scramble(*sandbox_of(L)->random += GOLDEN_GAMMA);
}

double mdi_random_fraction(lua_State *L) {
  return (double)(random_bits(L) >> 11) * 0x1p-53;
}

static int seeded_random(lua_State *L) {
  int count = lua_gettop(L);
  if (count == 0) {
    lua_pushnumber(L, mdi_random_fraction(L));
    return 1;
  }
  uint64_t bits = random_bits(L);
  lua_Integer low = count > 1 ? luaL_checkinteger(L, 1) : 1;
  lua_Integer high = luaL_checkinteger(L, count > 1 ? 2 : 1);
  bool any_integer = count == 1 && high == 0;
  luaL_argcheck(L, any_integer || low <= high, count > 1 ? 2 : 1, "interval is empty");
  uint64_t choices = (uint64_t)high - (uint64_t)low + 1; // 0 stands for all of them
  uint64_t drawn = (uint64_t)low + (choices ? bits % choices : bits);
  lua_pushinteger(L, (lua_Integer)drawn);
  return 1;
}

static int reseed(lua_State *L) {
  if (lua_isnone(L, 1)) return 0; // which asks for any seed, and the actor has one
  double seed = luaL_checknumber(L, 1);
  sandbox_of(L)->had_effect = true;
  *sandbox_of(L)->random = mdi_hash_bytes((md25_file){&seed, sizeof seed});
  return 0;
}

// ---- Metatables --------------------------------------------------------------------------------

static int type_of_metamethod(lua_State *L, const char *name) {
  lua_pushstring(L, name);
  int type = lua_rawget(L, 2);
  lua_pop(L, 1);
  return type;
}

static void refuse_metamethod(lua_State *L, const char *name) {
  if (type_of_metamethod(L, name) == LUA_TNIL) return;
  mdi_raise(L, "rules cannot use %s, since the collector's timing varies; remove it", name);
}

// This check only gives a clear message. What a rule adds to the metatable later is just as
// harmless: Lua ignores __gc and __mode, and will not call a __call that is no function.
static int checked_setmetatable(lua_State *L) {
  if (!lua_istable(L, 2)) return call_wrapped(L);
  refuse_metamethod(L, "__gc");
  refuse_metamethod(L, "__mode");
  int type = type_of_metamethod(L, "__call");
  if (type != LUA_TNIL && type != LUA_TFUNCTION)
    mdi_raise(L, "in rules, __call must be a function, not a %s", lua_typename(L, type));
  return call_wrapped(L);
}

// ---- Missing names -----------------------------------------------------------------------------

static bool is_key_among(lua_State *L, const char *const *names, int count) {
  for (int i = 0; i < count && lua_type(L, 2) == LUA_TSTRING; i++) {
    if (strcmp(lua_tostring(L, 2), names[i]) == 0) return true;
  }
  return false;
}

// A name that code may be testing for reads as nil. Any other is a slip.
static int read_missing_field(lua_State *L) {
  return is_key_among(L, absent, COUNT_OF(absent)) ? 0 : mdi_refuse_unknown_key(L);
}

static int read_missing_global(lua_State *L) {
  return is_key_among(L, withheld, COUNT_OF(withheld)) ? 0 : read_missing_field(L);
}

void mdi_push_environment(lua_State *L) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &environment_key) != LUA_TNIL) return;
  lua_pushglobaltable(L);
  mdi_make_read_only(L, "global", read_missing_global);
  lua_remove(L, -2);
  lua_pushvalue(L, -1);
  lua_setglobal(L, "_G");
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &environment_key);
}

// ---- Opening -----------------------------------------------------------------------------------

static const luaL_Reg libraries[] = {{"math", luaopen_math},
                                     {"string", luaopen_string},
                                     {"table", luaopen_table},
                                     {"utf8", luaopen_utf8}};

static void replace_base_functions(lua_State *L) {
  static const luaL_Reg replacements[] = {{"pcall", guarded_pcall},
                                          {"print", print_to_host},
                                          {"tostring", to_text},
                                          {"xpcall", guarded_xpcall},
                                          {NULL, NULL}};
  lua_pushglobaltable(L);
  luaL_setfuncs(L, replacements, 0);
  wrap_function(L, "setmetatable", checked_setmetatable);
  for (int i = 0; i < COUNT_OF(withheld); i++) {
    lua_pushnil(L);
    lua_setglobal(L, withheld[i]);
  }
  lua_getglobal(L, "math");
  luaL_setfuncs(L, (luaL_Reg[]){{"random", seeded_random}, {"randomseed", reseed}, {NULL, NULL}},
                0);
  lua_getglobal(L, "string");
  lua_pushnil(L);
  lua_setfield(L, -2, "dump");
  lua_pop(L, 3);
}

// Makes each bare C function in a table a closure. As a key, it is then ordered by when it was
// made, and not by its address. The table is all that is on the stack.
static void make_closures(lua_State *L) {
  enum { TABLE = 1, KEY, VALUE };
  for (lua_pushnil(L); lua_next(L, TABLE); lua_settop(L, KEY)) {
    if (!lua_iscfunction(L, VALUE) || lua_getupvalue(L, VALUE, 1)) continue;
    lua_pushvalue(L, KEY);
    lua_pushnil(L);
    lua_pushcclosure(L, lua_tocfunction(L, VALUE), 1);
    lua_rawset(L, TABLE);
  }
}

// Strings get their methods from a copy of the library, in which any other key is nil: rules write
// `s.name or s` for what may be a table or a string.
static void seal_string_methods(lua_State *L) {
  enum { STRING = 1, METATABLE, LIBRARY, COPY };
  lua_pushliteral(L, "");
  lua_getmetatable(L, STRING);
  lua_getfield(L, METATABLE, "__index");
  lua_createtable(L, 0, 16);
  for (lua_pushnil(L); lua_next(L, LIBRARY); lua_rawset(L, COPY)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  lua_setfield(L, METATABLE, "__index");
  lua_pushboolean(L, false);
  lua_setfield(L, METATABLE, "__metatable");
  lua_settop(L, 0);
}

static void seal_libraries(lua_State *L) {
  for (int i = 0; i < COUNT_OF(libraries); i++) {
    lua_getglobal(L, libraries[i].name);
    make_closures(L);
    const char *kind = lua_pushfstring(L, "%s field", libraries[i].name);
    lua_insert(L, 1);
    mdi_make_read_only(L, kind, read_missing_field);
    lua_setglobal(L, libraries[i].name);
    lua_settop(L, 0);
  }
  lua_pushglobaltable(L);
  make_closures(L);
  lua_settop(L, 0);
  seal_string_methods(L);
}

void mdi_open_stdlib(lua_State *L) {
  luaL_requiref(L, LUA_GNAME, luaopen_base, true);
  for (int i = 0; i < COUNT_OF(libraries); i++) {
    luaL_requiref(L, libraries[i].name, libraries[i].func, true);
  }
  lua_settop(L, 0);
  replace_base_functions(L);
  mdi_order_library(L);
  mdi_meter_library(L);
#if !MD25_OWN_LUA
  mdi_guard_unedited_lua(L);
#endif
  seal_libraries(L);
}
