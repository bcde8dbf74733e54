#include "bake/clips/retarget.h"

#include "bake/rig/fingers.h"
#include "bake/rig/footing.h"
#include "bake/rig/limbs.h"
#include "bake/rig/roles.h"
#include "bake/rig/t_pose.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// One of the two characters.
typedef struct performer {
  const rig *body;
  const gltf *file;
  gltf_pose t_pose;
  versors *t_rotations; // of each node, in the model's space
  vec3s t_hips;         // between the hip joints
  float leg_length;
  underside bottom;
  fingers hands[2];
} performer;

// One of the borrower's nodes turns from its T-pose as two of the lender's turn from theirs, mixed.
typedef struct source {
  int first, second; // `first` is NO_NODE for a node that only rides on its parent
  float share;       // of the second
} source;

struct retarget {
  performer lender, borrower;
  source *sources;    // for each of the borrower's nodes
  int *namesakes;     // the lender's node of the same name and parentage, or NO_NODE
  bool same_names;    // every bone with a role has its namesake in the same role
  bool same_skeleton; // and they rest alike
  float scale;        // from the lender's strides to the borrower's
};

static vec3s between_hips(const performer *who, const gltf_pose *pose) {
  return limbs_middle(who->file, pose, who->body->legs);
}

static vec3s spine_line(const performer *who, const gltf_pose *pose) {
  return glms_vec3_sub(limbs_middle(who->file, pose, who->body->arms), between_hips(who, pose));
}

static performer performer_of(const rig *body) {
  const gltf *file = body->file;
  performer who = {.body = body,
                   .file = file,
                   .t_pose = t_pose_create(body),
                   .t_rotations = allocate((size_t)file->node_count, sizeof(versors)),
                   .bottom = underside_create(body)};
  for (int i = 0; i < file->node_count; i++)
    who.t_rotations[i] = node_rotation(file, &who.t_pose, i);
  for (body_side side = 0; side < 2; side++)
    who.hands[side] = fingers_find(body, &who.t_pose, side);
  who.t_hips = between_hips(&who, &who.t_pose);
  who.leg_length = who.t_hips.z - limb_tip(file, &who.t_pose, &body->legs[SIDE_LEFT]).z;
  return who;
}

static void performer_free(performer *who) {
  gltf_pose_free(&who->t_pose);
  free(who->t_rotations);
  underside_free(&who->bottom);
}

// ---- Matching bones ----------------------------------------------------------------------------

// A name without the rig's own, as in "mixamorig:Hips".
static const char *bare_name(const gltf_node *node) {
  const char *colon = strrchr(node->name, ':');
  return colon ? colon + 1 : node->name;
}

// Matches what hangs from the hips, parents first. Returns whether every bone with a role has its
// match in the same role.
static bool match_names(retarget *self) {
  const gltf *from = self->lender.file, *to = self->borrower.file;
  for (int i = 0; i < to->node_count; i++) {
    int parent = to->nodes[i].parent == NO_NODE ? NO_NODE : self->namesakes[to->nodes[i].parent];
    const char *name = bare_name(&to->nodes[i]);
    self->namesakes[i] = i == self->borrower.body->hips ? self->lender.body->hips : NO_NODE;
    for (int k = from->node_count - 1; k > parent && parent != NO_NODE && name[0]; k--) {
      if (from->nodes[k].parent == parent && strcmp(bare_name(&from->nodes[k]), name) == 0)
        self->namesakes[i] = k;
    }
  }
  bone_roles lent = roles_of_rig(self->lender.body), own = roles_of_rig(self->borrower.body);
  for (int role = 0; role < ROLE_COUNT; role++) {
    int match = own.nodes[role] == NO_NODE ? NO_NODE : self->namesakes[own.nodes[role]];
    if (match != lent.nodes[role]) return false;
  }
  return true;
}

