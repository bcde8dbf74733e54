// A game with a Lua state of its own, whose scripts call md25. Neither side may notice the other.
#include <lauxlib.h>
#include <lualib.h>
#include <md25/md25.h>
#include <stdio.h>
#include <string.h>

static const char model[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

static const char rules[] = "return require('md25').rules { input = { stuck = false },\n"
                            "  update = function(rig, input)\n"
                            "    assert(('a'):upper() == 'A')\n"
                            "    math.random()\n"
                            "    while input.stuck do end\n"
                            "  end }\n";

static const char script[] =
    "string.shout, string.upper = 'hey', nil\n"
    "local function count() local n = 0 for _ in pairs(_G) do n = n + 1 end return n end\n"
    "local function hook() end\n"
    "math.randomseed(7)\n"
    "local globals, first = count(), math.random(0)\n"
    "math.randomseed(7)\n"
    "local run = coroutine.wrap(function()\n"
    "  debug.sethook(hook, '', 1000)\n"
    "  assert(open(), 'the rules do not load')\n"
    "  coroutine.yield()\n"
    "  assert(step(0, false), 'the rules see the string library of the host')\n"
    "  assert(not step(1, true), 'a runaway rule goes unreported')\n"
    "  assert(debug.gethook() == hook, 'the hook has changed')\n"
    "  close()\n"
    "end)\n"
    "run() collectgarbage() run()\n"
    "assert(count() == globals and not package.loaded.md25, 'md25 has added names')\n"
    "assert(math.random(0) == first, 'md25 has drawn on the random numbers of the host')\n"
    "assert(('a').shout == 'hey' and io.open and load('return 1')() == 1, 'the host is "
    "sandboxed')\n"
    "for _ = 1, 2e7 do end\n"
    "assert(#('x'):rep(1 << 27) > 0)\n"; // both are beyond what a rule may do

static md25_character *character;
static md25_world *world;
static md25_actor actor;

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  (void)user;
  const char *text = strcmp(path, "rules.lua") == 0 ? rules : NULL;
  if (strcmp(path, "model.obj") == 0) text = model;
  *file = (md25_file){text, text ? strlen(text) : 0};
  return text ? MD25_FILE_READ : MD25_FILE_MISSING;
}

static int open_world(lua_State *L) {
  md25_host host = {.size = sizeof host, .read_file = read_file};
  character = md25_character_load(&host, "model.obj", NULL);
  world = md25_world_create(&host);
  actor = md25_actor_create(world, md25_rules_load(world, character, "rules.lua"), 1);
  lua_pushboolean(L, actor.generation != 0);
  return 1;
}

static int step_world(lua_State *L) {
  md25_actor_set_flag(world, actor, md25_world_input(world, "stuck"), lua_toboolean(L, 2));
  lua_pushboolean(L, md25_world_step(world, luaL_checknumber(L, 1)));
  return 1;
}

static int close_world(lua_State *L) {
  (void)L;
  md25_world_destroy(world);
  md25_character_free(character);
  return 0;
}

int main(void) {
  lua_State *L = luaL_newstate();
  if (!L) return 1;
  luaL_openlibs(L);
  lua_register(L, "open", open_world);
  lua_register(L, "step", step_world);
  lua_register(L, "close", close_world);
  bool failed = luaL_dostring(L, script);
  if (failed) fprintf(stderr, "beside_lua: %s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
