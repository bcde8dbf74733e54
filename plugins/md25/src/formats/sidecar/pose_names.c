#include "formats/sidecar/pose_names.h"

#include <string.h>

enum { QUAKE_2_FPS = 10, MAX_DIGITS = 18 };

// "run03" is the word "run" and the number 3.
typedef struct pose_name {
  span word;
  int64_t number; // -1 if it has none
} pose_name;

static pose_name split_name(const char *name) {
  int end = (int)strlen(name), digits = end;
  while (digits > 0 && end - digits < MAX_DIGITS && is_digit(name[digits - 1])) digits--;
  pose_name split = {{name, digits}, digits < end ? 0 : -1};
  for (int i = digits; i < end; i++) split.number = split.number * 10 + (name[i] - '0');
  while (split.word.length > 0 && strchr(" ._-", name[split.word.length - 1])) split.word.length--;
  return split;
}

// A jump in the numbering starts a new run: pain104, pain201.
static bool continues(const char *before, const char *name) {
  pose_name a = split_name(before), b = split_name(name);
  return a.word.length == b.word.length && (b.number == a.number || b.number == a.number + 1) &&
         memcmp(before, name, (size_t)a.word.length) == 0;
}

static const char *name_run(loader *load, const md25_stored_pose *first) {
  pose_name split = split_name(first->name);
  span word = split.word.length > 0 ? split.word : (span){"poses", 5};
  if (split.number >= 100 && split.number % 100 <= 1) { // a run from pain201 is named pain2
    return mdi_format(load, "%.*s%lld", word.length, word.start, (long long)split.number / 100);
  }
  // With no number to drop, the word alone would find the first pose and not the run.
  return mdi_format(load, "%.*s%s", word.length, word.start, split.number < 0 ? "_all" : "");
}

scene_list mdi_scenes_from_pose_names(loader *load, const md25_mesh *mesh) {
  const md25_stored_pose *poses = mesh->poses;
  int count = mesh->pose_count;
  scene *scenes = mdi_scratch(load, count + count / 2, sizeof *scenes);
  for (int i = 0; i < mesh->pose_count; i++)
    scenes[i] = looping_scene(poses[i].name, i, 1, QUAKE_2_FPS);
  for (int first = 0, end = 1; first < mesh->pose_count; first = end++) {
    while (end < mesh->pose_count && continues(poses[end - 1].name, poses[end].name)) end++;
    if (end - first > 1)
      scenes[count++] =
          looping_scene(name_run(load, &poses[first]), first, end - first, QUAKE_2_FPS);
  }
  scene_list list = mdi_keep_scenes(load, scenes, count, NULL);
  list.default_scene = count > mesh->pose_count ? mesh->pose_count : 0;
  return list;
}