// Whether matched bones rest alike, so that one's joints can be the other's.
static bool rests_alike(const retarget *self) {
  const gltf *from = self->lender.file, *to = self->borrower.file;
  for (int i = 0; i < to->node_count; i++) {
    if (self->namesakes[i] == NO_NODE || i == self->borrower.body->hips) continue;
    const gltf_joint *own = &to->nodes[i].rest, *lent = &from->nodes[self->namesakes[i]].rest;
    float allowed = 0.01F * glms_vec3_norm(own->translation) + 1e-4F;
    if (glms_vec3_distance(own->translation, lent->translation) > allowed ||
        glms_vec3_distance(own->scale, lent->scale) > 0.01F * glms_vec3_norm(own->scale) ||
        fabsf(glms_quat_dot(own->rotation, lent->rotation)) < 0.9999F)
      return false;
  }
  return true;
}

static void follow(retarget *self, int own, int lent) {
  if (own != NO_NODE) self->sources[own] = (source){lent, lent, 0};
}

// Each spine bone follows the place that is as far up the lender's spine.
static void match_spine(retarget *self) {
  const rig *from = self->lender.body, *to = self->borrower.body;
  int chest = from->spine[from->spine_count - 1];
  // A trunk of one bone is its own pelvis: what it hangs from may be a root that never turns.
  int pelvis = from->spine_count == 1 && to->spine_count > 1 ? chest : from->hips;
  follow(self, to->hips, pelvis);
  for (int i = 0; i < to->spine_count; i++) {
    float place = (float)((i + 1) * from->spine_count) / (float)to->spine_count;
    int above = (int)ceilf(place - 1e-3F) - 1;
    self->sources[to->spine[i]] = (source){above == 0 ? pelvis : from->spine[above - 1],
                                           from->spine[above], place - (float)above};
  }
  follow(self, to->head, from->head);
  follow(self, to->neck, from->neck);
  if (to->neck != NO_NODE && from->neck == NO_NODE && from->head != NO_NODE)
    self->sources[to->neck] = (source){chest, from->head, 0.5F};
}

// The bone between the chest and an arm, or NO_NODE.
static int collar_bone(const rig *body, int side) {
  int parent = body->file->nodes[body->arms[side].upper].parent;
  return node_hangs_from(body->file, body->arms[1 - side].upper, parent) ? NO_NODE : parent;
}

// The bone that hangs from a foot and lies farthest ahead of it, or NO_NODE.
static int toe_bone(const performer *who, int side) {
  int foot = who->body->legs[side].end, toes = NO_NODE;
  if (foot == NO_NODE) return NO_NODE;
  float farthest = node_position(who->file, &who->t_pose, foot).x;
  for (int i = foot + 1; i < who->file->node_count; i++) {
    if (who->file->nodes[i].parent != foot || !who->file->nodes[i].is_bone) continue;
    float ahead = node_position(who->file, &who->t_pose, i).x;
    if (ahead <= farthest) continue;
    toes = i;
    farthest = ahead;
  }
  return toes;
}

static void match_limb(retarget *self, const rig_limb *own, const rig_limb *lent) {
  follow(self, own->upper, lent->upper);
  follow(self, own->lower, lent->lower);
  follow(self, own->end, lent->end);
}

retarget *retarget_create(const rig *lender, const rig *borrower) {
  retarget *self = allocate(1, sizeof *self);
  size_t count = (size_t)borrower->file->node_count;
  *self = (retarget){.lender = performer_of(lender),
                     .borrower = performer_of(borrower),
                     .sources = allocate(count, sizeof *self->sources),
                     .namesakes = allocate(count, sizeof *self->namesakes)};
  self->scale = self->borrower.leg_length / fmaxf(self->lender.leg_length, 1e-3F);
  self->same_names = match_names(self);
  self->same_skeleton = self->same_names && rests_alike(self);
  for (int i = 0; i < (int)count; i++)
    follow(self, i, self->same_names ? self->namesakes[i] : NO_NODE);
  if (self->same_names) return self;

  match_spine(self);
  for (int side = 0; side < 2; side++) {
    follow(self, collar_bone(borrower, side), collar_bone(lender, side));
    follow(self, toe_bone(&self->borrower, side), toe_bone(&self->lender, side));
    match_limb(self, &borrower->arms[side], &lender->arms[side]);
    match_limb(self, &borrower->legs[side], &lender->legs[side]);
  }
  return self;
}

