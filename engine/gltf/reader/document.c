#include "gltf/reader/document.h"

#include "base/memory.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A file may decode to a little, and then to many times its own size, up to a ceiling.
enum { LEAST_DECODED_MIB = 16, MOST_GROWTH = 1000, MOST_DECODED_MIB = 1024 };
enum { MOST_WARNINGS = 32 };

// Takes over the text.
static void tell(gltf_document *document, md25_severity severity, int line, char *text) {
  const md25_host *host = document->host;
  text_sanitize(text);
  md25_message message = {sizeof message, severity, document->path, line, text};
  if (host->report && !document->failed) host->report(host->user, &message);
  if (severity == MD25_ERROR) document->failed = true;
  free(text);
}

bool document_fail(gltf_document *document, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tell(document, MD25_ERROR, line, text_format_list(format, arguments));
  va_end(arguments);
  return false;
}

static const char *dot_after(const element *self) {
  return self->path[0] ? "." : "";
}

bool element_fail(const element *self, const char *key, const char *format, ...) {
  if (self->document->failed) return false;
  va_list arguments;
  va_start(arguments, format);
  char *fault = text_format_list(format, arguments);
  va_end(arguments);
  document_fail(self->document, 0, "%s%s%s %s; the file is not valid glTF, so export it again",
                self->path, key ? dot_after(self) : "", key ? key : "", fault);
  free(fault);
  return false;
}

static char *about(const element *self, const char *format, va_list arguments) {
  char *fault = text_format_list(format, arguments);
  char *text = text_format("%s%s%s", self->path, self->path[0] ? ": " : "", fault);
  free(fault);
  return text;
}

bool element_refuse(const element *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tell(self->document, MD25_ERROR, 0, about(self, format, arguments));
  va_end(arguments);
  return false;
}

void element_warn(const element *self, const char *format, ...) {
  name_set *given = &self->document->warnings;
  if (given->count >= MOST_WARNINGS) return;
  va_list arguments;
  va_start(arguments, format);
  char *text = about(self, format, arguments);
  va_end(arguments);
  int before = given->count;
  name_set_add(given, text);
  if (given->count > before)
    tell(self->document, MD25_WARNING, 0, text);
  else
    free(text);
}

bool element_spend(const element *self, size_t count, size_t item_size) {
  gltf_document *document = self->document;
  if (document->failed) return false;
  uint64_t allowed = (LEAST_DECODED_MIB << 20) + (uint64_t)document->stored * MOST_GROWTH;
  allowed = SDL_min(allowed, (uint64_t)MOST_DECODED_MIB << 20);
  if (item_size && count > (allowed - document->spent) / item_size)
    return element_refuse(self,
                          "the file decodes to more than %d MiB, the limit for its size; export "
                          "fewer objects or clips, or simpler meshes",
                          (int)(allowed >> 20));
  document->spent += count * item_size;
  return true;
}

void *element_allocate(const element *self, size_t count, size_t item_size) {
  return element_spend(self, count, item_size) ? allocate(count, item_size) : NULL;
}

element document_root(gltf_document *document) {
  return (element){document, document->root, ""};
}

int document_count(gltf_document *document, const char *list) {
  element root = document_root(document), array = element_array(&root, list);
  return element_length(&array);
}

element document_item(gltf_document *document, const char *list, int index) {
  element root = document_root(document), array = element_array(&root, list);
  return element_item(&array, index);
}

// Some exporters write null for what they leave out.
static json_t *member(const element *self, const char *key) {
  json_t *value = json_object_get(self->json, key);
  return json_is_null(value) ? NULL : value;
}

static json_t *typed_member(const element *self, const char *key, json_type type,
                            const char *noun) {
  json_t *value = member(self, key);
  if (!value || json_typeof(value) == type) return value;
  element_fail(self, key, "must be %s", noun);
  return NULL;
}

static element inner(const element *self, const char *key, json_type type, const char *noun) {
  element found = {self->document, typed_member(self, key, type, noun), ""};
  SDL_strlcpy(found.path, self->path, sizeof found.path);
  SDL_strlcat(found.path, dot_after(self), sizeof found.path);
  SDL_strlcat(found.path, key, sizeof found.path);
  return found;
}

