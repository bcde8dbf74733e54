#include "write/names.h"

#include "plugins/files/src/path.h"
#include "plugins/files/src/text.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

bool name_claim(name_set *taken, const char *name) {
  char *folded = SDL_strlwr(text_copy(name));
  bool is_new = name_set_add(taken, folded);
  free(folded);
  return is_new;
}

int name_stem_length(const char *path) {
  const char *dot = strrchr(path_file_name(path), '.');
  return (int)(dot ? (size_t)(dot - path) : strlen(path));
}
