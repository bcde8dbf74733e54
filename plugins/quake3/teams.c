#include "teams.h"

#include "base/text.h"
#include "table.h"

// Returns -1 if there is none of that name.
static int find_skin(const md25_character *character, const char *name) {
  md25_model_info model = {.size = sizeof model};
  for (int skin = 0; md25_character_model(character, 0, 0, skin, &model); skin++) {
    if (mdi_same_name(model.skin_name, name)) return skin;
  }
  return -1;
}

static void wear(const md25_character *character, md25_part *part, int skin) {
  md25_model_info model = {.size = sizeof model};
  for (int i = 0; md25_character_model(character, part->index, i, 0, &model); i++) {
    if (model.mesh != part->mesh || model.skins != part->skins) continue;
    if (md25_character_model(character, part->index, i, skin, &model)) part->skins = model.skins;
    return;
  }
}

void wear_team_colours(const running_mod *mod, int team, md25_pose *pose, float tint[3]) {
  tint[0] = tint[1] = tint[2] = 1;
  const table_row *row = table_numbered_row(running_mod_table(mod), "team", team);
  if (!row) return;
  int skin = find_skin(running_mod_character(mod), row->values[0]);
  if (skin < 0) {
    table_row_colour(row, 1, tint);
    return;
  }
  for (int i = 0; i < pose->part_count; i++)
    wear(running_mod_character(mod), &pose->parts[i], skin);
}
