#include "load/parts/bone_sets.h"

#include "base/hash.h"
#include "load/parts/upper_body.h"
#include "model/bounds.h"

#include <string.h>

// ---- Masks -------------------------------------------------------------------------------------

// Reads the text of @bones. Names lie between blanks or commas, or in quotes, and a "+" after one
// adds its descendants.
static const bone_set *read_mask(loader *load, place where, const model *m, const char *text) {
  bone_set *mask = mdi_keep(load, 1, sizeof *mask);
  for (text += strspn(text, " ,"); *text; text += strspn(text, " ,")) {
    bool quoted = *text == '"';
    span name = {text + quoted, (int)strcspn(text + quoted, quoted ? "\"" : " ,+")};
    text = name.start + name.length + (quoted && name.start[name.length]);
    int bone = mdi_check_bone(load, where, NULL, &m->mesh, mdi_keep_name(load, name));
    add_bone(mask, bone);
    if (*text == '+') mdi_add_bone_tree(&m->mesh, bone, mask);
    text += *text == '+';
  }
  // A mask never moves the root: a standing scene's height would lift a crouched body off the
  // floor.
  for (int i = 0; i < m->mesh.bone_count; i++) {
    if (m->mesh.bones[i].parent < 0) remove_bone(mask, i);
  }
  for (int i = m->root_bone; i >= 0; i = m->mesh.bones[i].parent) remove_bone(mask, i);
  return mask;
}

void mdi_resolve_masks(loader *load, const md25_mesh *mesh, scene_list *scenes) {
  for (int i = 0; mesh && i < scenes->count; i++) {
    scene *s = &scenes->items[i];
    place where = {s->info.sidecar ? s->info.sidecar : mesh->path, s->info.line};
    if (s->bone_names.length > 0)
      s->bones = read_mask(load, where, model_of(mesh), s->bone_names.start);
  }
}

// ---- Sets --------------------------------------------------------------------------------------

// A bone set has its owner's scenes, and then "inherit", which moves nothing.
static scene_list scenes_for_set(loader *load, const scene_list *owners) {
  scene *items = mdi_scratch(load, owners->count + 1, sizeof *items);
  memcpy(items, owners->items, (size_t)owners->count * sizeof *items);
  scene *inherit = &items[owners->count];
  *inherit = looping_scene("inherit", 0, 1, 10);
  inherit->bone_names = whole_text("");
  inherit->bones = mdi_keep(load, 1, sizeof(bone_set));
  scene_list scenes = mdi_keep_scenes(load, items, owners->count + 1, owners->sidecar);
  scenes.default_scene = owners->count;
  scenes.for_bone_set = true;
  if (owners->without_animinfo) {
    scene_list *plain = mdi_keep(load, 1, sizeof *plain);
    *plain = scenes_for_set(load, owners->without_animinfo);
    scenes.without_animinfo = plain;
  }
  return scenes;
}

void mdi_make_bone_set(const layout *found, md25_character *character, int index) {
  loader *load = found->files.load;
  const part_plan *plan = &found->plan.parts[index];
  part *p = &character->parts[index];
  p->owner = character->parts[mdi_find_part_plan(&found->plan, plan->parent)].owner;
  const part *owner = &character->parts[p->owner];
  if (!owner->info.mesh || owner->model_count > 1 || owner->follows) {
    mdi_fail(load, place_in_part(plan, plan->lines.parent),
             "the %s must have one model, and scenes of its own, to share its bones with the %s",
             owner->info.name, plan->name);
  }
  bone_set *bones = mdi_keep(load, 1, sizeof *bones);
  for (int i = 0; i < plan->bones.count; i++) {
    mdi_add_bone_tree(owner->info.mesh,
                      mdi_check_bone(load, plan->bones.places[i], plan->name, owner->info.mesh,
                                     plan->bones.names[i]),
                      bones);
  }
  p->bones = bones;
  p->keep_facing = plan->keep_facing;
  p->models = mdi_keep(load, p->model_count = 1, sizeof *p->models);
  p->models[0] = owner->models[0];
  p->info.mesh = owner->info.mesh;
  p->info.sidecar = owner->info.sidecar;
  p->track = character->track_count++;
  character->tracks[p->track] = (track_info){
      .leader = index, .scenes = scenes_for_set(load, &character->tracks[owner->track].scenes)};
}

