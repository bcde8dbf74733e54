// Rounds a known motion to an MD2, and measures how far the loaded model is from it.
#ifndef TEST_ROUNDING_H
#define TEST_ROUNDING_H

#include "models.h"

typedef struct motion {
  int vertex_count, pose_count;
  float (*positions)[3]; // each pose's vertices in turn; from malloc
} motion;

motion make_motion(int vertex_count, int pose_count);

static inline float *position_in(motion of, int pose, int vertex) {
  return of.positions[(size_t)pose * (size_t)of.vertex_count + (size_t)vertex];
}

// An MD2 of `count` of the vertices, which loads with them in the same order. Each pose has the
// finest grid that spans them, or with `shared_grid` that spans all of the motion's.
blob round_to_md2(motion truth, int first, int count, bool shared_grid);

// Loads with no skins, and fails the test if it cannot.
md25_character *load_steady(const char *path, bool steady);

// What md25_part_vertices gives for each stored pose of a part.
motion motion_of_part(const md25_character *character, int part);

// Rounds it to an MD2 and loads that.
motion round_and_load(motion truth, bool steady);

// The root mean square distance between two motions' vertices.
double rms_error(motion a, motion b);

#endif
