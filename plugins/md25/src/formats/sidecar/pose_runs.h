// The runs of poses that their names suggest. The program compiles this too, to propose scenes.
#ifndef MD25_FORMATS_SIDECAR_POSE_RUNS_H
#define MD25_FORMATS_SIDECAR_POSE_RUNS_H

#include <md25/md25.h>

typedef enum pose_naming { PLAIN_NAMES, EGOBOO_NAMES_TOO } pose_naming;

// The pose after the last of the run that starts at `first`.
int mdi_end_of_run(const md25_mesh *mesh, int first, pose_naming naming);

typedef struct run_name {
  char text[32];
} run_name;

run_name mdi_name_run(const md25_stored_pose *first, pose_naming naming);

#endif
