#include "outfit.h"

#include "models.h"

#include <math.h>
#include <string.h>

static const float degrees_a_radian = 180 / 3.14159265F;
static const float eye[3] = {0, 0, 22};

// Parts that can share an entity.
typedef struct group {
  const md25_part *parts[Q2_MODELS_AN_ENTITY];
  int count;
} group;

// An entity has one frame, so the heaviest pose stands for the blend.
static int heaviest_pose(const md25_part *part) {
  int best = 0;
  for (int i = 1; i < part->weight_count; i++) {
    if (part->weights[i].weight > part->weights[best].weight) best = i;
  }
  return part->weight_count > 0 ? part->weights[best].pose : 0;
}

// Parts that play their own scenes stay apart even when they happen to match, since a client stops
// blending whenever an entity's models change.
static bool moves_with(const md25_part *part, const md25_part *other) {
  for (int i = 0; i < 16; i++) {
    if (fabsf(part->matrix[i] - other->matrix[i]) > 1e-3F) return false;
  }
  return part->scene == other->scene && heaviest_pose(part) == heaviest_pose(other);
}

static int gather(const md25_pose *pose, group *groups) {
  int count = 0;
  for (int i = 0; i < pose->part_count; i++) {
    const md25_part *part = &pose->parts[i];
    if (part->mesh->index_count == 0) continue;
    group *into = groups;
    while (into < groups + count &&
           (into->count == Q2_MODELS_AN_ENTITY || !moves_with(part, into->parts[0])))
      into++;
    if (into == groups + count) groups[count++].count = 0;
    into->parts[into->count++] = part;
  }
  return count;
}

static float distance_from_eye(const md25_part *part) {
  md25_box box = md25_part_bounds(part);
  float squared = 0;
  for (int axis = 0; axis < 3; axis++) {
    float along = (box.low[axis] + box.high[axis]) / 2 - eye[axis];
    squared += along * along;
  }
  return sqrtf(squared);
}

static bool is_more_in_the_way(const group *one, const group *other) {
  if (one->count != other->count) return one->count > other->count;
  return distance_from_eye(one->parts[0]) < distance_from_eye(other->parts[0]);
}

// A client turns a model by yaw about Z, then pitch about Y, then minus roll about X.
static void find_angles(const float m[16], float angles[3]) {
  float level = hypotf(m[0], m[1]);
  bool is_upended = level < 1e-4F * fabsf(m[2]); // then yaw and roll turn about the same axis
  angles[Q2_PITCH] = atan2f(-m[2], level) * degrees_a_radian;
  angles[Q2_YAW] = (is_upended ? atan2f(-m[4], m[5]) : atan2f(m[1], m[0])) * degrees_a_radian;
  angles[Q2_ROLL] = is_upended ? 0 : -atan2f(m[6], m[10]) * degrees_a_radian;
}

static bool make_piece(piece *made, const group *from, const char *skin) {
  const md25_part *first = from->parts[0];
  *made = (piece){.id = first->index, .frame = heaviest_pose(first)};
  memcpy(made->offset, &first->matrix[12], sizeof made->offset);
  find_angles(first->matrix, made->angles);
  for (int i = 0; i < from->count; i++) {
    worn_model worn = models_wear(from->parts[i], skin, i > 0);
    if (!worn.number) return false;
    made->models[i] = worn.number;
    if (i == 0) made->skin = worn.skin;
  }
  return true;
}

// An entity has no scale. So that a scaled character stays in one piece at its own size, the
// distances between its parts lose the first part's scale too.
static void undo_scale(piece *made, const md25_part *root) {
  const float *m = root->matrix;
  float scale = hypotf(hypotf(m[0], m[1]), m[2]);
  if (fabsf(scale - 1) < 1e-4F) return;
  for (int axis = 0; axis < 3; axis++)
    made->offset[axis] = m[12 + axis] + (made->offset[axis] - m[12 + axis]) / scale;
}

bool outfit_from_pose(outfit *made, const md25_pose *pose, const char *skin) {
  group groups[MD25_MAX_PARTS];
  made->count = gather(pose, groups);
  for (int i = 1; i < made->count; i++) {
    if (!is_more_in_the_way(&groups[i], &groups[0])) continue;
    group first = groups[0];
    groups[0] = groups[i];
    groups[i] = first;
  }
  for (int i = 0; i < made->count; i++) {
    if (!make_piece(&made->pieces[i], &groups[i], skin)) return false;
    undo_scale(&made->pieces[i], &pose->parts[0]);
  }
  return true;
}

// Its first two models are the body and the weapon.
void outfit_add_games_own(outfit *made, const q2_state *player) {
  piece added = {.id = MD25_MAX_PARTS, .frame = player->frame};
  memcpy(added.angles, player->angles, sizeof added.angles);
  int count = 0;
  for (int i = 2; i < Q2_MODELS_AN_ENTITY; i++) {
    if (player->models[i]) added.models[count++] = player->models[i];
  }
  if (count > 0) made->pieces[made->count++] = added;
}

void outfit_mirror(outfit *made, float yaw, float distance) {
  for (int i = 0; i < made->count; i++) {
    piece *turned = &made->pieces[i];
    turned->id += MAX_PIECES;
    turned->offset[0] = distance * cosf(yaw / degrees_a_radian) - turned->offset[0];
    turned->offset[1] = distance * sinf(yaw / degrees_a_radian) - turned->offset[1];
    turned->angles[Q2_YAW] += 180;
  }
}