void retarget_free(retarget *self) {
  if (!self) return;
  performer_free(&self->lender);
  performer_free(&self->borrower);
  free(self->sources);
  free(self->namesakes);
  free(self);
}

// ---- Posing ------------------------------------------------------------------------------------

static versors turn_from_t(const performer *who, const gltf_pose *pose, int node) {
  return glms_quat_mul(node_rotation(who->file, pose, node),
                       glms_quat_conjugate(who->t_rotations[node]));
}

static versors mixed(versors from, versors to, float share) {
  if (glms_quat_dot(from, to) < 0) glm_vec4_negate(to.raw);
  return glms_quat_normalize(glms_quat_lerp(from, to, share));
}

// A trunk of one bone cannot curl, so it leans as the lender's whole trunk does.
static versors lean_stiff_trunk(const retarget *self, const gltf_pose *lent, versors chest) {
  vec3s upright = spine_line(&self->lender, &self->lender.t_pose);
  versors back = turn_between(glms_quat_rotatev(chest, upright), spine_line(&self->lender, lent));
  return glms_quat_mul(back, chest);
}

static void turn_bones(const retarget *self, const gltf_pose *lent, gltf_pose *pose) {
  const performer *to = &self->borrower;
  for (int i = 0; i < to->file->node_count; i++) {
    const source *from = &self->sources[i];
    pose->joints[i] = to->t_pose.joints[i];
    if (from->first == NO_NODE) continue;
    if (self->same_skeleton && i != to->body->hips) {
      pose->joints[i] = lent->joints[from->first];
      continue;
    }
    versors turn = turn_from_t(&self->lender, lent, from->first);
    if (from->share > 0)
      turn = mixed(turn, turn_from_t(&self->lender, lent, from->second), from->share);
    if (to->body->spine_count == 1 && i == to->body->spine[0] && !self->same_names)
      turn = lean_stiff_trunk(self, lent, turn);
    node_set_rotation(to->file, pose, i, glms_quat_mul(turn, to->t_rotations[i]));
  }
}

// A limb of one bone points where the lender's hand or foot is, and not at its elbow or knee.
static void point_stiff_limb(const retarget *self, const rig_limb *own, const rig_limb *from,
                             const gltf_pose *lent, gltf_pose *pose) {
  if (own->lower != NO_NODE || from->lower == NO_NODE) return;
  const gltf *file = self->lender.file;
  vec3s root = node_position(file, lent, from->upper);
  limb_turn(self->borrower.file, pose, own,
            turn_between(glms_vec3_sub(node_position(file, lent, from->lower), root),
                         glms_vec3_sub(limb_end(file, lent, from), root)));
}

void retarget_pose(retarget *self, const gltf_pose *lent, gltf_pose *borrowed) {
  const performer *from = &self->lender, *to = &self->borrower;
  gltf_sample(to->file, NULL, 0, borrowed);
  turn_bones(self, lent, borrowed);
  for (int side = 0; side < 2 && !self->same_names; side++) {
    point_stiff_limb(self, &to->body->arms[side], &from->body->arms[side], lent, borrowed);
    point_stiff_limb(self, &to->body->legs[side], &from->body->legs[side], lent, borrowed);
    fingers_set_curl(&to->hands[side], borrowed, fingers_curl(&from->hands[side], lent));
  }
  vec3s travel = glms_vec3_sub(between_hips(from, lent), from->t_hips);
  vec3s hips = glms_vec3_add(to->t_hips, glms_vec3_scale(travel, self->scale));
  node_move(to->file, borrowed, to->body->hips, glms_vec3_sub(hips, between_hips(to, borrowed)));
  if (!self->same_skeleton) match_footing(&from->bottom, lent, &to->bottom, borrowed, self->scale);
}
