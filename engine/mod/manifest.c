#include "mod/manifest.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/input_file.h"
#include "mod/quoting.h"

#include <stdlib.h>
#include <string.h>

void manifest_add_game(manifest *self, char *game) {
  self->games = grow_array(self->games, self->game_count, sizeof *self->games);
  self->games[self->game_count++] = game;
}

void manifest_free(manifest *self) {
  for (int i = 0; i < self->game_count; i++) free(self->games[i]);
  free(self->games);
  free(self->character);
  free(self->folder);
  free(self->rules);
  free(self->scenario);
  *self = (manifest){0};
}

// ---- Reading -----------------------------------------------------------------------------------

static char *trim(char *text) {
  text += strspn(text, " \t");
  for (char *end = text + strlen(text); end > text && strchr(" \t", end[-1]);) *--end = '\0';
  return text;
}

// The quotes may be left out. Returns NULL unless the text is one value, and perhaps a remark.
static char *read_value(char *text) {
  if (*text != '"') return *text ? text_copy(text) : NULL;
  char *end = strchr(++text, '"');
  if (!end || end == text || !strchr("#", *trim(end + 1))) return NULL;
  char *value = text_slice(text, (size_t)(end - text));
  quoting_unescape(value);
  return value;
}

// Where a key's value belongs, or NULL after reporting that there is no such key.
static char **find_place(manifest *self, const char *key, const char *file, int line) {
  if (SDL_strcasecmp(key, "game") == 0) {
    manifest_add_game(self, NULL);
    return &self->games[self->game_count - 1];
  }
  const struct {
    const char *key;
    char **place;
  } keys[] = {{"character", &self->character},
              {"folder", &self->folder},
              {"rules", &self->rules},
              {"scenario", &self->scenario}};
  for (int i = 0; i < COUNT_OF(keys); i++) {
    if (SDL_strcasecmp(key, keys[i].key) == 0) return keys[i].place;
  }
  report(MD25_ERROR, file, line,
         "there is no key \"%s\"; they are character, folder, game, rules and scenario", key);
  return NULL;
}

static bool read_line(manifest *self, char *text, const char *file, int line) {
  if (*text == '\0' || *text == '#') return true;
  char *equals = strchr(text, '=');
  if (!equals) return FAIL(file, line, "write key = \"value\", or put # before a remark");
  *equals = '\0';
  const char *key = trim(text);
  char **place = find_place(self, key, file, line);
  if (!place) return false;
  if (*place) return FAIL(file, line, "%s is given twice; remove one", key);
  *place = read_value(trim(equals + 1));
  return *place || FAIL(file, line, "%s needs one value, as in %s = \"NAME\"", key, key);
}

static bool read_lines(manifest *self, char *text, const char *file) {
  for (int line = 1; *text; line++) {
    char *end = text + strcspn(text, "\n");
    char *next = end + (*end != '\0');
    *end = '\0';
    if (!read_line(self, trim(text), file, line)) return false;
    text = next;
  }
  return self->character || FAIL(file, 0, "it names no character; add character = \"NAME\"");
}

bool manifest_parse(manifest *self, const char *file, input_file contents) {
  *self = (manifest){0};
  if (!contents.bytes) return FAIL(file, 0, "cannot read it: %s", contents.problem);
  char *text = input_file_text(contents.bytes, contents.size);
  free(contents.bytes);
  bool read = text ? read_lines(self, text, file) : FAIL(file, 0, "this is not a text file");
  free(text);
  return read;
}

// ---- Writing -----------------------------------------------------------------------------------

static void write_line(FILE *stream, const char *key, const char *value) {
  if (!value) return;
  fprintf(stream, "%s = ", key);
  quoting_write(stream, value);
  fputc('\n', stream);
}

bool manifest_write(FILE *stream, void *user) {
  const manifest *self = user;
  fputs("# This folder is a mod. Give it to md25 in place of a character, and its files are laid\n"
        "# over the character's. A place on disk may be relative to this folder.\n",
        stream);
  write_line(stream, "character", self->character);
  write_line(stream, "rules", self->rules);
  write_line(stream, "scenario", self->scenario);
  if (self->folder) fputs("\n# Its files appear under " MANIFEST_MOUNT "/.\n", stream);
  write_line(stream, "folder", self->folder);
  if (self->game_count > 0) fputs("\n# Each is added to the search path, as by --game.\n", stream);
  for (int i = 0; i < self->game_count; i++) write_line(stream, "game", self->games[i]);
  return true;
}