// Without a spine, a set turns at its first bone.
static void find_spine(loader *load, const part_plan *plan, part *p) {
  name_list names = plan->spine.count > 0
                        ? plan->spine
                        : (name_list){plan->bones.names, plan->bones.places, p->bones != NULL};
  int *spine = mdi_keep(load, names.count, sizeof *spine);
  for (int i = 0; i < names.count && p->info.mesh; i++, p->spine_count++) {
    spine[i] = mdi_check_bone(load, names.places[i], plan->name, p->info.mesh, names.names[i]);
    if (i > 0 && spine[i] <= spine[i - 1])
      mdi_fail(load, names.places[i],
               "list the spine from the hips up, each bone once (in the part \"%s\")", plan->name);
  }
  p->spine = spine;
}

// ---- Triangles ---------------------------------------------------------------------------------

// A triangle goes to the last part that has the bone which moves its first corner most.
static int part_of_triangle(const md25_character *character, int owner, const md25_mesh *mesh,
                            int index) {
  int bone = mesh->rigged[mesh->indices[index]].bones[0], last = character->part_count - 1;
  while (last > owner &&
         (character->parts[last].owner != owner || !has_bone(character->parts[last].bones, bone)))
    last--;
  return last;
}

// Keeps only the vertices that the indices use.
static void keep_used_vertices(loader *load, md25_mesh *mesh, uint32_t *indices) {
  int *numbers = mdi_scratch(load, mesh->vertex_count, sizeof *numbers), used = 0; // plus 1
  for (int i = 0; i < mesh->index_count; i++) {
    if (numbers[indices[i]] == 0) numbers[indices[i]] = ++used;
    indices[i] = (uint32_t)numbers[indices[i]] - 1;
  }
  md25_rigged_vertex *rigged = mdi_keep(load, used, sizeof *rigged);
  float *texcoords = mdi_keep(load, used, 2 * sizeof *texcoords);
  for (int i = 0; i < mesh->vertex_count; i++) {
    if (numbers[i] == 0) continue;
    rigged[numbers[i] - 1] = mesh->rigged[i];
    memcpy(texcoords + 2 * (numbers[i] - 1), mesh->texcoords + 2 * i, 2 * sizeof *texcoords);
  }
  mesh->rigged = rigged;
  mesh->texcoords = texcoords;
  mesh->vertex_count = used;
}

static void keep_own_triangles(loader *load, md25_character *character, int index) {
  part *p = &character->parts[index];
  const md25_mesh *whole = p->info.mesh;
  model *subset = mdi_keep(load, 1, sizeof *subset);
  *subset = *model_of(whole);
  uint32_t *indices = mdi_keep(load, whole->index_count, sizeof *indices);
  md25_surface *surfaces = mdi_keep(load, whole->surface_count, sizeof *surfaces);
  int count = 0;
  for (int s = 0; s < whole->surface_count; s++) {
    surfaces[s].first_index = count;
    for (int i = whole->surfaces[s].first_index, end = i + whole->surfaces[s].index_count; i < end;
         i += 3) {
      if (p->is_found_torso || part_of_triangle(character, p->owner, whole, i) != index) continue;
      memcpy(indices + count, whole->indices + i, 3 * sizeof *indices);
      count += 3;
    }
    surfaces[s].index_count = count - surfaces[s].first_index;
  }
  subset->mesh.id =
      scramble(whole->id) + mdi_hash_bytes((md25_file){indices, (size_t)count * sizeof *indices});
  subset->mesh.indices = indices;
  subset->mesh.index_count = count;
  subset->mesh.surfaces = surfaces;
  keep_used_vertices(load, &subset->mesh, indices);
  mdi_compute_bounds(load, subset);
  p->models[0].source = subset;
  p->info.mesh = &subset->mesh;
}

