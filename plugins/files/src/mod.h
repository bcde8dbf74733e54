// A mod: a folder of rules and sidecars, on disk or in an archive, that is laid over a character.
#ifndef MD25_FILES_MOD_H
#define MD25_FILES_MOD_H

#include "manifest.h"
#include "search_path.h"

// A zeroed one is no mod.
typedef struct mod {
  char *root; // on disk, as path.h has it; in an archive, a path that search_path_mount makes good
  manifest written; // as in the file
  manifest placed;  // the same, with each place on disk as seen from the working folder
  archive *packed;  // that it is in, or NULL
  bool owns_archive;
} mod;

// The path of the manifest in a folder on disk, in its own letter case, for the caller to free; or
// NULL.
char *mod_find_manifest(files_context *context, const char *folder);

// Whether a path on disk is a folder with a manifest, or an archive with one at its top or in its
// one top folder. It reports nothing.
bool mod_exists(files_context *context, const char *path);

// Reads the manifest of either kind. These return false after reporting an error; free the mod
// either way.
bool mod_open(files_context *context, mod *self, const char *path);

// The same for any folder of an archive, which must outlive the mod.
bool mod_open_in(files_context *context, mod *self, archive *packed, const char *folder);

void mod_free(mod *self);

// Fills in `placed` from `written`. Returns false if memory ran out.
bool mod_place(files_context *context, mod *self);

// Reports an error in `file`, and returns false, if `written` names an unknown computer.
bool mod_check_servers(files_context *context, const mod *self, const char *file);

// Whether a path leads inside a mod on disk, once every link is followed.
bool mod_holds(const mod *self, const char *path);

#endif
