#include "mod/sidecar_writer.h"

#include "base/number.h"
#include "base/report.h"
#include "base/text.h"
#include "mod/name_counts.h"
#include "play/scene_list.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// ---- Copying -----------------------------------------------------------------------------------

// The plugin shifts a stock sidecar's first poses to suit a model with a few poses more or fewer.
// It would not shift the mod's copy, so the copy gets the shifted numbers.
static void write_shifted(FILE *stream, const char *text, const loaded_character *loaded,
                          int part) {
  int number = 0;
  for (int line = 1; *text; line++) {
    const md25_scene *scene = loaded->api->character_scene(loaded->character, part, number);
    if (scene && scene->line == line) {
      char *rest = NULL;
      bool shifted = strtol(text, &rest, 10) != scene->first && rest != text;
      if (shifted) fprintf(stream, "%d", scene->first);
      if (shifted) text = rest;
      number++;
    }
    size_t length = strcspn(text, "\n");
    length += text[length] == '\n';
    fwrite(text, 1, length, stream);
    text += length;
  }
}

static void copy(FILE *stream, const sidecar_writer *self) {
  const md25_part_info *info =
      self->loaded->api->character_part(self->loaded->character, self->part);
  const input_file *file = &self->original;
  bool is_stock = !text_starts_with(info->sidecar, info->mesh->path);
  char *text = is_stock ? input_file_text(file->bytes, file->size) : NULL;
  if (text) {
    write_shifted(stream, text, self->loaded, self->part);
  } else {
    fwrite(file->bytes, 1, file->size, stream);
  }
  free(text);
}

// ---- Drafting ----------------------------------------------------------------------------------

char *sidecar_writable_name(const char *wanted) {
  char *name = text_copy(wanted);
  text_sanitize(name);
  for (char *c = strpbrk(name, "\"\\"); c; c = strpbrk(c, "\"\\")) *c = '_';
  return name;
}

// Scenes' names match in any letter case. NULL if no scene has this one.
static int *last_number_of(const name_counts *numbers, const char *name) {
  char *folded = SDL_strlwr(text_copy(name));
  int *number = name_counts_find(numbers, folded);
  free(folded);
  return number;
}

// Only the first scene of a name can be played by it, so a later one gets a number, as in walk_2.
// That must not take the name of another scene. The caller frees the result.
static char *unique_name(const name_counts *numbers, const md25_scene *scene) {
  char *name = sidecar_writable_name(scene->name);
  int *number = last_number_of(numbers, name);
  if (++*number == 1) return name;
  char *numbered = text_format("%s_%d", name, *number);
  while (last_number_of(numbers, numbered)) {
    free(numbered);
    numbered = text_format("%s_%d", name, ++*number);
  }
  free(name);
  return numbered;
}

bool sidecar_name_is_bare(const char *name) {
  for (const char *c = name; *c; c++) {
    if (!SDL_isalnum((unsigned char)*c) && !strchr("_-.", *c)) return false;
  }
  return SDL_isalpha((unsigned char)*name);
}

static void write_remarks(FILE *stream, const md25_scene *scene) {
  bool tail = scene->loop && scene->lead_in > 0, slow = scene->fps < 1 && scene->count > 1;
  if (scene->whole || scene->reversed || tail || slow || scene->speed > 0) fputs(" //", stream);
  if (slow) fprintf(stream, " was %g fps, but a sidecar's least is 1", (double)scene->fps);
  if (scene->whole) fputs(" @whole", stream);
  if (scene->reversed) fputs(" @reverse", stream);
  if (tail) fprintf(stream, " @tail %d", scene->count - scene->lead_in);
  if (scene->speed > 0) fprintf(stream, " @speed %.9g", scene->speed);
}

static void write_scene(FILE *stream, const md25_scene *scene, const name_counts *numbers) {
  char *name = unique_name(numbers, scene);
  fprintf(stream, "%-4d %-3d ", scene->first, scene->count);
  number_print_shortest(stream, SDL_max(scene->fps, 1));
  fprintf(stream, sidecar_name_is_bare(name) ? " %d %s" : " %d \"%s\"", scene->loop, name);
  write_remarks(stream, scene);
  fputc('\n', stream);
  free(name);
}

static void draft(FILE *stream, const loaded_character *loaded, int part) {
  const char *source = loaded->api->character_part(loaded->character, part)->sidecar;
  fputs("// Drafted from ", stream);
  text_print(stream, source ? path_file_name(source) : "the model, so check the rates and loops");
  fputs(".\n// Each line is a scene:  first count fps loop name\n"
        "// Poses count from 0. A scene's number is its place in the file, so add new ones at the "
        "end.\n\n",
        stream);
  int *scenes = scene_list_of_part(loaded->api, loaded->character, part);
  name_set names = {0};
  for (const int *i = scenes; *i >= 0; i++) {
    char *name =
        sidecar_writable_name(loaded->api->character_scene(loaded->character, part, *i)->name);
    name_set_append(&names, SDL_strlwr(name));
    free(name);
  }
  name_counts numbers = name_counts_create(names);
  for (const int *i = scenes; *i >= 0; i++) {
    write_scene(stream, loaded->api->character_scene(loaded->character, part, *i), &numbers);
  }
  name_counts_free(&numbers);
  free(scenes);
}

// These two settings of an animation.cfg are all that a sidecar cannot say.
static const char *find_lost_setting(const loaded_character *loaded, const md25_part_info *part) {
  bool is_legs = text_starts_with(path_file_name(part->mesh->path), "lower");
  const char *setting = is_legs ? "fixedlegs" : "fixedtorso";
  input_file file = search_path_read(&loaded->owner->search, part->sidecar);
  char *text = file.bytes ? input_file_text(file.bytes, file.size) : NULL;
  bool found = text && strstr(SDL_strlwr(text), setting);
  free(text);
  free(file.bytes);
  return found ? setting : NULL;
}

void sidecar_writer_warn(const sidecar_writer *self) {
  if (!self->lost_setting) return;
  const loaded_character *loaded = self->loaded;
  const char *path = loaded->api->character_part(loaded->character, self->part)->sidecar;
  char *shown = search_path_describe(&loaded->owner->search, path);
  report(MD25_WARNING, shown, 0,
         "a sidecar cannot say %s, so in the mod that part will turn; to keep it, delete the "
         "mod's sidecar for it",
         self->lost_setting);
  free(shown);
}

bool sidecar_writer_open(sidecar_writer *self, const loaded_character *loaded, int part) {
  *self = (sidecar_writer){.loaded = loaded, .part = part};
  const md25_part_info *info = loaded->api->character_part(loaded->character, part);
  const char *path = info->sidecar;
  if (path && text_ends_with(path, ".cfg")) self->lost_setting = find_lost_setting(loaded, info);
  if (!path || !text_ends_with(path, ".framegroups")) return true;
  self->original = search_path_read(&loaded->owner->search, path);
  return self->original.bytes || FAIL(path, 0, "cannot copy it: %s", self->original.problem);
}

void sidecar_writer_close(sidecar_writer *self) {
  free(self->original.bytes);
}

bool sidecar_writer_write(FILE *stream, void *user) {
  const sidecar_writer *self = user;
  if (self->original.bytes) {
    copy(stream, self);
  } else {
    draft(stream, self->loaded, self->part);
  }
  return true;
}
