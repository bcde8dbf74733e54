#include "load/assemble.h"
#include "load/parts/extents.h"

#include "base/name_table.h"
#include "base/path.h"
#include "load/borrow/retarget.h"
#include "load/earlier.h"
#include "load/model_files.h"
#include "load/parts/bone_sets.h"
#include "load/parts/muzzle.h"
#include "load/parts/seams.h"
#include "load/parts/shapes.h"
#include "load/parts/waist.h"
#include "load/scenes/sidecars.h"
#include "load/scenes/whole_scenes.h"
#include "load/skins/skins.h"
#include "load/stock_rules.h"
#include "model/bounds.h"
#include "model/joint_groups.h"
#include "wobble/steady.h"

#include <string.h>

enum { MAX_CHARACTER_MIB = 2 * MAX_DECODED_MIB };

// A file is loaded once, however many parts use it.
typedef struct loaded_model {
  const char *file;
  model *source;
} loaded_model;

typedef struct assembler {
  loader *load;
  layout *found;
  md25_character *character;
  loaded_model *models;
  int model_count;
  name_table models_by_file;
  int64_t decoded_bytes;
} assembler;

// ---- Models ------------------------------------------------------------------------------------

static model *find_loaded(const assembler *a, const char *file) {
  int number = mdi_find_name(&a->models_by_file, whole_text(file));
  return number >= 0 && a->models ? a->models[number].source : NULL;
}

static int64_t decoded_size(const model *m) {
  int64_t pose = (int64_t)VERTEX_BYTES * m->stored_count * (m->mesh.poses[0].fine ? 2 : 1);
  pose += group_count(m->mesh.bone_count) * (int64_t)sizeof(joint_group);
  for (const attachment *a = m->attachments; a; a = a->next) pose += (int64_t)sizeof(transform);
  return pose * m->mesh.pose_count + (m->embedded ? m->embedded->decoded_bytes : 0);
}

static void count_decoded(assembler *a, int64_t bytes) {
  a->decoded_bytes += bytes;
  if (a->decoded_bytes >> 20 <= MAX_CHARACTER_MIB) return;
  mdi_fail(a->load, (place){a->character->path, 0},
           "its models and attachments are over the limit of %d MiB, decoded; remove some",
           MAX_CHARACTER_MIB);
}

static vec3 to_vec3(const double from[3]) {
  return (vec3){(float)from[0], (float)from[1], (float)from[2]};
}

static transform offset_of(const attachment_plan *plan) {
  const double *angles = plan->rest.angles;
  transform offset = mdi_from_angles(angles[0], angles[1], angles[2]);
  offset.origin = to_vec3(plan->rest.offset);
  return offset;
}

// These go on before any part copies the model to add borrowed poses to it.
static void add_sockets(const assembler *a, const char *file, model *to) {
  for (int i = 0; i < a->found->plan.attachment_count; i++) {
    const attachment_plan *plan = &a->found->plan.attachments[i];
    if (!plan->bone || !mdi_same_name(plan->file, file)) continue;
    transform offset = offset_of(plan);
    mdi_attach_to_bone(a->load, to, plan->name, plan->bone, &offset, plan->where);
  }
}

// NULL if the model is missing, or is damaged and `may_be_damaged`.
static model *load_model(assembler *a, const char *file, bool may_be_damaged) {
  model *source = find_loaded(a, file);
  if (source) return source;
  source = may_be_damaged ? mdi_try_model_files(&a->found->files, file)
                          : mdi_load_model_files(&a->found->files, file);
  if (!source) return NULL;
  if (source->mesh.bone_count > 0) {
    source->root_bone = mdi_find_root_bone(&source->mesh);
    mdi_compute_limits(a->load, source);
    mdi_group_poses(a->load, source);
  }
  mdi_compute_bounds(a->load, source);
  add_sockets(a, file, source);
  count_decoded(a, decoded_size(source));
  mdi_insert_name(a->load, &a->models_by_file, whole_text(file), a->model_count);
  a->models = mdi_extend(a->load, a->models, a->model_count, sizeof *a->models);
  a->models[a->model_count++] = (loaded_model){file, source};
  return source;
}

