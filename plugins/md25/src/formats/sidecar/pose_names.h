// The scenes of a model that has no sidecar.
#ifndef MD25_FORMATS_SIDECAR_POSE_NAMES_H
#define MD25_FORMATS_SIDECAR_POSE_NAMES_H

#include "formats/sidecar/pose_runs.h"
#include "model/scene.h"

// Scene N is pose N, as in DarkPlaces. After those come the runs that the poses' names suggest.
scene_list mdi_scenes_from_pose_names(loader *load, const md25_mesh *mesh, pose_naming naming);

// The first pose of the scene that has this number and name among those; or -1 if there is none.
// A run may have had another number.
int mdi_pose_of_guessed_scene(const md25_mesh *mesh, int number, const char *name);

#endif
