#include "load/folder.h"

#include "base/name_table.h"
#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct listed_name {
  struct listed_name *next;
  char text[];
} listed_name;

typedef struct listing {
  loader *load;
  listed_name *names;
  int count;
  bool incomplete;
} listing;

typedef struct listings {
  name_table by_path;
  const folder **folders;
  int count;
} listings;

// The host is on the stack here, so running out of memory must not jump.
static void add_name(void *list, const char *name) {
  if (mdi_starts_with(name, "._")) return; // macOS's notes on another file
  listing *into = list;
  size_t size = strlen(name) + 1;
  listed_name *added =
      mdi_arena_allocate(&into->load->scratch, into->load->host, sizeof *added + size);
  into->incomplete |= !added;
  if (!added) return;
  memcpy(added->text, name, size);
  added->next = into->names;
  into->names = added;
  into->count++;
}

static int by_name(const void *a, const void *b) {
  const char *first = *(const char *const *)a, *second = *(const char *const *)b;
  int order = mdi_compare_names(first, second);
  return order != 0 ? order : strcmp(second, first); // lower case first
}

static folder list_folder(loader *load, const char *bare) {
  bool ends_open = bare[0] && !mdi_ends_with(bare, "/");
  folder opened = {load, ends_open ? mdi_format(load, "%s/", bare) : bare, NULL, 0};
  listing list = {.load = load};
  if (load->host->list_folder) load->host->list_folder(load->host->user, bare, add_name, &list);
  if (list.incomplete) mdi_fail_for_memory(load);
  opened.names = mdi_scratch(load, list.count, sizeof *opened.names);
  for (const listed_name *n = list.names; n; n = n->next) opened.names[opened.count++] = n->text;
  qsort(opened.names, (size_t)opened.count, sizeof *opened.names, by_name);
  return opened;
}

const folder *mdi_open_folder(loader *load, span path) {
  while (path.length > 1 && path.start[path.length - 1] == '/') path.length--;
  if (!load->listings) {
    load->listings = mdi_scratch(load, 1, sizeof *load->listings);
    load->listings->by_path.heeds_case = true;
  }
  listings *known = load->listings;
  int number = mdi_look_up(&known->by_path, path);
  if (number >= 0) return known->folders[number];
  const char *bare = mdi_format(load, "%.*s", path.length, path.start);
  folder *added = mdi_scratch(load, 1, sizeof *added);
  *added = list_folder(load, bare);
  mdi_enter_name(load, &known->by_path, whole_text(bare), known->count);
  known->folders = mdi_extend(load, known->folders, known->count, sizeof(const folder *));
  known->folders[known->count++] = added;
  return added;
}

static const char *find_listed(const folder *in, const char *name) {
  int low = 0, high = in->count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (mdi_compare_names(in->names[middle], name) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  const char *found = NULL;
  for (int i = low; i < in->count && mdi_same_name(in->names[i], name); i++) {
    if (!found || strcmp(in->names[i], name) == 0) found = in->names[i];
  }
  return found;
}

const char *mdi_find_file(const folder *in, const char *name) {
  const char *file_name = mdi_file_name(name);
  char path[MAX_PATH_BYTES];
  bool rooted = name[0] == '/';
  int length = snprintf(path, sizeof path, "%s%s", rooted ? "" : in->prefix, name + rooted);
  if (length >= MAX_PATH_BYTES) return NULL;
  if (file_name > name) {
    span below = {path, length - (int)strlen(file_name)};
    return mdi_find_file(mdi_open_folder(in->load, below), file_name);
  }
  if (in->count == 0) return mdi_exists(in->load, path) ? mdi_format(in->load, "%s", path) : NULL;
  const char *listed = find_listed(in, name);
  return listed ? mdi_format(in->load, "%s%s", in->prefix, listed) : NULL;
}

const char *mdi_find_sibling(const folder *in, const char *name, const char *extension) {
  span stem = mdi_stem(name);
  int length = (int)(stem.start + stem.length - name);
  return mdi_find_file(in, mdi_format(in->load, "%.*s%s", length, name, extension));
}
