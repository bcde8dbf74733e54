// What a baked player can hold: the things in its hands, or a gun that is made for it.
#ifndef ENGINE_WEAPONS_H
#define ENGINE_WEAPONS_H

#include "bake/rig/rig.h"

enum { WEAPON_NAME_SIZE = 48 };

typedef struct weapon {
  char name[WEAPON_NAME_SIZE]; // its model is x_NAME.md2. No two have one name
  int *primitives;             // the file's; the rig has each of them as a prop
  int primitive_count;
  int node;     // what carries it
  mat4s muzzle; // in that node's space. +X runs out of the barrel and +Z is up. Its scale is such
                // that a unit is one of the model's
  float length; // from the muzzle back to the butt, in the model's units
  bool is_made;
  bool is_aimed; // it is a spare in the gun's hand, which the gun's moves point too
} weapon;

// The first is the one that the moves aim, and is named "weapon". There are none only if the recipe
// says so. A prop that is in none of them is left out of the bake.
typedef struct weapon_list {
  weapon *weapons;
  int count;
  body_side hand; // that holds the first
} weapon_list;

// To make a weapon, this adds a node, a bind, primitives and materials to the rig's file. So call
// it straight after rig_find, before there is any pose, clip library or skin. Returns false after
// reporting an error. Free it either way.
bool weapon_list_find(weapon_list *self, rig *body, recipe *choices);
void weapon_list_free(weapon_list *self);

// The one that the stock rules show for a name: that of the name, or else the first, or else NULL.
const weapon *weapon_list_shown(const weapon_list *self, const char *name);

#endif
