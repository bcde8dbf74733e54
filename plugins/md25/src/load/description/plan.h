// A character before its files are loaded: what character.lua or a known layout says of its parts.
#ifndef MD25_LOAD_DESCRIPTION_PLAN_H
#define MD25_LOAD_DESCRIPTION_PLAN_H

#include "model/character.h"
#include "model/shape.h"

// The name of the joint that offset.dat describes.
#define WAIST "waist"

enum { MAX_LISTED = 1024 }; // models of a part, skins, or attachments
_Static_assert(MAX_LISTED < INT16_MAX, "a part_state numbers models and skins in 16 bits");

// File names are relative to the character's folder, or to the search path if they start with '/'.
// What is not given is NULL.

typedef struct model_plan {
  const char *name, *file;
  place where;
} model_plan;

typedef struct name_list {
  const char **names;
  place *places; // of each name, for bones
  int count;
} name_list;

// The borrower's name for a bone, and the lender's.
typedef struct bone_alias {
  const char *own, *theirs;
  place where;
} bone_alias;

// Scenes from another skeleton's file.
typedef struct borrow_plan {
  const char *file;
  const char *skeleton; // the model that names the file's bones, if it does not itself
  const char *as;       // a new name for its first scene
  bone_alias *map;
  int map_count;
  bool sets_loop, loop; // of its first scene
  place where, skeleton_where;
} borrow_plan;

// Where a part sits at rest.
typedef struct rest_plan {
  double offset[3], pivot[3];
  double angles[3]; // degrees of yaw, pitch and roll
  double scale;     // 0 if it is not given
  bool given;       // any of them is
} rest_plan;

typedef struct part_plan {
  const char *name;
  const char *model;  // the default's file
  model_plan *models; // the others
  const char *parent, *at, *follows;
  const char *image;       // a skin for it, whichever skin the character has
  const char *skin_suffix; // its skins are the images named <skin><suffix>
  const char *muzzle_from; // if its models are weapons; see mdi_guess_muzzle
  name_list bones, spine;
  rest_plan rest;
  borrow_plan *borrows;
  int borrow_count;
  int model_count;
  int needed_poses; // if it follows, it is not shown past so many of its leader's; 0 for all
  int key_count;    // in its entry
  bool in_view[2];  // by md25_view; neither, if it is not given
  bool hidden, keep_facing;
  bool optional;   // a missing default model is only a warning
  bool if_found;   // any of its models may be missing or damaged
  bool if_mounted; // it has no models unless its parent's has the attachment that it rides
  bool rigid;      // by default it shows its first pose; a missing tag to ride is only a warning
  place where;     // of its name
  struct {
    place model, parent, at, follows, image;
  } lines; // of those keys; zeroed for one that a stock layout gave
} part_plan;

// It rides a bone, or else a triangle, or else is made of vertices.
typedef struct attachment_plan {
  const char *file, *name;
  const char *bone; // or NULL
  int triangle;     // or -1
  int vertices[3];
  rest_plan rest; // its offset and angles, on a bone or a triangle
  place where, file_where;
} attachment_plan;

// Either a picnum's shape from a Build map, or prisms.
typedef struct shape_plan {
  const char *owner; // a part's name, or a model's file
  const char *map;
  int picnum; // 0 if it is not given
  bool floor_aligned, fixed;
  double scale[3], offset[3];
  prism *prisms;
  place *prism_places;
  int prism_count;
  place where, map_where, picnum_where;
} shape_plan;

typedef struct description {
  bool replaces_layout;
  const char *rules;
  place rules_named_at;
  rule_name *added_rules; // from each character.NAME.lua; kept
  int added_rule_count;
  const char **skins;
  int skin_count;
  part_plan parts[MD25_MAX_PARTS];
  int part_count;
  attachment_plan *attachments;
  int attachment_count;
  shape_plan *shapes;
  int shape_count;
  int corner_total;      // of all their prisms
  size_t searched_bytes; // of character.lua, to find the lines of its entries
} description;

// The index of a part, or -1.
int mdi_find_part_plan(const description *plan, const char *name);

// Where to report a fault in one of a part's values: its own line, or else the part's.
static inline place place_in_part(const part_plan *plan, place value) {
  return value.file ? value : plan->where;
}

// Adds a model to a part, in place of any earlier one of the same name.
void mdi_add_model_plan(loader *load, part_plan *to, model_plan added);

// Adds a part named "body", with `file` as its model.
void mdi_plan_body(description *plan, const char *file, place where);

#endif
