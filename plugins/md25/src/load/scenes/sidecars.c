#include "load/scenes/sidecars.h"

#include "base/builtin_files.h"
#include "base/path.h"
#include "formats/sidecar/animation_cfg.h"
#include "formats/sidecar/anm.h"
#include "formats/sidecar/framegroups.h"
#include "formats/sidecar/pose_names.h"
#include "load/additions.h"
#include "load/scenes/player_scenes.h"
#include "load/scenes/quake1_cast.h"
#include "load/scenes/quake2_player.h"

enum { LEG_POSES = 76 };

typedef struct stock_sidecar {
  const char *model;
  int poses;
  const char *path;
} stock_sidecar;

static const stock_sidecar stock_sidecars[] = {
    {"l_tris.md2", LEG_POSES, "players/md25/l_tris.md2.framegroups"},
    {"u_tris.md2", 145, "players/md25/u_tris.md2.framegroups"},
};

static const stock_sidecar classic = {"tris.md2", CLASSIC_POSES, CLASSIC_SIDECAR};

static const stock_sidecar *stock_for(const char *file) {
  for (int i = 0; i < COUNT_OF(stock_sidecars); i++) {
    const stock_sidecar *s = &stock_sidecars[i];
    if (mdi_same_name(mdi_file_name(file), s->model)) return s;
  }
  return NULL;
}

// A file of the same name on the host's search path wins.
static scene_list read_stock(loader *load, const stock_sidecar *stock, int poses) {
  if (mdi_open(load, stock->path))
    return mdi_read_framegroups(load, stock->path, load->file, poses);
  md25_file built_in = {0};
  mdi_builtin_file(stock->path, &built_in);
  return mdi_read_framegroups(load, stock->path, built_in, poses);
}

// MD2.5's readme can be read to give the legs 75, 78, 82 or 83 poses, as well as 76. The readings
// differ only before the jump, so scenes can be counted from the end.
static bool is_alternate_leg_count(const stock_sidecar *stock, int poses) {
  return stock->poses == LEG_POSES && (poses == 75 || poses == 78 || poses == 82 || poses == 83);
}

static scene_list stock_scenes(loader *load, const stock_sidecar *stock, const md25_mesh *mesh) {
  int poses = mesh->pose_count;
  bool from_the_end = is_alternate_leg_count(stock, poses);
  if (poses < stock->poses && !from_the_end) return (scene_list){0};
  scene_list scenes = read_stock(load, stock, from_the_end ? stock->poses : poses);
  for (int i = 0; from_the_end && i < scenes.count; i++) {
    md25_scene *s = &scenes.items[i].info;
    if (lowest_pose(s) > 0) s->first += poses - stock->poses;
  }
  if (poses == stock->poses) return scenes;
  mdi_warn(load, (place){mesh->path, 0},
           "it has %d poses where MD2.5 has %d, so the stock scenes are counted from the %s; if "
           "that is wrong, give it a .framegroups sidecar",
           poses, stock->poses, from_the_end ? "end" : "start");
  return scenes;
}

scene_list mdi_classic_scenes(loader *load, const md25_mesh *mesh) {
  int poses = mesh->pose_count, count = 0;
  if (poses >= CLASSIC_POSES) return read_stock(load, &classic, poses);
  mdi_warn(load, (place){mesh->path, 0},
           "it has %d poses where a Quake 2 player has %d, so the last scenes are short or "
           "missing; if it is no player, give it a .framegroups sidecar",
           poses, CLASSIC_POSES);
  scene_list all = read_stock(load, &classic, CLASSIC_POSES);
  for (; count < all.count && all.items[count].info.first < poses; count++) {
    scene *s = &all.items[count];
    if (s->info.count > poses - s->info.first) s->info.count = poses - s->info.first;
    if (s->info.lead_in >= s->info.count) s->info.lead_in = 0;
    while (s->cue_count > 0 && s->cues[s->cue_count - 1].pose >= s->info.count) s->cue_count--;
  }
  return mdi_keep_scenes(load, all.items, count, all.sidecar);
}

// The annotation of a scene that decides where its torso sits, or NULL.
static const char *waist_annotation(const scene *s) {
  return s->info.whole       ? "@whole"
         : s->info.rows > 1  ? "@aim"
         : s->offset_set > 0 ? "@offset"
                             : NULL;
}

// The stock scene with the same name and poses, or NULL.
static const scene *find_stock_scene(const scene *s, const scene_list *stock) {
  int number = mdi_find_scene(stock, s->info.name);
  const scene *match = number < 0 ? NULL : &stock->items[number];
  return match && match->info.first == s->info.first && match->info.count == s->info.count ? match
                                                                                           : NULL;
}

static void copy_annotations(scene *to, const scene *from) {
  to->info.whole = from->info.whole;
  to->info.rows = from->info.rows;
  to->offset_set = from->offset_set;
  if (to->cue_count > 0) return;
  to->cues = from->cues;
  to->cue_count = from->cue_count;
}

