// Folders and archives laid over one another, as a game and its mods are. Every function takes
// either kind of path in path.h. Names match in any letter case, exact first. Only archives' lists
// are cached.
#ifndef ENGINE_SEARCH_PATH_H
#define ENGINE_SEARCH_PATH_H

#include "files/archive.h"

typedef struct search_root {
  char *folder;       // on disk; or an archive
  archive *packed;    // NULL for a folder
  const char *prefix; // where its contents appear: "" for the top, or such as "scripts/anim"
} search_root;

// A zeroed one is empty.
typedef struct search_path {
  search_root *roots; // the last wins
  int count;
} search_path;

// Lays a folder over those added before it. `prefix` must outlive the search path.
void search_path_add(search_path *search, const char *folder, const char *prefix);
void search_path_add_beneath(search_path *search, const char *folder);

// Lays an archive over the rest. Returns false after reporting that it is damaged.
bool search_path_add_archive(search_path *search, const char *file);

// Lays a game's folder over the archives in it, which go in DarkPlaces' order. A damaged one is
// reported, and left out.
void search_path_add_game(search_path *search, const char *folder);

// Takes off all but the first `count` roots.
void search_path_truncate(search_path *search, int count);
void search_path_free(search_path *search);

// Where a file or folder is on disk, for the caller to free; NULL if it is nowhere, or in an
// archive.
char *search_path_find(const search_path *search, const char *path);
path_kind search_path_kind(const search_path *search, const char *path);

input_file search_path_read(const search_path *search, const char *path);

// How to name a path to the user: its place on disk or in an archive, if it has one. The caller
// frees the result.
char *search_path_describe(const search_path *search, const char *path);

// Adds the names of a folder's entries of one kind, from every root that has the folder. Returns
// false, with errno set, if a folder is there but cannot be read.
bool search_path_list(const search_path *search, const char *folder, path_kind kind,
                      name_set *names);

// Turns what the user typed into a path of either kind, preferring the disk. The caller frees it.
// Returns NULL if there is no such thing in either place.
char *search_path_interpret(const search_path *search, const char *typed);

#endif
