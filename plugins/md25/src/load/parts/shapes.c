#include "load/parts/shapes.h"

#include "base/path.h"
#include "clip/placement.h"
#include "clip/prisms.h"

#include <string.h>

#define NUMBERED_MAPS "_clipshape0.map to _clipshape9.map"

// ---- Maps --------------------------------------------------------------------------------------

static const char *numbered_map(loader *load, int number) {
  return mdi_format(load, "_clipshape%d.map", number);
}

static bool add_map(const folder *in, const char *name, layer_list *layers) {
  const char *path = mdi_find_file(in, name);
  if (!path || !mdi_open(in->load, path)) return false;
  build_map map = mdi_read_build_map(in->load, path, in->load->file);
  mdi_add_map_layers(in->load, &map, layers);
  return true;
}

// Reads one map, or all the numbered maps if `name` is NULL or is one of them. NULL if there is no
// such file.
static clip_map *read_maps(const folder *in, const char *name) {
  loader *load = in->load;
  layer_list *layers = mdi_scratch(load, 1, sizeof *layers);
  bool numbered = !name, found = false;
  for (int i = 0; i < 10 && name; i++) numbered |= mdi_same_name(name, numbered_map(load, i));
  if (name && !mdi_find_file(in, name)) return NULL;
  if (!numbered) found = add_map(in, name, layers);
  for (int i = 0; i < 10 && numbered; i++) found |= add_map(in, numbered_map(load, i), layers);
  return found ? mdi_make_clip_map(load, layers) : NULL;
}

static clip_map *read_path(loader *load, const char *path) {
  const char *name = mdi_file_name(path);
  return name[0] ? read_maps(mdi_folder_of(load, path), name) : NULL;
}

clip_map *mdi_load_clip_map(loader *load, const char *path) {
  clip_map *map = read_path(load, path);
  if (map) return map;
  map = read_maps(mdi_open_folder(load, whole_text(path)), NULL);
  if (map) return map;
  mdi_fail(load, (place){path, 0}, "not found; name a Build map, or a folder with " NUMBERED_MAPS);
}

// ---- Shapes ------------------------------------------------------------------------------------

// Each map is read once, however many shapes come from it.
static const clip_map *map_for(const layout *found, int index, const clip_map **maps) {
  loader *load = found->files.load;
  const shape_plan *plans = found->plan.shapes, *plan = &plans[index];
  for (int i = 0; i < index; i++) {
    const char *earlier = plans[i].map;
    if (maps[i] && strcmp(earlier ? earlier : "", plan->map ? plan->map : "") == 0) return maps[i];
  }
  const char *path = plan->map ? mdi_find_file(&found->files, plan->map) : NULL;
  if (plan->map && !path)
    mdi_fail(load, plan->map_where, "the map %s is missing; check its name (in the shape of %s)",
             plan->map, plan->owner);
  const clip_map *map = path ? read_path(load, path) : read_maps(&found->files, NULL);
  if (map) return map;
  map = read_maps(mdi_open_folder(load, whole_text("")), NULL);
  if (map) return map;
  mdi_fail(load, plan->picnum_where,
           "picnum %d needs one of " NUMBERED_MAPS ", in this folder or at the top of the search "
           "path; add one, or give map = \"FILE\" (in the shape of %s)",
           plan->picnum, plan->owner);
}

static shape shape_from_map(loader *load, const shape_plan *plan, const clip_map *map) {
  const md25_shape *chosen = md25_clip_map_shape(&map->info, plan->picnum, plan->floor_aligned);
  if (chosen) return *shape_of(chosen);
  if (md25_clip_map_shape(&map->info, plan->picnum, !plan->floor_aligned)) {
    mdi_fail(load, plan->picnum_where,
             "picnum %d has only %s layers; set floor_aligned = %s (in the shape of %s)",
             plan->picnum, plan->floor_aligned ? "upright" : "floor-aligned",
             plan->floor_aligned ? "false" : "true", plan->owner);
  }
  mdi_fail(load, plan->picnum_where,
           "the map has no shape for picnum %d; put a sprite of it in an inner sector (in the "
           "shape of %s)",
           plan->picnum, plan->owner);
}

