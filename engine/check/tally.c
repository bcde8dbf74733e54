#include "check/tally.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/file_type.h"

#include <stdlib.h>
#include <string.h>

typedef struct format {
  const char *suffix, *label;
  file_kind kind;
} format;

// Models are not listed, since file_type.c knows them.
static const format formats[] = {
    {".psa", "PSA files", COMPANION_FILE},    {".framegroups", "sidecars", SIDECAR_FILE},
    {".lua", "Lua files", LUA_FILE},          {".map", "clip maps", MAP_FILE},
    {".dat", "offset files", COMPANION_FILE}, {".cfg", "animation.cfg files", COMPANION_FILE},
    {".anm", ".anm files", COMPANION_FILE},   {".tag", ".tag files", COMPANION_FILE},
    {".skin", ".skin files", COMPANION_FILE}, {".mtl", ".mtl files", COMPANION_FILE},
    {"", "other models", OTHER_FILE},
};

static const format *format_of(const char *path) {
  const format *found = formats;
  while (!text_ends_with(path, found->suffix)) found++;
  return found;
}

file_kind file_kind_of(const char *path) {
  file_kind kind = format_of(path)->kind;
  file_type type = file_type_by_name(path);
  return kind == OTHER_FILE && (type == FILE_MODEL || type == FILE_OBJ) ? MODEL_FILE : kind;
}

// The caller frees it.
static char *label_of(const char *path) {
  if (file_kind_of(path) != MODEL_FILE) return text_copy(format_of(path)->label);
  char *extension = SDL_strupr(text_copy(strrchr(path, '.') + 1));
  char *label = text_format("%s models", extension);
  free(extension);
  return label;
}

void tally_add(tally *self, const char *path, const char *identity) {
  if (!name_set_add(&self->files, identity)) return;
  char *label = label_of(path);
  int *count = path_map_find(&self->counts, label);
  if (!count) count = path_map_add(&self->counts, label, allocate(1, sizeof *count));
  ++*count;
  free(label);
}

static void print_count(const tally *self, const char *label) {
  const int *count = path_map_find(&self->counts, label);
  if (count) printf(", %d %s", *count, label);
}

void tally_print(const tally *self) {
  printf("%d characters", self->characters);
  const name_set *labels = &self->counts.paths;
  for (int i = 0; i < labels->count; i++) {
    const char *label = labels->names[i];
    if (SDL_isupper(*label) && text_ends_with(label, " models")) print_count(self, label);
  }
  for (int i = 0; i < COUNT_OF(formats); i++) print_count(self, formats[i].label);
  printf("\n%d files, %d errors, %d warnings\n", self->files.count, report_count(MD25_ERROR),
         report_count(MD25_WARNING));
}

void tally_free(tally *self) {
  name_set_clear(&self->files);
  path_map_clear(&self->counts, free);
}