static const model *require_model(assembler *a, const part_plan *plan, const char *file, place line,
                                  bool optional) {
  place where = place_in_part(plan, line);
  const model *source = load_model(a, file, plan->if_found);
  if (!source && plan->if_found && mdi_find_file(&a->found->files, file)) return NULL;
  bool rooted = file[0] == '/';
  const char *advice =
      rooted ? "put the game that has it on the search path" : "add it to the folder";
  if (!source && optional) {
    mdi_warn(a->load, where, "%s is missing, so the %s will not show; %s", file + rooted,
             plan->name, advice);
  } else if (!source) {
    mdi_fail(a->load, where, "%s, the model for the %s, is missing; %s", file + rooted, plan->name,
             advice);
  }
  return source;
}

// x_weapon.md2 is "weapon", as x_pistol.md2 is "pistol".
static const char *name_default_model(loader *load, const char *file) {
  span stem = mdi_stem(file);
  if (mdi_starts_with(stem.start, "x_")) stem = (span){stem.start + 2, stem.length - 2};
  return mdi_keep_name(load, stem);
}

static bool has_mount(const assembler *a, const part_plan *plan) {
  const part *parent = &a->character->parts[mdi_find_part_plan(&a->found->plan, plan->parent)];
  return parent->info.mesh && has_attachment(model_of(parent->info.mesh), plan->at);
}

static void load_part_models(assembler *a, const part_plan *plan, part *p) {
  bool wanted = !plan->if_mounted || has_mount(a, plan);
  p->model_count = 1;
  p->models = mdi_keep(a->load, 1 + plan->model_count, sizeof *p->models);
  p->models[0].name = name_default_model(a->load, plan->model);
  if (!wanted) return;
  p->models[0].source = require_model(a, plan, plan->model, plan->lines.model, plan->optional);
  for (int i = 0; i < plan->model_count; i++) {
    const model_plan *other = &plan->models[i];
    const model *source = require_model(a, plan, other->file, other->where, false);
    if (!source) continue;
    p->models[p->model_count].name = other->name;
    p->models[p->model_count++].source = source;
  }
  p->info.mesh = p->models[0].source ? &p->models[0].source->mesh : NULL;
}

// Seams are left as they are, since each side would be moved differently. They are all found first,
// while the vertices are where the files have them.
static void steady_models(assembler *a) {
  const bool **seams = mdi_scratch(a->load, a->model_count, sizeof *seams);
  for (int i = 0; i < a->model_count; i++) {
    const model *m = a->models[i].source;
    if (!can_wobble(m)) continue;
    count_decoded(a, (int64_t)VERTEX_BYTES * m->stored_count * m->mesh.pose_count);
    seams[i] = mdi_find_seams(a->load, a->character, m);
  }
  for (int i = 0; i < a->model_count; i++) {
    if (seams[i]) mdi_steady_model(a->load, a->models[i].source, seams[i]);
  }
}

static void attach(loader *load, model *to, const attachment_plan *plan) {
  if (plan->triangle >= 0) {
    transform offset = offset_of(plan);
    mdi_attach_to_triangle(load, to, plan->name, plan->triangle, &offset, plan->where);
  } else if (!plan->bone) {
    mdi_attach_to_vertices(load, to, plan->name, plan->vertices, plan->where);
  }
}

static void add_attachments(assembler *a) {
  for (int i = 0; i < a->found->plan.attachment_count; i++) {
    const model *to = find_loaded(a, a->found->plan.attachments[i].file);
    if (to) count_decoded(a, to->mesh.pose_count * (int64_t)sizeof(transform));
  }
  for (int i = 0; i < a->found->plan.attachment_count; i++) {
    const attachment_plan *plan = &a->found->plan.attachments[i];
    model *to = find_loaded(a, plan->file);
    if (to) {
      attach(a->load, to, plan);
      continue;
    }
    suggestion nearest = {.wanted = plan->file};
    for (int k = 0; k < a->model_count; k++) mdi_suggest(&nearest, a->models[k].file);
    mdi_warn(a->load, plan->file_where, "no part has the model \"%s\", so it has no %s; %s",
             plan->file, plan->name, mdi_advise(&nearest).text);
  }
}

