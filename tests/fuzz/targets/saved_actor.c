// An actor's saved bytes. Their checksum is worked out here, or the fuzzer would never get past it.
#include "exercise.h"

#include <stdlib.h>
#include <zlib.h>

enum { CHECK_BYTES = 4, TICKS = 6 };

static const double tick_seconds = 0.05;

static const char rules[] =
    "local md25 = require 'md25'\n"
    "return md25.rules { input = { speed = 1, crouch = false, weapon = '', fire = md25.event },\n"
    "  state = { ticks = 0, lists = { 1.5, true, 'text', {} } },\n"
    "  update = function(rig, input, state)\n"
    "    state.ticks, state.lists.again = state.ticks + 1, state.lists[4]\n"
    "    rig.body:play(input.time < 0.2 and 'wave' or 'rest', input.speed)\n"
    "    rig.gun:play(input.crouch and 'aim' or 'idle')\n"
    "    rig.gun:oneshot('die', input.fire)\n"
    "    rig.gun.aim, rig.gun.yaw, rig.gun.model = 9, math.random(90), 'axe'\n"
    "    rig.body:turn_bone('arm', 5, 0, 0)\n"
    "  end }";

static md25_character *character;

static void mend_checksum(blob file) {
  if (file.size < CHECK_BYTES) return;
  size_t checked = file.size - CHECK_BYTES;
  uLong check = crc32(0, file.bytes, (uInt)checked);
  for (int i = 0; i < CHECK_BYTES; i++) file.bytes[checked + (size_t)i] = (uint8_t)(check >> 8 * i);
}

static md25_actor create_actor(md25_world *world) {
  md25_rules *loaded = world ? md25_rules_load(world, character, "rules.lua") : NULL;
  return loaded ? md25_actor_create(world, loaded, 1) : (md25_actor){0};
}

// Whatever is restored must pose, run, cross the wire and save again.
static void use_actor(md25_world *world, md25_actor actor) {
  static md25_pose between = {.size = sizeof between};
  md25_actor_pose(world, actor, (TICKS - 0.5) * tick_seconds, MD25_THIRD_PERSON, &between);
  md25_actor_bounds(world, actor, &(md25_box){0});
  static md25_pose pose = {.size = sizeof pose};
  static uint8_t bytes[1 << 12];
  for (int tick = TICKS; tick < TICKS + 3; tick++) {
    double time = tick * tick_seconds;
    if (md25_actor_pose(world, actor, time, MD25_THIRD_PERSON, &pose)) use_pose(&pose);
    md25_world_step(world, time + tick_seconds);
    md25_actor_encode(world, actor, MD25_WIRE_FULL, MD25_THIRD_PERSON, time, bytes, sizeof bytes);
  }
  md25_actor_save(world, actor, bytes, sizeof bytes);
}

static bool use_save(const char *path) {
  md25_world *world = md25_world_create(&fuzz_host);
  md25_actor actor = create_actor(world);
  blob file = exact_copy(path);
  mend_checksum(file);
  bool accepted = actor.generation && md25_actor_restore(world, actor, file.bytes, (int)file.size);
  free(file.bytes);
  if (accepted) use_actor(world, actor);
  md25_world_destroy(world);
  return accepted;
}

static void put_save(const char *path) {
  uint8_t bytes[1 << 12];
  md25_world *world = md25_world_create(&fuzz_host);
  md25_actor actor = create_actor(world);
  md25_actor_set_number(world, actor, md25_world_input(world, "speed"), 1.5);
  md25_actor_set_flag(world, actor, md25_world_input(world, "crouch"), true);
  md25_actor_set_text(world, actor, md25_world_input(world, "weapon"), "axe");
  md25_actor_signal(world, actor, md25_world_input(world, "fire"), 0.25);
  for (int tick = 1; tick <= TICKS; tick++)
    assert_true(md25_world_step(world, tick * tick_seconds));
  int size = md25_actor_save(world, actor, bytes, sizeof bytes);
  assert_in_range(size, 1, sizeof bytes);
  md25_world_destroy(world);
  put_bytes(path, bytes, (size_t)size);
}

static void put_files(void) {
  character = load_mixed_character();
  put_text("rules.lua", rules);
  put_save("saved");
}

static void free_character(void) {
  md25_character_free(character);
}

static const fuzzed_file files[] = {{"saved", use_save, NULL}};

const fuzz_target saved_actor_target = {put_files, files, COUNT(files), free_character};
