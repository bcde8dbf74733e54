// What sort of thing a file holds, going by its name or by its first bytes.
#ifndef MD25_FILES_FILE_TYPE_H
#define MD25_FILES_FILE_TYPE_H

#include "input_file.h"

#include <stdbool.h>

// The file that makes a folder a mod.
#define MANIFEST_NAME "md25-mod.txt"

// A folder of this name is in any folder that the program has begun to write, and not finished.
#define UNFINISHED_MARK ".md25-unfinished"

// `pack --for` adds this to the name of a sidecar that it keeps as it was before a merge.
#define UNMERGED_ENDING ".unmerged"

typedef enum file_type {
  FILE_OTHER,
  FILE_MODEL, // in any format but OBJ
  FILE_OBJ,
  FILE_SIDECAR, // or any other file that describes a model: .skin, .tag, .shader, animation.cfg
  FILE_LUA,
  FILE_TYPES, // Lua that only annotates, as "md25 types" writes
  FILE_IMAGE,
  FILE_SOUND,
  FILE_MAP,
  FILE_ARCHIVE,
  FILE_MANIFEST
} file_type;

file_type file_type_by_name(const char *path);

// `head` is a file's first 31 bytes, or as many as it has, and a zero.
file_type file_type_by_signature(const char *head);

// By its name.
bool file_is_gltf(const char *path);

// Whether a file is named character.lua or character.NAME.lua.
bool file_describes_character(const char *path);

// For a path that ends in MODEL.NAME.framegroups, the length of the model's path; otherwise 0.
size_t file_added_model_length(const char *path);

// Trusts the bytes over the name. Anything but an ordinary file with bytes in it is FILE_OTHER.
file_type file_type_on_disk(const char *path);

// Such as "a model".
const char *file_type_describe(file_type type);

// Whether a model or the like has an image's path among its bytes, as a whole word in any letter
// case. Loaders try every extension, so the one in `image` does not count. `with_extension` asks
// for some image extension to follow the word, which tells a skin from a scene of the same name.
bool file_names_image(input_file file, const char *image, bool with_extension);

#endif
