#include "load/borrow/alignment.h"

#include <math.h>

static const vec3 as_they_are = {1, 1, 1}; // as signs for three axes
static const vec3 nowhere = {0, 0, 0};

// Cosines. Two directions are alike within 25 degrees, and the same within 5.
static const float alike = 0.9F, same = 0.996F;

// Of a skeleton's length, the share that may differ in rigs from one tool.
static const float odd_share = 0.2F;

// ---- Rigs from one tool ------------------------------------------------------------------------

// For each axis of a bone, the cosine of its angle to that of its match, at rest.
static vec3 compare_axes(const pairing *p, int bone) {
  transform a = mdi_with_unit_axes(&p->own_rest[bone]),
            b = mdi_with_unit_axes(&p->their_rest[p->match[bone]]);
  return (vec3){dot(a.forward, b.forward), dot(a.left, b.left), dot(a.up, b.up)};
}

// Two bones that are mirrored on different axes are half a turn apart, unless a rotation at rest
// makes up for that.
static vec3 find_half_turn(const pairing *p, int bone) {
  vec3 signs = mdi_compare_mirrors(p, bone), likeness = compare_axes(p, bone);
  bool is_turn = signs.x * signs.y * signs.z > 0;
  return is_turn && dot(signs, likeness) > dot(as_they_are, likeness) ? signs : as_they_are;
}

// Where one bone is a mirror image of its match: which axes to reverse, so that the two are most
// alike at rest. Exporters differ in which axis of a mirrored bone they give the negative scale.
static vec3 find_mirror(const pairing *p, int bone) {
  static const vec3 mirrors[] = {{1, -1, 1}, {1, 1, -1}, {-1, 1, 1}, {-1, -1, -1}};
  vec3 likeness = compare_axes(p, bone), best = mirrors[0];
  for (int i = 1; i < COUNT_OF(mirrors); i++) {
    if (dot(mirrors[i], likeness) > dot(best, likeness)) best = mirrors[i];
  }
  return best;
}

static transform mirror_offset(const pairing *p, int bone) {
  vec3 signs = find_half_turn(p, bone);
  if (is_mirrored(&p->own_rest[bone]) != is_mirrored(&p->their_rest[p->match[bone]]))
    signs = times_signs(signs, find_mirror(p, bone));
  return with_axes_times(&IDENTITY, signs);
}

// ---- Telling the two apart ---------------------------------------------------------------------

// Takes one unit direction to another by the shortest way, or does nothing if either is 0.
static transform swing_between(vec3 from, vec3 to) {
  vec3 axis = cross(from, to);
  quaternion turn = {axis.x, axis.y, axis.z, 1 + dot(from, to)};
  if (turn.w < 1e-5F) {
    axis = cross(from, fabsf(from.z) < 0.9F ? (vec3){0, 0, 1} : (vec3){0, 1, 0});
    turn = (quaternion){axis.x, axis.y, axis.z, 0};
  }
  return mdi_axes_of(mdi_unit_rotation(turn));
}

// A bone's axes at rest, as the borrower has them and as copying the lender's would.
typedef struct two_views {
  transform own, theirs;
} two_views;

static two_views views_of(const pairing *p, int bone) {
  transform theirs = mdi_with_unit_axes(&p->their_rest[p->match[bone]]);
  return (two_views){mdi_with_unit_axes(&p->own_rest[bone]),
                     mdi_compose(&theirs, &p->offsets[bone])};
}

static two_views relative_views(two_views space, two_views placed) {
  return (two_views){mdi_relative_to(&space.own, &placed.own),
                     mdi_relative_to(&space.theirs, &placed.theirs)};
}

static float cosine_between(const transform *a, const transform *b) {
  return (dot(a->forward, b->forward) + dot(a->left, b->left) + dot(a->up, b->up) - 1) / 2;
}

