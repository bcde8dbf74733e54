#include "bake/recipe.h"

#include "bake/recipe_line.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/input_file.h"
#include "plugins/md25/src/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { COMMENT_WIDTH = 96 };

static const char heading[] =
    "## How this character was baked. Change a value, and bake again with the same command.\n"
    "## A line that you change is kept from then on, and so are comments that start with one #.\n"
    "## The rest are guessed afresh. To fix a guess as it is, delete the comment after it; to go\n"
    "## back to guessing, delete the line.\n";

typedef struct entry {
  recipe_line line; // its value is NULL until there is one
  int number;       // of its line in the file that was read, or 0
  int order;        // 1 for the first key that the bake asked for; 0 if it has not asked
  char *about;      // may be NULL
  buffer comments;  // the user's, on the lines above it
} entry;

struct recipe {
  char *path; // NULL if no file was read
  entry *entries;
  int count, asked;
  buffer last_comments; // the user's, after the last key
};

recipe *recipe_create(void) {
  return allocate(1, sizeof(recipe));
}

void recipe_free(recipe *self) {
  if (!self) return;
  for (int i = 0; i < self->count; i++) {
    recipe_line_free(&self->entries[i].line);
    free(self->entries[i].about);
    free(self->entries[i].comments.bytes);
  }
  free(self->entries);
  free(self->last_comments.bytes);
  free(self->path);
  free(self);
}

static entry *find_entry(const recipe *self, const char *key) {
  for (int i = 0; self && i < self->count; i++) {
    if (strcmp(self->entries[i].line.key, key) == 0) return &self->entries[i];
  }
  return NULL;
}

static entry *add_entry(recipe *self, const char *key) {
  self->entries = grow_array(self->entries, self->count, sizeof *self->entries);
  self->entries[self->count] = (entry){.line = {.key = text_copy(key), .origin = FROM_GUESS}};
  return &self->entries[self->count++];
}

static bool is_choice(const entry *found) {
  return found->line.value && found->line.origin != FROM_GUESS;
}

static void replace_text(char **field, char *text) {
  free(*field);
  *field = text;
}

// ---- Reading -----------------------------------------------------------------------------------

// Takes over the line. The user's may stand beside a bake's for the same key, and wins.
static bool take_line(recipe *self, recipe_line *line, int number, const char *about) {
  entry *taken = find_entry(self, line->key);
  if (taken && taken->line.origin == FROM_USER && line->origin == FROM_USER) {
    return FAIL(self->path, number, "\"%s\" is set on line %d too; delete one of them", line->key,
                taken->number);
  }
  if (!taken) taken = add_entry(self, line->key);
  buffer_bytes(&taken->comments, self->last_comments.bytes, self->last_comments.size);
  self->last_comments.size = 0;
  if (about) replace_text(&taken->about, text_copy(about));
  if (taken->line.origin == FROM_USER) return true;

  recipe_line_free(&taken->line);
  taken->line = *line;
  *line = (recipe_line){0};
  taken->number = taken->line.origin == FROM_GUESS ? 0 : number;
  if (taken->line.origin == FROM_GUESS) replace_text(&taken->line.value, NULL);
  return true;
}

// `about` gathers the lines that start with "##", until a key or a blank line.
static bool read_line(recipe *self, const char *text, int number, char **about) {
  text += strspn(text, " \t");
  if (text_starts_with(text, "##")) {
    replace_text(about, *about ? text_format("%s%s", *about, text + 2)
                               : text_copy(text + strspn(text, "# ")));
    return true;
  }
  bool read = true;
  if (text[0] == '#') {
    buffer_print(&self->last_comments, "%s\n", text);
    return true;
  }
  if (text[0] != '\0') {
    recipe_line line;
    read = recipe_line_read(&line, text)
               ? take_line(self, &line, number, *about)
               : FAIL(self->path, number, "write it as key = value, or start a comment with #");
    recipe_line_free(&line);
  }
  replace_text(about, NULL);
  return read;
}

bool recipe_read(recipe *self, const char *path) {
  if (system_path_kind(path) == PATH_MISSING) return true;
  replace_text(&self->path, text_copy(path));
  input_file file = input_file_read(path);
  if (!file.bytes) return FAIL(path, 0, "cannot read it: %s", file.problem);
  char *text = input_file_text(file.bytes, file.size), *about = NULL;
  bool read = text || FAIL(path, 0, "it is not text; delete it to bake with guesses alone");
  int number = 1;
  for (char *line = text, *end; read && line; line = end ? end + 1 : NULL) {
    end = strchr(line, '\n');
    if (end) *end = '\0';
    read = read_line(self, line, number++, &about);
  }
  free(about);
  free(text);
  free(file.bytes);
  return read;
}

// ---- Asking ------------------------------------------------------------------------------------

static entry *ask(recipe *self, const char *key, const char *about) {
  entry *asked = find_entry(self, key);
  if (!asked) asked = add_entry(self, key);
  if (asked->order == 0) asked->order = ++self->asked;
  if (about) replace_text(&asked->about, text_copy(about));
  return asked;
}

