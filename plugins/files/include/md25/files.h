// md25's files: folders, paks, pk3s and mods as an md25_host, and which of them have changed.
//
//   create -> add a game and a mod -> load through md25_files_host -> poll md25_files_changed
//
// It is optional, for a host that has no file system of its own. It needs zlib, has no globals, and
// never ends the process. One thread may use an md25_files, or its host, at a time. Paths are
// UTF-8, on Windows too.
#ifndef MD25_FILES_H
#define MD25_FILES_H

#include <md25/md25.h>

#ifdef __cplusplus
extern "C" {
#endif

// A search path: folders and archives laid over one another. Names match in any letter case.
typedef struct md25_files md25_files;

typedef struct md25_files_options {
  size_t size; // sizeof(md25_files_options), which the host sets
  void *user;  // the first argument of `report`

  // Takes the plugin's messages and this library's, each with its file's place on disk. Without it
  // they go to standard error.
  void (*report)(void *user, const md25_message *message);
} md25_files_options;

// `options` may be NULL. Returns NULL after reporting an error. The other calls take that, and
// fail.
MD25_API md25_files *md25_files_create(const md25_files_options *options);

// Destroy it after everything that was made with its host. NULL is ignored.
MD25_API void md25_files_destroy(md25_files *files);

// Lays a folder with the archives in it, or one .pak, .pk3 or .zip, over those added before. If it
// is a mod, what its md25-mod.txt names goes beneath it. After an error, which it reports, it
// returns false and nothing is added.
MD25_API bool md25_files_add(md25_files *files, const char *path);

// The paths to load for the mod that was added last. NULL if there is no mod, or it names no rules.
// They last as long as `files`, but ask again after a change, which may be to md25-mod.txt.
MD25_API const char *md25_files_character(const md25_files *files);
MD25_API const char *md25_files_rules(const md25_files *files);

// Has every callback but `reallocate`. Read skins and sounds through it too, so that they are
// watched. It lasts as long as `files`.
MD25_API const md25_host *md25_files_host(const md25_files *files);

// Whether a file or folder that the host was asked for has been saved, added or removed, in an
// archive or not, or a mod's md25-mod.txt has. Call it every frame: it looks only a few times a
// second, never waits, and returns true once for each burst of changes, when that is over.
MD25_API bool md25_files_changed(md25_files *files);

// What changed in the last such burst, numbered from 0, by the paths that the host was asked for.
// They last until the next burst. NULL past the last.
MD25_API const char *md25_files_changed_path(const md25_files *files, int index);

// Where a path leads on disk or in an archive, for people to read. It lasts until the next call.
MD25_API const char *md25_files_place(md25_files *files, const char *path);

#ifdef __cplusplus
}
#endif

#endif
