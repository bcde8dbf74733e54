#include "load/borrow/pairing.h"

#include "base/text.h"

#include <stdio.h>

static void check_skeletons(loader *load, const lender *from, const pairing *p) {
  const md25_mesh *own = &p->own->mesh, *theirs = &p->theirs->mesh, *poses = &from->poses->mesh;
  if (own->bone_count == 0 || poses->bone_count == 0) {
    mdi_fail(
        load, from->plan->where,
        "%s has no bones; only skeletal models can lend and borrow scenes (in the part \"%s\")",
        (poses->bone_count ? own : poses)->path, from->part);
  }
  bool fits = theirs->bone_count == poses->bone_count;
  for (int i = 0; fits && i < poses->bone_count; i++)
    fits = theirs->bones[i].parent == poses->bones[i].parent;
  if (!fits) {
    mdi_fail(load, from->plan->where,
             "the poses of %s do not fit the bones of %s; add skeleton = \"FILE\", for the model "
             "that they were made for (in the part \"%s\")",
             poses->path, theirs->path, from->part);
  }
}

// ---- Matching ----------------------------------------------------------------------------------

static void apply_map(loader *load, const lender *from, pairing *p) {
  for (int i = 0; i < from->plan->map_count; i++) {
    bone_alias names = from->plan->map[i];
    int own = mdi_check_bone(load, names.where, from->part, &p->own->mesh, names.own);
    p->match[own] = mdi_check_bone(load, names.where, from->part, &p->theirs->mesh, names.theirs);
  }
}

// Some tools put the rig's name before each bone's, as in "mixamorig:Hips".
static const char *without_prefix(const char *name) {
  const char *colon = strrchr(name, ':');
  return colon ? colon + 1 : name;
}

static int find_namesake(const md25_mesh *mesh, const char *name) {
  int found = mdi_find_bone(mesh, name);
  name = without_prefix(name);
  for (int i = 0; found < 0 && *name && i < mesh->bone_count; i++) {
    if (mdi_same_name(without_prefix(mesh->bones[i].name), name)) found = i;
  }
  return found;
}

// Names can be trusted if they give each limb a bone of its own. They need not agree with the
// roles, which are only a guess.
static bool names_cover_limbs(const pairing *p) {
  bone_set taken = {0};
  for (int i = 0; i < 4; i++) {
    int match = p->match[p->own_body.limbs[i / 2][i % 2].bones[ROLE_UPPER]];
    if (match < 0 || has_bone(&taken, match)) return false;
    add_bone(&taken, match);
  }
  return true;
}

static void join(pairing *p, int own, int theirs) {
  if (own >= 0) p->match[own] = theirs;
}

// Whether a bone hangs below the hips and carries no limb, as a finger, a tail or a cape does.
static bool is_appendage(const md25_mesh *mesh, const humanoid *body, int bone) {
  for (int i = 0; i < 4; i++) {
    const int *bones = body->limbs[i / 2][i % 2].bones;
    if (mdi_hangs_from(mesh, bones[bones[ROLE_END] < 0 ? ROLE_UPPER : ROLE_END], bone))
      return false;
  }
  return bone != body->hips && mdi_hangs_from(mesh, bone, body->hips);
}

// A name that two makers share may mean two things, so only appendages keep theirs. The spines may
// differ in length: each bone takes the one that ends as far along.
static void match_roles(pairing *p) {
  const humanoid *own = &p->own_body, *theirs = &p->their_body;
  for (int i = 0; i < p->own->mesh.bone_count; i++) {
    if (!is_appendage(&p->own->mesh, own, i) ||
        !is_appendage(&p->theirs->mesh, theirs, p->match[i]))
      p->match[i] = -1;
  }
  for (int i = 0; i < 4; i++) {
    for (int role = 0; role < LIMB_ROLES; role++)
      join(p, own->limbs[i / 2][i % 2].bones[role], theirs->limbs[i / 2][i % 2].bones[role]);
  }
  for (int i = 0; i < own->spine_count && theirs->spine_count > 0; i++)
    join(p, own->spine[i], theirs->spine[((i + 1) * theirs->spine_count - 1) / own->spine_count]);
  for (int i = own->hips; i >= own->pelvis; i = p->own->mesh.bones[i].parent)
    join(p, i, theirs->hips);
  join(p, own->neck, theirs->neck);
  join(p, own->head, theirs->head);
}

static void match_bones(loader *load, const lender *from, pairing *p) {
  const md25_mesh *own = &p->own->mesh;
  for (int i = 0; i < own->bone_count; i++)
    p->match[i] = p->theirs == p->own ? i : find_namesake(&p->theirs->mesh, own->bones[i].name);
  if (p->theirs != p->own) {
    p->own_body = mdi_find_humanoid(p->own, p->own_rest);
    p->their_body = mdi_find_humanoid(p->theirs, p->their_rest);
    p->own_body.found = p->their_body.found = p->own_body.found && p->their_body.found;
  }
  p->by_role = p->own_body.found && !names_cover_limbs(p);
  if (p->by_role) match_roles(p);
  apply_map(load, from, p);
}

// ---- Comparing ---------------------------------------------------------------------------------

