#include "sandbox/proxies.h"

void mdi_seal_proxy(lua_State *L, const char *name) {
  if (lua_istable(L, -2)) {
    lua_pushvalue(L, -2);
    lua_setiuservalue(L, -4, PROXY_FIELDS);
  }
  lua_createtable(L, 0, 8); // with room to spare, few names collide
  lua_rotate(L, -3, 1);
  lua_setfield(L, -3, "__newindex");
  lua_setfield(L, -2, "__index");
  lua_pushstring(L, name);
  lua_setfield(L, -2, "__name");
  lua_pushboolean(L, false);
  lua_setfield(L, -2, "__metatable");
  lua_setmetatable(L, -2);
}

void mdi_catch_missing_keys(lua_State *L) {
  lua_createtable(L, 0, 2);
  lua_insert(L, -2);
  lua_setfield(L, -2, "__index");
  lua_pushboolean(L, false);
  lua_setfield(L, -2, "__metatable");
  lua_setmetatable(L, -2);
}

int mdi_refuse_unknown_key(lua_State *L) {
  mdi_raise_unknown_key(L, lua_tostring(L, lua_upvalueindex(1)), 2, 1);
}

void mdi_name_unknown_keys(lua_State *L, const char *kind) {
  lua_pushstring(L, kind);
  lua_pushcclosure(L, mdi_refuse_unknown_key, 1);
  mdi_catch_missing_keys(L);
}

static int refuse_write(lua_State *L) {
  mdi_raise(L, "cannot set the %s \"%s\"; use a local, and keep what changes in state",
            lua_tostring(L, lua_upvalueindex(1)), mdi_push_text(L, 2));
}

void mdi_make_read_only(lua_State *L, const char *kind, lua_CFunction missing) {
  lua_pushstring(L, kind);
  lua_pushcclosure(L, missing, 1);
  mdi_catch_missing_keys(L);
  lua_newuserdatauv(L, 0, PROXY_FIELDS);
  lua_insert(L, -2);
  lua_pushstring(L, kind);
  lua_pushcclosure(L, refuse_write, 1);
  mdi_seal_proxy(L, "read-only table");
}
