#include "base/text.h"
#include "pack/darkplaces.h"
#include "pack/plain_sidecar.h"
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
  put_sidecar(packed, name,
              alike ? copy_of(package_file(packed, name))
                    : plain_sidecar(packed, packed->character, self->part, self->count));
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
