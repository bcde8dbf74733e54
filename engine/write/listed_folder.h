// A folder that a command writes again and again. A hidden list there has each file that it wrote,
// with a checksum, so that the next run can tell its own files from others and from edited ones.
#ifndef ENGINE_LISTED_FOLDER_H
#define ENGINE_LISTED_FOLDER_H

#include "plugins/files/src/input_file.h"
#include "write/bundle.h"

typedef struct folder_owner {
  const char *command;   // for messages
  const char *list;      // the list's name in the folder
  const char *if_edited; // the error for an edited file that is in the way
  const char *taken_up;  // a file whose edits are in its new contents, or NULL
  bool keeps_edits; // an edited file stays, for as long as the command would write it as before
} folder_owner;

// Adds the name of each file in the contents of a list.
void listed_folder_names(input_file list, name_set *names);

// Writes the files that differ, each by a rename, and removes those of the last run that are no
// longer wanted: all of that, or nothing. To lose an edit, or a file that is not the command's, is
// an error without `force`. Returns false after reporting an error.
bool listed_folder_write(const folder_owner *owner, const bundle *files, const char *folder,
                         bool force);

#endif
