#include "workbench/editor/offered_names.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 256 };

bool name_list_has(const name_list *self, const char *name) {
  for (int i = 0; i < self->count; i++) {
    if (text_compare(self->names[i], name) == 0) return true;
  }
  return false;
}

void name_list_add(name_list *self, const char *name, size_t length) {
  char copy[sizeof *self->names] = "";
  if (length == 0 || length >= sizeof copy || self->count == MOST_NAMES) return;
  memcpy(copy, name, length);
  if (name_list_has(self, copy)) return;
  self->names = grow_array(self->names, self->count, sizeof *self->names);
  memcpy(self->names[self->count++], copy, sizeof copy);
}

static size_t word_length(const char *text) {
  size_t length = 0;
  while (SDL_isalnum((unsigned char)text[length]) || text[length] == '_') length++;
  return length;
}

static void add_words(name_list *list, const char *text) {
  for (size_t length = 1; length > 0; text += length) {
    text += strspn(text, " \t,");
    length = word_length(text);
    name_list_add(list, text, length);
  }
}

// Reads a string, or a run of them with commas between. One that `..` follows is half a name.
static void add_strings(name_list *list, const char *text) {
  for (text += strspn(text, " \t=({"); *text == '"' || *text == '\'';) {
    const char *name = text + 1;
    size_t length = word_length(name);
    if (name[length] != *text) return;
    text = name + length + 1;
    text += strspn(text, " \t,");
    if (*text != '.') name_list_add(list, name, length);
  }
}

static bool is_in_remark(const char *source, const char *at) {
  while (--at > source && *at != '\n') {
    if (at[0] == '-' && at[-1] == '-') return true;
  }
  return false;
}

void offered_names_read(offered_names *self, const char *source) {
  static const char looping[] = "-- looping scenes:", oneshot[] = "-- one-shot scenes:";
  const struct {
    const char *text;
    name_list *list;
    void (*add)(name_list *list, const char *text);
  } leads[] = {{looping, &self->scenes, add_words},       {looping, &self->loops, add_words},
               {oneshot, &self->scenes, add_words},       {oneshot, &self->oneshots, add_words},
               {"-- cues:", &self->cues, add_words},      {":play", &self->scenes, add_strings},
               {":oneshot", &self->scenes, add_strings},  {":move", &self->scenes, add_strings},
               {":has", &self->scenes, add_strings},      {":first", &self->scenes, add_strings},
               {":variants", &self->scenes, add_strings}, {" scene =", &self->scenes, add_strings},
               {".frame =", &self->scenes, add_strings},  {" at =", &self->cues, add_strings}};
  for (int i = 0; i < COUNT_OF(leads); i++) {
    for (const char *at = source; (at = strstr(at, leads[i].text));) {
      at += strlen(leads[i].text);
      if (leads[i].add == add_words || !is_in_remark(source, at)) leads[i].add(leads[i].list, at);
    }
  }
}

offered_names offered_names_of_rules(const watch *loaded) {
  offered_names self = {0};
  add_words(&self.cues, "footstep hit shot");
  for (int i = 0; i < loaded->count; i++) {
    const watched *item = &loaded->items[i];
    bool is_rules = text_ends_with(item->path, ".lua") &&
                    !text_starts_with(path_file_name(item->path), "character.");
    if (!is_rules) continue;
    input_file file = search_path_read(loaded->search, item->path);
    char *source = file.bytes ? input_file_text(file.bytes, file.size) : NULL;
    if (source) offered_names_read(&self, source);
    free(source);
    free(file.bytes);
  }
  return self;
}

void offered_names_free(offered_names *self) {
  free(self->scenes.names);
  free(self->cues.names);
  free(self->loops.names);
  free(self->oneshots.names);
  *self = (offered_names){0};
}