bool element_has(const element *self, const char *key) {
  return member(self, key) != NULL;
}

element element_object(const element *self, const char *key) {
  return inner(self, key, JSON_OBJECT, "an object");
}

element element_array(const element *self, const char *key) {
  return inner(self, key, JSON_ARRAY, "an array");
}

element element_extension(const element *self, const char *name) {
  element extensions = element_object(self, "extensions");
  return element_object(&extensions, name);
}

int element_length(const element *array) {
  return (int)json_array_size(array->json);
}

static element any_item(const element *array, int index) {
  element found = {array->document, json_array_get(array->json, (size_t)index), ""};
  snprintf(found.path, sizeof found.path, "%.80s[%d]", array->path, index);
  return found;
}

element element_item(const element *array, int index) {
  element found = any_item(array, index);
  if (!json_is_object(found.json)) element_fail(&found, NULL, "must be an object");
  return found;
}

bool element_require(const element *self, const char *key) {
  if (!element_has(self, key)) element_fail(self, key, "is missing");
  return !self->document->failed;
}

const char *element_string(const element *self, const char *key, const char *fallback) {
  json_t *value = typed_member(self, key, JSON_STRING, "a string");
  return value ? json_string_value(value) : fallback;
}

bool element_flag(const element *self, const char *key) {
  json_t *value = member(self, key);
  if (value && !json_is_boolean(value)) element_fail(self, key, "must be true or false");
  return json_is_true(value);
}

// Returns -1 if it is not a whole number from 0 to INT_MAX.
static int whole_number(const json_t *value) {
  double number = json_is_number(value) ? json_number_value(value) : -1;
  return number >= 0 && number <= INT_MAX && number == floor(number) ? (int)number : -1;
}

size_t element_size(const element *self, const char *key, size_t fallback) {
  json_t *value = member(self, key);
  int number = whole_number(value);
  if (value && number < 0) element_fail(self, key, "must be a whole number from 0 to %d", INT_MAX);
  return number < 0 ? fallback : (size_t)number;
}

static bool take_number(const json_t *value, float *number) {
  if (!json_is_number(value) || fabs(json_number_value(value)) > GLTF_LARGEST_NUMBER) return false;
  *number = (float)json_number_value(value);
  return true;
}

float element_number(const element *self, const char *key, float fallback) {
  json_t *value = member(self, key);
  if (value && !take_number(value, &fallback))
    element_fail(self, key, "must be a number, within %g of zero", (double)GLTF_LARGEST_NUMBER);
  return fallback;
}

void element_numbers(const element *self, const char *key, float *numbers, int count) {
  json_t *array = member(self, key);
  if (!array) return;
  bool valid = json_array_size(array) == (size_t)count;
  for (int i = 0; valid && i < count; i++)
    valid = take_number(json_array_get(array, (size_t)i), &numbers[i]);
  if (!valid)
    element_fail(self, key, "must be %d numbers, each within %g of zero", count,
                 (double)GLTF_LARGEST_NUMBER);
}

int element_choice(const element *self, const char *key, const char *const *words) {
  const char *word = element_string(self, key, words[0]);
  for (int i = 0; words[i]; i++) {
    if (strcmp(word, words[i]) == 0) return i;
  }
  element_fail(self, key, "cannot be \"%.40s\"", word);
  return 0;
}

static int checked_index(const element *self, const char *key, const json_t *value,
                         const char *list) {
  int index = whole_number(value), count = document_count(self->document, list);
  if (index >= 0 && index < count) return index;
  if (index < 0)
    element_fail(self, key, "must be an index into \"%s\"", list);
  else
    element_fail(self, key, "is %d, but \"%s\" has only %d", index, list, count);
  return -1;
}

int element_index(const element *self, const char *key, const char *list) {
  json_t *value = member(self, key);
  return value ? checked_index(self, key, value, list) : -1;
}

int element_index_at(const element *array, int place, const char *list) {
  element item = any_item(array, place);
  return checked_index(&item, NULL, item.json, list);
}
