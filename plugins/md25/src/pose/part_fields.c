#include "pose/part_fields.h"

part_state mdi_default_fields(const part *p) {
#define DEFAULT(type, name, kind, initial, steps, version) .name = (initial),
  part_state state = {PART_FIELDS(DEFAULT)};
#undef DEFAULT
  state.hidden = p->hidden; // character.lua may say so
  return state;
}

bool mdi_same_fields(const part_state *a, const part_state *b) {
  for (const part_field *field = part_fields; field < part_fields + PART_FIELD_COUNT; field++) {
    if (!is_same_number(get_field(a, field), get_field(b, field))) return false;
  }
  return true;
}

const char *mdi_field_value_name(const md25_character *character, const part *p,
                                 const part_field *field, int value) {
  if (field->kind == FIELD_MODEL) return value < p->model_count ? p->models[value].name : NULL;
  return value < character->skin_count ? character->skins[value] : NULL;
}

int mdi_find_field_value(const md25_character *character, const part *p, const part_field *field,
                         const char *name) {
  const char *candidate;
  for (int value = 0; (candidate = mdi_field_value_name(character, p, field, value)); value++) {
    if (mdi_same_name(candidate, name)) return value;
  }
  return -1;
}
