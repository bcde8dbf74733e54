// A glTF's JSON while it is being read, and checked access to it.
//
// The first error is reported and later ones are not. After an error, functions here return values
// that are safe to use, so a caller may read several and then look at `failed` once.
#ifndef ENGINE_GLTF_DOCUMENT_H
#define ENGINE_GLTF_DOCUMENT_H

#include "base/text.h"
#include "plugins/files/src/name_set.h"

#include <jansson.h>
#include <md25/md25.h>

// No number in a file may be larger, so that the product of a few is still finite.
#define GLTF_LARGEST_NUMBER 1e9F

typedef struct gltf_document {
  const md25_host *host;
  const struct search_path *search; // may be NULL
  const char *path;
  json_t *root;
  md25_file binary; // a .glb's chunk of that kind; its bytes are NULL if there is none
  size_t stored;    // bytes in the file, and in the buffers that have been read
  size_t spent;     // bytes that have been decoded
  name_set warnings;
  bool failed;
} gltf_document;

// An object or an array in the JSON. One that is absent has no members or items.
typedef struct element {
  gltf_document *document;
  json_t *json;  // NULL if it is absent
  char path[96]; // such as "meshes[2].primitives[0]"; "" for the root
} element;

// Reports an error about the whole file, or about a line of its JSON. Returns false.
bool document_fail(gltf_document *document, int line, const char *format, ...) LIKE_PRINTF(3);

// Reports that an element, or its member `key` if that is not NULL, is not valid glTF. Returns
// false.
bool element_fail(const element *self, const char *key, const char *format, ...) LIKE_PRINTF(3);

// Reports an element that may be valid, with a text that says what to try. Returns false.
bool element_refuse(const element *self, const char *format, ...) LIKE_PRINTF(2);

// The same warning is given only once.
void element_warn(const element *self, const char *format, ...) LIKE_PRINTF(2);

// Counts bytes against the limit on what a file may decode to, which bounds the time too. Returns
// false after any error.
bool element_spend(const element *self, size_t count, size_t item_size);

// Spends, and gives a zeroed array for the caller to free; NULL after any error.
void *element_allocate(const element *self, size_t count, size_t item_size);

element document_root(gltf_document *document);

// The length of an array at the root, such as "nodes", and an object in it.
int document_count(gltf_document *document, const char *list);
element document_item(gltf_document *document, const char *list, int index);

bool element_has(const element *self, const char *key);
element element_object(const element *self, const char *key);
element element_array(const element *self, const char *key);
element element_extension(const element *self, const char *name);
int element_length(const element *array);
element element_item(const element *array, int index); // an object

// Reports an error if a member is absent. Returns false after any error.
bool element_require(const element *self, const char *key);

// These give the fallback, or false, if the member is absent. A string lasts as long as the JSON.
const char *element_string(const element *self, const char *key, const char *fallback);
bool element_flag(const element *self, const char *key);
size_t element_size(const element *self, const char *key, size_t fallback); // at most INT_MAX
float element_number(const element *self, const char *key, float fallback);

// Reads an array of just `count` numbers. If it is absent, `numbers` stay as they are.
void element_numbers(const element *self, const char *key, float *numbers, int count);

// Which of some words a member is, or 0 if it is absent. The list ends in NULL.
int element_choice(const element *self, const char *key, const char *const *words);

// An index into an array at the root; -1 if it is absent or wrong.
int element_index(const element *self, const char *key, const char *list);
int element_index_at(const element *array, int place, const char *list);

#endif
