#include "manifest.h"

#include "context.h"
#include "input_file.h"
#include "memory.h"
#include "system.h"
#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool manifest_add_game(manifest *self, char *game) {
  char **games = grow_array(self->games, self->game_count, sizeof *games);
  if (!games) {
    free(game);
    return false;
  }
  self->games = games;
  games[self->game_count++] = game;
  return true;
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

// Replaces each \xHH with its byte, in place. Any other backslash stands for itself.
static void unescape(char *text) {
  for (const char *from = text; *from; text++) {
    bool escape =
        from[0] == '\\' && from[1] == 'x' && strspn(from + 2, "0123456789abcdefABCDEF") >= 2;
    *text = (char)(escape ? strtol((char[]){from[2], from[3], '\0'}, NULL, 16) : *from);
    from += escape ? 4 : 1;
  }
  *text = '\0';
}

// The quotes may be left out. Returns NULL unless the text is one value, and perhaps a remark.
static char *read_value(files_context *context, char *text) {
  if (*text != '"') return *text ? checked(context, text_copy(text)) : NULL;
  char *end = strchr(++text, '"');
  if (!end || end == text || !strchr("#", *trim(end + 1))) return NULL;
  char *value = checked(context, text_slice(text, (size_t)(end - text)));
  if (value) unescape(value);
  return value;
}

// Where a key's value belongs, or NULL after reporting that there is no such key.
static char **find_place(files_context *context, manifest *self, const char *key, const char *file,
                         int line) {
  if (text_compare(key, "game") == 0) {
    return checked(context,
                   manifest_add_game(self, NULL) ? &self->games[self->game_count - 1] : NULL);
  }
  const struct {
    const char *key;
    char **place;
  } keys[] = {{"character", &self->character},
              {"folder", &self->folder},
              {"rules", &self->rules},
              {"scenario", &self->scenario}};
  for (int i = 0; i < COUNT_OF(keys); i++) {
    if (text_compare(key, keys[i].key) == 0) return keys[i].place;
  }
  context_report(context, MD25_ERROR, file, line,
                 "there is no key \"%s\"; they are character, folder, game, rules and scenario",
                 key);
  return NULL;
}

static bool read_line(files_context *context, manifest *self, char *text, const char *file,
                      int line) {
  if (*text == '\0' || *text == '#') return true;
  char *equals = strchr(text, '=');
  if (!equals)
    return REFUSE(context, file, line, "write key = \"value\", or put # before a remark");
  *equals = '\0';
  const char *key = trim(text);
  char **place = find_place(context, self, key, file, line);
  if (!place) return false;
  if (*place) return REFUSE(context, file, line, "%s is given twice; remove one", key);
  *place = read_value(context, trim(equals + 1));
  if (*place) system_use_slashes(*place);
  return *place || REFUSE(context, file, line, "%s needs one value, as in %s = \"NAME\"", key, key);
}

static bool read_lines(files_context *context, manifest *self, char *text, const char *file) {
  for (int line = 1; *text; line++) {
    char *end = text + strcspn(text, "\n");
    char *next = end + (*end != '\0');
    *end = '\0';
    if (!read_line(context, self, trim(text), file, line)) return false;
    text = next;
  }
  return self->character ||
         REFUSE(context, file, 0, "it names no character; add character = \"NAME\"");
}

bool manifest_parse(files_context *context, manifest *self, const char *file, input_file contents) {
  *self = (manifest){0};
  contents = input_file_genuine(contents);
  if (contents.problem == input_file_no_memory) context->out_of_memory = true;
  if (!contents.bytes) return REFUSE(context, file, 0, "cannot read it: %s", contents.problem);
  char *text = input_file_text(contents.bytes, contents.size);
  if (!text && errno == ENOMEM) context->out_of_memory = true;
  free(contents.bytes);
  bool read = text ? read_lines(context, self, text, file)
                   : REFUSE(context, file, 0, "this is not a text file");
  free(text);
  return read;
}