static int most_bones(const part *p) {
  int most = 0;
  for (int i = 0; i < p->model_count; i++) {
    const model *m = p->models[i].source;
    if (m && m->mesh.bone_count > most) most = m->mesh.bone_count;
  }
  return most;
}

static void warn_of_skeletal_followers(const layout *found, const md25_character *character,
                                       const bool *shared) {
  for (int i = 0; i < character->part_count; i++) {
    const part *p = &character->parts[i],
               *leader = &character->parts[character->tracks[p->track].leader];
    if (!p->follows || !shared[leader->owner]) continue;
    mdi_warn(
        found->files.load, place_in_part(&found->plan.parts[i], found->plan.parts[i].lines.follows),
        "the %s follows only the scenes of the %s, and not the sets of bones that play with them; "
        "attach it to a bone instead, with parent and at",
        p->info.name, leader->info.name);
  }
}

void mdi_finish_bone_sets(const layout *found, md25_character *character) {
  loader *load = found->files.load;
  bool shared[MD25_MAX_PARTS] = {false};
  int bones = 0;
  for (int i = 0; i < character->part_count; i++) {
    part *p = &character->parts[i];
    find_spine(load, &found->plan.parts[i], p);
    if (p->bones) shared[p->owner] = true;
    if (!p->bones) bones += most_bones(p);
  }
  if (bones > MD25_MAX_POSED_BONES) {
    mdi_fail(load, (place){character->path, 0},
             "its parts have %d bones, over the limit of %d; remove some", bones,
             MD25_MAX_POSED_BONES);
  }
  character->has_bones = bones > 0;
  warn_of_skeletal_followers(found, character, shared);
  for (int i = 0; i < character->part_count; i++) {
    if (shared[character->parts[i].owner]) keep_own_triangles(load, character, i);
  }
}

// ---- A lone model's torso ----------------------------------------------------------------------

static void report_torso(loader *load, const md25_mesh *mesh, const found_spine *spine) {
  if (spine->count == 0) {
    mdi_report(
        load->host, MD25_PRINT, (place){mesh->path, 0},
        "no upper body was found apart from its legs, so it does not aim; give it a torso in "
        "a character.lua");
    return;
  }
  const char *names = "";
  for (int i = 0; i < spine->count; i++)
    names =
        mdi_format(load, "%s%s\"%s\"", names, i > 0 ? ", " : "", mesh->bones[spine->bones[i]].name);
  mdi_report(load->host, MD25_PRINT, (place){mesh->path, 0},
             "its torso is guessed as bones = \"%s\", spine = { %s }, keep_facing = true; if that "
             "is wrong, give it one in a character.lua",
             mesh->bones[spine->bones[0]].name, names);
}

void mdi_add_found_torso(layout *found, md25_character *character, int pose) {
  loader *load = found->files.load;
  const part *body = &character->parts[0];
  found_spine spine = mdi_find_upper_body(load, body->models[0].source, pose);
  if (load->thorough) report_torso(load, body->info.mesh, &spine);
  if (spine.count == 0) return;
  int index = character->part_count++;
  part_plan *plan = &found->plan.parts[found->plan.part_count++];
  *plan = (part_plan){.name = "torso",
                      .parent = body->info.name,
                      .keep_facing = true,
                      .where = found->plan.parts[0].where};
  part *torso = &character->parts[index];
  *torso = (part){.info = {.size = sizeof torso->info, .name = plan->name}, .is_found_torso = true};
  mdi_make_bone_set(found, character, index);
  bone_set *bones = mdi_keep(load, 1, sizeof *bones);
  mdi_add_bone_tree(body->info.mesh, spine.bones[0], bones);
  torso->bones = bones;
  torso->spine = memcpy(mdi_keep(load, 1, sizeof spine.bones), spine.bones, sizeof spine.bones);
  torso->spine_count = spine.count;
  keep_own_triangles(load, character, index);
}
