// Listing the rules' settings, and trying other values for them.
#include "actor/memory_limit.h"
#include "world/world.h"

static int list_settings(lua_State *L) {
  mdi_list_settings(L, (override_list){0});
  return 0;
}

const md25_setting *md25_rules_setting(md25_rules *rules, int index) {
  if (!rules) return NULL;
  const setting_list *list = &rules->program->context.setting_list;
  if (!list->is_made) mdi_call_on_state(rules->program, list_settings, NULL);
  return index >= 0 && index < list->count ? &list->items[index] : NULL;
}

void md25_world_override(md25_world *world, const md25_override *overrides, int count) {
  if (world) world->overrides = (override_list){overrides, overrides && count > 0 ? count : 0};
}
