#include "mod/editor_types.h"

#include "base/memory.h"
#include "base/text.h"
#include "mod/loaded_character.h"
#include "mod/name_counts.h"
#include "mod/quoting.h"
#include "mod_templates.h"
#include "play/scene_list.h"
#include "plugins/files/src/file_type.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// A part's name is only letters, digits and '_', so it can end the name of a type.
static const char *part_name(const loaded_character *loaded, int part) {
  return loaded->api->character_part(loaded->character, part)->name;
}

// A word that would read as the field's scope is quoted too.
static void start_field(FILE *stream, const char *name) {
  static const char *const scopes[] = {"public", "protected", "private", "package"};
  bool plain = quoting_is_plain(name);
  for (int i = 0; i < COUNT_OF(scopes); i++) plain = plain && strcmp(name, scopes[i]) != 0;
  if (plain) {
    fprintf(stream, "---@field %s ", name);
    return;
  }
  fputs("---@field [", stream);
  quoting_write(stream, name);
  fputs("] ", stream);
}

static void write_scene_names(FILE *stream, const loaded_character *loaded, int part) {
  fprintf(stream, "\n---@alias md25.Scene.%s integer\n", part_name(loaded, part));
  name_set names = {0};
  const md25_scene *scene = NULL;
  for (int i = 0; (scene = loaded->api->character_scene(loaded->character, part, i)); i++) {
    name_set_append(&names, scene->name);
  }
  name_counts seen = name_counts_create(names);
  for (int i = 0; (scene = loaded->api->character_scene(loaded->character, part, i)); i++) {
    if (++*name_counts_find(&seen, scene->name) > 1) continue;
    char *description = scene_describe(scene);
    fputs("---| ", stream);
    quoting_write(stream, scene->name);
    fprintf(stream, " # scene %d: %s%s", i, description, scene->whole ? ", whole body" : "");
    if (scene->sidecar && file_added_model_length(scene->sidecar) > 0) {
      fputs(", from ", stream);
      text_print(stream, path_file_name(scene->sidecar));
      fprintf(stream, ":%d", scene->line);
    }
    fputc('\n', stream);
    free(description);
  }
  name_counts_free(&seen);
}

static void write_part_class(FILE *stream, const char *part) {
  static const char *const members[] = {
      "frame $",
      "frame2 $",
      "frame3 $",
      "frame4 $",
      "play fun(self, scene: $, options?: number|md25.Options)",
      "oneshot fun(self, scenes: $|$[], event: md25.Event, options?: number|md25.Options): boolean",
      "move fun(self, scenes: $|$[], speed: number, options?: md25.MoveOptions)",
      "duration fun(self, scene: $): number",
      "cue_time fun(self, scene: $, cue: string): number?"};
  fprintf(stream, "\n---@class md25.Part.%s: md25.Part\n", part);
  for (int i = 0; i < COUNT_OF(members); i++) {
    fputs("---@field ", stream);
    for (const char *c = members[i]; *c; c++) {
      if (*c == '$') fprintf(stream, "md25.Scene.%s", part);
      if (*c != '$') fputc(*c, stream);
    }
    fputc('\n', stream);
  }
}

static bool leads(const loaded_character *loaded, int part) {
  return part_leader(loaded->api, loaded->character, part) == part;
}

static void write_scenes(FILE *stream, const loaded_character *loaded) {
  fputs("---@alias md25.Scene\n", stream);
  for (int i = 0; loaded->api->character_part(loaded->character, i); i++) {
    if (leads(loaded, i)) fprintf(stream, "---| md25.Scene.%s\n", part_name(loaded, i));
  }
  for (int i = 0; loaded->api->character_part(loaded->character, i); i++) {
    if (!leads(loaded, i)) continue;
    write_scene_names(stream, loaded, i);
    write_part_class(stream, part_name(loaded, i));
  }
}

static void write_parts(FILE *stream, const loaded_character *loaded) {
  for (int i = 0; loaded->api->character_part(loaded->character, i); i++) {
    const char *leader = part_name(loaded, part_leader(loaded->api, loaded->character, i));
    start_field(stream, part_name(loaded, i));
    fprintf(stream, "md25.Part.%s", leader);
    if (!leads(loaded, i)) fprintf(stream, " follows %s", leader);
    fputc('\n', stream);
  }
}

// Any other name stays allowed, since rules declare new inputs as they are written.
static void write_inputs(FILE *stream, const loaded_character *loaded) {
  static const char *const types[] = {[MD25_NUMBER] = "number",
                                      [MD25_FLAG] = "boolean",
                                      [MD25_TEXT] = "string",
                                      [MD25_EVENT] = "md25.Event"};
  const md25_input_info *input = NULL;
  for (int i = 0; (input = loaded->api->rules_input(loaded->rules, i)); i++) {
    start_field(stream, input->name);
    fprintf(stream, "%s\n", types[input->type]);
  }
  fputs("---@field [string] any\n", stream);
}

static void write_notice(FILE *stream, const loaded_character *loaded) {
  (void)loaded;
  fputs("-- Written by \"md25 types\". Run it again when the character's parts or scenes change.\n",
        stream);
}

// A line of the general types that starts like one of these is replaced by the character's own.
static const struct {
  const char *start;
  void (*write)(FILE *stream, const loaded_character *loaded);
} replacements[] = {{"-- Types for lua-language-server", write_notice},
                    {"---@alias md25.Scene ", write_scenes},
                    {"---@field [string] md25.Part", write_parts},
                    {"---@field [string] any", write_inputs}};

bool editor_types_write(FILE *stream, void *user) {
  for (const char *line = md25_lua; *line;) {
    size_t length = strcspn(line, "\n");
    int i = 0;
    while (i < COUNT_OF(replacements) && !text_starts_with(line, replacements[i].start)) i++;
    if (i < COUNT_OF(replacements)) {
      replacements[i].write(stream, user);
    } else {
      fprintf(stream, "%.*s\n", (int)length, line);
    }
    line += length + (line[length] == '\n');
  }
  return true;
}
