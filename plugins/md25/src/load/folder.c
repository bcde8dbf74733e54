#include "load/folder.h"

#include "base/name_table.h"
#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A load looks for a few dozen names, in a folder that may hold thousands. So the names are dealt
// into buckets by hash, and only a bucket that is searched is sorted.
enum { BUCKETS = 256 };

typedef struct listed_name {
  struct listed_name *next;
  char text[];
} listed_name;

typedef struct bucket {
  listed_name *first;
  file_list sorted; // empty until it is searched
} bucket;

typedef struct listing {
  folder *into;
  bool out_of_memory;
} listing;

typedef struct listings {
  name_table by_path;
  const folder **folders;
  int count;
} listings;

static bucket *bucket_for(const folder *in, const char *name) {
  return &in->buckets[mdi_hash_name(name) % BUCKETS];
}

// The host calls this, so running out of memory must not longjmp through it.
static void add_name(void *context, const char *name) {
  if (name[0] == '.' && name[1] == '_') return; // macOS's metadata for another file
  listing *list = context;
  loader *load = list->into->load;
  size_t size = strlen(name) + 1;
  listed_name *added = mdi_arena_allocate(&load->scratch, load->host, sizeof *added + size);
  list->out_of_memory |= !added;
  if (!added) return;
  bucket *b = bucket_for(list->into, name);
  memcpy(added->text, name, size);
  added->next = b->first;
  b->first = added;
  list->into->count++;
}

static int by_name(const void *a, const void *b) {
  const char *first = *(const char *const *)a, *second = *(const char *const *)b;
  int order = mdi_compare_names(first, second);
  return order != 0 ? order : strcmp(second, first); // lower case first
}

static file_list list_matches(loader *load, const bucket *buckets, int count, const char *prefix,
                              const char *suffix) {
  file_list list = {0};
  for (const bucket *b = buckets; b < buckets + count; b++) {
    for (const listed_name *n = b->first; n; n = n->next) {
      if (!mdi_starts_with(n->text, prefix) || !mdi_ends_with(n->text + strlen(prefix), suffix))
        continue;
      list.names = mdi_extend(load, list.names, list.count, sizeof *list.names);
      list.names[list.count++] = n->text;
    }
  }
  if (list.count > 1) qsort(list.names, (size_t)list.count, sizeof *list.names, by_name);
  return list;
}

file_list mdi_list_files(const folder *in, const char *prefix, const char *suffix) {
  return list_matches(in->load, in->buckets, BUCKETS, prefix, suffix);
}

static const folder *list_folder(loader *load, const char *path) {
  bool lacks_slash = path[0] && !mdi_ends_with(path, "/");
  folder *opened = mdi_scratch(load, 1, sizeof *opened);
  *opened = (folder){load, lacks_slash ? mdi_format(load, "%s/", path) : path,
                     mdi_scratch(load, BUCKETS, sizeof(bucket)), 0};
  listing list = {.into = opened};
  if (load->host->list_folder) load->host->list_folder(load->host->user, path, add_name, &list);
  if (list.out_of_memory) mdi_fail_for_memory(load);
  return opened;
}

const folder *mdi_open_folder(loader *load, span path) {
  while (path.length > 1 && path.start[path.length - 1] == '/') path.length--;
  if (!load->listings) {
    load->listings = mdi_scratch(load, 1, sizeof *load->listings);
    load->listings->by_path.case_sensitive = true;
  }
  listings *known = load->listings;
  int number = mdi_find_name(&known->by_path, path);
  if (number >= 0) return known->folders[number];
  const char *bare = mdi_format(load, "%.*s", path.length, path.start);
  const folder *added = list_folder(load, bare);
  mdi_insert_name(load, &known->by_path, whole_text(bare), known->count);
  known->folders = mdi_extend(load, known->folders, known->count, sizeof(const folder *));
  known->folders[known->count++] = added;
  return added;
}

const folder *mdi_folder_of(loader *load, const char *path) {
  return mdi_open_folder(load, (span){path, (int)(mdi_file_name(path) - path)});
}

static const char *find_listed(const folder *in, const char *name) {
  bucket *b = bucket_for(in, name);
  if (b->sorted.count == 0) b->sorted = list_matches(in->load, b, 1, "", "");
  const char **names = b->sorted.names;
  int low = 0, high = b->sorted.count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (mdi_compare_names(names[middle], name) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  const char *found = NULL;
  for (int i = low; i < b->sorted.count && mdi_same_name(names[i], name); i++) {
    if (!found || strcmp(names[i], name) == 0) found = names[i];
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
