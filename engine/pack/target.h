// The games that `pack --for` writes folders for. Each has a file here, and a row in target.c.
#ifndef ENGINE_PACK_TARGET_H
#define ENGINE_PACK_TARGET_H

#include "pack/package.h"

// A library of a wrapper's that the folder is to have under a further name.
typedef struct wrapper_copy {
  const char *library, *name;
} wrapper_copy;

typedef struct pack_target {
  const char *name; // as given to --for

  // Where its wrapper goes in the folder: "" for the top. NULL if it has none. The libraries come
  // from a folder with the target's name, among the program's own files.
  const char *wrapper_folder;
  const wrapper_copy *wrapper_copies; // optional; it ends in NULLs

  // Optional. Whether the game can be started on a folder of this name, which has no '/'. Returns
  // false after reporting an error.
  bool (*accepts)(const char *name);

  // Makes the files into ones that the game runs, and reports each fault through package.h. It goes
  // on after an error, so that all are listed. `check --for` calls it too, even on a lone model,
  // and throws the files away. It must find nothing to report in files that it has converted.
  void (*convert)(package *packed);

  // Prints how to start the game with a folder that has been written. Its path is absolute.
  void (*print_start)(const package *packed, const char *folder);
} pack_target;

extern const pack_target darkplaces_target, quake2_target, quake3_target;

// NULL if there is none of that name.
const pack_target *target_find(const char *name);

// Converts the files, and checks that they still load. Returns false after reporting an error.
bool target_convert(const pack_target *target, package *packed);

// Adds the target's wrapper, if it has one. Returns false after reporting an error.
bool target_add_wrapper(const pack_target *target, package *packed);

#endif
