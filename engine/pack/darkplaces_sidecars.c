#include "base/text.h"
#include "pack/darkplaces.h"
#include "play/scene_list.h"

#include <stdlib.h>
#include <string.h>

enum { FIELDS = 5, LONGEST_NAME = 31 }; // as DarkPlaces reads a line

// ---- What DarkPlaces reads ---------------------------------------------------------------------

// Comments count only where a field could start.
static const char *skip_blanks(const char *c) {
  for (c += strspn(c, " \t"); text_starts_with(c, "/*"); c += strspn(c, " \t")) {
    const char *end = strstr(c + 1, "*/");
    c = end ? end + 2 : c + strlen(c);
  }
  return text_starts_with(c, "//") ? c + strcspn(c, "\r\n") : c;
}

// Moves past a line. Sets its first fields, which the caller frees, and returns how many it has.
static int read_line(const char **cursor, char *fields[FIELDS]) {
  int count = 0;
  const char *c = skip_blanks(*cursor);
  for (; !strchr("\r\n", *c); count++) {
    bool quoted = *c == '"';
    size_t length = strcspn(c + quoted, quoted ? "\"" : " \t\r\n");
    if (count < FIELDS) fields[count] = text_slice(c + quoted, length);
    c += quoted + length;
    c = skip_blanks(c + (quoted && *c));
  }
  *cursor = c + (*c != '\0');
  return count;
}

// A name that is only in a comment is no fault, since QuakeC can use the scene's number.
static bool line_gives(char *const fields[FIELDS], const md25_scene *scene, long poses) {
  long first = strtol(fields[0], NULL, 10), count = strtol(fields[1], NULL, 10);
  float fps = fields[2] ? (float)strtod(fields[2], NULL) : 20;
  bool loop = !fields[3] || strtol(fields[3], NULL, 10) != 0;
  first = SDL_clamp(first, 0, poses - 1);
  return first == scene->first && SDL_clamp(count, 1, poses - first) == scene->count &&
         SDL_max(fps, 1) == scene->fps && loop == scene->loop &&
         (!fields[4] || !*fields[4] || strncmp(fields[4], scene->name, LONGEST_NAME) == 0);
}

// ---- A part's scenes ---------------------------------------------------------------------------

typedef struct part_scenes {
  package *packed;
  int part;
  const md25_part_info *info;
  int count; // those from its own sidecar, which come before any that it borrows
} part_scenes;

static const md25_scene *scene_of(const part_scenes *self, int number) {
  return self->packed->api->character_scene(self->packed->character, self->part, number);
}

static part_scenes scenes_of_part(package *packed, int part) {
  part_scenes self = {packed, part, packed->api->character_part(packed->character, part), 0};
  bool may_borrow = self.info->mesh && self.info->mesh->bone_count > 0;
  for (const md25_scene *scene; (scene = scene_of(&self, self.count)); self.count++) {
    if (may_borrow && self.count > 0 && scene->line <= scene_of(&self, self.count - 1)->line) break;
  }
  return self;
}

static bool is_read_alike(const part_scenes *self, const buffer *file) {
  char *text = text_slice(file->size > 0 ? (const char *)file->bytes : "", file->size);
  int number = 0;
  bool alike = true;
  for (const char *cursor = text; alike && *cursor;) {
    char *fields[FIELDS] = {0};
    if (read_line(&cursor, fields) >= 2) {
      alike = number < self->count &&
              line_gives(fields, scene_of(self, number), self->info->mesh->pose_count);
      number++;
    }
    for (int i = 0; i < FIELDS; i++) free(fields[i]);
  }
  free(text);
  return alike && number == self->count;
}

// ---- Writing -----------------------------------------------------------------------------------

// The text of the sidecar in effect, for the caller to free. A stock one is not in the package.
static char *read_original(const part_scenes *self) {
  const buffer *own = package_file(self->packed, self->info->sidecar);
  if (own) return input_file_text((const char *)own->bytes, own->size);
  input_file stock = search_path_read(&self->packed->owner->search, self->info->sidecar);
  char *text = stock.bytes ? input_file_text(stock.bytes, stock.size) : NULL;
  free(stock.bytes);
  return text;
}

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

// Five plain fields a line, with the annotations that md25 reads.
static buffer write_sidecar(const part_scenes *self) {
  bool annotated = text_ends_with(self->info->sidecar, ".framegroups");
  char *original = annotated ? read_original(self) : NULL;
  const char *line = original;
  buffer out = {0};
  for (int i = 0, number = 1; i < self->count; i++) {
    const md25_scene *scene = scene_of(self, i);
    for (; line && number < scene->line && strchr(line, '\n'); number++)
      line = strchr(line, '\n') + 1;
    write_fields(&out, scene);
    line ? copy_annotations(&out, line) : write_annotations(&out, scene);
    buffer_print(&out, "\n");
  }
  free(original);
  return out;
}

// ---- Converting --------------------------------------------------------------------------------

static buffer copy_of(const buffer *original) {
  buffer copy = {0};
  buffer_bytes(&copy, original->bytes, original->size);
  return copy;
}

// DarkPlaces seeks the model's own spelling, and a folder on disk may not match any other.
static void put_sidecar(package *packed, const char *name, buffer contents) {
  package_remove(packed, name);
  package_put(packed, name, contents);
}

static void convert_leader(const part_scenes *self, const char *name) {
  package *packed = self->packed;
  const char *model = self->info->mesh->path, *source = self->info->sidecar;
  bool is_own = SDL_strcasecmp(source, name) == 0;
  bool alike = is_own && is_read_alike(self, package_file(packed, name));
  if (!is_own) {
    package_converts(packed, model,
                     "its scenes come from %s, which DarkPlaces does not read; pack "
                     "writes them as its sidecar",
                     source);
  } else if (!alike) {
    package_converts(packed, source,
                     "DarkPlaces would read other scenes from it than md25 does; "
                     "pack writes it in plain fields");
  } else if (strcmp(source, name) != 0) {
    package_converts(packed, source,
                     "its name differs from its model's in letter case, so "
                     "DarkPlaces would miss it; pack renames it");
  }
  put_sidecar(packed, name, alike ? copy_of(package_file(packed, name)) : write_sidecar(self));
}

static void convert_follower(package *packed, const char *model, const char *leaders) {
  char *name = text_format("%s.framegroups", model);
  if (!buffer_equals(package_file(packed, name), package_file(packed, leaders))) {
    package_converts(packed, model,
                     "it plays the scenes of %s, and DarkPlaces reads only a "
                     "model's own; pack gives it a copy",
                     leaders);
    put_sidecar(packed, name, copy_of(package_file(packed, leaders)));
  }
  free(name);
}

// Models are in the order of their parts, so a leader comes before those that follow it.
void darkplaces_convert_sidecars(package *packed) {
  for (const package_model *m = packed->models; m < packed->models + packed->model_count; m++) {
    part_scenes leader =
        scenes_of_part(packed, part_leader(packed->api, packed->character, m->part));
    if (!leader.info->mesh || !leader.info->sidecar)
      continue; // its scenes are its poses, or its own
    char *name = text_format("%s.framegroups", leader.info->mesh->path);
    if (strcmp(m->mesh->path, leader.info->mesh->path) == 0) {
      convert_leader(&leader, name);
    } else if (package_file(packed, name)) {
      convert_follower(packed, m->mesh->path, name);
    }
    free(name);
  }
}
