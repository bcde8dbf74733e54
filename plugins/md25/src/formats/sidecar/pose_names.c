#include "formats/sidecar/pose_names.h"

enum { QUAKE_2_FPS = 10 };

scene_list mdi_scenes_from_pose_names(loader *load, const md25_mesh *mesh, pose_naming naming) {
  const md25_stored_pose *poses = mesh->poses;
  int count = mesh->pose_count;
  scene *scenes = mdi_scratch(load, count + count / 2, sizeof *scenes);
  for (int i = 0; i < mesh->pose_count; i++)
    scenes[i] = looping_scene(poses[i].name, i, 1, QUAKE_2_FPS);
  for (int first = 0, end = 0; first < mesh->pose_count; first = end) {
    end = mdi_end_of_run(mesh, first, naming);
    if (end - first == 1) continue;
    run_name name = mdi_name_run(&poses[first], naming);
    scenes[count++] =
        looping_scene(mdi_format(load, "%s", name.text), first, end - first, QUAKE_2_FPS);
  }
  scene_list list = mdi_keep_scenes(load, scenes, count, NULL);
  list.default_scene = count > mesh->pose_count ? mesh->pose_count : 0;
  return list;
}

int mdi_pose_of_guessed_scene(const md25_mesh *mesh, int number, const char *name) {
  if (number < 0) return -1;
  if (number < mesh->pose_count) return mdi_same_name(mesh->poses[number].name, name) ? number : -1;
  for (int first = 0; first < mesh->pose_count;
       first = mdi_end_of_run(mesh, first, EGOBOO_NAMES_TOO)) {
    if (mdi_same_name(mdi_name_run(&mesh->poses[first], EGOBOO_NAMES_TOO).text, name)) return first;
  }
  return -1;
}
