#include "split/split.h"

#include "base/report.h"
#include "base/text.h"
#include "split/md2_files.h"
#include "split/scene_table.h"
#include "split/skin_files.h"
#include "split/waist_files.h"

#include <stdlib.h>
#include <string.h>

// Each MD2 names the default skin. Otherwise the first by name would become the default.
static void add_body(const source_player *player, const aim_rig *rig, bundle *files) {
  static const char *const names[BODY_PARTS][2] = {
      {"l_tris.md2", "_l"}, {"u_tris.md2", "_u"}, {"h_tris.md2", "_h"}};
  for (body_part part = 0; part < BODY_PARTS; part++) {
    char *skin = skin_file_name(player->body.image, names[part][1]);
    bundle_add(files, names[part][0], bake_body_part(rig, part, skin));
    free(skin);
  }
  bundle_add(files, "l_tris.md2.framegroups", scene_table_sidecar(HALF_LOWER, rig->biped));
  bundle_add(files, "u_tris.md2.framegroups", scene_table_sidecar(HALF_UPPER, rig->biped));
  bundle_add(files, "l_tris.tag", waist_tag_file(rig));
  bundle_add(files, "offset.dat", waist_offset_file(rig->biped));
}

static bool add_weapon(const source_player *player, const aim_rig *rig, const source_model *weapon,
                       const char *name, bundle *files) {
  char *file = text_format("x_%s.md2", name);
  char *skin = weapon->image ? text_format("x_%s%s", name, strrchr(weapon->image, '.')) : NULL;
  if (!bundle_has(files, file)) bundle_add(files, file, bake_weapon(rig, &weapon->shape, skin));
  bool added = !skin || skin_copy(player, weapon->image, skin, files);
  free(file);
  free(skin);
  return added;
}

// A folder with no x_weapon.md2, or one with no skin, draws a warning whenever it is loaded.
static void add_empty_hands(const source_player *player, const aim_rig *rig, bundle *files) {
  char *skin = skin_file_name(player->body.image, "_u");
  bundle_add(files, "x_weapon.md2", bake_empty_hands(rig, skin));
  free(skin);
}

static bool add_weapons(const source_player *player, const aim_rig *rig, bundle *files) {
  if (player->weapon_count == 0) {
    add_empty_hands(player, rig, files);
    return true;
  }
  bool added = add_weapon(player, rig, &player->weapons[0].loaded, "weapon", files);
  for (int i = 0; added && i < player->weapon_count; i++) {
    added = add_weapon(player, rig, &player->weapons[i].loaded, player->weapons[i].name, files);
  }
  return added;
}

static bool add_files(const source_player *player, const anatomy *biped, bundle *files) {
  const welded_mesh *held = player->weapon_count > 0 ? &player->weapons[0].loaded.shape : NULL;
  aim_rig rig = aim_rig_build(biped, held);
  add_body(player, &rig, files);
  bool added = add_weapons(player, &rig, files) && skin_copy_all(player, files);
  aim_rig_free(&rig);
  return added;
}

static bool refuse(const source_player *player, const char *reason) {
  char *file = search_path_describe(&player->owner->search, player->body.shape.mesh->path);
  report(MD25_ERROR, file, 0, "cannot split it: %s; it still plays as it is", reason);
  free(file);
  return false;
}

bool split_player(const source_player *player, bundle *files) {
  anatomy biped;
  const char *reason = anatomy_find(&biped, &player->body.shape);
  bool done = reason ? refuse(player, reason) : add_files(player, &biped, files);
  anatomy_free(&biped);
  return done;
}
