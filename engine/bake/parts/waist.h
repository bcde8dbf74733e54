// Making the waist the same shape in every pose, so that any torso fits any legs.
#ifndef ENGINE_PARTS_WAIST_H
#define ENGINE_PARTS_WAIST_H

#include "bake/parts/cut.h"
#include "mesh/point_set.h"

enum { WAIST_ANCHORS = 4 };

// A vertex that follows the ring part of the way.
typedef struct waist_follower {
  int vertex;
  float share;                  // 1 on the ring, and less further off
  int anchors[WAIST_ANCHORS];   // the ring's nearest points, by their place in it
  float weights[WAIST_ANCHORS]; // of those; they add up to 1
} waist_follower;

typedef struct baked_waist {
  const body_cut *cut;

  // The points that keep their rest shape: all that the halves share, and the hems of a shirt and
  // of trousers that only overlap. A body of closed, rigid pieces has none.
  point_set ring;
  bool *on_ring; // for each vertex
  bool *joins;   // likewise: it is on the ring, or on the seam of the neck

  point_set girdle; // the ring's loop that goes round the spine; it may be empty
  vec3s pivot;      // at rest: the girdle's centre, or else where the torso sits on the legs
  vec3s in_spine;   // the same, in the space of the spine's first node
  waist_follower *followers;
  int follower_count;
} baked_waist;

// The cut must outlast it.
baked_waist baked_waist_find(const body_cut *cut);
void baked_waist_free(baked_waist *self);

// Where the pivot is in a pose.
vec3s baked_waist_pivot(const baked_waist *self, const mat4s *placed, const vec3s *positions);

// Gives the ring its rest shape and tilt, about the pivot. The hips and the belly follow it part of
// the way. The shins, the arms, the head and the weapons stay. `normals` may be NULL.
void baked_waist_close(const baked_waist *self, vec3s pivot, vec3s *positions, vec3s *normals);

#endif