static shape shape_from_prisms(loader *load, const shape_plan *plan) {
  layer_builder built = {.load = load};
  for (int i = 0; i < plan->prism_count; i++) {
    int before = built.piece_count;
    if (!mdi_add_prism(&built, &plan->prisms[i])) {
      mdi_fail(load, plan->prism_places[i],
               "prism %d of %s has edges that cross; list its corners in order", i + 1,
               plan->owner);
    }
    if (built.piece_count > before) continue;
    mdi_fail(load, plan->prism_places[i],
             "prism %d of %s is empty; give it some area, and a top above its bottom", i + 1,
             plan->owner);
  }
  shape_layer *layer = mdi_keep(load, 1, sizeof *layer);
  *layer = mdi_finish_layer(&built);
  return (shape){{sizeof(md25_shape), {1, 0}}, layer, 1};
}

// Applies a plan's scale and offset. A layer that does not rotate is not mirrored either.
static const md25_shape *fit_shape(loader *load, const shape_plan *plan, shape source) {
  shape_layer *layers = mdi_keep(load, source.layer_count, sizeof *layers);
  for (int i = 0; i < source.layer_count; i++) {
    layers[i] = source.layers[i];
    layers[i].rotates = layers[i].rotates && !plan->fixed;
    double x = plan->scale[0], y = plan->scale[1];
    placement fit = {{x < 0 && !layers[i].rotates ? -x : x, 0},
                     {0, y < 0 && !layers[i].rotates ? -y : y},
                     {plan->offset[0], plan->offset[1]},
                     plan->scale[2],
                     plan->offset[2]};
    layers[i].within = mdi_compose_placements(&fit, &layers[i].within);
  }
  shape *fitted = mdi_keep(load, 1, sizeof *fitted);
  *fitted = (shape){source.info, layers, source.layer_count};
  return &fitted->info;
}

// ---- Binding -----------------------------------------------------------------------------------

// Gives a shape to the part or the model file that the plan names. A model's shape wins over its
// part's.
static void bind(const layout *found, md25_character *character, const shape_plan *plan,
                 const md25_shape *bound) {
  suggestion nearest = {.wanted = plan->owner};
  bool used = false;
  for (int i = 0; i < character->part_count; i++) {
    const part_plan *files = &found->plan.parts[i];
    const part *p = &character->parts[i];
    mdi_suggest(&nearest, files->name);
    for (int k = 0; k < p->model_count; k++) {
      const char *file = k == 0 ? files->model : files->models[k - 1].file;
      bool by_file = file && mdi_same_name(file, plan->owner);
      bool by_part = strcmp(files->name, plan->owner) == 0;
      if (by_file || (by_part && !p->models[k].shape)) p->models[k].shape = bound;
      if (file) mdi_suggest(&nearest, file);
      used = used || by_file || by_part;
    }
  }
  if (used) return;
  mdi_fail(found->files.load, plan->where,
           "this shape is for \"%s\", which is no part or model; %s", plan->owner,
           mdi_advise(&nearest).text);
}

void mdi_bind_shapes(const layout *found, md25_character *character) {
  loader *load = found->files.load;
  const clip_map *maps[MD25_MAX_PARTS] = {NULL};
  for (int i = 0; i < found->plan.shape_count; i++) {
    const shape_plan *plan = &found->plan.shapes[i];
    if (plan->picnum > 0) maps[i] = map_for(found, i, maps);
    shape source = maps[i] ? shape_from_map(load, plan, maps[i]) : shape_from_prisms(load, plan);
    bind(found, character, plan, fit_shape(load, plan, source));
  }
}
