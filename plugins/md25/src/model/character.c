#include "model/character.h"

#include <math.h>
#include <string.h>

int mdi_find_part(const md25_character *character, const char *name) {
  for (int i = 0; i < character->part_count; i++) {
    if (strcmp(character->parts[i].info.name, name) == 0) return i;
  }
  return -1;
}

const md25_skin *mdi_skins_at(const part_model *m, int skin, double time) {
  const skin_frames *frames = &m->by_skin[skin];
  if (frames->frame_count == 1) return frames->skins;
  int frame = (int)fmod(floor(time * frames->fps), frames->frame_count);
  if (frame < 0) frame += frames->frame_count;
  return frames->skins + frame * m->source->mesh.surface_count;
}