// The cosine of how much further a bone is rolled on its parent in one rig than in the other.
static float compare_rolls(const pairing *p, int bone, vec3 along) {
  int parent = p->own->mesh.bones[bone].parent;
  if (parent < 0 || !mdi_has_same_parent(p, bone)) return 1;
  two_views local = relative_views(views_of(p, parent), views_of(p, bone));
  transform swing = swing_between(mdi_rotate(&local.own, along), mdi_rotate(&local.theirs, along));
  transform swung = mdi_compose(&swing, &local.own);
  return cosine_between(&swung, &local.theirs);
}

// Lengths of bones, summed over those that the two rigs join alike.
typedef struct likeness {
  float all;
  float askew;  // the child lies elsewhere in the bone's axes
  float rolled; // by most of a quarter turn, or more
  float posed;  // it points another way at rest
  float turned; // its axes do
} likeness;

static likeness measure_likeness(const pairing *p) {
  likeness sums = {0};
  for (int child = 0; child < p->own->mesh.bone_count; child++) {
    int bone = p->own->mesh.bones[child].parent;
    if (bone < 0 || p->match[child] < 0 || !mdi_has_same_parent(p, child) ||
        has_bone(&p->root_chain, child))
      continue;
    two_views start = views_of(p, bone), local = relative_views(start, views_of(p, child));
    vec3 own = mdi_normalize(local.own.origin, nowhere);
    vec3 theirs = mdi_normalize(local.theirs.origin, own);
    float length = length_of(local.own.origin);
    sums.all += length;
    if (dot(own, theirs) < alike) sums.askew += length;
    if (compare_rolls(p, bone, own) < 0.2F) sums.rolled += length;
    if (dot(mdi_rotate(&start.own, own), mdi_rotate(&start.theirs, theirs)) < same)
      sums.posed += length;
    if (cosine_between(&start.own, &start.theirs) < same) sums.turned += length;
  }
  return sums;
}

// From end to end of a bone in a limb, or 0.
static vec3 span_of(const humanoid *body, int bone) {
  for (int i = 0; i < 4 * LIMB_ROLES; i++) {
    const limb *l = &body->limbs[i % 2][i / 2 % 2];
    if (l->bones[i / 4] == bone) return l->spans[i / 4];
  }
  return nowhere;
}

// Whether each arm and leg runs the same way in its bones' own axes, in both rigs. Where a tool
// gives every bone the model's axes, an A and a T differ in nothing else.
static bool limbs_run_alike(const pairing *p) {
  for (int i = 0; p->own_body.found && i < p->own->mesh.bone_count; i++) {
    if (p->match[i] < 0) continue;
    two_views axes = views_of(p, i);
    vec3 own = mdi_unrotate(&axes.own, span_of(&p->own_body, i));
    vec3 theirs = mdi_unrotate(&axes.theirs, span_of(&p->their_body, p->match[i]));
    if (dot(own, theirs) < same * length_of(own) * length_of(theirs)) return false;
  }
  return true;
}

// Where the rest poses agree, any difference in the axes is the makers'. Where they do not, a small
// one may be the pose's.
static bool share_axes(const pairing *p) {
  likeness l = measure_likeness(p);
  if (l.posed == 0) return l.turned == 0;
  return l.askew <= odd_share * l.all && l.rolled <= odd_share / 2 * l.all;
}

// ---- Rigs from two makers ----------------------------------------------------------------------

// The one matched bone that hangs next from a bone, or -1 if there are several or none.
static int only_child(const pairing *p, int bone) {
  const md25_mesh *mesh = &p->own->mesh;
  int found = -1;
  for (int i = bone + 1; i < mesh->bone_count; i++) {
    if (p->match[i] < 0 || !mdi_hangs_from(mesh, i, bone)) continue;
    if (found < 0) found = i;
    if (!mdi_hangs_from(mesh, i, found)) return -1;
  }
  return found;
}

