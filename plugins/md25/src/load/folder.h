// Finds files by name, in any letter case where the host can list a folder.
#ifndef MD25_LOAD_FOLDER_H
#define MD25_LOAD_FOLDER_H

#include "base/loader.h"

typedef struct folder {
  loader *load;
  const char *prefix; // kept; empty, or ending in '/'
  const char **names; // scratch; sorted without regard to case
  int count;          // 0 if the host cannot list it
} folder;

// The host is asked for each folder once in a load.
const folder *mdi_open_folder(loader *load, span path);

// The kept path of a file in or below the folder, or NULL. An exact match comes first. A name that
// starts with '/' is sought on the search path instead.
const char *mdi_find_file(const folder *in, const char *name);

// The same, for a file's name with another extension, such as ".tag".
const char *mdi_find_sibling(const folder *in, const char *name, const char *extension);

#endif
