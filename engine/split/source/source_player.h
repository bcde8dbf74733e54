// A classic player as it is found: a body, the weapons beside it, and their images. Everything is
// read through the host, so it may be on disk or on the search path.
#ifndef ENGINE_SPLIT_SOURCE_PLAYER_H
#define ENGINE_SPLIT_SOURCE_PLAYER_H

#include "play/plugin_host.h"
#include "split/source/file_facts.h"
#include "split/source/welded_mesh.h"
#include "write/bundle.h"

typedef struct source_model {
  md25_character *character;
  welded_mesh shape;
  char *image;          // the path of the skin that it wears by default, or NULL
  char *named_skin;     // the first in its header, or ""; NULL until skins_choose
  image_size skin_size; // as in its header; zero until skins_choose
} source_model;

typedef struct source_weapon {
  char *name; // as in x_NAME.md2
  source_model loaded;
} source_weapon;

typedef struct source_player {
  const host *owner;
  char *folder;   // ends in '/', or is empty
  name_set files; // in that folder
  source_model body;
  name_set skins, icons;  // the body's, by path; empty until skins_choose
  source_weapon *weapons; // the default first
  int weapon_count;
} source_player;

// Takes a model or a folder, as the user typed it. Returns false after reporting an error; close
// the source either way.
bool source_open(source_player *self, const host *owner, const char *typed);
void source_close(source_player *self);

// Appends a file's bytes. Returns false after reporting an error.
bool source_read(const source_player *self, const char *path, buffer *into);

#endif
