#include "file_type.h"

#include "memory.h"
#include "path.h"
#include "plugins/md25/src/base/text.h"
#include "system.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

// Each list ends with NULL.
static const struct {
  const char *description, *endings[12], *signatures[10];
} types[] = {
    [FILE_OTHER] = {.description = "a file"},
    [FILE_MODEL] = {"a model",
                    {".md2", ".md3", ".mdl", ".iqm", ".dpm", ".zym", ".psk", ".pskx", ".psa",
                     ".glb", ".gltf"},
                    {"IDP2", "IDP3", "IDPO", "INTERQUAKEMODEL", "DARKPLACESMODEL", "ZYMOTICMODEL",
                     "ACTRHEAD", "ANIMHEAD", "glTF"}},
    [FILE_OBJ] = {"an OBJ model", {".obj"}, {"# md25, at "}},
    [FILE_SIDECAR] = {.description = "a model's sidecar",
                      .endings = {".framegroups", ".framegroups.txt", ".anm", ".skin", ".tag",
                                  ".mtl", ".shader", "animation.cfg", "offset.dat"}},
    [FILE_LUA] = {.description = "a Lua script", .endings = {".lua"}},
    [FILE_TYPES] = {.description = "a file of types",
                    .signatures = {"-- Written by \"md25 types\"", "---@meta"}},
    [FILE_IMAGE] = {"an image",
                    {".tga", ".png", ".jpg", ".jpeg", ".pcx", ".bmp", ".lmp"},
                    {"\x89PNG"}},
    [FILE_SOUND] = {.description = "a sound", .endings = {".wav"}},
    [FILE_MAP] = {.description = "a map", .endings = {".map"}},
    [FILE_ARCHIVE] = {.description = "an archive", .endings = {".pak", ".pk3", ".zip"}},
    [FILE_MANIFEST] = {.description = "a mod's manifest", .endings = {MANIFEST_NAME}},
};

const char *file_type_describe(file_type type) {
  return types[type].description;
}

file_type file_type_by_name(const char *path) {
  for (int type = 0; type < COUNT_OF(types); type++) {
    for (const char *const *ending = types[type].endings; *ending; ending++) {
      if (text_ends_with(path, *ending)) return (file_type)type;
    }
  }
  return FILE_OTHER;
}

bool file_is_gltf(const char *path) {
  return text_ends_with(path, ".glb") || text_ends_with(path, ".gltf");
}

bool file_describes_character(const char *path) {
  return text_starts_with(path_file_name(path), "character.") && text_ends_with(path, ".lua");
}

// Where the last of a kind's endings stops in a file's name, if a dot follows it; otherwise NULL.
static const char *find_inner_ending(const char *name, file_type type) {
  const char *found = NULL;
  for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
    for (const char *const *ending = types[type].endings; *ending; ending++) {
      if (text_starts_with(dot, *ending) && dot[strlen(*ending)] == '.')
        found = dot + strlen(*ending);
    }
  }
  return found;
}

size_t file_added_model_length(const char *path) {
  static const char ending[] = ".framegroups";
  if (!text_ends_with(path, ending)) return 0;
  const char *end = find_inner_ending(path_file_name(path), FILE_MODEL);
  if (!end) end = find_inner_ending(path_file_name(path), FILE_OBJ);
  return end && strlen(end) > strlen(ending) + 1 ? (size_t)(end - path) : 0;
}

file_type file_type_by_signature(const char *head) {
  for (int type = 0; type < COUNT_OF(types); type++) {
    for (const char *const *signature = types[type].signatures; *signature; signature++) {
      if (strncmp(head, *signature, strlen(*signature)) == 0) return (file_type)type;
    }
  }
  return FILE_OTHER;
}

// Rules, their modules and character.lua all return a table.
static bool is_script(const char *path) {
  input_file file = input_file_read(path);
  char *text = file.bytes ? input_file_text(file.bytes, file.size) : NULL;
  bool returns = text && strstr(text, "return");
  free(text);
  free(file.bytes);
  return returns;
}

file_type file_type_on_disk(const char *path) {
  char head[32] = "";
  FILE *stream = system_path_kind(path) == PATH_FILE ? system_open_to_read(path) : NULL;
  if (!stream) return FILE_OTHER;
  bool is_empty = fread(head, 1, sizeof head - 1, stream) == 0;
  fclose(stream);
  file_type type = file_type_by_signature(head);
  if (type != FILE_OTHER || is_empty || text_ends_with(path, ".png")) return type;
  type = file_type_by_name(path);
  return type != FILE_LUA || is_script(path) ? type : FILE_OTHER;
}

static bool is_in_word(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '-';
}

static int folded(char c) {
  return c == '\\' ? '/' : fold_case(c);
}

static bool starts_with_image_extension(const char *text) {
  for (const char *const *ending = types[FILE_IMAGE].endings; *ending; ending++) {
    if (text_starts_with(text, *ending)) return true;
  }
  return false;
}

bool file_names_image(input_file file, const char *image, bool with_extension) {
  const char *dot = strrchr(image, '.');
  size_t length = dot ? (size_t)(dot - image) : 0;
  if (!file.bytes || length == 0) return false;
  const char *text = file.bytes;
  bool found = false;
  for (size_t at = 0; !found && at + length <= file.size; at++) {
    size_t same = 0;
    while (same < length && folded(text[at + same]) == folded(image[same])) same++;
    if (same < length || (at > 0 && is_in_word(text[at - 1]))) continue;
    char after[8] = ""; // enough for an extension
    size_t left = file.size - at - length;
    memcpy(after, text + at + length, left < sizeof after ? left : sizeof after - 1);
    found = with_extension ? starts_with_image_extension(after) : !is_in_word(*after);
  }
  return found;
}
