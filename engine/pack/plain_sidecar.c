#include "pack/plain_sidecar.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// ---- The lines that scenes came from -----------------------------------------------------------

typedef struct source_lines {
  char *text;
  const char **starts; // of each line, in `text`
  int count;
} source_lines;

// For the caller to free. A stock sidecar is not in the package.
static char *read_text(const package *packed, const char *sidecar) {
  const buffer *own = package_file(packed, sidecar);
  if (own) return input_file_text((const char *)own->bytes, own->size);
  input_file stock = search_path_read(&packed->owner->search, sidecar);
  char *text = stock.bytes ? input_file_text(stock.bytes, stock.size) : NULL;
  free(stock.bytes);
  return text;
}

static source_lines *read_lines(const package *packed, const char *sidecar) {
  source_lines *lines = allocate(1, sizeof *lines);
  lines->text = read_text(packed, sidecar);
  for (const char *line = lines->text; line && *line; line += *line == '\n') {
    lines->starts = grow_array(lines->starts, lines->count, sizeof *lines->starts);
    lines->starts[lines->count++] = line;
    line += strcspn(line, "\n");
  }
  return lines;
}

static void free_lines(void *item) {
  source_lines *lines = item;
  free(lines->text);
  free(lines->starts);
  free(lines);
}

// NULL if the scene is from no .framegroups file. `files` has the lines of those read so far.
static const char *line_of(const package *packed, path_map *files, const md25_scene *scene) {
  if (!scene->sidecar || !text_ends_with(scene->sidecar, ".framegroups")) return NULL;
  const source_lines *lines = path_map_find(files, scene->sidecar);
  if (!lines) lines = path_map_add(files, scene->sidecar, read_lines(packed, scene->sidecar));
  return scene->line <= lines->count ? lines->starts[scene->line - 1] : NULL;
}

// ---- Writing -----------------------------------------------------------------------------------

// They run from an '@' that starts a word to the end of the line, or of its block comment.
static void copy_annotations(buffer *out, const char *line) {
  char *text = text_slice(line, strcspn(line, "\n")), *start = strchr(text, '@');
  while (start && start > text && !strchr(" \t/*#;", start[-1])) start = strchr(start + 1, '@');
  char *end = start ? strstr(start, "*/") : NULL;
  if (end) *end = '\0';
  if (start) buffer_print(out, " // %s", start);
  free(text);
}

static void write_annotations(buffer *out, const md25_scene *scene) {
  bool tail = scene->loop && scene->lead_in > 0;
  if (scene->whole || scene->reversed || tail) buffer_print(out, " //");
  if (scene->whole) buffer_print(out, " @whole");
  if (scene->reversed) buffer_print(out, " @reverse");
  if (tail) buffer_print(out, " @tail %d", scene->count - scene->lead_in);
}

static void write_fields(buffer *out, const md25_scene *scene) {
  char *name = text_copy(scene->name);
  text_sanitize(name);
  for (char *c = name; (c = strpbrk(c, "\"\\"));) *c = '_'; // a sidecar cannot escape these
  buffer_print(out, "%-4d %-3d %.9g %d \"%s\"", scene->first, scene->count,
               (double)SDL_max(scene->fps, 1), scene->loop, name);
  free(name);
}

buffer plain_sidecar(const package *packed, const md25_character *character, int part, int count) {
  path_map files = {0};
  buffer out = {0};
  for (int i = 0; i < count; i++) {
    const md25_scene *scene = packed->api->character_scene(character, part, i);
    const char *line = line_of(packed, &files, scene);
    write_fields(&out, scene);
    line ? copy_annotations(&out, line) : write_annotations(&out, scene);
    buffer_print(&out, "\n");
  }
  path_map_clear(&files, free_lines);
  return out;
}
