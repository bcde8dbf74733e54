// What `export` left in a glTF, by which its poses and scenes come back as they were.
#ifndef ENGINE_BAKE_EXPORTED_H
#define ENGINE_BAKE_EXPORTED_H

#include "bake/one_model/scene_plan.h"
#include "edit/sidecar_reading.h"

// If the file is one exported mesh whose morph targets are its poses, returns a primitive of that.
// Returns NULL otherwise, with a warning if its sidecar no longer fits its targets.
const gltf_primitive *exported_poses(const gltf *file);

// The name of the pose that a target was made from.
void exported_pose_name(const gltf_primitive *primitive, int target, char *name, size_t size);

// The scenes that the file's clips were made from, unless they need over `most_poses`. There may be
// none. The caller frees it.
sidecar_reading exported_scenes(const gltf *file, int most_poses);

// Gives a plan the count, rate and loop of the scene that its clip was made from, and returns that
// scene. Returns NULL, and changes nothing, if there is none or the clip's length has changed.
const written_scene *exported_restore(const sidecar_reading *scenes, scene_plan *plan);

#endif
