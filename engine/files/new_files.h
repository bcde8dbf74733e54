// Files that are all created, or else none, and that take the place of nothing.
#ifndef ENGINE_NEW_FILES_H
#define ENGINE_NEW_FILES_H

#include "files/output_file.h"

// A zeroed one is empty.
typedef struct new_files {
  char **paths; // of files and folders, in the order that they were made
  int count;
} new_files;

// Makes the folders on the way too. Returns false after reporting an error.
bool new_files_write(new_files *self, const char *path, output_writer *write, void *user);

// One of these ends it. Keeping lists the files on standard output.
void new_files_keep(new_files *self);
void new_files_undo(new_files *self);

#endif