// Swings a matched bone on from `so_far` until it points as its match does. Of a humanoid only the
// limbs swing: a spine's curve and a shoulder's slope are its shape, and not its pose.
static transform swing_bone(const pairing *p, int bone, const transform *so_far) {
  vec3 own = nowhere, theirs = nowhere;
  if (p->own_body.found) {
    own = span_of(&p->own_body, bone);
    theirs = span_of(&p->their_body, p->match[bone]);
  } else if (!has_bone(&p->root_chain, bone) && only_child(p, bone) >= 0) {
    int child = only_child(p, bone);
    own = subtract(p->own_rest[child].origin, p->own_rest[bone].origin);
    theirs = subtract(p->their_rest[p->match[child]].origin, p->their_rest[p->match[bone]].origin);
  }
  transform swing = swing_between(mdi_normalize(mdi_rotate(so_far, own), nowhere),
                                  mdi_normalize(theirs, nowhere));
  return mdi_compose(&swing, so_far);
}

// A foot lies flat in any rest pose, however its leg is spread.
static bool is_foot(const humanoid *body, int bone) {
  const limb *legs = body->limbs[LIMB_LEG];
  return body->found && (bone == legs[0].bones[ROLE_END] || bone == legs[1].bones[ROLE_END]);
}

// Puts the borrower in the lender's rest pose, and sees how the axes then differ.
static void offsets_from_rest(pairing *p) {
  const md25_mesh *mesh = &p->own->mesh;
  transform swings[MD25_MAX_BONES];
  for (int i = 0; i < mesh->bone_count; i++) {
    int parent = mesh->bones[i].parent;
    swings[i] = parent < 0 || is_foot(&p->own_body, i) ? p->about_face : swings[parent];
    if (p->match[i] < 0) continue;
    swings[i] = swing_bone(p, i, &swings[i]);
    transform own = mdi_with_unit_axes(&p->own_rest[i]);
    transform theirs = mdi_with_unit_axes(&p->their_rest[p->match[i]]);
    own = mdi_compose(&swings[i], &own);
    p->offsets[i] = mdi_relative_to(&theirs, &own);
  }
}

static void find_loose_bones(pairing *p, const limb *l, int holder) {
  for (int role = 0; role < LIMB_ROLES; role++) {
    int bone = l->bones[role];
    if (bone < 0) continue;
    if (!mdi_hangs_from(&p->own->mesh, bone, holder) &&
        !mdi_hangs_from(&p->own->mesh, holder, bone))
      p->loose[p->loose_count++] = (loose_bone){bone, holder};
    holder = bone;
  }
}

static float leg_length(const humanoid *body) {
  const vec3 *spans = body->limbs[LIMB_LEG][ON_LEFT].spans;
  return length_of(spans[ROLE_UPPER]) + length_of(spans[ROLE_LOWER]);
}

static void align_bodies(pairing *p) {
  const humanoid *own = &p->own_body, *theirs = &p->their_body;
  transform undo = mdi_relative_to(&own->facing, &IDENTITY);
  p->about_face = mdi_compose(&theirs->facing, &undo);
  for (int i = own->hips; i >= 0; i = p->own->mesh.bones[i].parent) add_bone(&p->root_chain, i);
  if (leg_length(own) > 0 && leg_length(theirs) > 0)
    p->scale = leg_length(own) / leg_length(theirs);
  int chest = own->spine_count > 0 ? own->spine[own->spine_count - 1] : own->hips;
  for (int i = 0; i < 2; i++) {
    find_loose_bones(p, &own->limbs[LIMB_ARM][i], chest);
    find_loose_bones(p, &own->limbs[LIMB_LEG][i], own->hips);
  }
}

void mdi_align_bones(pairing *p) {
  p->about_face = IDENTITY;
  for (int i = 0; i < p->own->mesh.bone_count; i++) {
    if (p->match[i] >= 0) p->offsets[i] = mirror_offset(p, i);
  }
  if (!p->by_role && share_axes(p) && limbs_run_alike(p)) return;
  if (p->own_body.found) align_bodies(p);
  offsets_from_rest(p);
}
