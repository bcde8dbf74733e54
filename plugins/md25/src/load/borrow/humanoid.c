#include "load/borrow/humanoid.h"

#include <math.h>

// Shares of the skeleton's height.
static const float off_centre = 0.02F; // a limb is further than this from the middle
static const float lopsided = 0.1F;    // and nearer than this to its twin's mirror image
static const float near_hips = 0.15F;

typedef struct body {
  const md25_mesh *mesh;
  const transform *rest;
  int vertices[MD25_MAX_BONES]; // how many follow each bone most
  vec3 centres[MD25_MAX_BONES]; // of those vertices
  bone_set used;                // all that moves some vertex, or everything if there are none
  vec3 low, high;               // of the used bones
} body;

bool mdi_hangs_from(const md25_mesh *mesh, int bone, int ancestor) {
  while (bone > ancestor) bone = mesh->bones[bone].parent;
  return bone == ancestor;
}

static int common_ancestor(const body *b, int first, int second) {
  while (!mdi_hangs_from(b->mesh, second, first)) first = b->mesh->bones[first].parent;
  return first;
}

static vec3 between(const body *b, int from, int to) {
  return subtract(b->rest[to].origin, b->rest[from].origin);
}

static float apart(const body *b, int from, int to) {
  return length_of(between(b, from, to));
}

static void measure(body *b) {
  const md25_mesh *mesh = b->mesh;
  for (int i = 0; i < mesh->vertex_count; i++) {
    const float *at = mesh->rigged[i].position;
    int bone = mesh->rigged[i].bones[0];
    vec3 step = subtract((vec3){at[0], at[1], at[2]}, b->centres[bone]);
    b->centres[bone] = add_scaled(b->centres[bone], step, 1 / (float)++b->vertices[bone]);
  }
  b->low = (vec3){INFINITY, INFINITY, INFINITY};
  b->high = scaled(b->low, -1);
  for (int i = mesh->bone_count - 1; i >= 0; i--) {
    bool moves_vertices = b->vertices[i] > 0 || mesh->vertex_count == 0;
    if (!moves_vertices && !has_bone(&b->used, i)) continue;
    add_bone(&b->used, i);
    if (mesh->bones[i].parent >= 0) add_bone(&b->used, mesh->bones[i].parent);
    if (!moves_vertices) continue;
    vec3 at = b->rest[i].origin;
    b->low = (vec3){fminf(b->low.x, at.x), fminf(b->low.y, at.y), fminf(b->low.z, at.z)};
    b->high = (vec3){fmaxf(b->high.x, at.x), fmaxf(b->high.y, at.y), fmaxf(b->high.z, at.z)};
  }
}

static bool has_four_limbs(const humanoid *h) {
  for (int i = 0; i < 4; i++) {
    if (h->limbs[i / 2][i % 2].bones[ROLE_UPPER] < 0) return false;
  }
  return true;
}

static humanoid with_no_bones(void) {
  humanoid h = {.hips = -1, .neck = -1, .head = -1};
  for (int i = 0; i < 4; i++) {
    for (int role = 0; role < LIMB_ROLES; role++) h.limbs[i / 2][i % 2].bones[role] = -1;
  }
  return h;
}

// ---- Limbs -------------------------------------------------------------------------------------

// Of two bones with one role the first is taken, unless only the second moves vertices.
static humanoid limbs_by_name(const body *b) {
  humanoid h = with_no_bones();
  for (int i = 0; i < b->mesh->bone_count; i++) {
    named_role named = mdi_role_in_name(b->mesh->bones[i].name);
    if (named.role == ROLE_NONE) continue;
    int *bone =
        named.role == ROLE_HEAD ? &h.head : &h.limbs[named.kind][named.side].bones[named.role];
    if (*bone < 0 || (!has_bone(&b->used, *bone) && has_bone(&b->used, i))) *bone = i;
  }
  return h;
}

// The used bone that lies furthest from a bone, of those that hang from it.
static int tip_of(const body *b, int bone) {
  int tip = bone;
  for (int i = bone + 1; i < b->mesh->bone_count; i++) {
    if (has_bone(&b->used, i) && mdi_hangs_from(b->mesh, i, bone) &&
        apart(b, bone, i) > apart(b, bone, tip))
      tip = i;
  }
  return tip;
}

