#include "check/rules.h"

#include "base/text.h"
#include "play/simulation.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_PLAY = 600 }; // seconds of a scenario

// Of an actor that has been inspected, the plugin reports a state that could not be saved.
static md25_actor create_watched_actor(const md25_api *api, md25_world *world, md25_rules *rules) {
  md25_actor actor = api->actor_create(world, rules, 1);
  if (actor.generation) api->actor_inspect(world, actor, 0, 0);
  return actor;
}

// Mistakes hide in branches, so after a plain step each flag is flipped, each number is raised and
// each event happens, one at a time. Returns a time that is after the last step.
static double try_each_input(const md25_api *api, md25_world *world, md25_rules *rules) {
  md25_actor actor = create_watched_actor(api, world, rules);
  api->world_step(world, 0);
  int now = 1;
  for (const md25_input_info *info; (info = api->rules_input(rules, now - 1)); now++) {
    md25_input handle = api->world_input(world, info->name);
    double other = info->type == MD25_FLAG ? (info->number == 0 ? 1 : 0) : info->number + 100;
    api->actor_signal(world, actor, handle, now);
    api->actor_set_number(world, actor, handle, other);
    api->world_step(world, now);
    api->actor_set_number(world, actor, handle, info->number);
    api->world_step(world, now + 0.5);
  }
  if (actor.generation) api->actor_destroy(world, actor);
  return now;
}

static void play(const md25_api *api, md25_world *world, md25_rules *rules, const scenario *played,
                 double start) {
  md25_actor actor = create_watched_actor(api, world, rules);
  if (!actor.generation) return;
  inputs targets;
  inputs_init(&targets, api, world, rules, actor);
  playback player;
  if (playback_init(&player, played, &targets)) {
    playback_restart(&player, start);
    for (int tick = 0; tick <= SDL_min(played->end + 1, LONGEST_PLAY) * USUAL_HZ; tick++) {
      double now = start + (double)tick / USUAL_HZ;
      playback_advance(&player, now);
      if (!api->world_step(world, now)) break;
    }
  }
  playback_free(&player);
  inputs_free(&targets);
}

// Both trials share one world, in which the plugin reports each fault once.
void check_rules(const host *owner, const md25_character *character, const char *path,
                 const scenario *played, bool stand_in) {
  const md25_api *api = owner->api;
  md25_world *world = api->world_create(&owner->callbacks);
  md25_rules *rules = world ? api->rules_load(world, character, path) : NULL;
  if (rules) {
    double later = try_each_input(api, world, rules);
    if (played) play(api, world, rules, played, later);
    api->rules_check(rules, stand_in); // last, as a trial may require more files
  }
  api->world_destroy(world);
}

// The plugin compiles a whole file before it runs it. So the file is loaded as rules, with a
// statement before its first that returns empty ones. That has no line break, to keep line numbers.
static md25_file_status read_with_early_return(void *user, const char *path, md25_file *file) {
  const md25_host *real = &((const host *)user)->callbacks;
  md25_file_status status = real->read_file(user, path, file);
  char *text = status == MD25_FILE_READ ? input_file_text(file->bytes, file->size) : NULL;
  if (!text) return status;
  const char *code = text + (*text == '#' ? strcspn(text, "\n") : 0); // Lua skips a "#!" line
  char *inert = text_format("do return { update = function() end } end %s", code);
  free(text);
  real->release_file(user, file);
  *file = (md25_file){inert, strlen(inert)};
  return status;
}

void check_lua_syntax(const host *owner, const md25_character *character, const char *path) {
  md25_host callbacks = owner->callbacks;
  callbacks.read_file = read_with_early_return;
  md25_world *world = owner->api->world_create(&callbacks);
  if (world) owner->api->rules_load(world, character, path);
  owner->api->world_destroy(world);
}
