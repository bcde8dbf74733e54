#include "bake/parts/parts.h"

#include "bake/parts/icon.h"
#include "bake/parts/part_model.h"
#include "bake/parts/sidecars.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/report.h"
#include "base/text.h"
#include "write/skin_writer.h"

#include <stdlib.h>

// One of the folder's MD2s.
typedef struct piece {
  part_model model;
  half follows;
  const weapon *held; // NULL in the body, and in an empty hand
  mat4s *tag;         // the legs' waist or a weapon's muzzle, in each pose
} piece;

typedef struct baking {
  const parts_plan *plan;
  const baked_waist *waist;
  pose_layout layout;
  piece *pieces; // by cut_part, and then the weapons
  int piece_count;
  vec3s step; // of the lattice that every pose but the whole ones is on

  // The latest pose.
  mat4s *placed;
  vec3s *positions, *normals;
} baking;

// ---- The pieces --------------------------------------------------------------------------------

// Outside Quake 2, an index has 15 bits that every engine reads, and the plugin limits the size of
// all of a model's poses.
static part_limits limits_for(const baking *self, half which) {
  enum { MOST_VERTICES = 32767, MOST_TRIANGLES = 65535, MOST_IN_ALL_POSES = 12 << 20 };
  if (self->plan->for_quake2) return (part_limits){MD2_MAX_VERTICES, MD2_MAX_TRIANGLES};
  int vertices = SDL_max(MOST_IN_ALL_POSES / self->layout.pose_counts[which], MD2_MAX_VERTICES);
  return (part_limits){SDL_min(vertices, MOST_VERTICES), MOST_TRIANGLES};
}

static piece *add_piece(baking *self, const triangle_list *triangles, half follows, float up) {
  piece *added = &self->pieces[self->piece_count++];
  *added = (piece){.model = part_model_begin(self->waist, triangles, up, limits_for(self, follows)),
                   .follows = follows,
                   .tag = allocate((size_t)self->layout.pose_counts[follows], sizeof(mat4s))};
  return added;
}

static void add_weapon(baking *self, const weapon *held) {
  const flat_mesh *mesh = self->waist->cut->mesh;
  triangle_list triangles = {0};
  for (int i = 0; i < held->primitive_count; i++) {
    for (int t = 0; t < mesh->triangle_count; t++) {
      if (mesh->triangles[t].primitive == held->primitives[i])
        triangle_list_add(&triangles, mesh->triangles[t]);
    }
  }
  add_piece(self, &triangles, HALF_UPPER, 0)->held = held;
  free(triangles.items);
}

// A folder with no x_weapon.md2 draws a warning whenever it is loaded, so empty hands get one too.
static void add_pieces(baking *self) {
  const weapon_list *weapons = self->plan->weapons;
  const triangle_list *parts = self->waist->cut->parts;
  self->pieces = allocate(CUT_PARTS + (size_t)weapons->count + 1, sizeof *self->pieces);
  add_piece(self, &parts[CUT_LEGS], HALF_LOWER, 1);
  add_piece(self, &parts[CUT_TORSO], HALF_UPPER, -1);
  add_piece(self, &parts[CUT_HEAD], HALF_UPPER, 0);
  for (int i = 0; i < weapons->count; i++) add_weapon(self, &weapons->weapons[i]);
  if (weapons->count == 0) add_piece(self, &(triangle_list){0}, HALF_UPPER, 0);
}

// ---- Their poses -------------------------------------------------------------------------------

// As in MD2.5, the torso's own poses are modelled about the waist, and all others about the
// player's origin. `normals` may be NULL.
static shaped_mesh shape(baking *self, const move *played, int index, vec3s *normals) {
  const gltf_pose *pose = &played->poses[index];
  shaped_mesh shaped = {self->positions, normals, .whole = played->half == MOVE_WHOLE};
  gltf_place_nodes(self->plan->body->file, pose, self->placed);
  flat_mesh_pose(self->waist->cut->mesh, pose, self->placed, shaped.positions, normals);
  shaped.pivot = baked_waist_pivot(self->waist, self->placed, shaped.positions);
  if (!shaped.whole) baked_waist_close(self->waist, shaped.pivot, shaped.positions, normals);
  if (played->half == MOVE_TORSO) shaped.origin = shaped.pivot;
  return shaped;
}

