// Where the loose pieces of a model touch, as a robot's limbs or a hat do. Pieces can cross far
// from any point of theirs, so this goes by their triangles.
#ifndef ENGINE_SPLIT_CONTACTS_H
#define ENGINE_SPLIT_CONTACTS_H

#include "mesh/point_set.h"
#include "split/source/welded_mesh.h"

// A place on a triangle, as shares of its corners.
typedef struct spot {
  int corners[3];
  float shares[3];
} spot;

vec3s spot_in(const spot *self, const vec3s *pose);

// A spot on each of two pieces.
typedef struct touch {
  spot ends[2];
  float gap;
} touch;

typedef struct contact {
  int pieces[2];
} contact;

typedef struct contacts {
  const welded_mesh *shape; // must outlive the contacts
  point_set *triangles;     // of each piece
  contact *items;           // the pairs that touch while the player lives
  int count;
} contacts;

// `piece_of` is as in `surface`. Pieces touch if they are within `reach`.
contacts contacts_find(const welded_mesh *shape, const int *piece_of, float reach);
void contacts_free(contacts *self);

// Where two pieces are nearest in a pose, or the first place found where the gap is `small_enough`.
// If the gap is nowhere under `widest`, it is given as that, with no ends. `skipped` has an item
// for each triangle, and may be NULL.
touch contacts_nearest(const contacts *self, contact pair, const vec3s *pose, const bool *skipped,
                       float small_enough, float widest);

#endif