// A sidecar that was written for DarkPlaces has no @aim, @whole or @offset, and without them the
// torso would float. So lines that match MD2.5's own scenes get the stock sidecar's annotations,
// unless the author has annotated any such line.
static void fill_in_annotations(loader *load, scene_list *scenes, const scene_list *stock) {
  bool annotated = false;
  for (int i = 0; i < scenes->count; i++) {
    annotated |= waist_annotation(&scenes->items[i]) && find_stock_scene(&scenes->items[i], stock);
  }
  for (int i = 0; i < scenes->count; i++) {
    scene *s = &scenes->items[i];
    const scene *match = find_stock_scene(s, stock);
    if (match && !annotated) copy_annotations(s, match);
    if (!match || waist_annotation(s) || !waist_annotation(match)) continue;
    mdi_warn(
        load, (place){scenes->sidecar, s->info.line},
        "MD2.5's \"%s\" has %s, and this line does not, so the torso may be out of place; copy "
        "it from %s:%d",
        s->info.name, waist_annotation(match), stock->sidecar, match->info.line);
  }
}

// DarkPlaces ignores these without a word, and people lose hours to it.
static void warn_of_misnamed_sidecar(const folder *files, const char *file) {
  bool names_another = mdi_find_sibling(files, file, "") != NULL; // as a.md3 is, beside a.md3.md2
  const char *misnamed[] = {
      names_another ? NULL : mdi_find_sibling(files, file, ".framegroups"),
      mdi_find_file(files, mdi_format(files->load, "%s.framegroups.txt", file))};
  for (int i = 0; i < COUNT_OF(misnamed); i++) {
    if (!misnamed[i]) continue;
    mdi_warn(files->load, (place){misnamed[i], 0},
             "ignored, as in DarkPlaces; name it %s.framegroups", mdi_file_name(file));
  }
}

// Scenes from UFO: Alien Invasion's .anm or Quake 3's animation.cfg. Empty if there is neither.
static scene_list read_game_scenes(const folder *files, const char *file, int pose_count) {
  loader *load = files->load;
  const char *name = mdi_file_name(file), *anm = mdi_find_sibling(files, file, ".anm");
  if (anm && mdi_open(load, anm)) return mdi_read_anm(load, anm, load->file, pose_count);
  bool legs = mdi_starts_with(name, "lower"), torso = mdi_starts_with(name, "upper");
  if ((!legs && !torso) || !mdi_ends_with(name, ".md3")) return (scene_list){0};
  const char *cfg =
      mdi_find_file(files, mdi_format(load, "%.*sanimation.cfg", (int)(name - file), file));
  if (!cfg && mdi_same_name(name, "lower.md3")) {
    mdi_warn(load, (place){load->subject, 0},
             "animation.cfg is missing, so lower.md3 has no named scenes; add it to the folder");
  }
  if (!cfg || !mdi_open(load, cfg)) return (scene_list){0};
  return mdi_read_animation_cfg(load, cfg, load->file, legs, pose_count);
}

// A PSA lists every pose as a scene before its animations, so the default is the first after those.
static scene_list own_scenes(loader *load, const model *source) {
  scene_list scenes = mdi_keep_scenes(load, source->scenes, source->scene_count, NULL);
  int poses = source->mesh.pose_count;
  if (scenes.count > poses && scenes.items[0].info.count == 1) scenes.default_scene = poses;
  return scenes;
}

static scene_list still_scene(loader *load) {
  scene still = looping_scene("still", 0, 1, 10);
  return mdi_keep_scenes(load, &still, 1, NULL);
}

static scene_list plain_scenes(const folder *files, const char *file, const md25_mesh *mesh,
                               bool rigid) {
  loader *load = files->load;
  const stock_sidecar *stock = mesh->bone_count > 0 ? NULL : stock_for(file);
  const char *path = mdi_find_file(files, mdi_format(load, "%s.framegroups", file));
  scene_list scenes = {0};
  if (path && mdi_open(load, path)) {
    scenes = mdi_read_framegroups(load, path, load->file, mesh->pose_count);
    if (stock && mesh->pose_count >= stock->poses) {
      scene_list known = read_stock(load, stock, mesh->pose_count);
      fill_in_annotations(load, &scenes, &known);
    }
  } else {
    warn_of_misnamed_sidecar(files, file);
    scenes = read_game_scenes(files, file, mesh->pose_count);
    if (stock && scenes.count == 0 && !rigid) scenes = stock_scenes(load, stock, mesh);
    if (!stock && scenes.count == 0 && !rigid && mdi_is_quake2_player(files, file, mesh))
      scenes = mdi_classic_scenes(load, mesh);
  }
  if (scenes.count > 0) return scenes;
  const model *source = model_of(mesh);
  if (source->scene_count > 0) return own_scenes(load, source);
  if (rigid) return still_scene(load);
  return mdi_add_quake1_scenes(load, mesh,
                               mdi_scenes_from_pose_names(load, mesh, EGOBOO_NAMES_TOO));
}

scene_list mdi_load_scenes(const folder *files, const char *file, const md25_mesh *mesh,
                           bool rigid) {
  if (!mesh) return still_scene(files->load);
  scene_list scenes = mdi_add_animinfo(files, file, plain_scenes(files, file, mesh, rigid));
  return mdi_alias_player_scenes(files->load, mesh, mdi_add_scenes(files->load, mesh, scenes));
}
