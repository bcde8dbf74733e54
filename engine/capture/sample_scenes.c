#include "base/report.h"
#include "base/text.h"
#include "capture/sample.h"
#include "play/scene_list.h"
#include "write/names.h"

#include <stdlib.h>

enum { MOST_SCENES = 2048 };

// Poses a first-person part and the parts that follow it, and leaves out the rest.
static void pose_alone(const session *run, int part, md25_pose *pose) {
  pose->size = sizeof *pose;
  run->api->actor_pose(run->local->world, run->local->actor, run->now, MD25_FIRST_PERSON, pose);
  int kept = 0;
  for (int i = 0; i < pose->part_count; i++) {
    int leader = part_leader(run->api, run->character, pose->parts[i].index);
    if (leader == part) pose->parts[kept++] = pose->parts[i];
  }
  pose->part_count = kept;
}

static bool add_scene(frame_list *frames, session *run, int part, int number) {
  if (frames->count == MOST_SCENES) {
    return FAIL(NULL, 0, "the character has more than the limit of %d scenes on a sheet",
                MOST_SCENES);
  }
  const md25_part_info *info = run->api->character_part(run->character, part);
  const md25_scene *scene = run->api->character_scene(run->character, part, number);
  int middle = scene->count / 2;
  inputs *set = run->inputs;
  inputs_set_text(set, inputs_find_typed(set, "part", MD25_TEXT), info->name);
  inputs_set_number(set, inputs_find_typed(set, "scene", MD25_NUMBER), number);
  inputs_set_number(set, inputs_find_typed(set, "position", MD25_NUMBER), middle);
  if (!session_tick(run) || session_failed(run)) return false;

  session_pose_actors(run, run->now);
  md25_pose *pose = &run->actors->pose;
  bool alone = !info->in_view[MD25_THIRD_PERSON];
  if (alone) pose_alone(run, part, pose);
  char *poses = scene_describe(scene);
  frames_add(frames, pose,
             text_format("%s\n%s: %s", scene->name, scene->whole ? "whole" : info->name, poses));
  if (alone) frames->items[frames->count - 1].camera_group = part + 1;
  free(poses);
  return true;
}

// A whole-body scene is in several parts' lists, and one picture shows it.
static bool is_new(name_set *whole_scenes, const md25_scene *scene) {
  return !scene->whole || name_claim(whole_scenes, scene->name);
}

bool sample_scenes(frame_list *frames, session *run) {
  name_set whole_scenes = {0};
  bool going = true;
  for (int part = 0; going && run->api->character_part(run->character, part); part++) {
    if (!part_is_animated(run->api, run->character, part)) continue;
    int *numbers = scene_list_of_part(run->api, run->character, part);
    for (const int *number = numbers; going && *number >= 0; number++) {
      const md25_scene *scene = run->api->character_scene(run->character, part, *number);
      if (is_new(&whole_scenes, scene)) going = add_scene(frames, run, part, *number);
    }
    free(numbers);
  }
  name_set_clear(&whole_scenes);
  return going;
}