// The bones below `top`, down to `tip`, which hangs from it. Returns how many.
static int list_chain(const body *b, int top, int tip, int chain[MD25_MAX_BONES]) {
  int count = 0;
  for (int i = tip; i != top; i = b->mesh->bones[i].parent) count++;
  for (int i = tip, slot = count; i != top; i = b->mesh->bones[i].parent) chain[--slot] = i;
  return count;
}

// Whether a bone is the only one on its parent that leads anywhere: a hand, and not a finger.
static bool continues_alone(const body *b, int bone) {
  int parent = b->mesh->bones[bone].parent;
  float length = apart(b, parent, bone);
  for (int i = parent + 1; i < b->mesh->bone_count; i++) {
    if (i != bone && b->mesh->bones[i].parent == parent && has_bone(&b->used, i) &&
        apart(b, parent, tip_of(b, i)) > 0.9F * length)
      return false;
  }
  return length > 0;
}

// The elbow or knee is the joint nearest the middle of the limb, and the wrist or ankle is the one
// about as far again. Returns -1 if there is none.
static int guess_joint(const body *b, const int bones[LIMB_ROLES], int role) {
  int from = bones[role - 1], tip = tip_of(b, from), best = -1;
  int chain[MD25_MAX_BONES], count = list_chain(b, from, tip, chain);
  float wanted = role == ROLE_END
                     ? apart(b, bones[ROLE_UPPER], from)
                     : apart(b, from, bones[ROLE_END] >= 0 ? bones[ROLE_END] : tip) / 2;
  for (int i = 0; i < count && chain[i] != bones[role + 1] && continues_alone(b, chain[i]); i++) {
    if (best < 0 || fabsf(apart(b, from, chain[i]) - wanted) < fabsf(apart(b, from, best) - wanted))
      best = chain[i];
  }
  return best;
}

// What lies apart from a limb and moves nothing is a handle or a mesh's node, whatever it is
// called.
static void fill_limb(const body *b, int bones[LIMB_ROLES]) {
  for (int role = ROLE_LOWER; role <= ROLE_END; role++) {
    if (bones[role - 1] < 0) continue;
    bool fits = bones[role] >= 0 && (has_bone(&b->used, bones[role]) ||
                                     mdi_hangs_from(b->mesh, bones[role], bones[role - 1]));
    if (!fits) bones[role] = guess_joint(b, bones, role);
  }
}

// A last bone is taken to reach twice as far as the middle of the vertices that it carries.
static vec3 span_of_last(const body *b, int bone) {
  vec3 sum = {0, 0, 0};
  int vertices = 0;
  for (int i = bone; i < b->mesh->bone_count; i++) {
    if (!mdi_hangs_from(b->mesh, i, bone)) continue;
    sum = add_scaled(sum, subtract(b->centres[i], b->rest[bone].origin), (float)b->vertices[i]);
    vertices += b->vertices[i];
  }
  return vertices > 0 ? scaled(sum, 2 / (float)vertices) : between(b, bone, tip_of(b, bone));
}

static void find_spans(const body *b, limb *l) {
  for (int role = ROLE_UPPER; role <= ROLE_LOWER; role++) {
    int bone = l->bones[role], next = l->bones[role + 1];
    if (bone >= 0) l->spans[role] = next >= 0 ? between(b, bone, next) : span_of_last(b, bone);
  }
}

// The used bone that lies furthest one way, on one side of the body and in neither leg; or -1.
static int furthest(const body *b, const humanoid *h, vec3 way, vec3 side) {
  float middle = dot(add_scaled(b->low, b->high, 1), side) / 2;
  int best = -1;
  for (int i = 0; i < b->mesh->bone_count; i++) {
    vec3 at = b->rest[i].origin;
    bool fits =
        has_bone(&b->used, i) && dot(at, side) - middle > off_centre * (b->high.z - b->low.z);
    for (int leg = 0; leg < 2; leg++) {
      int thigh = h->limbs[LIMB_LEG][leg].bones[ROLE_UPPER];
      fits = fits && (thigh < 0 || !mdi_hangs_from(b->mesh, i, thigh));
    }
    if (fits && (best < 0 || dot(at, way) > dot(b->rest[best].origin, way))) best = i;
  }
  return best;
}

