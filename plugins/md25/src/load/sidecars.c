#include "load/sidecars.h"

#include "base/path.h"
#include "base/stock.h"
#include "formats/sidecar/animation_cfg.h"
#include "formats/sidecar/anm.h"
#include "formats/sidecar/framegroups.h"
#include "formats/sidecar/pose_names.h"

enum { LEG_POSES = 76 };

typedef struct stock_sidecar {
  const char *model; // NULL for any name
  int poses;
  const char *path;
} stock_sidecar;

static const stock_sidecar stock_sidecars[] = {
    {"l_tris.md2", LEG_POSES, "players/md25/l_tris.md2.framegroups"},
    {"u_tris.md2", 145, "players/md25/u_tris.md2.framegroups"},
    {NULL, CLASSIC_POSES, "players/classic/tris.md2.framegroups"},
};

static const stock_sidecar *stock_for(const char *file, int poses) {
  for (int i = 0; i < COUNT_OF(stock_sidecars); i++) {
    const stock_sidecar *s = &stock_sidecars[i];
    if (s->model ? mdi_same_name(mdi_file_name(file), s->model) : poses == s->poses) return s;
  }
  return NULL;
}

// A file of the same name on the host's search path wins.
static scene_list read_stock(loader *load, const stock_sidecar *stock, int poses) {
  if (mdi_open(load, stock->path))
    return mdi_read_framegroups(load, stock->path, load->file, poses);
  md25_file built_in = {0};
  mdi_stock_file(stock->path, &built_in);
  return mdi_read_framegroups(load, stock->path, built_in, poses);
}

// MD2.5's readme leaves open how many poses come before the jump: no stand, one for each aim, or
// the pains as well. From the jump on they are the same in every reading.
static bool is_other_reading(const stock_sidecar *stock, int poses) {
  return stock->poses == LEG_POSES && (poses == 75 || poses == 78 || poses == 82 || poses == 83);
}

