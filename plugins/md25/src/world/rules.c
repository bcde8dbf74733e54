// Loading rules into a world, and naming their inputs.
#include "world/world.h"

#include <string.h>

md25_input md25_world_input(md25_world *world, const char *name) {
  if (!world || !name) return (md25_input){0};
  for (int i = 0; i < world->input_count; i++) {
    if (strcmp(world->input_names[i], name) == 0) return (md25_input){(uint32_t)i + 1};
  }
  const char **names = mdi_grow(&world->host, (void *)world->input_names, world->input_count,
                                &world->input_capacity, sizeof *names);
  if (names) world->input_names = names;
  const char *copy =
      names ? mdi_arena_text(&world->memory, &world->host, name, strlen(name)) : NULL;
  if (!copy) {
    mdi_report_no_memory(&world->host);
    return (md25_input){0};
  }
  names[world->input_count++] = copy;
  return (md25_input){(uint32_t)world->input_count};
}

static bool map_inputs(md25_world *world, edition *e) {
  script *s = &e->script;
  e->id_count = (uint32_t)(world->input_count + s->input_count) + 1;
  e->input_by_id = mdi_arena_allocate(&s->memory, &world->host, e->id_count * sizeof(int));
  if (!e->input_by_id) {
    mdi_report_no_memory(&world->host);
    return false;
  }
  for (uint32_t id = 0; id < e->id_count; id++) e->input_by_id[id] = -1;
  for (int i = 0; i < s->input_count; i++) {
    md25_input input = md25_world_input(world, s->inputs[i].name);
    if (input.id == 0) return false;
    e->input_by_id[input.id] = i;
  }
  return true;
}

edition *mdi_open_edition(md25_world *world, const md25_character *character, const char *path) {
  edition *e = mdi_allocate(&world->host, sizeof *e);
  if (!e) {
    mdi_report_no_memory(&world->host);
    return NULL;
  }
  if (!mdi_script_open(&e->script, &world->host, character, path) || !map_inputs(world, e)) {
    mdi_close_edition(world, e);
    return NULL;
  }
  e->script.take_cue = mdi_take_cue;
  e->script.cue_context = world;
  return e;
}

void mdi_close_edition(md25_world *world, edition *e) {
  if (e) mdi_script_close(&e->script);
  mdi_free(&world->host, e);
}

md25_rules *md25_rules_load(md25_world *world, const md25_character *character, const char *path) {
  if (!world || !character) return NULL;
  edition *loaded = mdi_open_edition(world, character, path);
  if (!loaded) return NULL;
  size_t path_size = path ? strlen(path) + 1 : 0;
  md25_rules *rules = mdi_arena_allocate(&world->memory, &world->host, sizeof *rules + path_size);
  if (!rules) {
    mdi_close_edition(world, loaded);
    mdi_report_no_memory(&world->host);
    return NULL;
  }
  *rules = (md25_rules){.running = loaded, .world = world, .next = world->rules};
  if (path) rules->path = memcpy(rules + 1, path, path_size);
  return world->rules = rules;
}

const md25_input_info *md25_rules_input(const md25_rules *rules, int index) {
  bool exists = rules && index >= 0 && index < rules->running->script.input_count;
  return exists ? &rules->running->script.inputs[index] : NULL;
}
