#include "render/caption.h"

#include "plugins/files/src/name_set.h"

#include <SDL.h>

void caption_scenes(char *caption, size_t size, const md25_pose *pose) {
  name_set named = {0};
  *caption = '\0';
  for (int i = 0; i < pose->part_count; i++) {
    const char *name = pose->parts[i].scene->name;
    if (!name_set_add(&named, name)) continue;
    if (named.count > 1) SDL_strlcat(caption, " + ", size);
    SDL_strlcat(caption, name, size);
  }
  name_set_clear(&named);
}
