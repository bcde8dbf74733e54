// Writing many files into a folder: all of them, or none.
//
// Meanwhile the folder holds a hidden one, which marks it as unfinished and keeps the files that
// are being replaced. If the process is killed the mark stays, and the next run finishes the work.
#ifndef ENGINE_NEW_FILES_H
#define ENGINE_NEW_FILES_H

#include "files/output_file.h"

// One change to the disk, as it would be undone.
typedef struct file_change {
  char *path;
  char *backup; // where the file at `path` was moved to; NULL if `path` was made
} file_change;

typedef struct new_files {
  char *folder, *mark;
  bool resumed; // an earlier run left the mark
  file_change *changes;
  int change_count;
  char *first_staged; // the temporary file that holds the first file until the end
  char **written;     // the path of every file, in order
  int written_count;
} new_files;

// A folder's path without "." steps, a last slash, or a way into a missing folder and out again.
// Checks on the result then see the folder that will be written into. The caller frees it.
char *new_files_tidy_folder(const char *typed);

// A folder's own name, even if its tidy path ends in dots. The caller frees it.
char *new_files_folder_name(const char *path);

// Makes the folder, and those above it, if need be. From here on a signal to stop only makes
// new_files_end fail. All of these return false after reporting an error; end it either way.
bool new_files_begin(new_files *self, const char *folder);

// Writes a file at a path that starts with the folder's, where there must be none yet, and makes
// the folders on the way. It can be read at once. But the first file appears only at the end, so
// let that be the one without which the rest are of no use.
bool new_files_write(new_files *self, const char *path, output_writer *write, void *user);

// Removes a file, or a link without following it. The file that is written next at that path gets
// its mode.
bool new_files_remove(new_files *self, const char *path);

// Keeps every change, or else puts all back as it was. Returns whether they were kept, and if so
// lists the files on `listing`, unless that is NULL.
bool new_files_end(new_files *self, bool keep, FILE *listing);

// Whether a run that wrote into a folder was killed, or is still going.
bool new_files_unfinished(const char *folder);

#endif
