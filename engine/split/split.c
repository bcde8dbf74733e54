#include "split/split.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "split/cut/cuts.h"
#include "split/output/description_files.h"
#include "split/output/md2_files.h"
#include "split/output/scene_table.h"
#include "split/output/waist_files.h"
#include "split/source/skin_files.h"
#include "write/md2_rewrite.h"

#include <stdlib.h>
#include <string.h>

typedef struct splitting {
  const source_player *player;
  const aim_rig *rig;
  posed_half legs, top;
  char *folder; // in a game
  bundle *files;
} splitting;

// ---- What the engines ask of an MD2 ------------------------------------------------------------

// With no ending it names no skin. Quake 2 refuses a taller header, but not a taller image.
static md2_skins name_skin(const splitting *self, const source_model *model, const char *stem,
                           const char *suffix, const char *ending) {
  md2_skins skins = {.width = model->skin_size.width,
                     .height = SDL_min(model->skin_size.height, MD2_MAX_SKIN_HEIGHT)};
  if (!ending) return skins;
  char *path = text_format("%s/%s%s%s", self->folder, stem, suffix, ending);
  player_name_skin(&skins, path);
  free(path);
  return skins;
}

static void add_md2(const splitting *self, const char *name, buffer file) {
  md2_contents md2;
  if (md2_read(&md2, file.bytes, file.size) && md2.vertex_count > MD2_MAX_VERTICES) {
    report(MD25_WARNING, NULL, 0, "%s has %d vertices, so Quake 2 will refuse it: its limit is %d",
           name, md2.vertex_count, MD2_MAX_VERTICES);
  }
  md2_contents_free(&md2);
  bundle_add(self->files, name, file);
}

// ---- The files ---------------------------------------------------------------------------------

// Each MD2 names the default skin. Otherwise the first by name would become the default.
static md2_skins name_body_skin(const splitting *self, const skin_copy *image, const char *suffix) {
  const source_model *body = &self->player->body;
  char *stem = skin_stem(body->image ? body->image : "");
  md2_skins skins = name_skin(self, body, stem, suffix, image->ending);
  free(stem);
  return skins;
}

static void add_body(const splitting *self, const skin_copy *image) {
  static const char *const names[BODY_PARTS][2] = {
      {"l_tris.md2", "_l"}, {"u_tris.md2", "_u"}, {"h_tris.md2", "_h"}};
  const aim_rig *rig = self->rig;
  for (body_part part = 0; part < BODY_PARTS; part++) {
    md2_skins skins = name_body_skin(self, image, names[part][1]);
    const posed_half *poses = part == BODY_LEGS ? &self->legs : &self->top;
    add_md2(self, names[part][0], bake_body_part(poses, part, &skins));
  }
  bundle_add(self->files, "l_tris.md2.framegroups", scene_table_sidecar(HALF_LOWER, rig->biped));
  bundle_add(self->files, "u_tris.md2.framegroups", scene_table_sidecar(HALF_UPPER, rig->biped));
  bundle_add(self->files, "l_tris.tag", waist_tag_file(rig));
  bundle_add(self->files, "offset.dat", waist_offset_file(rig->biped));
}

// Many weapons ship with no image and wear one of the game's, which their new file must still name.
static bool is_game_image(const char *named) {
  return text_starts_with(named, "models") || text_starts_with(named, "players");
}

static bool add_weapon(const splitting *self, const source_model *weapon, const char *name) {
  char *file = text_format("x_%s.md2", name);
  skin_copy image = {0};
  bool read = !weapon->image || skin_copy_read(&image, self->player, weapon->image);
  if (read && !bundle_has(self->files, file)) {
    md2_skins skins = name_skin(self, weapon, "x_", name, image.ending);
    if (!weapon->image && is_game_image(weapon->named_skin))
      md2_skins_add(&skins, weapon->named_skin);
    add_md2(self, file, bake_weapon(&self->top, &weapon->shape, &skins));
    if (weapon->image) skin_copy_add(&image, "x_", name, self->files);
  }
  free(image.contents.bytes);
  free(file);
  return read;
}

// A folder with no x_weapon.md2, or one with no skin, draws a warning whenever it is loaded.
static bool add_weapons(const splitting *self, const skin_copy *body_image) {
  const source_player *player = self->player;
  if (player->weapon_count == 0) {
    md2_skins skins = name_body_skin(self, body_image, "_u");
    add_md2(self, "x_weapon.md2", bake_empty_hands(&self->top, &skins));
    return true;
  }
  bool added = add_weapon(self, &player->weapons[0].loaded, "weapon");
  for (int i = 0; added && i < player->weapon_count; i++) {
    added = add_weapon(self, &player->weapons[i].loaded, player->weapons[i].name);
  }
  return added;
}

static aim_rig build_rig(const source_player *player, const anatomy *biped, aiming_arms wanted) {
  armoury held = {.weapons = allocate((size_t)player->weapon_count + 1, sizeof(welded_mesh *))};
  for (int i = 0; i < player->weapon_count; i++) {
    const welded_mesh *weapon = &player->weapons[i].loaded.shape;
    if (grip_is_visible(biped, weapon)) held.weapons[held.count++] = weapon;
  }
  aim_rig rig = aim_rig_build(biped, &held, wanted);
  free(held.weapons);
  return rig;
}

static bool add_files(const source_player *player, const anatomy *biped, const char *name,
                      split_choices *choices, bundle *files) {
  aim_rig rig = build_rig(player, biped, choices->aim_with);
  choices->aim_with = arms_aiming(&rig.limbs, biped, STANCE_STANDING);
  splitting work = {.player = player,
                    .rig = &rig,
                    .legs = posed_half_of(&rig, HALF_LOWER),
                    .top = posed_half_of(&rig, HALF_UPPER),
                    .folder = text_format("players/%s", name),
                    .files = files};
  skin_copy image = {0};
  bool added = !player->body.image || skin_copy_read_body(&image, player, player->body.image);
  if (added) add_body(&work, &image);
  added = added && add_weapons(&work, &image) && skin_copy_all(player, files) &&
          description_files_add(player, biped, files);
  free(image.contents.bytes);
  free(work.folder);
  posed_half_free(&work.legs);
  posed_half_free(&work.top);
  aim_rig_free(&rig);
  return added;
}

static bool refuse(const source_player *player, const cut_heights *asked, const char *reason) {
  char *file = search_path_describe(&player->owner->search, player->body.shape.mesh->path);
  if (asked->waist > 0) {
    report(MD25_ERROR, file, 0,
           "cannot split it at --waist %g: no edges go round it there; try another height",
           asked->waist);
  } else {
    report(MD25_ERROR, file, 0,
           "cannot split it: it has no waist, as %s; play it whole with `md25 view`, or name a "
           "height with --waist",
           reason);
  }
  free(file);
  return false;
}

bool split_player(const source_player *player, const char *name, split_choices *choices,
                  bundle *files) {
  anatomy biped;
  const welded_mesh *held = player->weapon_count > 0 ? &player->weapons[0].loaded.shape : NULL;
  const char *reason = cuts_find(&biped, &player->body.shape, held, &choices->cuts);
  if (!reason) choices->cuts = anatomy_cuts(&biped);
  bool done = reason ? refuse(player, &choices->cuts, reason)
                     : add_files(player, &biped, name, choices, files);
  anatomy_free(&biped);
  return done;
}