// A muzzle that the modder has put on some other part, such as the body, stands for every weapon.
static void guess_muzzles(const assembler *a) {
  const md25_character *character = a->character;
  const part_plan *plans = a->found->plan.parts;
  for (int i = 0; i < character->part_count; i++) {
    const md25_mesh *mesh = character->parts[i].info.mesh;
    bool at_eye = plans[i].in_view[MD25_FIRST_PERSON] && !plans[i].in_view[MD25_THIRD_PERSON];
    if (!plans[i].muzzle_from && !at_eye && mesh && has_attachment(model_of(mesh), MUZZLE)) return;
  }
  for (int i = 0; i < character->part_count; i++) {
    const scene_list *scenes = &character->tracks[character->parts[i].track].scenes;
    for (int k = -1; plans[i].muzzle_from && k < plans[i].model_count; k++) {
      model *weapon = find_loaded(a, k < 0 ? plans[i].model : plans[i].models[k].file);
      if (weapon) mdi_guess_muzzle(a->load, weapon, scenes, plans[i].muzzle_from);
    }
  }
}

// ---- Parts -------------------------------------------------------------------------------------

static const part_rest *keep_rest(loader *load, const rest_plan *plan) {
  if (!plan->given) return NULL;
  part_rest *rest = mdi_keep(load, 1, sizeof *rest);
  *rest = (part_rest){to_vec3(plan->offset), to_vec3(plan->pivot),
                      mdi_from_angles(plan->angles[0], plan->angles[1], plan->angles[2]),
                      plan->scale > 0 ? (float)fmax(plan->scale, SMALLEST_SCALE) : 1};
  return rest;
}

static void choose_track(const assembler *a, int index) {
  md25_character *character = a->character;
  const part_plan *plan = &a->found->plan.parts[index];
  part *p = &character->parts[index];
  p->follows = plan->follows != NULL;
  if (p->follows) {
    p->track = character->parts[mdi_find_part_plan(&a->found->plan, plan->follows)].track;
  } else {
    p->track = character->track_count++;
    character->tracks[p->track] = (track_info){
        .leader = index,
        .scenes = mdi_load_scenes(&a->found->files, plan->model, p->info.mesh, plan->rigid)};
  }
  p->info.sidecar = character->tracks[p->track].scenes.sidecar;
}

static void borrow_scenes(assembler *a, const part_plan *plan, part *p) {
  if (plan->borrow_count == 0) return;
  if (p->follows || !p->info.mesh)
    mdi_fail(a->load, plan->borrows[0].where,
             "the %s has no scenes of its own, so it cannot borrow any", plan->name);
  lender *lenders = mdi_scratch(a->load, plan->borrow_count, sizeof *lenders);
  for (int i = 0; i < plan->borrow_count; i++) {
    const borrow_plan *b = &plan->borrows[i];
    lender *from = &lenders[i];
    *from = (lender){
        .plan = b, .part = plan->name, .poses = require_model(a, plan, b->file, b->where, false)};
    from->bones =
        b->skeleton ? require_model(a, plan, b->skeleton, b->skeleton_where, false) : from->poses;
    from->scenes = mdi_load_scenes(&a->found->files, b->file, &from->poses->mesh, false);
  }
  p->models[0].source =
      mdi_borrow(a->load, p->models[0].source, &a->character->tracks[p->track].scenes, lenders,
                 plan->borrow_count);
  p->info.mesh = &p->models[0].source->mesh;
}