bool mdi_has_same_parent(const pairing *p, int bone) {
  int parent = p->own->mesh.bones[bone].parent;
  return (parent < 0 ? -1 : p->match[parent]) == p->theirs->mesh.bones[p->match[bone]].parent &&
         (parent < 0 || p->match[parent] >= 0);
}

vec3 mdi_compare_mirrors(const pairing *p, int bone) {
  vec3 signs = {1, 1, 1};
  for (int i = bone; i >= 0; i = p->own->mesh.bones[i].parent)
    signs = times_signs(signs, p->own->skeleton.rest[i].scale);
  for (int i = p->match[bone]; i >= 0; i = p->theirs->mesh.bones[i].parent)
    signs = times_signs(signs, p->theirs->skeleton.rest[i].scale);
  return signs;
}

static float distance_to_parent(const md25_mesh *mesh, const transform *rest, int bone) {
  int parent = mesh->bones[bone].parent;
  return length_of(subtract(rest[bone].origin, (parent < 0 ? IDENTITY : rest[parent]).origin));
}

// Sets same_rig, and the scale between the two skeletons. Helper bones can lie anywhere, so only
// bones that move vertices count towards the scale.
static void compare_rigs(pairing *p) {
  const md25_mesh *mesh = &p->own->mesh;
  bone_set skinned = {0};
  for (int i = 0; i < mesh->vertex_count; i++) add_bone(&skinned, mesh->rigged[i].bones[0]);
  for (int i = p->own->root_bone; i >= 0; i = mesh->bones[i].parent) add_bone(&p->root_chain, i);
  float own_total = 0, their_total = 0;
  p->same_rig = !p->by_role;
  for (int i = 0; i < mesh->bone_count; i++) {
    if (p->match[i] < 0) continue;
    add_bone(&p->matched, i);
    vec3 own = p->own->skeleton.rest[i].translation,
         theirs = p->theirs->skeleton.rest[p->match[i]].translation;
    p->same_rig &= mdi_has_same_parent(p, i) &&
                   dot(mdi_compare_mirrors(p, i), (vec3){1, 1, 1}) == 3 &&
                   length_of(subtract(own, theirs)) <= 1e-3F * (1 + length_of(own));
    if (!mdi_has_same_parent(p, i) || has_bone(&p->root_chain, i) ||
        (mesh->vertex_count > 0 && !has_bone(&skinned, i)))
      continue;
    own_total += distance_to_parent(mesh, p->own_rest, i);
    their_total += distance_to_parent(&p->theirs->mesh, p->their_rest, p->match[i]);
  }
  p->scale = own_total > 0 && their_total > 0 ? own_total / their_total : 1;
}

// ---- Reporting ---------------------------------------------------------------------------------

// Lists those of a mesh's bones that are in a set, or those that are not. The first kind
// are the matched, and are shown with their matches if those were guessed.
static int report_bones(loader *load, place where, const pairing *p, const char *heading,
                        const md25_mesh *mesh, const bone_set *set, bool in) {
  char names[MAX_MESSAGE / 2] = "";
  int count = 0;
  for (int i = 0; i < mesh->bone_count; i++) {
    if (has_bone(set, i) != in) continue;
    size_t used = strlen(names);
    bool guessed = in && p->by_role;
    snprintf(names + used, sizeof names - used, "%s%s%s%s", count++ > 0 ? ", " : ": ",
             mesh->bones[i].name, guessed ? " = " : "",
             guessed ? p->theirs->mesh.bones[p->match[i]].name : "");
  }
  if (load->thorough) {
    mdi_report(load->host, MD25_PRINT, where, "%d bones of %s %s%s%s", count, mesh->path, heading,
               names, strlen(names) + 1 == sizeof names ? "..." : "");
  }
  return count;
}

static void report_pairing(loader *load, const lender *from, const pairing *p) {
  bone_set used = {0};
  for (int i = 0; i < p->own->mesh.bone_count; i++) {
    if (p->match[i] >= 0) add_bone(&used, p->match[i]);
  }
  if (p->theirs == p->own) return;
  if (report_bones(load, from->plan->where, p, "match", &p->own->mesh, &p->matched, true) == 0) {
    mdi_fail(load, from->plan->where,
             "%s and %s have no bone's name in common, and are not both humanoids; join them with "
             "map = { own_bone = \"their_bone\" } (in the part \"%s\")",
             p->own->mesh.path, p->theirs->mesh.path, from->part);
  }
  report_bones(load, from->plan->where, p, "stay at rest", &p->own->mesh, &p->matched, false);
  report_bones(load, from->plan->where, p, "are dropped", &p->theirs->mesh, &used, false);
}

void mdi_pair_bones(loader *load, const model *own, const lender *from, pairing *p) {
  memset(p, 0, sizeof *p);
  p->own = own;
  p->theirs = from->bones->skeleton.nameless ? own : from->bones;
  check_skeletons(load, from, p);
  const md25_mesh *theirs = &p->theirs->mesh;
  mdi_place_bones(own->mesh.bones, own->mesh.bone_count, own->skeleton.rest, p->own_rest);
  mdi_place_bones(theirs->bones, theirs->bone_count, p->theirs->skeleton.rest, p->their_rest);
  match_bones(load, from, p);
  compare_rigs(p);
  report_pairing(load, from, p);
}
