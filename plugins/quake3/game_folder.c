#include "game_folder.h"

#include "engine.h"
#include "packed_folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct place {
  char text[FILENAME_MAX];
} place;

static place place_of(const char *folder, const char *path) {
  place result;
  snprintf(result.text, sizeof result.text, "%s/" GAME_FOLDER "/%s", folder, path);
  return result;
}

bool game_folder_has(const char *folder, const char *path) {
  FILE *file = fopen(place_of(folder, path).text, "rb");
  if (file) fclose(file);
  return file != NULL;
}

void game_folder_remove(const char *folder, const char *path) {
  remove(place_of(folder, path).text);
}

bool game_folder_write(const char *folder, const char *path, const void *bytes, size_t size) {
  place target = place_of(folder, path);
  remove(target.text);
  FILE *file = fopen(target.text, "wbx");
  bool written = file && fwrite(bytes, 1, size, file) == size;
  if (file && fclose(file) != 0) written = false;
  if (written) return true;
  engine_say("%s: error: cannot write it: %s", target.text, strerror(errno));
  remove(target.text);
  return false;
}
