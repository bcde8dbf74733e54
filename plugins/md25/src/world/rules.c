#include "world/rules.h"

#include "base/path.h"
#include "lint/lint.h"
#include "save/savable_state.h"

#include <string.h>

md25_input md25_world_input(md25_world *world, const char *name) {
  if (!world || !name) return (md25_input){0};
  for (int i = 0; i < world->input_count; i++) {
    if (strcmp(world->inputs[i].name, name) == 0)
      return (md25_input){world->first_id + (uint32_t)i};
  }
  named_input *inputs = mdi_grow(&world->host, world->inputs, world->input_count,
                                 &world->input_capacity, sizeof *inputs);
  if (inputs) world->inputs = inputs;
  const char *copy =
      inputs ? mdi_arena_text(&world->memory, &world->host, name, strlen(name)) : NULL;
  if (!copy) {
    report_no_memory(&world->host);
    return (md25_input){0};
  }
  inputs[world->input_count] = (named_input){.name = copy};
  return (md25_input){world->first_id + (uint32_t)world->input_count++};
}

static bool map_inputs(md25_world *world, program *loaded) {
  rules_context *context = &loaded->context;
  loaded->id_count = (uint32_t)(world->input_count + context->input_count) + 1;
  loaded->input_by_id =
      mdi_arena_allocate(&context->memory, &world->host, loaded->id_count * sizeof(int));
  if (!loaded->input_by_id) {
    report_no_memory(&world->host);
    return false;
  }
  for (uint32_t id = 0; id < loaded->id_count; id++) loaded->input_by_id[id] = -1;
  for (int i = 0; i < context->input_count; i++) {
    md25_input input = md25_world_input(world, context->inputs[i].name);
    if (input.id == 0) return false;
    loaded->input_by_id[input.id - world->first_id] = i;
  }
  return true;
}

program *mdi_load_into_world(md25_world *world, const md25_character *character, const char *path) {
  program *loaded = mdi_program_load(&world->host, character, path, world->overrides);
  if (!loaded || map_inputs(world, loaded)) return loaded;
  mdi_program_free(loaded);
  return NULL;
}

md25_rules *md25_rules_load(md25_world *world, const md25_character *character, const char *path) {
  if (!world || !character) return NULL;
  char copy[MAX_PATH_BYTES];
  if (path) path = mdi_path_from_host(path, copy);
  program *loaded = mdi_load_into_world(world, character, path);
  if (!loaded) return NULL;
  size_t path_size = path ? strlen(path) + 1 : 0;
  md25_rules *rules = mdi_arena_allocate(&world->memory, &world->host, sizeof *rules + path_size);
  if (!rules) {
    mdi_program_free(loaded);
    report_no_memory(&world->host);
    return NULL;
  }
  *rules = (md25_rules){.program = loaded, .world = world, .next = world->rules};
  if (path) rules->path = memcpy(rules + 1, path, path_size);
  return world->rules = rules;
}

const md25_input_info *md25_rules_input(const md25_rules *rules, int index) {
  bool exists = rules && index >= 0 && index < rules->program->context.input_count;
  return exists ? &rules->program->context.inputs[index] : NULL;
}

void md25_rules_check(md25_rules *rules, bool stand_in) {
  if (!rules) return;
  mdi_lint_rules(&rules->program->context, stand_in);
  for (const actor *a = rules->program->actors; a; a = a->next) mdi_check_savable(a);
}
