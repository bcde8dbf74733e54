#include "teams.h"

#include "model/character.h" // the plugin's own, as no public call lists skins
#include "table.h"

// Returns -1 if there is none of that name.
static int find_skin(const md25_character *character, const char *name) {
  for (int skin = 0; skin < character->skin_count; skin++) {
    if (same_name(character->skins[skin], name)) return skin;
  }
  return -1;
}

static void wear(const md25_character *character, md25_part *posed, int skin) {
  for (int i = 0; i < character->parts[posed->index].model_count; i++) {
    const part_model *m = &character->parts[posed->index].models[i];
    if (!m->source || &m->source->mesh != posed->mesh) continue;
    if (posed->skins == m->by_skin[0].skins) posed->skins = m->by_skin[skin].skins;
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