// Poses the pieces that have a move, and returns the lattice's step that suits the body's.
static vec3s pose_pieces(baking *self, const move_place *place, const shaped_mesh *shaped) {
  vec3s largest = GLMS_VEC3_ZERO_INIT;
  for (int i = 0; i < self->piece_count; i++) {
    if (place->first[self->pieces[i].follows] < 0) continue;
    vec3s size = part_model_pose(&self->pieces[i].model, shaped);
    if (i < CUT_PARTS) largest = glms_vec3_maxv(largest, size);
  }
  return lattice_step_for(largest);
}

// Any of the legs' own poses may carry any of the torso's, so all of them need one lattice.
static void measure_pose(baking *self, const move_place *place, int index) {
  if (place->played->half == MOVE_WHOLE) return;
  shaped_mesh shaped = shape(self, place->played, index, NULL);
  self->step = glms_vec3_maxv(self->step, pose_pieces(self, place, &shaped));
}

static mat4s place_muzzle(const baking *self, const weapon *held, vec3s origin) {
  mat4s muzzle = glms_mat4_mul(self->placed[held->node], held->muzzle);
  for (int axis = 0; axis < 3; axis++) muzzle.col[axis] = glms_vec4_normalize(muzzle.col[axis]);
  muzzle.col[3] = glms_vec4_sub(muzzle.col[3], glms_vec4(origin, 0));
  return muzzle;
}

static void add_pose(baking *self, const move_place *place, int index) {
  shaped_mesh shaped = shape(self, place->played, index, self->normals);
  vec3s own_step = pose_pieces(self, place, &shaped);
  lattice shared = {glms_vec3_sub(shaped.pivot, shaped.origin),
                    shaped.whole ? own_step : self->step};
  char name[16];
  SDL_snprintf(name, sizeof name, "%.12s%03d", place->played->name, index + 1);
  for (int i = 0; i < self->piece_count; i++) {
    piece *each = &self->pieces[i];
    if (place->first[each->follows] < 0) continue;
    each->tag[each->model.writer.pose_count] = each->held
                                                   ? place_muzzle(self, each->held, shaped.origin)
                                                   : glms_translate_make(shaped.pivot);
    part_model_add_pose(&each->model, name, i < CUT_PARTS ? &shared : NULL);
  }
}

static void for_each_pose(baking *self, const char *verb,
                          void visit(baking *, const move_place *, int index)) {
  for (int i = 0; i < self->layout.count; i++) {
    const move_place *place = &self->layout.places[i];
    progress_show(verb, i, self->layout.count);
    for (int k = 0; !place->is_repeat && k < place->played->rows * place->played->count; k++)
      visit(self, place, k);
  }
  progress_clear();
}

// ---- The files ---------------------------------------------------------------------------------

static void add_named(bundle *files, const char *stem, const char *ending, buffer contents) {
  char *name = text_format("%s%s", stem, ending);
  bundle_add(files, name, contents);
  free(name);
}

static const char *const skin_names[] = {"default_l.tga", "default_u.tga", "default_h.tga"};

// A player reaches Quake 2 by way of `pack`, which puts it wherever it suits, and takes any path
// that leads to the image from a folder above.
static md2_skins name_skin(const baking *self, cut_part part) {
  const SDL_Surface *image = self->waist->cut->mesh->skin;
  md2_skins skins = {.width = image->w, .height = image->h};
  char *path = text_format("%s%s/%s", self->plan->for_quake2 ? "" : "players/", self->plan->name,
                           skin_names[part]);
  player_name_skin(&skins, path);
  free(path);
  return skins;
}

static void add_model(piece *done, const char *stem, const md2_skins *skins, bundle *files) {
  const md2_writer *made = &done->model.writer;
  if (done->model.is_reduced) {
    report_note("reduced %s.md2 to %d vertices and %d triangles, to fit", stem, made->vertex_count,
                made->triangle_count);
  }
  add_named(files, stem, ".md2", part_model_finish(&done->model, skins));
}

static void add_weapon_files(piece *gun, const md2_skins *skins, bundle *files) {
  char *stem = text_format("x_%s", gun->held ? gun->held->name : "weapon");
  int pose_count = gun->model.writer.pose_count;
  add_model(gun, stem, skins, files);
  if (gun->held) add_named(files, stem, ".tag", player_tag_file("muzzle", gun->tag, pose_count));
  free(stem);
}

