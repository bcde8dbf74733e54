#include "load/parts/upper_body.h"

#include <math.h>

// Shares of the model's height: its feet are below the first, and its top is above the second.
static const float feet_height = 0.15F, top_height = 0.5F;

// A leg reaches below the first of these shares of the height, and stays below the second. An arm
// or a cape that hangs as low starts higher.
static const float knee_height = 0.35F, chest_height = 0.7F;

// A leg has at least this share of the model's vertices.
static const float leg_share = 0.01F;

// A bone that carries this share of the feet's vertices is no higher than the hips.
static const float feet_share = 0.8F;

// A branch of the spine is a limb if it has this share of the vertices beyond the fork.
static const float limb_share = 0.08F;

// How many vertices follow a bone, or any that hangs from it.
typedef struct branch {
  float vertices, in_feet, below_knee, in_top, above_chest;
} branch;

// Each vertex's height, as the bone that moves it most has it.
static float *vertex_heights(loader *load, const model *m, int pose) {
  const md25_mesh *mesh = &m->mesh;
  transform *bones = mdi_scratch(load, mesh->bone_count, sizeof *bones);
  mdi_place_bones(mesh->bones, mesh->bone_count,
                  m->skeleton.poses + (size_t)pose * (size_t)mesh->bone_count, bones);
  for (int i = 0; i < mesh->bone_count; i++)
    bones[i] = mdi_compose(&bones[i], &m->skeleton.inverse_binds[i]);
  float *heights = mdi_scratch(load, mesh->vertex_count, sizeof *heights);
  for (int i = 0; i < mesh->vertex_count; i++) {
    const float *at = mesh->rigged[i].position;
    const transform *bone = &bones[mesh->rigged[i].bones[0]];
    heights[i] = mdi_rotate(bone, (vec3){at[0], at[1], at[2]}).z + bone->origin.z;
  }
  return heights;
}

// One for each bone. The item before the first, at -1, is the whole model's.
static branch *measure_branches(loader *load, const model *m, int pose) {
  const md25_mesh *mesh = &m->mesh;
  const float *heights = vertex_heights(load, m, pose);
  float lowest = INFINITY, highest = -INFINITY;
  for (int i = 0; i < mesh->vertex_count; i++) {
    lowest = fminf(lowest, heights[i]);
    highest = fmaxf(highest, heights[i]);
  }
  branch *branches = (branch *)mdi_scratch(load, mesh->bone_count + 1, sizeof *branches) + 1;
  for (int i = 0; i < mesh->vertex_count; i++) {
    branch *own = &branches[mesh->rigged[i].bones[0]];
    own->vertices++;
    float height = heights[i] - lowest, whole = highest - lowest;
    if (height <= feet_height * whole) own->in_feet++;
    if (height < knee_height * whole) own->below_knee++;
    if (height > top_height * whole) own->in_top++;
    if (height > chest_height * whole) own->above_chest++;
  }
  for (int i = mesh->bone_count - 1; i >= 0; i--) {
    branch *parent = &branches[mesh->bones[i].parent];
    parent->vertices += branches[i].vertices;
    parent->in_feet += branches[i].in_feet;
    parent->below_knee += branches[i].below_knee;
    parent->above_chest += branches[i].above_chest;
    parent->in_top += branches[i].in_top;
  }
  return branches;
}

// The child that carries most of the model's top, or -1. The roots are the children of -1.
static int upward_child(const md25_mesh *mesh, const branch *branches, int bone) {
  int best = -1;
  for (int i = bone + 1; i < mesh->bone_count; i++) {
    if (mesh->bones[i].parent == bone &&
        branches[i].in_top > (best < 0 ? 0 : branches[best].in_top))
      best = i;
  }
  return best;
}

// What hangs from a bone. A whole leg goes from above the knee to the foot.
typedef enum leg_kind { NO_LEG, PART_OF_LEG, WHOLE_LEG } leg_kind;

static leg_kind leg_on(const md25_mesh *mesh, const branch *branches, int bone) {
  leg_kind found = NO_LEG;
  for (int i = bone + 1; i < mesh->bone_count; i++) {
    const branch *b = &branches[i];
    if (mesh->bones[i].parent != bone || b->below_knee == 0 || b->above_chest > 0 ||
        b->vertices < leg_share * branches[-1].vertices)
      continue;
    if (b->in_feet > 0 && b->vertices > b->below_knee) return WHOLE_LEG;
    found = PART_OF_LEG;
  }
  return found;
}

static bool carries_feet(const branch *branches, int bone) {
  return branches[bone].in_feet >= feet_share * branches[-1].in_feet;
}

// The first bone on the way up that is past the legs, or -1. Some rigs hang the feet from the root,
// and the thighs from the spine. Past whole legs, what looks like a thigh is an arm that hangs low,
// as under a big head.
static int find_waist(const md25_mesh *mesh, const branch *branches) {
  int waist = upward_child(mesh, branches, -1);
  leg_kind least = PART_OF_LEG;
  for (int bone = waist, next; bone >= 0; bone = next) {
    next = upward_child(mesh, branches, bone);
    leg_kind leg = leg_on(mesh, branches, bone);
    if (carries_feet(branches, bone) || leg >= least) waist = next;
    if (leg == WHOLE_LEG) least = WHOLE_LEG;
  }
  return waist;
}

static bool forks(const md25_mesh *mesh, const branch *branches, int bone) {
  float beyond = 0;
  int limbs = 0;
  for (int i = bone + 1; i < mesh->bone_count; i++) {
    if (mesh->bones[i].parent == bone) beyond += branches[i].vertices;
  }
  for (int i = bone + 1; i < mesh->bone_count; i++)
    limbs += mesh->bones[i].parent == bone && branches[i].vertices > limb_share * beyond;
  return limbs > 1;
}

found_spine mdi_find_upper_body(loader *load, const model *m, int pose) {
  const md25_mesh *mesh = &m->mesh;
  const branch *branches = measure_branches(load, m, pose);
  int bone = find_waist(mesh, branches);
  int below = bone < 0 ? -1 : mesh->bones[bone].parent;
  found_spine spine = {0};
  for (; bone >= 0 && spine.count < MAX_FOUND_SPINE; bone = upward_child(mesh, branches, bone)) {
    spine.bones[spine.count++] = bone;
    if (forks(mesh, branches, bone)) return spine;
  }
  // With no shoulders to end at, the chain may have run on into a head or an arm.
  if (spine.count > 1) spine.count = 1;
  // Or it began at the head, past arms that hang as low as thighs do.
  if (below >= 0 && forks(mesh, branches, below) && !carries_feet(branches, below))
    spine.bones[0] = below;
  return spine;
}
