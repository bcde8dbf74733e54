// character.lua: a plain table that describes a character's parts.
#ifndef MD25_RULES_DESCRIPTION_H
#define MD25_RULES_DESCRIPTION_H

#include "base/loader.h"

enum { MAX_LISTED = 1024 }; // models of a part, skins, or attachments

// File names are relative to the character's folder, or to the search path if they start with '/'.
// What is not given is NULL.

typedef struct model_plan {
  const char *name, *file;
} model_plan;

typedef struct part_plan {
  const char *name;
  const char *model;  // the default's file
  model_plan *models; // the others
  const char *parent, *at, *follows;
  const char *image;       // a skin for it, whichever skin the character wears
  const char *skin_suffix; // its skins are the images named <skin><suffix>
  int model_count;
  bool in_view[2]; // by md25_view; neither, if it is not given
  bool hidden;
  bool optional;   // a missing default model is only a warning
  bool if_mounted; // it has no models unless its parent's has the attachment that it rides
  bool rigid;      // by default it shows its first pose; a missing tag to ride is only a warning
  place where;
} part_plan;

typedef struct attachment_plan {
  const char *file, *name;
  int vertices[3];
  place where;
} attachment_plan;

typedef struct description {
  bool replaces_layout;
  const char *rules;
  place rules_named_at;
  const char **skins;
  int skin_count;
  part_plan parts[MD25_MAX_PARTS];
  int part_count;
  attachment_plan *attachments;
  int attachment_count;
} description;

// Fills a zeroed description with kept memory. `path` must be kept.
void mdi_read_description(loader *load, const char *path, description *out);

#endif
