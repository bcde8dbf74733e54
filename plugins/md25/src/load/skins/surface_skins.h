// What each surface of one model wears, in each of a character's skins.
#ifndef MD25_LOAD_SURFACE_SKINS_H
#define MD25_LOAD_SURFACE_SKINS_H

#include "load/layout.h"
#include "load/skins/images.h"
#include "model/character.h"

// One of a part's models, as skins are sought for it.
typedef struct skin_target {
  image_search *search;
  const folder *character_folder, *model_folder;
  const folder *images; // where its images are sought
  const part_plan *plan;
  const model *source;
  int numbered_skins; // how many it has
} skin_target;

skin_target mdi_skin_target(image_search *search, const layout *found, int part_index,
                            const model *m);

// A Quake 2 player's body, whose skins are the images beside it.
static inline bool is_player_body(const skin_target *target) {
  return target->plan->skin_suffix && !target->plan->skin_suffix[0];
}

// The image for a surface that none of the character's skins has one for, or NULL.
const char *mdi_find_fallback_image(const skin_target *target, int surface);

typedef enum skin_file_style {
  QUAKE3_STYLE,     // lower_red.skin
  DARKPLACES_STYLE, // lower.md3_0.skin
  SKIN_FILE_STYLES
} skin_file_style;

// How a .skin file's name starts.
const char *mdi_skin_file_prefix(const skin_target *target, skin_file_style style);

// Fills in `by_skin`, which has room for each of the character's skins. In the skin that the host
// has `chosen`, a missing image is a warning.
void mdi_resolve_skins(const skin_target *target, const md25_character *character, int chosen,
                       skin_frames *by_skin);

#endif
