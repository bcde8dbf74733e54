// A rule file, with a machine that extends another.
#include "exercise.h"

#include "support/models.h"

static const char base[] =
    "local md25 = require 'md25'\n"
    "return md25.rules { input = { speed = 0, attack = md25.event }, machines = { { name = 'm',\n"
    "states = { { name = 'idle', scene = { 'idle', 1 }, timeout = { 0.1, 0.2 }, after = 'jab' },\n"
    "{ name = 'jab', scene = 'jab', rate = -2, fade = 0, loop = false, after = 'idle' } },\n"
    "transitions = { { from = 'jab', to = 'jab', on = 'attack', at = 'hit' } } } } }";

static const char rules[] =
    "return { extends = require 'base', state = { n = 0 }, machines = { { name = 'm',\n"
    "part = 'body', states = { { name = 'run', cue = 'go', random = true, after = 'idle',\n"
    "timeout = 0.3, enter = function(rig, input, state) state.m.since = state.n end,\n"
    "update = function(rig, input) rig:play('idle', input.speed) end } },\n"
    "transitions = { { from = { 'idle' }, to = 'run', when = 'speed', at = 0.05,\n"
    "unless = function(input, state) return state.m.state == 'x' end } } } } }";

static md25_character *character;

static bool use_rules(const char *path) {
  static md25_pose pose = {.size = sizeof pose};
  md25_world *world = md25_world_create(&fuzz_host);
  md25_rules *loaded = world ? md25_rules_load(world, character, path) : NULL;
  md25_actor actor = loaded ? md25_actor_create(world, loaded, 1) : (md25_actor){0};
  for (int tick = 0; tick < 8 && loaded; tick++) {
    double time = tick * 0.15;
    md25_actor_set_number(world, actor, md25_world_input(world, "speed"), tick > 4);
    md25_actor_signal(world, actor, md25_world_input(world, "attack"), time - 0.02);
    md25_world_step(world, time);
    if (md25_actor_pose(world, actor, time, MD25_THIRD_PERSON, &pose)) use_pose(&pose);
  }
  md25_rules_check(loaded, false);
  md25_world_destroy(world);
  return loaded != NULL;
}

static void put_files(void) {
  put_blob("m.md2", make_md2(8, NULL));
  put_text("m.md2.framegroups", "0 4 10 1 idle\n4 4 10 0 jab // @cue 1 hit\n");
  character = md25_character_load(&fuzz_host, "m.md2", NULL);
  put_text("base.lua", base);
  put_text("rules.lua", rules);
}

static void free_character(void) {
  md25_character_free(character);
}

static const fuzzed_file files[] = {{"rules.lua", use_rules, NULL},
                                    {"base.lua", use_rules, "rules.lua"}};

const fuzz_target rules_target = {put_files, files, COUNT(files), free_character};