static void warn_of_short_models(const assembler *a, const part_plan *plan, const part *p) {
  const track_info *followed = &a->character->tracks[p->track];
  int64_t needed = 0;
  for (int i = 0; i < followed->scenes.count; i++) {
    int64_t last = highest_pose(&followed->scenes.items[i].info);
    if (last >= needed) needed = last + 1;
  }
  if (plan->needed_poses > 0 && needed > plan->needed_poses) needed = plan->needed_poses;
  for (int i = 0; i < p->model_count; i++) {
    const model *m = p->models[i].source;
    if (!m || m->mesh.pose_count >= needed) continue;
    mdi_warn(
        a->load, (place){m->mesh.path, 0},
        "it has %d poses, but plays the scenes of the %s, which use %lld; pose 0 stands in for "
        "the rest, so export it with them all",
        m->mesh.pose_count, a->character->parts[followed->leader].info.name, (long long)needed);
  }
}

// People put monsters in players' folders, and leave a player's weapon there. It would float.
static void hide_stray_weapon(const assembler *a, const part_plan *plan, part *p) {
  const track_info *followed = &a->character->tracks[p->track];
  const md25_mesh *own = p->info.mesh, *body = a->character->parts[followed->leader].info.mesh;
  if (plan->needed_poses == 0 || followed->scenes.sidecar || !own || !body) return;
  if (own->pose_count < plan->needed_poses || own->pose_count == body->pose_count) return;
  p->hidden = true;
  mdi_warn(a->load, (place){own->path, 0},
           "it has %d poses, and %s has %d that are not a player's, so it starts hidden; remove "
           "it, or give that model a .framegroups sidecar",
           own->pose_count, mdi_file_name(body->path), body->pose_count);
}

static void refuse_attachment(const assembler *a, const part_plan *plan, const part *parent) {
  suggestion nearest = {.wanted = plan->at};
  const char *name;
  for (int i = 0; (name = md25_mesh_attachment(parent->info.mesh, i)); i++)
    mdi_suggest(&nearest, name);
  mdi_fail(a->load, place_in_part(plan, plan->lines.at),
           "the %s has no attachment \"%s\"; %sadd it to attachments[\"%s\"] "
           "(in the part \"%s\")",
           parent->info.name, plan->at,
           nearest.best ? mdi_format(a->load, "%s%s", mdi_advise(&nearest).text,
                                     nearest.close ? " If not, " : ", or ")
                        : "",
           mdi_file_name(parent->info.mesh->path), plan->name);
}

static void join_to_parent(const assembler *a, const part_plan *plan, part *p) {
  p->parent = plan->parent ? mdi_find_part_plan(&a->found->plan, plan->parent) : -1;
  if (!plan->at) return;
  const part *parent = &a->character->parts[p->parent];
  if (strcmp(plan->at, WAIST) == 0 && parent->info.mesh) {
    p->waist = mdi_keep(a->load, parent->info.mesh->pose_count, sizeof *p->waist);
    return;
  }
  for (int i = 0; i < parent->model_count; i++) {
    const model *m = parent->models[i].source;
    if (m && has_attachment(m, plan->at)) p->attachment = plan->at;
  }
  if (p->attachment || !parent->info.mesh || !p->info.mesh) return;
  if (!plan->rigid) refuse_attachment(a, plan, parent);
  mdi_warn(a->load, (place){parent->info.mesh->path, 0},
           "it has no %s, so the %s sits at its origin; export it with that tag", plan->at,
           plan->name);
}

static void build_waist(const assembler *a, const part *torso) {
  const part *legs = &a->character->parts[torso->parent];
  mdi_build_waist(&a->found->files, legs->info.mesh, &a->character->tracks[legs->track].scenes,
                  torso->waist);
}