static void add_files(baking *self, bundle *files) {
  static const char *const stems[CUT_PARTS] = {"l_tris", "u_tris", "h_tris"};
  const pose_layout *layout = &self->layout;
  md2_skins skins[CUT_PARTS];
  for (cut_part part = 0; part < CUT_PARTS; part++) {
    skins[part] = name_skin(self, part);
    add_model(&self->pieces[part], stems[part], &skins[part], files);
    bundle_add(files, skin_names[part], skin_encode_tga(self->waist->cut->mesh->skin, false));
  }
  for (int i = CUT_PARTS; i < self->piece_count; i++)
    add_weapon_files(&self->pieces[i], &skins[CUT_TORSO], files);
  bundle_add(files, "l_tris.md2.framegroups", pose_layout_sidecar(layout, HALF_LOWER));
  bundle_add(files, "u_tris.md2.framegroups", pose_layout_sidecar(layout, HALF_UPPER));
  const mat4s *waists = self->pieces[CUT_LEGS].tag;
  bundle_add(files, "l_tris.tag",
             player_tag_file("tag_waist", waists, layout->pose_counts[HALF_LOWER]));
  bundle_add(files, "offset.dat", pose_layout_offsets(layout, waists));
  SDL_Surface *icon = icon_draw(self->waist->cut);
  bundle_add(files, "default_i.tga", skin_encode_tga(icon, true));
  SDL_FreeSurface(icon);
}

static void check_pose_count(const baking *self) {
  const int *counts = self->layout.pose_counts;
  half most = counts[HALF_UPPER] > counts[HALF_LOWER] ? HALF_UPPER : HALF_LOWER;
  if (!self->plan->for_quake2 || counts[most] <= MD2_MAX_POSES) return;
  report(MD25_WARNING, self->plan->body->file->path, 0,
         "%s has %d poses, and some Quake 2 clients refuse over %d; list fewer `scenes` in the "
         "recipe, or trim their clips",
         most == HALF_UPPER ? "u_tris.md2" : "l_tris.md2", counts[most], MD2_MAX_POSES);
}

static void bake_cut(const parts_plan *plan, const body_cut *cut, bundle *files) {
  const gltf *file = plan->body->file;
  baked_waist waist = baked_waist_find(cut);
  baking self = {.plan = plan,
                 .waist = &waist,
                 .layout = pose_layout_of(file, plan->moves),
                 .placed = allocate((size_t)file->node_count, sizeof(mat4s)),
                 .positions = allocate((size_t)cut->mesh->vertex_count, sizeof(vec3s)),
                 .normals = allocate((size_t)cut->mesh->vertex_count, sizeof(vec3s))};
  check_pose_count(&self);
  add_pieces(&self);
  for_each_pose(&self, "measuring", measure_pose);
  for_each_pose(&self, "baking", add_pose);
  add_files(&self, files);
  for (int i = 0; i < self.piece_count; i++) free(self.pieces[i].tag);
  free(self.pieces);
  free(self.layout.places);
  free(self.placed);
  free(self.positions);
  free(self.normals);
  baked_waist_free(&waist);
}

// The body and the weapons, without the props that are left out.
static flat_mesh flatten(const parts_plan *plan) {
  const gltf *file = plan->body->file;
  bool *wanted = allocate((size_t)file->primitive_count, sizeof *wanted);
  for (int i = 0; i < file->primitive_count; i++) wanted[i] = !plan->body->is_prop[i];
  for (int i = 0; i < plan->weapons->count; i++) {
    const weapon *held = &plan->weapons->weapons[i];
    for (int k = 0; k < held->primitive_count; k++) wanted[held->primitives[k]] = true;
  }
  flat_mesh mesh = flat_mesh_create(file, wanted, plan->for_quake2);
  free(wanted);
  return mesh;
}

bool parts_add(const parts_plan *plan, bundle *files) {
  flat_mesh mesh = flatten(plan);
  body_cut cut = body_cut_create(plan->body, &mesh);
  const char *missing = cut.parts[CUT_LEGS].count == 0 ? "below" : NULL;
  if (cut.parts[CUT_TORSO].count + cut.parts[CUT_HEAD].count == 0) missing = "above";
  if (missing) {
    report(MD25_ERROR, plan->body->file->path, 0,
           "none of its triangles is %s the waist, which is the bone \"%s\"; check the mesh's "
           "weights, or bake it whole with -o FILE.md2",
           missing, plan->body->file->nodes[plan->body->spine[0]].name);
  } else {
    bake_cut(plan, &cut, files);
  }
  body_cut_free(&cut);
  flat_mesh_free(&mesh);
  return !missing;
}
