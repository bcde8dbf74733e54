// Each model that a part can show, in each skin. It reads the plugin's own structs, for want of a
// public call.
#ifndef ENGINE_PACK_MODEL_INFO_H
#define ENGINE_PACK_MODEL_INFO_H

#include <md25/md25.h>

typedef struct model_info {
  size_t size;
  const md25_mesh *mesh;
  const char *skin_name;
  const md25_skin *skins;
} model_info;

bool model_info_get(const md25_character *character, int index, int number, int skin,
                    model_info *info);

#endif
