// Finds files by name, in any letter case where the host can list a folder.
#ifndef MD25_LOAD_FOLDER_H
#define MD25_LOAD_FOLDER_H

#include "base/loader.h"

typedef struct folder {
  loader *load;
  const char *prefix; // its path: empty, or ending in '/'
  struct file_names *names;
  int count; // of files; 0 if the host cannot list it
} folder;

// The host is asked for each folder once, and the folder lasts as long as load->cache.
const folder *mdi_open_folder(loader *load, span path);

// The folder that holds a path's file.
const folder *mdi_folder_of(loader *load, const char *path);

// The kept path of a file in or below the folder, or NULL. An exact match comes first. A name that
// starts with '/' is sought on the search path instead.
const char *mdi_find_file(const folder *in, const char *name);

// The same, for a file's name with another extension, such as ".tag".
const char *mdi_find_sibling(const folder *in, const char *name, const char *extension);

// Names of files, in the cache's memory, sorted without regard to case.
typedef struct file_list {
  const char **names;
  int count;
} file_list;

// The files that are named <prefix>*<suffix>, in any letter case. `suffix` must be a literal.
file_list mdi_list_files(const folder *in, const char *prefix, const char *suffix);

#endif
