// The files of an MD2.5 player, from a humanoid and its moves.
//
//   flat mesh -> cut -> waist -> for each pose: close the waist, round, and add to each part's MD2
#ifndef ENGINE_PARTS_H
#define ENGINE_PARTS_H

#include "bake/moves/moves.h"
#include "bake/weapons/weapons.h"

typedef struct parts_plan {
  const rig *body;
  const move_list *moves; // each half needs at least one
  const weapon_list *weapons;
  const char *name; // the folder's, since an MD2 names its skin by a path
  bool for_quake2;
} parts_plan;

// Adds the models, their sidecars and tags, the skin and its icon. Returns false after reporting an
// error.
bool parts_add(const parts_plan *plan, bundle *files);

#endif