// The upper and lower bones are the longest two in a row, on the way from the body to a tip.
static void limb_from_chain(const body *b, int fork, int tip, int bones[LIMB_ROLES]) {
  int chain[MD25_MAX_BONES], count = list_chain(b, fork, tip_of(b, tip), chain), upper = 0;
  float longest = 0;
  for (int i = 0; i + 2 < count; i++) {
    float length = apart(b, chain[i], chain[i + 1]) * apart(b, chain[i + 1], chain[i + 2]);
    if (length <= longest) continue;
    longest = length;
    upper = i;
  }
  for (int role = 0; role < LIMB_ROLES; role++) {
    int slot = upper + role - ROLE_UPPER;
    bones[role] = slot >= 0 && slot < count ? chain[slot] : -1;
  }
}

static void pair_by_shape(const body *b, humanoid *h, limb_kind kind, vec3 left) {
  int tips[2];
  for (int side = 0; side < 2; side++) {
    vec3 outward = scaled(left, side == ON_LEFT ? 1 : -1);
    tips[side] = furthest(b, h, kind == LIMB_LEG ? (vec3){0, 0, -1} : outward, outward);
    if (tips[side] < 0) return;
  }
  vec3 across = between(b, tips[ON_RIGHT], tips[ON_LEFT]);
  int fork = common_ancestor(b, tips[0], tips[1]);
  if (length_of(cross(across, left)) > lopsided * (b->high.z - b->low.z) || fork == tips[0] ||
      fork == tips[1])
    return;
  for (int side = 0; side < 2; side++) {
    int *bones = h->limbs[kind][side].bones;
    limb_from_chain(b, fork, tips[side], bones);
    bones[kind == LIMB_LEG ? ROLE_COLLAR : ROLE_TOE] = -1;
  }
}

static humanoid limbs_with_left(const body *b, vec3 left) {
  humanoid h = with_no_bones();
  pair_by_shape(b, &h, LIMB_LEG, left);
  pair_by_shape(b, &h, LIMB_ARM, left);
  return h;
}

// A body is wider than it is deep, and its toes point forward. With no toes to tell, it faces +X or
// +Y.
static humanoid limbs_by_shape(const body *b) {
  vec3 size = subtract(b->high, b->low);
  vec3 left = size.y >= size.x ? (vec3){0, 1, 0} : (vec3){-1, 0, 0};
  humanoid h = limbs_with_left(b, left);
  const int *leg = h.limbs[LIMB_LEG][ON_LEFT].bones;
  if (leg[ROLE_END] < 0) return h;
  int foot = leg[ROLE_END];
  vec3 toe = leg[ROLE_TOE] >= 0      ? b->rest[leg[ROLE_TOE]].origin
             : b->vertices[foot] > 0 ? b->centres[foot]
                                     : b->rest[foot].origin;
  float ahead = dot(subtract(toe, b->rest[foot].origin), cross(left, (vec3){0, 0, 1}));
  return ahead < -off_centre / 2 * size.z ? limbs_with_left(b, scaled(left, -1)) : h;
}

// ---- The trunk ---------------------------------------------------------------------------------

static vec3 middle_of(const body *b, const limb pair[2]) {
  vec3 sum = add_scaled(b->rest[pair[0].bones[ROLE_UPPER]].origin,
                        b->rest[pair[1].bones[ROLE_UPPER]].origin, 1);
  return scaled(sum, 0.5F);
}

static vec3 nearest_axis(vec3 v) {
  float x = fabsf(v.x), y = fabsf(v.y), z = fabsf(v.z);
  if (x > y && x > z) return (vec3){copysignf(1, v.x), 0, 0};
  return y > z ? (vec3){0, copysignf(1, v.y), 0} : (vec3){0, 0, copysignf(1, v.z)};
}

static transform find_facing(const body *b, const humanoid *h) {
  vec3 up =
      nearest_axis(subtract(middle_of(b, h->limbs[LIMB_ARM]), middle_of(b, h->limbs[LIMB_LEG])));
  const limb *legs = h->limbs[LIMB_LEG];
  vec3 across = between(b, legs[ON_RIGHT].bones[ROLE_UPPER], legs[ON_LEFT].bones[ROLE_UPPER]);
  vec3 left = nearest_axis(add_scaled(across, up, -dot(across, up)));
  return (transform){cross(left, up), left, up, {0, 0, 0}};
}

