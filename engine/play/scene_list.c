#include "play/scene_list.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

int part_leader(const md25_api *api, const md25_character *character, int part) {
  const md25_scene *own = api->character_scene(character, part, 0);
  int leader = 0;
  while (api->character_scene(character, leader, 0) != own) leader++;
  return leader;
}

bool part_is_animated(const md25_api *api, const md25_character *character, int part) {
  const md25_part_info *info = api->character_part(character, part);
  if (!info->mesh || part_leader(api, character, part) != part) return false;
  return part == 0 || info->sidecar || api->character_scene(character, part, 1);
}

// How many of the first scenes merely stand for the model's poses.
static int count_lone_poses(const md25_api *api, const md25_character *character, int part) {
  const md25_part_info *info = api->character_part(character, part);
  if (info->sidecar || !info->mesh) return 0;
  for (int i = 0; i < info->mesh->pose_count; i++) {
    const md25_scene *scene = api->character_scene(character, part, i);
    if (!scene || scene->first != i || scene->count != 1) return 0;
  }
  return info->mesh->pose_count;
}

int *scene_list_of_part(const md25_api *api, const md25_character *character, int part) {
  int lone = count_lone_poses(api, character, part), total = lone, count = 0;
  while (api->character_scene(character, part, total)) total++;
  int *numbers = allocate((size_t)total + 1, sizeof *numbers);
  bool *in_run = allocate((size_t)lone + 1, sizeof *in_run);
  for (int i = lone; i < total; i++) {
    const md25_scene *run = api->character_scene(character, part, i);
    int end = SDL_min(run->first + run->count, lone);
    for (int pose = run->first; pose < end; pose++) in_run[pose] = true;
    numbers[count++] = i;
  }
  for (int pose = 0; pose < lone; pose++) {
    if (!in_run[pose]) numbers[count++] = pose;
  }
  numbers[count] = -1;
  free(in_run);
  return numbers;
}

char *scene_describe(const md25_scene *scene) {
  if (scene->count == 1) return text_format("pose %d", scene->first);
  int low = scene->first, high = low + scene->count - 1;
  return text_format("poses %d-%d, %g fps%s", scene->reversed ? high : low,
                     scene->reversed ? low : high, (double)scene->fps,
                     scene->loop ? ", loops" : "");
}
