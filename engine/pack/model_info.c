#include "pack/model_info.h"

#include "model/character.h"

bool model_info_get(const md25_character *character, int index, int number, int skin,
                    model_info *info) {
  if (number >= character->parts[index].model_count || skin >= character->skin_count) return false;
  const part_model *m = &character->parts[index].models[number];
  *info = (model_info){info->size, m->source ? &m->source->mesh : NULL, character->skins[skin],
                       m->by_skin[skin].skins};
  return true;
}
