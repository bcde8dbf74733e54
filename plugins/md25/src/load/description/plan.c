#include "load/description/plan.h"

int mdi_find_part_plan(const description *plan, const char *name) {
  for (int i = 0; i < plan->part_count; i++) {
    if (strcmp(plan->parts[i].name, name) == 0) return i;
  }
  return -1;
}

void mdi_add_model_plan(loader *load, part_plan *to, model_plan added) {
  int at = 0;
  while (at < to->model_count && !mdi_same_name(to->models[at].name, added.name)) at++;
  if (at == MAX_LISTED) {
    mdi_fail(load, to->where, "%s is over the limit of %d models; remove some", to->name,
             MAX_LISTED);
  }
  if (at == to->model_count) {
    to->models = mdi_extend(load, to->models, to->model_count++, sizeof added);
  }
  to->models[at] = added;
}

// In a Quake 2 player's folder, any image may be a skin for tris.md2.
void mdi_plan_body(description *plan, const char *file, place where) {
  const char *suffix = mdi_same_name(file, "tris.md2") ? "" : NULL;
  plan->parts[plan->part_count++] =
      (part_plan){.name = "body", .model = file, .skin_suffix = suffix, .where = where};
}
