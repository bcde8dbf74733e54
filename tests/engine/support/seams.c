#include "support/seams.h"

#include "support/holes.h"
#include "support/test.h"

enum { SAMPLES = 4, MIXES = 100 };

static const md25_scene *scene_of(const mannequin *split, int part, int index) {
  return md25_character_scene(split->character, part, index);
}

static const md25_scene *death_of(const mannequin *split, int part) {
  int index = 0;
  while (strcmp(scene_of(split, part, index)->name, "death_a") != 0) index++;
  return scene_of(split, part, index);
}

// The tips of two caps lie together too, but face opposite ways.
static bool lie_together(const md25_mesh *meshes[2], int poses[2][SAMPLES], const int pair[2]) {
  for (int i = 0; i < SAMPLES; i++) {
    if (glms_vec3_distance2(stored_position(meshes[0], poses[0][i], pair[0]),
                            stored_position(meshes[1], poses[1][i], pair[1])) > 1e-6F)
      return false;
  }
  int likeness = 0;
  for (int k = 3; k < 6; k++) {
    likeness += (meshes[0]->poses[poses[0][0]].bytes[6 * pair[0] + k] - 128) *
                (meshes[1]->poses[poses[1][0]].bytes[6 * pair[1] + k] - 128);
  }
  return likeness > -127 * 127 / 2;
}

shared_vertices seam_between(mannequin *split, int below, int above) {
  const md25_mesh *meshes[2] = {mannequin_mesh(split, below), mannequin_mesh(split, above)};
  shared_vertices seam = {{below, above}, NULL, 0};
  seam.pairs = keep(allocate((size_t)meshes[0]->vertex_count, sizeof *seam.pairs));
  int poses[2][SAMPLES];
  for (int side = 0; side < 2; side++) {
    const md25_scene *death = death_of(split, seam.parts[side]);
    for (int i = 0; i < SAMPLES; i++)
      poses[side][i] = death->first + i * (death->count - 1) / (SAMPLES - 1);
  }
  float *heights = keep(allocate((size_t)meshes[1]->vertex_count, sizeof *heights));
  for (int i = 0; i < meshes[1]->vertex_count; i++)
    heights[i] = stored_position(meshes[1], poses[1][0], i).z;
  for (int pair[2] = {0, 0}; pair[0] < meshes[0]->vertex_count; pair[0]++) {
    float height = stored_position(meshes[0], poses[0][0], pair[0]).z;
    for (pair[1] = 0; pair[1] < meshes[1]->vertex_count; pair[1]++) {
      if (fabsf(heights[pair[1]] - height) > 1e-3F || !lie_together(meshes, poses, pair)) continue;
      memcpy(seam.pairs[seam.count++], pair, sizeof pair);
      break;
    }
  }
  return seam;
}

static double gap_in(mannequin *split, const shared_vertices *seam, pose_request wanted) {
  posed_parts posed = mannequin_pose(split, wanted);
  double widest = 0;
  for (int i = 0; i < seam->count; i++) {
    widest = fmax(widest, glms_vec3_distance(posed.parts[seam->parts[0]][seam->pairs[i][0]],
                                             posed.parts[seam->parts[1]][seam->pairs[i][1]]));
  }
  return widest;
}

// Every pose of one half. Its own are paired with the first of the other half.
static double gap_in_half(mannequin *split, const shared_vertices *seam, int part) {
  double widest = 0;
  const md25_scene *scene = NULL;
  for (int index = 0; (scene = scene_of(split, part, index)); index++) {
    if (index > 0 && scene->first == scene_of(split, part, index - 1)->first) continue; // a variant
    for (int i = 0; i < scene->count * scene->rows; i++) {
      pose_request wanted = {.legs = scene_of(split, LEGS, 0)->name,
                             .torso = scene_of(split, TORSO, 0)->name};
      int row = i / scene->count, at = i % scene->count;
      if (part == LEGS || scene->whole) wanted.legs = scene->name, wanted.legs_at = at;
      if (part == TORSO || scene->whole) wanted.torso = scene->name, wanted.torso_at = at;
      if (scene->rows > 1) wanted.pitch = 160.0 * row / (scene->rows - 1) - 80;
      widest = fmax(widest, gap_in(split, seam, wanted));
    }
  }
  return widest;
}

static double next_share(unsigned *seed) {
  *seed = *seed * 1664525U + 1013904223U;
  return (*seed >> 8) / (double)(1 << 24);
}

static const md25_scene *any_own_scene(const mannequin *split, int part, unsigned *seed) {
  int count = 0;
  while (!scene_of(split, part, count)->whole) count++;
  return scene_of(split, part, (int)(next_share(seed) * count));
}

static pose_request any_mix(const mannequin *split, unsigned *seed) {
  const md25_scene *legs = any_own_scene(split, LEGS, seed);
  const md25_scene *torso = any_own_scene(split, TORSO, seed);
  pose_request wanted = {.legs = legs->name, .torso = torso->name};
  wanted.legs_at = next_share(seed) * legs->count;
  wanted.torso_at = next_share(seed) * torso->count;
  wanted.pitch = 160 * next_share(seed) - 80;
  return wanted;
}

// The gap of any pair is at most that of each with the other half's first pose, and of those two.
double seam_widest_gap(mannequin *split, const shared_vertices *seam) {
  double legs = gap_in_half(split, seam, LEGS), torso = gap_in_half(split, seam, TORSO);
  double widest = legs + torso + fmin(legs, torso);
  unsigned seed = 1;
  for (int i = 0; i < MIXES; i++) {
    pose_request wanted = any_mix(split, &seed);
    wanted.dying = i % 2 ? next_share(&seed) : 0;
    widest = fmax(widest, gap_in(split, seam, wanted));
  }
  return widest;
}

static vec3s waist_in(const mannequin *split) {
  md25_pose pose = {.size = sizeof pose};
  assert_true(md25_actor_pose(split->world, split->actor, split->now, MD25_THIRD_PERSON, &pose));
  const float *origin = &pose.parts[TORSO].matrix[12];
  return (vec3s){{origin[0], origin[1], origin[2]}};
}

double seam_largest_hole(mannequin *split, int tries) {
  double largest = 0;
  unsigned seed = 1;
  for (int i = 0; i < tries; i++) {
    pose_request wanted = any_mix(split, &seed);
    wanted.twist = 90 * next_share(&seed) - 45;
    posed_parts posed = mannequin_pose(split, wanted);
    float yaw = 360 * (float)next_share(&seed), elevation = 120 * (float)next_share(&seed) - 60;
    largest = fmax(largest, back_face_area(split, &posed, waist_in(split), 9, yaw, elevation));
  }
  return largest;
}