const char *recipe_choice(recipe *self, const char *key) {
  if (!self) return NULL;
  const entry *asked = ask(self, key, NULL);
  return is_choice(asked) ? asked->line.value : NULL;
}

void recipe_guess(recipe *self, const char *key, const char *about, const char *format, ...) {
  entry *asked = self ? ask(self, key, about) : NULL;
  if (!asked || is_choice(asked)) return;
  va_list arguments;
  va_start(arguments, format);
  replace_text(&asked->line.value, text_format_list(format, arguments));
  va_end(arguments);
}

const char *recipe_option(recipe *self, const char *key, const char *about, const char *given) {
  entry *asked = ask(self, key, about);
  if (!given) return is_choice(asked) ? asked->line.value : NULL;
  if (asked->line.origin != FROM_USER) {
    replace_text(&asked->line.value, text_copy(given));
    asked->line.origin = FROM_OPTION;
    asked->number = 0;
  } else if (strcmp(asked->line.value, given) != 0) {
    report(MD25_WARNING, self->path, asked->number,
           "the command line gives \"%s\" for %s, so this line is not used", given, key);
  }
  return given;
}

bool recipe_drop_option(recipe *self, const char *key) {
  entry *found = find_entry(self, key);
  if (!found || found->line.origin != FROM_OPTION) return false;
  replace_text(&found->line.value, NULL);
  found->line.origin = FROM_GUESS;
  found->number = 0;
  return true;
}

bool recipe_number(recipe *self, const char *key, float least, float most, float *value) {
  const char *text = recipe_choice(self, key);
  double number;
  if (!text) return true;
  if (!number_parse(text, &number) || number < least || number > most)
    return recipe_refuse(self, key, "%s takes a number from %g to %g, not \"%s\"", key, least, most,
                         text);
  *value = (float)number;
  return true;
}

bool recipe_refuse(const recipe *self, const char *key, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = text_format_list(format, arguments);
  va_end(arguments);
  const entry *found = find_entry(self, key);
  int number = found ? found->number : 0;
  report(MD25_ERROR, number > 0 ? self->path : NULL, number, "%s", text);
  free(text);
  return false;
}

bool recipe_check_keys(const recipe *self) {
  bool known = true;
  for (int i = 0; i < self->count; i++) {
    const entry *unused = &self->entries[i];
    if (unused->order > 0 || !is_choice(unused)) continue;
    suggestion nearest = {.wanted = unused->line.key};
    for (int other = 0; other < self->count; other++) {
      if (self->entries[other].order > 0) mdi_suggest(&nearest, self->entries[other].line.key);
    }
    known = FAIL(self->path, unused->number, "this bake has no key \"%s\"; %s", unused->line.key,
                 mdi_advise(&nearest).text);
  }
  return known;
}

// ---- Writing -----------------------------------------------------------------------------------

static const entry *entry_in_order(const recipe *self, int order) {
  const entry *found = self->entries;
  while (found->order != order) found++;
  return found;
}

void recipe_print(const recipe *self) {
  for (int order = 1; order <= self->asked; order++) {
    const entry *shown = entry_in_order(self, order);
    const recipe_line *line = &shown->line;
    if (line->value && line->origin == FROM_GUESS) {
      report_note("guessed %s = %s", line->key, line->value);
    } else if (shown->number > 0) {
      report_note("the recipe has %s = %s", line->key, line->value);
    }
  }
}

static void write_about(buffer *text, const char *about) {
  char *words = text_copy(about);
  text_sanitize(words);
  for (const char *next = words; *next; next += strspn(next, " ")) {
    int length = (int)strlen(next);
    if (length > COMMENT_WIDTH) {
      length = COMMENT_WIDTH;
      while (length > 0 && next[length] != ' ') length--;
      if (length == 0) length = (int)strcspn(next, " ");
    }
    buffer_print(text, "## %.*s\n", length, next);
    next += length;
  }
  free(words);
}

// Keys in a row that mean the same share one comment.
buffer recipe_text(const recipe *self) {
  buffer text = {0};
  buffer_print(&text, "%s", heading);
  const char *last_about = NULL;
  for (int order = 1; order <= self->asked; order++) {
    const entry *next = entry_in_order(self, order);
    if (next->line.value && next->about && (!last_about || strcmp(last_about, next->about) != 0)) {
      buffer_print(&text, "\n");
      write_about(&text, next->about);
      last_about = next->about;
    }
    buffer_bytes(&text, next->comments.bytes, next->comments.size);
    if (next->line.value) recipe_line_write(&next->line, &text);
  }
  for (int i = 0; i < self->count; i++) {
    const entry *dropped = &self->entries[i];
    if (dropped->order == 0) buffer_bytes(&text, dropped->comments.bytes, dropped->comments.size);
  }
  buffer_bytes(&text, self->last_comments.bytes, self->last_comments.size);
  return text;
}
