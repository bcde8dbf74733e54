#include "bake/rig/roles.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "plugins/md25/src/base/text.h"

#include <stdlib.h>
#include <string.h>

static const char *const keys[ROLE_COUNT] = {
    "hips",         "waist",     "chest",           "neck",          "head",       "left_upper_arm",
    "left_forearm", "left_hand", "right_upper_arm", "right_forearm", "right_hand", "left_thigh",
    "left_shin",    "left_foot", "right_thigh",     "right_shin",    "right_foot"};

static const char about[] =
    "The bones, each by its name or as \"node\" and its number in the file. The torso is all that "
    "hangs from the waist. A neck, head, forearm, hand, shin or foot may be none.";

static const char number_prefix[] = "node ";

const char *role_key(int role) {
  return keys[role];
}

bone_roles roles_of_rig(const rig *self) {
  bone_roles roles = {
      {self->hips, self->spine[0], self->spine[self->spine_count - 1], self->neck, self->head}};
  for (int i = 0; i < LIMB_COUNT; i++) {
    const rig_limb *limb = i < FIRST_LEG ? &self->arms[i] : &self->legs[i - FIRST_LEG];
    roles.nodes[limb_role(i, LIMB_UPPER)] = limb->upper;
    roles.nodes[limb_role(i, LIMB_LOWER)] = limb->lower;
    roles.nodes[limb_role(i, LIMB_END)] = limb->end;
  }
  return roles;
}

void roles_give_rig(const bone_roles *roles, rig *self) {
  const int *nodes = roles->nodes;
  self->hips = nodes[ROLE_HIPS];
  self->neck = nodes[ROLE_NECK];
  self->head = nodes[ROLE_HEAD];
  for (int i = 0; i < LIMB_COUNT; i++) {
    const int *bones = &nodes[limb_role(i, 0)];
    *rig_limb_at(self, i) =
        (rig_limb){.upper = bones[LIMB_UPPER], .lower = bones[LIMB_LOWER], .end = bones[LIMB_END]};
  }
  int downward[RIG_MOST_SPINE];
  int count = 0;
  for (int node = nodes[ROLE_CHEST]; node != nodes[ROLE_WAIST] && count < RIG_MOST_SPINE - 1;
       node = self->file->nodes[node].parent)
    downward[count++] = node;
  downward[count++] = nodes[ROLE_WAIST];
  for (int i = 0; i < count; i++) self->spine[i] = downward[count - 1 - i];
  self->spine_count = count;
}

// Counts the nodes that a name could mean, and gives the last. A bone wins over a mesh.
static int count_named(const gltf *file, const char *name, int *node) {
  int count = 0;
  for (int bones = 1; bones >= 0 && count == 0; bones--) {
    for (int i = 0; i < file->node_count; i++) {
      if (file->nodes[i].is_bone != bones || strcmp(file->nodes[i].name, name) != 0) continue;
      *node = i;
      count++;
    }
  }
  return count;
}

char *node_label(const gltf *file, int node) {
  if (node == NO_NODE || file->nodes[node].in_file == NO_NODE) return text_copy("none");
  const char *name = file->nodes[node].name;
  int named = NO_NODE;
  bool serves = name[0] && !strchr(name, ',') && strcmp(name, "none") != 0 &&
                !text_starts_with(name, number_prefix) && count_named(file, name, &named) == 1;
  if (serves && named == node) return text_copy(name);
  return text_format("%s%d", number_prefix, file->nodes[node].in_file);
}

bool node_from_label(const gltf *file, const recipe *choices, const char *key, const char *label,
                     int *node) {
  double number;
  if (text_starts_with(label, number_prefix) &&
      number_parse(label + strlen(number_prefix), &number)) {
    for (*node = 0; *node < file->node_count; ++*node) {
      if (number >= 0 && file->nodes[*node].in_file == number) return true;
    }
    return recipe_refuse(choices, key, "%s has no %s in its scene", file->path, label);
  }
  int count = count_named(file, label, node);
  if (count == 1) return true;
  if (count > 1) {
    return recipe_refuse(choices, key, "%d nodes are named \"%s\"; give a number, such as %s%d",
                         count, label, number_prefix, file->nodes[*node].in_file);
  }
  suggestion nearest = {.wanted = label};
  for (int i = 0; i < file->node_count; i++) {
    if (file->nodes[i].name[0]) mdi_suggest(&nearest, file->nodes[i].name);
  }
  return recipe_refuse(choices, key, "%s has no node \"%s\"; %s", file->path, label,
                       mdi_advise(&nearest).text);
}

static bool is_needed(int role) {
  if (role >= ROLE_LIMBS) return (role - ROLE_LIMBS) % LIMB_ROLES == LIMB_UPPER;
  return role == ROLE_WAIST || role == ROLE_CHEST;
}

bool roles_read(bone_roles *chosen, const gltf *file, recipe *choices) {
  for (int role = 0; role < ROLE_COUNT; role++) {
    const char *label = recipe_choice(choices, keys[role]);
    chosen->nodes[role] = label ? NO_NODE : NOT_CHOSEN;
    if (!label) continue;
    if (strcmp(label, "none") != 0) {
      if (!node_from_label(file, choices, keys[role], label, &chosen->nodes[role])) return false;
    } else if (is_needed(role)) {
      return recipe_refuse(choices, keys[role], "a player needs a %s; name its bone", keys[role]);
    }
  }
  return true;
}

bool roles_check_distinct(const bone_roles *roles, const bone_roles *chosen, const gltf *file,
                          const recipe *choices) {
  for (int a = 0; a < ROLE_COUNT; a++) {
    for (int b = a + 1; b < ROLE_COUNT && roles->nodes[a] != NO_NODE; b++) {
      if (roles->nodes[a] != roles->nodes[b] || (a == ROLE_WAIST && b == ROLE_CHEST)) continue;
      char *label = node_label(file, roles->nodes[a]);
      recipe_refuse(
          choices, keys[chosen->nodes[a] == NOT_CHOSEN ? b : a],
          "%s: \"%s\" cannot be both the %s and the %s; name a bone for each in the recipe",
          file->path, label, keys[a], keys[b]);
      free(label);
      return false;
    }
  }
  return true;
}

void roles_write(const bone_roles *roles, const gltf *file, recipe *choices) {
  for (int role = 0; role < ROLE_COUNT; role++) {
    char *label = node_label(file, roles->nodes[role]);
    recipe_guess(choices, keys[role], about, "%s", label);
    free(label);
  }
}
