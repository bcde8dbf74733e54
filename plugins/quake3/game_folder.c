#include "game_folder.h"

#include "engine.h"
#include "packed_folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct place {
  char text[PATH_SIZE];
} place;

static place place_of(const char *folder, const char *path) {
  place result;
  snprintf(result.text, sizeof result.text, "%s/" GAME_FOLDER "/%s", folder, path);
  return result;
}

bool game_folder_has(const char *folder, const char *path) {
  FILE *file = system_file_open(place_of(folder, path).text);
  if (file) fclose(file);
  return file != NULL;
}

void game_folder_remove(const char *folder, const char *path) {
  system_file_remove(place_of(folder, path).text);
}

bool game_folder_write(const char *folder, const char *path, const void *bytes, size_t size) {
  place target = place_of(folder, path);
  system_file_remove(target.text);
  FILE *file = system_file_create(target.text);
  bool written = file && fwrite(bytes, 1, size, file) == size;
  if (file && fclose(file) != 0) written = false;
  if (written) return true;
  engine_say("%s: error: cannot write it: %s", target.text, strerror(errno));
  system_file_remove(target.text);
  return false;
}
