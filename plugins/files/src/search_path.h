// Folders and archives laid over one another, as a game and its mods are. Every function takes
// either kind of path in path.h. Names match in any letter case, exact first.
//
// Each folder has a boundary. A link that leads past it has the kind PATH_SPECIAL, and reading it
// fails with a message that says why.
//
// An archive may also be mounted. It is then a folder at its own path on disk, so that
// "./mod.pk3/rules.lua" can be read, and a folder in it can be a root or a game.
#ifndef MD25_FILES_SEARCH_PATH_H
#define MD25_FILES_SEARCH_PATH_H

#include "archive.h"
#include "boundary.h"
#include "path_map.h"

typedef struct search_root {
  const char *folder; // on disk; or an archive
  archive *packed;    // NULL for a folder
  const char *prefix; // where its contents appear: "" for the top, or such as "scripts/anim"
  boundary limit;
  bool is_pack;         // it was found in the folder of the next root that is a game
  bool is_game;         // the packs in its folder are the roots before it
  uint64_t packs_stamp; // a hash of their names and dates
} search_root;

// The boundary of the paths on disk that start with one folder's path.
typedef struct search_place {
  boundary limit;
  bool typed; // the user typed this very path, and not just that of a file in it
} search_place;

// What lookups have learnt. It is behind a pointer, so that they can take a const search path.
typedef struct search_record {
  name_set files_read, folders_listed; // by the paths that were asked for
  name_set borrowed_models;            // for boundary_lends_file
  name_set links_refused;              // folders and packs that have been warned of
  bool caches;                         // whether the two maps of name_sets are kept
  path_map entries;                    // of each folder on disk, sorted without regard to case
  path_map files;                      // of each folder, from all the roots
} search_record;

// It is empty if all but `context` is zero.
typedef struct search_path {
  files_context *context;
  search_root *roots; // the last wins
  int count;
  bool has_base;          // the first root that is no pack is from search_path_set_base
  path_map places;        // of search_place
  path_map mounts;        // of archive
  double next_refresh;    // in system_seconds
  name_set typed_names;   // what the user typed that is on the search path, and not on disk
  const char *typed_skin; // from --skin, or NULL: an image of this name may be borrowed
  name_set real_folders;  // owns the boundaries' strings
  search_record *record;  // NULL until there is a root or a place
} search_path;

// A boundary round a folder or an archive. It lasts as long as the search path.
boundary search_path_boundary(search_path *search, const char *folder, boundary_kind kind);

// Lays a folder over those added before it. The first is for
// the program's own folders, whose links may lead anywhere.
void search_path_add(search_path *search, const char *folder, const char *prefix);
void search_path_add_within(search_path *search, const char *folder, const char *prefix,
                            boundary limit);

// Borrows a folder, beneath all the others and in place of any that an earlier call put there.
// NULL leaves none. The second gives that folder, if `has_base`.
void search_path_set_base(search_path *search, const char *folder);
const char *search_path_base(const search_path *search);

// Puts a root at an index. It copies the strings and takes over the archive. Returns false if
// memory ran out.
bool search_path_insert(search_path *search, int index, search_root root);
void search_path_remove(search_path *search, int index);

// Lays an open archive over the rest, and takes it over.
void search_path_add_archive(search_path *search, archive *packed);

// The archive must outlive the search path.
void search_path_mount(search_path *search, archive *packed);

// Lays an archive over the rest, or else a game's folder over the archives in it, which go in
// DarkPlaces' order. An archive that cannot be used is reported, and is empty until it is
// mended; if that is `game` itself, returns false.
bool search_path_add_game(search_path *search, const char *game, boundary limit);

// Catches up with archives that have been replaced, or have come or gone in a game's folder. Call
// it as often as you like: it looks ten times a second.
void search_path_refresh(search_path *search);

// If a path on disk leads into a game's "models", "players" or "progs" folder, makes that game the
// base, so that its weapons and skins are found.
void search_path_set_base_around(search_path *search, const char *path);

// Gives a boundary to every path on disk that starts with `folder`. With no such call, a file's
// boundary is the folder that it is in.
void search_path_add_place(search_path *search, const char *folder, boundary limit);

// The same for a place that the user typed, which overrides an earlier one. Nothing else does.
void search_path_set_place(search_path *search, const char *path, search_place place);

// From this call on, each folder is listed once, so files that come and go are missed.
void search_path_cache_listings(search_path *search);

// Takes off all but the first `count` roots.
void search_path_truncate(search_path *search, int count);
void search_path_free(search_path *search);

// What a path leads to.
typedef struct location {
  path_kind kind;
  char *path;      // on disk, or else in `packed`, for the caller to free; NULL if it is missing
  archive *packed; // or NULL
  boundary limit;
  bool outside; // a link leads past the boundary
} location;

location search_path_locate(const search_path *search, const char *path);

// The mounted archive that a path on disk leads to or into, or NULL. `name` gets the path in it.
archive *search_path_mounted(const search_path *search, const char *path, const char **name);

// What is at a path on disk or in a mounted archive, spelt as it is and with no boundary.
path_kind search_path_plain_kind(const search_path *search, const char *path);

// A path on disk in the letter case that it has there, for the caller to free; NULL if it is
// missing.
char *search_path_spell(const search_path *search, const char *path);

// Where a file or folder is on disk, for the caller to free; NULL if it is nowhere, in an
// archive or past its boundary.
char *search_path_find(const search_path *search, const char *path);
path_kind search_path_kind(const search_path *search, const char *path);

// The first refuses a pipe or a device. The second reads one if the user typed its path.
input_file search_path_read(const search_path *search, const char *path);
input_file search_path_read_or_pipe(const search_path *search, const char *path);

// How to name a path to the user: its place on disk or in an archive, if it has one. The caller
// frees the result.
char *search_path_describe(const search_path *search, const char *path);

// Adds the names of a folder's entries of one kind, from every root that has the folder. Returns
// false, with errno set, if a folder is there but cannot be read.
bool search_path_list(const search_path *search, const char *folder, path_kind kind,
                      name_set *names);

// The files of a folder, with no copy if listings are cached. The result is `scratch`, which the
// caller clears, or else lasts until the roots change.
const name_set *search_path_files(const search_path *search, const char *folder, name_set *scratch);

#endif
