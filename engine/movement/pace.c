#include "movement/pace.h"

#include <math.h>
#include <string.h>

const pace player_pace = {300, 150}; // Quake 2's

// A speed of 0 is no speed.
static void take_in(pace *range, double speed) {
  if (!(speed > 0 && isfinite(speed))) return;
  range->walk = range->run > 0 ? fmin(range->walk, speed) : speed;
  range->run = fmax(range->run, speed);
}

static pace pace_of_scenes(const md25_api *api, const md25_character *character) {
  pace range = {0};
  const md25_scene *scene;
  for (int part = 0; api->character_part(character, part); part++) {
    for (int i = 0; (scene = api->character_scene(character, part, i)); i++) {
      if (scene->loop) take_in(&range, scene->speed);
    }
  }
  return range;
}

static pace pace_of_settings(const md25_api *api, md25_rules *rules, const tried_settings *tried) {
  pace range = {0};
  const md25_setting *setting;
  for (int i = 0; (setting = api->rules_setting(rules, i)); i++) {
    if (strcmp(setting->name, "run_speed") == 0 || strcmp(setting->name, "walk_speed") == 0)
      take_in(&range, tried_settings_value(tried, setting).number);
  }
  return range;
}

pace pace_of_monster(const md25_api *api, const md25_character *character, md25_rules *rules,
                     const tried_settings *tried) {
  pace range = pace_of_scenes(api, character);
  if (range.run == 0) range = pace_of_settings(api, rules, tried);
  if (range.run == 0) return player_pace;
  if (range.walk == range.run) range.walk /= 2;
  return range;
}