// A part whose view is not given is in the third person, unless it rides a model at the eye.
static void assign_views(const assembler *a) {
  part *parts = a->character->parts;
  for (int i = 0; i < a->character->part_count; i++) {
    const bool *given = a->found->plan.parts[i].in_view;
    const part *parent = parts[i].parent >= 0 ? &parts[parts[i].parent] : NULL;
    bool *in_view = parts[i].info.in_view;
    in_view[MD25_THIRD_PERSON] = !parent || !parent->at_eye;
    in_view[MD25_FIRST_PERSON] = !in_view[MD25_THIRD_PERSON];
    if (given[0] || given[1]) memcpy(in_view, given, sizeof parts[i].info.in_view);
    parts[i].at_eye = parent ? parent->at_eye : !in_view[MD25_THIRD_PERSON];
    for (int up = i; up >= 0 && in_view[MD25_THIRD_PERSON]; up = parts[up].parent) {
      parts[up].in_third_person = a->character->tracks[parts[up].track].in_third_person = true;
    }
  }
}

static void choose_rules(const assembler *a) {
  md25_character *character = a->character;
  const description *plan = &a->found->plan;
  character->rules_named_at = plan->rules ? plan->rules_named_at : (place){character->path, 0};
  character->added_rules = plan->added_rules;
  character->added_rule_count = plan->added_rule_count;
  if (plan->rules || plan->added_rule_count > 0)
    character->rules_folder = mdi_format(a->load, "%s", a->found->files.prefix);
  character->rules = plan->rules ? plan->rules : a->found->rules;
  if (!character->rules) character->rules = mdi_choose_stock_rules(a->load, character);
}

// The stock rules for a skeletal player aim and act with a torso.
static void find_torso(const assembler *a) {
  md25_character *character = a->character;
  if (!a->found->is_lone_model || !character->has_bones ||
      strcmp(character->rules, "skeletal") != 0)
    return;
  const scene_list *scenes = &character->tracks[0].scenes;
  mdi_add_found_torso(a->found, character,
                      scene_at(scenes, mdi_find_scene(scenes, "idle"))->info.first);
}

md25_character *mdi_assemble_character(loader *load, const char *path,
                                       const md25_character_options *options) {
  md25_character *character = mdi_keep(load, 1, sizeof *character);
  character->path = mdi_format(load, "%s", path);
  assembler a = {
      .load = load, .found = mdi_find_layout(load, character->path), .character = character};
  const part_plan *plans = a.found->plan.parts;
  int count = character->part_count = a.found->plan.part_count;
  int room = count + a.found->is_lone_model; // for a torso
  part *parts = character->parts = mdi_keep(load, room, sizeof *parts);
  character->tracks = mdi_keep(load, room, sizeof *character->tracks);
  for (int i = 0; i < count; i++) {
    parts[i] = (part){.info = {.size = sizeof(md25_part_info), .name = plans[i].name},
                      .rest = keep_rest(load, &plans[i].rest),
                      .hidden = plans[i].hidden,
                      .owner = i};
    if (plans[i].bones.count > 0) {
      mdi_make_bone_set(a.found, character, i);
      continue;
    }
    load_part_models(&a, &plans[i], &parts[i]);
    choose_track(&a, i);
    borrow_scenes(&a, &plans[i], &parts[i]);
    warn_of_short_models(&a, &plans[i], &parts[i]);
    hide_stray_weapon(&a, &plans[i], &parts[i]);
    mdi_resolve_masks(load, parts[i].follows ? NULL : parts[i].info.mesh,
                      &character->tracks[parts[i].track].scenes);
  }
  mdi_finish_bone_sets(a.found, character);
  choose_rules(&a);
  find_torso(&a);
  if (options->steady) steady_models(&a);
  add_attachments(&a);
  guess_muzzles(&a);
  mdi_bind_shapes(a.found, character);
  for (int i = 0; i < character->part_count; i++) join_to_parent(&a, &plans[i], &parts[i]);
  assign_views(&a);
  mdi_match_whole_scenes(load, character);
  for (int i = 0; i < count; i++) {
    if (parts[i].waist) build_waist(&a, &parts[i]);
  }
  mdi_measure_extents(load, character);
  mdi_find_skins(a.found, character, options);
  character->earlier = mdi_earlier_character(a.found, character);
  return character;
}
