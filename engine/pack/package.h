// What `pack` writes: the files of a mod and of its character, in memory. Each is named by its path
// from the package's top, which is its path on the search path once the package is opened as a mod.
#ifndef ENGINE_PACK_PACKAGE_H
#define ENGINE_PACK_PACKAGE_H

#include "play/plugin_host.h"
#include "plugins/files/src/manifest.h"
#include "write/bundle.h"

// In a game's folder, this lists the files that pack wrote.
#define PACKED_LIST ".md25-packed"

// One of the models that the character can show, such as a weapon. No file is listed twice.
typedef struct package_model {
  const md25_mesh *mesh;   // its path is the name of its file
  int part;                // the first part that can show it
  const md25_skin **skins; // by skin, then by surface. An image's path is the name of its file
} package_model;

// It points to itself, so it must stay where it was gathered.
typedef struct package {
  const host *owner; // of the sources
  const md25_api *api;
  bundle files;      // the manifest is first
  manifest names;    // as in that file
  path_map sources;  // for each gathered file's name, its path for `owner`
  char *source_mod;  // the absolute path of the mod's folder; NULL if there is no such folder
  bool only_checked; // by `check --for`, so nothing will be written

  // As it was loaded from the gathered files, if they are for a game. Later changes to those do not
  // affect it.
  md25_character *character;
  package_model *models; // in the order of the parts, and each part's default first
  int model_count;
  const char **skin_names; // the default first
  int skin_count;

  md25_host callbacks; // reads `files` as they are now, and reports only errors
} package;

void package_init(package *self, const host *owner);
void package_free(package *self);

// Loads `character` and its lists from the files. Returns false after reporting an error.
bool package_load(package *self);

// ---- Files. Names match in any letter case -----------------------------------------------------

// NULL if there is none. The pointer lasts until a file is added or removed.
buffer *package_file(const package *self, const char *name);

// Adds or replaces a file, and takes over the contents. Returns its name, in which each folder has
// the letter case that earlier files give it.
const char *package_put(package *self, const char *name, buffer contents);
void package_remove(package *self, const char *name);

// Adds a text file, unless the mod has its own of that name.
void package_offer(package *self, const char *name, const char *text);

// ---- What a game makes of a file. Each message names the file's source -------------------------

// The game would refuse the file or show it wrongly, and the caller mends that. Give the fault and
// then the cure, as in "it is 512 tall, and Quake 2 takes 480; pack scales it down". `check` makes
// this a warning, and `pack` prints it as news.
void package_converts(const package *self, const char *name, const char *format, ...)
    LIKE_PRINTF(3);

// It cannot be mended, but the game still runs.
void package_warn(const package *self, const char *name, const char *format, ...) LIKE_PRINTF(3);

// It cannot be mended, so nothing is written. Name the limit. Returns false.
bool package_refuse(const package *self, const char *name, const char *format, ...) LIKE_PRINTF(3);

#endif
