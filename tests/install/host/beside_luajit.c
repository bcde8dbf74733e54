// Linked into examples/headless.c, this puts LuaJIT's symbols in the process before md25 needs its
// own, as a game that is built on LuaJIT does.
void *luaL_newstate(void);
void lua_close(void *state);

__attribute__((constructor)) static void use_luajit(void) {
  lua_close(luaL_newstate());
}
