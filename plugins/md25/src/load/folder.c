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

typedef struct suffix_list {
  struct suffix_list *next;
  const char *suffix;
  file_list sorted; // the names that end in it
} suffix_list;

typedef struct file_names {
  bucket buckets[BUCKETS];
  suffix_list *by_suffix; // for each that has been asked for
} file_names;

typedef struct listing {
  folder *into;
  bool out_of_memory;
} listing;

typedef struct listings {
  name_table by_path;
  folder **folders;
  int count;
} listings;

static bucket *bucket_for(const folder *in, const char *name) {
  return &in->names->buckets[mdi_hash_name(name) % BUCKETS];
}

// The host calls this, so running out of memory must not longjmp through it.
static void add_name(void *context, const char *name) {
  if (name[0] == '.' && name[1] == '_') return; // macOS's metadata for another file
  listing *list = context;
  loader *load = list->into->load;
  size_t size = strlen(name) + 1;
  listed_name *added = mdi_arena_allocate(&load->cache->memory, load->host, sizeof *added + size);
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

static file_list sort_names(loader *load, const bucket *buckets, int count, const char *suffix) {
  file_list list = {0};
  load->caching = true;
  for (const bucket *b = buckets; b < buckets + count; b++) {
    for (const listed_name *n = b->first; n; n = n->next) {
      if (!mdi_ends_with(n->text, suffix)) continue;
      list.names = mdi_extend(load, list.names, list.count, sizeof *list.names);
      list.names[list.count++] = n->text;
    }
  }
  load->caching = false;
  if (list.count > 1) qsort(list.names, (size_t)list.count, sizeof *list.names, by_name);
  return list;
}

// The index of the first name that does not sort before this one.
static int lower_bound(file_list sorted, const char *name) {
  int low = 0, high = sorted.count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (mdi_compare_names(sorted.names[middle], name) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static file_list names_with_suffix(const folder *in, const char *suffix) {
  file_names *all = in->names;
  for (const suffix_list *known = all->by_suffix; known; known = known->next) {
    if (strcmp(known->suffix, suffix) == 0) return known->sorted;
  }
  file_list sorted = sort_names(in->load, all->buckets, BUCKETS, suffix);
  in->load->caching = true;
  suffix_list *added = mdi_scratch(in->load, 1, sizeof *added);
  in->load->caching = false;
  *added = (suffix_list){all->by_suffix, suffix, sorted};
  all->by_suffix = added;
  return sorted;
}

file_list mdi_list_files(const folder *in, const char *prefix, const char *suffix) {
  file_list sorted = names_with_suffix(in, suffix);
  int first = lower_bound(sorted, prefix), end = first;
  while (end < sorted.count && mdi_starts_with(sorted.names[end], prefix)) end++;
  return end > first ? (file_list){sorted.names + first, end - first} : (file_list){0};
}

static folder *list_folder(loader *load, span path) {
  size_t length = (size_t)path.length;
  char *prefix = memcpy(mdi_scratch(load, path.length + 2, 1), path.start, length);
  folder *opened = mdi_scratch(load, 1, sizeof *opened);
  *opened = (folder){load, prefix, mdi_scratch(load, 1, sizeof(file_names)), 0};
  listing list = {.into = opened};
  if (load->host->list_folder) load->host->list_folder(load->host->user, prefix, add_name, &list);
  if (list.out_of_memory) mdi_fail_for_memory(load);
  if (length > 0 && prefix[length - 1] != '/') prefix[length] = '/';
  return opened;
}

const folder *mdi_open_folder(loader *load, span path) {
  while (path.length > 1 && path.start[path.length - 1] == '/') path.length--;
  load->caching = true;
  if (!load->cache->listings) {
    load->cache->listings = mdi_scratch(load, 1, sizeof(listings));
    load->cache->listings->by_path.case_sensitive = true;
  }
  listings *known = load->cache->listings;
  int number = mdi_find_name(&known->by_path, path);
  if (number < 0) {
    folder *added = list_folder(load, path);
    number =
        mdi_insert_name(load, &known->by_path, (span){added->prefix, path.length}, known->count);
    known->folders = mdi_extend(load, known->folders, known->count, sizeof(folder *));
    known->folders[known->count++] = added;
  }
  load->caching = false;
  known->folders[number]->load = load; // an earlier load may have listed it
  return known->folders[number];
}

const folder *mdi_folder_of(loader *load, const char *path) {
  return mdi_open_folder(load, (span){path, (int)(mdi_file_name(path) - path)});
}

static const char *find_listed(const folder *in, const char *name) {
  bucket *b = bucket_for(in, name);
  if (b->sorted.count == 0) b->sorted = sort_names(in->load, b, 1, "");
  const char **names = b->sorted.names;
  const char *found = NULL;
  for (int i = lower_bound(b->sorted, name); i < b->sorted.count && mdi_same_name(names[i], name);
       i++) {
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