static float height_of(const body *b, const humanoid *h, int bone) {
  return dot(b->rest[bone].origin, h->facing.up);
}

// The highest used bone between the shoulders, or -1.
static int find_top(const body *b, const humanoid *h) {
  const limb *arms = h->limbs[LIMB_ARM];
  vec3 middle = middle_of(b, arms);
  float width = apart(b, arms[0].bones[ROLE_UPPER], arms[1].bones[ROLE_UPPER]);
  int top = -1;
  for (int i = 0; i < b->mesh->bone_count; i++) {
    float aside = fabsf(dot(subtract(b->rest[i].origin, middle), h->facing.left));
    if (has_bone(&b->used, i) && aside < off_centre * width &&
        (top < 0 || height_of(b, h, i) >= height_of(b, h, top)))
      top = i;
  }
  return top;
}

// The place in the trunk of the last bone that carries a pair of limbs, or -1.
static int last_carrying(const body *b, const int *trunk, int count, const limb pair[2]) {
  int fork = common_ancestor(b, pair[0].bones[ROLE_UPPER], pair[1].bones[ROLE_UPPER]);
  while (count > 0 && !mdi_hangs_from(b->mesh, fork, trunk[count - 1])) count--;
  return count - 1;
}

// Of the bones above the chest, the head has most vertices, or with none to tell is the second.
static void find_head(const body *b, humanoid *h, const int *above, int count) {
  if (count == 0) return;
  int head = h->head >= 0 ? count - 1 : count > 1;
  for (int i = 0; h->head < 0 && i < count; i++) {
    if (b->vertices[above[i]] > b->vertices[above[head]]) head = i;
  }
  h->head = above[head];
  if (head > 0) h->neck = above[0];
}

// Where limbs hang from the root, as Rigify's do, heights tell where they belong.
static bool find_trunk(const body *b, humanoid *h) {
  int trunk[MD25_MAX_BONES];
  int count = list_chain(b, -1, h->head >= 0 ? h->head : find_top(b, h), trunk);
  float thighs = dot(middle_of(b, h->limbs[LIMB_LEG]), h->facing.up);
  float shoulders = dot(middle_of(b, h->limbs[LIMB_ARM]), h->facing.up);
  float slack = near_hips * dot(subtract(b->high, b->low), h->facing.up);
  int hips = last_carrying(b, trunk, count, h->limbs[LIMB_LEG]);
  int chest = last_carrying(b, trunk, count, h->limbs[LIMB_ARM]);
  if (chest <= hips) {
    while (hips + 1 < count && (hips < 0 || height_of(b, h, trunk[hips]) < thighs - fabsf(slack)))
      hips++;
    chest = hips;
    while (chest + 1 < count && height_of(b, h, trunk[chest + 1]) < shoulders) chest++;
  }
  if (hips < 0 || chest - hips > MAX_HUMANOID_SPINE) return false;
  h->hips = h->pelvis = trunk[hips];
  for (int i = hips - 1; i >= 0 && apart(b, trunk[i], h->hips) < fabsf(slack); i--)
    h->pelvis = trunk[i];
  for (int i = hips + 1; i <= chest; i++) h->spine[h->spine_count++] = trunk[i];
  find_head(b, h, trunk + chest + 1, count - chest - 1);
  return true;
}

humanoid mdi_find_humanoid(const model *m, const transform *rest) {
  body b = {.mesh = &m->mesh, .rest = rest};
  measure(&b);
  humanoid h = limbs_by_name(&b);
  bool named = has_four_limbs(&h);
  if (!named) h = limbs_by_shape(&b);
  if (!has_four_limbs(&h)) return h;
  for (int i = 0; i < 4; i++) {
    fill_limb(&b, h.limbs[i / 2][i % 2].bones);
    find_spans(&b, &h.limbs[i / 2][i % 2]);
  }
  h.facing = find_facing(&b, &h);
  // A beast's forelegs may be called arms, but its legs do not lie along its spine.
  vec3 thigh = mdi_normalize(h.limbs[LIMB_LEG][ON_LEFT].spans[ROLE_UPPER], scaled(h.facing.up, -1));
  h.found = length_of(h.facing.forward) > 0 && (named || h.facing.up.z > 0) &&
            (h.facing.up.z > 0 || dot(thigh, h.facing.up) < -0.8F) && find_trunk(&b, &h);
  return h;
}
