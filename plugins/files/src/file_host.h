// A search path as an md25_host.
#ifndef MD25_FILES_FILE_HOST_H
#define MD25_FILES_FILE_HOST_H

#include "file_watch.h"

typedef struct file_host {
  const search_path *search;
  watch *watch;                // if not NULL, gains each file and folder that is asked for
  void (*prepare)(void *user); // if not NULL, is called before each use of the search path
  void *user;
  char *unreadable, *unreadable_reason; // the last file that was there but could not be read
} file_host;

// Every callback but `reallocate`. Messages go to the search path's context.
md25_host file_host_callbacks(file_host *self);
void file_host_free(file_host *self);

// The `read_file` of those.
md25_file_status file_host_read(void *user, const char *path, md25_file *file);

#endif
