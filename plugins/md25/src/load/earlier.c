#include "load/earlier.h"

#include "base/builtin_files.h"
#include "base/path.h"
#include "formats/sidecar/framegroups.h"
#include "formats/sidecar/pose_names.h"
#include "load/scenes/quake2_player.h"
#include "load/scenes/sidecars.h"

#include <string.h>

// The stock sidecars had no footsteps, and a scene that has them now has no other cues.
static scene_list without_footsteps(loader *load, scene_list scenes) {
  scene *items = mdi_keep(load, scenes.count, sizeof *items);
  for (int i = 0; i < scenes.count; i++) {
    items[i] = scenes.items[i];
    if (items[i].cue_count > 0 && strcmp(items[i].cues->name, "footstep") == 0)
      items[i].cue_count = 0;
  }
  scenes.items = items;
  return scenes;
}

// Empty unless the sidecar is one of the demo's that have changed.
static scene_list demo_scenes(loader *load, const char *sidecar) {
  if (!sidecar || !mdi_contains(sidecar, "players/demo/")) return (scene_list){0};
  const char *path = mdi_format(load, "layouts/earlier_demo_%s", mdi_file_name(sidecar));
  md25_file file;
  if (!mdi_builtin_file(path, &file)) return (scene_list){0};
  return mdi_read_framegroups(load, path, file, ANY_POSE_COUNT);
}

// A model with no sidecar was a Quake 2 player by its count of poses alone.
static scene_list earlier_scenes(loader *load, const md25_mesh *mesh, bool rigid,
                                 const scene_list *now) {
  if (now->without_animinfo) return *now->without_animinfo;
  if (!mesh || mesh->bone_count > 0 || rigid) return *now;
  scene_list demo = demo_scenes(load, now->sidecar);
  if (demo.count > 0) return demo;
  if (now->sidecar && strcmp(now->sidecar, CLASSIC_SIDECAR) != 0) {
    bool is_legs = mdi_same_name(mdi_file_name(mesh->path), "l_tris.md2");
    return is_legs ? without_footsteps(load, *now) : *now;
  }
  if (mesh->pose_count == CLASSIC_POSES)
    return without_footsteps(load, now->sidecar ? *now : mdi_classic_scenes(load, mesh));
  const model *source = model_of(mesh);
  if (source->scene_count > 0)
    return mdi_keep_scenes(load, source->scenes, source->scene_count, NULL);
  return mdi_scenes_from_pose_names(load, mesh, PLAIN_NAMES);
}

md25_character *mdi_earlier_character(const layout *found, const md25_character *character) {
  loader *load = found->files.load;
  md25_character *earlier = mdi_keep(load, 1, sizeof *earlier);
  *earlier = *character;
  earlier->track_count = rig_track_count(character);
  earlier->part_count -= character->track_count - earlier->track_count;
  earlier->tracks = mdi_keep(load, earlier->track_count, sizeof *earlier->tracks);
  load->scene_total = 0; // these have a limit of their own
  for (int t = 0; t < earlier->track_count; t++) {
    track_info *info = &earlier->tracks[t];
    *info = character->tracks[t];
    info->scenes = earlier_scenes(load, character->parts[info->leader].info.mesh,
                                  found->plan.parts[info->leader].rigid, &info->scenes);
  }
  return earlier;
}