static scene_list stock_scenes(loader *load, const stock_sidecar *stock, const md25_mesh *mesh) {
  int poses = mesh->pose_count;
  bool from_the_end = is_other_reading(stock, poses);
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

// The annotation that says how a scene's poses are modelled, or NULL.
static const char *shape_of(const scene *s) {
  return s->info.whole       ? "@whole"
         : s->info.rows > 1  ? "@aim"
         : s->offset_set > 0 ? "@offset"
                             : NULL;
}

// The stock scene with the same name and poses, or NULL.
static const scene *stock_twin(const scene *s, const scene_list *stock) {
  int number = mdi_find_scene(stock, s->info.name);
  const scene *twin = number < 0 ? NULL : &stock->items[number];
  return twin && twin->info.first == s->info.first && twin->info.count == s->info.count ? twin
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

// A sidecar that was written for DarkPlaces says nothing of aim or the waist, and the torso would
// float. Where a line is one of MD2.5's own scenes, the stock sidecar knows. Once the author has
// annotated one of those lines, the rest are taken as they stand.
static void borrow_annotations(loader *load, scene_list *scenes, const scene_list *stock) {
  bool annotated = false;
  for (int i = 0; i < scenes->count; i++) {
    annotated |= shape_of(&scenes->items[i]) && stock_twin(&scenes->items[i], stock);
  }
  for (int i = 0; i < scenes->count; i++) {
    scene *s = &scenes->items[i];
    const scene *twin = stock_twin(s, stock);
    if (twin && !annotated) copy_annotations(s, twin);
    if (!twin || shape_of(s) || !shape_of(twin)) continue;
    mdi_warn(
        load, (place){scenes->sidecar, s->info.line},
        "MD2.5's \"%s\" has %s, and this line does not, so the torso may be out of place; copy "
        "it from %s:%d",
        s->info.name, shape_of(twin), stock->sidecar, twin->info.line);
  }
}

// DarkPlaces ignores these without a word, and people lose hours to it.
static void warn_of_misnamed_sidecar(const folder *files, const char *file) {
  const char *slips[] = {mdi_find_sibling(files, file, ".framegroups"),
                         mdi_find_file(files, mdi_format(files->load, "%s.framegroups.txt", file))};
  for (int i = 0; i < COUNT_OF(slips); i++) {
    if (!slips[i]) continue;
    mdi_warn(files->load, (place){slips[i], 0}, "ignored, as in DarkPlaces; name it %s.framegroups",
             mdi_file_name(file));
  }
}

// What another game keeps beside the model in place of a sidecar.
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

// Some formats list every pose as a scene, and whole animations only after those.
static scene_list own_scenes(loader *load, const model *source) {
  scene_list scenes = mdi_keep_scenes(load, source->scenes, source->scene_count, NULL);
  int poses = source->mesh.pose_count;
  if (scenes.count > poses && scenes.items[0].info.count == 1) scenes.opening = poses;
  return scenes;
}

static scene_list first_pose_alone(loader *load) {
  scene still = {.info = {.name = "still", .count = 1, .fps = 10, .loop = true, .rows = 1}};
  return mdi_keep_scenes(load, &still, 1, NULL);
}

scene_list mdi_load_scenes(const folder *files, const char *file, const md25_mesh *mesh,
                           bool rigid) {
  if (!mesh) return first_pose_alone(files->load);
  loader *load = files->load;
  const stock_sidecar *stock = mesh->bone_count > 0 ? NULL : stock_for(file, mesh->pose_count);
  const char *path = mdi_find_file(files, mdi_format(load, "%s.framegroups", file));
  scene_list scenes = {0};
  if (path && mdi_open(load, path)) {
    scenes = mdi_read_framegroups(load, path, load->file, mesh->pose_count);
    if (stock && stock->model && mesh->pose_count >= stock->poses) {
      scene_list known = read_stock(load, stock, mesh->pose_count);
      borrow_annotations(load, &scenes, &known);
    }
  } else {
    warn_of_misnamed_sidecar(files, file);
    scenes = read_game_scenes(files, file, mesh->pose_count);
    if (stock && scenes.count == 0 && !rigid) scenes = stock_scenes(load, stock, mesh);
  }
  if (scenes.count > 0) return scenes;
  const model *source = model_of(mesh);
  if (source->scene_count > 0) return own_scenes(load, source);
  return rigid ? first_pose_alone(load) : mdi_scenes_from_pose_names(load, mesh);
}

// ---- Whole-body scenes -------------------------------------------------------------------------

static void match_scene(loader *load, const scene_list *from, const md25_scene *whole,
                        scene_list *to, bool joined) {
  int number = mdi_find_scene(to, whole->name);
  place where = {from->sidecar, whole->line};
  if (number < 0) {
    if (!joined) return;
    mdi_warn(load, where, "\"%s\" is @whole, but %s has no scene of that name; add it there",
             whole->name, to->sidecar ? to->sidecar : "the other half");
    return;
  }
  md25_scene *twin = &to->items[number].info;
  bool reported = twin->whole && to < from;
  twin->whole = true;
  bool in_step =
      twin->count == whole->count && twin->fps == whole->fps && twin->loop == whole->loop;
  if (in_step || reported || !to->sidecar) return;
  mdi_warn(load, where,
           "\"%s\" is @whole, but has another count, rate or loop flag at %s:%d, so the parts will "
           "fall out of step; make them agree",
           whole->name, to->sidecar, twin->line);
}

static bool meet_at_waist(const md25_character *character, int a, int b) {
  const part *leader = &character->parts[character->tracks[a > b ? a : b].leader];
  return leader->waist && character->parts[leader->parent].track == (a > b ? b : a);
}

void mdi_match_whole_scenes(loader *load, md25_character *character) {
  for (int a = 0; a < character->track_count; a++) {
    const scene_list *from = &character->tracks[a].scenes;
    for (int i = 0; i < from->count; i++) {
      const md25_scene *s = &from->items[i].info;
      for (int b = 0; s->whole && from->sidecar && b < character->track_count; b++) {
        if (b == a) continue;
        match_scene(load, from, s, &character->tracks[b].scenes, meet_at_waist(character, a, b));
      }
    }
  }
}
