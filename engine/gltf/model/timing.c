#include "gltf/model/timing.h"

#include "base/memory.h"
#include "mesh/box.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Poses a second: the least of any scene, the most that keys are thought to have, and the rate of
// a clip whose keys are uneven.
enum { LOWEST_RATE = 10, HIGHEST_KEY_RATE = 120, USUAL_RATE = 30 };
enum { MOST_STEPS = 65535 };

static const float tolerance = 5e-4F; // as a share of the model's size
static const double key_slack = 1e-4; // seconds; exporters round the times of keys

// ---- Keys --------------------------------------------------------------------------------------

static double duration_of(const timed_clip *self) {
  return self->clip ? (double)self->clip->end - self->clip->start : 0;
}

static int steps_at(const timed_clip *self, int rate) {
  return (int)fmin(fmax(ceil(duration_of(self) * rate - 0.01), 1), MOST_STEPS);
}

static bool is_constant(const gltf_channel *channel) {
  size_t later = (size_t)(channel->key_count - 1) * (size_t)channel->width;
  return channel->interpolation != GLTF_CUBIC &&
         memcmp(channel->values, channel->values + channel->width, later * sizeof(float)) == 0;
}

static int by_time(const void *a, const void *b) {
  float first = *(const float *)a, second = *(const float *)b;
  return (first > second) - (first < second);
}

static void gather_keys(timed_clip *self) {
  const gltf_channel *last = NULL; // most channels have the times of the one before
  for (int i = 0; i < self->clip->channel_count; i++) {
    const gltf_channel *channel = &self->clip->channels[i];
    size_t size = (size_t)channel->key_count * sizeof(float);
    if (is_constant(channel) || (last && last->key_count == channel->key_count &&
                                 memcmp(last->times, channel->times, size) == 0))
      continue;
    self->keys =
        reallocate(self->keys, (size_t)self->key_count + (size_t)channel->key_count, sizeof(float));
    memcpy(self->keys + self->key_count, channel->times, size);
    self->key_count += channel->key_count;
    last = channel;
  }
  if (self->keys) qsort(self->keys, (size_t)self->key_count, sizeof(float), by_time);
}

static bool lands_on_keys(const timed_clip *self, int steps) {
  double step = duration_of(self) / steps;
  for (int i = 0; i < self->key_count; i++) {
    if (fabs(remainder((double)self->keys[i] - self->clip->start, step)) > key_slack) return false;
  }
  return true;
}

static int find_key_steps(const timed_clip *self) {
  int most = steps_at(self, HIGHEST_KEY_RATE);
  for (int steps = steps_at(self, LOWEST_RATE); steps <= most; steps++) {
    if (lands_on_keys(self, steps)) return steps;
  }
  return steps_at(self, USUAL_RATE);
}

// A time just short of a key moves on to it, so that a STEP key shows from its own pose.
static float time_of_step(const timed_clip *self, int step) {
  if (self->steps == 0) return self->clip ? self->clip->start : 0;
  double time = self->clip->start + duration_of(self) * step / self->steps;
  int low = 0, high = self->key_count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (self->keys[middle] <= time + key_slack) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return (float)(low > 0 ? fmax(time, self->keys[low - 1]) : time);
}

// ---- How far a blend strays --------------------------------------------------------------------

typedef struct placed_pose {
  gltf_pose pose;
  mat4s *nodes;
} placed_pose;

typedef struct gauge {
  const gltf *file;
  bool by_vertex;
  box *boxes; // for each node, in its own space: of its origin and the vertices that it moves
  float *morph_reach; // for each morph, the furthest that it moves a vertex
  box whole;
  placed_pose from, to, wanted, shown;
} gauge;

static void measure_primitive(gauge *self, const gltf_primitive *primitive) {
  vec3s *positions = allocate((size_t)primitive->vertex_count + 1, sizeof *positions);
  gltf_place_vertices(self->file, primitive, &self->from.pose, self->from.nodes, positions, NULL);
  for (int i = 0; i < primitive->vertex_count; i++) {
    const gltf_vertex *vertex = &primitive->vertices[i];
    box_add(&self->whole, positions[i]);
    for (int k = 0; k < GLTF_WEIGHTS && vertex->weights[k] > 0.1F; k++) {
      const gltf_bind *bind = &self->file->binds[vertex->binds[k]];
      box_add(&self->boxes[bind->node], glms_mat4_mulv3(bind->inverse, vertex->position, 1));
    }
    if (primitive->morph_count == 0) continue;
    const gltf_bind *bind = &self->file->binds[vertex->binds[0]];
    mat4s to_model = glms_mat4_mul(self->from.nodes[bind->node], bind->inverse);
    for (int k = 0; k < primitive->morph_count; k++) {
      const vec3s *moves = primitive->morphs[k].positions;
      float *reach = &self->morph_reach[primitive->first_morph + k];
      if (moves) *reach = fmaxf(*reach, glms_vec3_norm(glms_mat4_mulv3(to_model, moves[i], 0)));
    }
  }
  free(positions);
}

static void gauge_init(gauge *self, const gltf *file, bool by_vertex) {
  size_t nodes = (size_t)file->node_count + 1;
  *self = (gauge){.file = file,
                  .by_vertex = by_vertex,
                  .boxes = allocate(nodes, sizeof(box)),
                  .morph_reach = allocate((size_t)file->morph_count + 1, sizeof(float)),
                  .whole = box_empty()};
  placed_pose *all[] = {&self->from, &self->to, &self->wanted, &self->shown};
  for (int i = 0; i < COUNT_OF(all); i++)
    *all[i] = (placed_pose){gltf_pose_create(file), allocate(nodes, sizeof(mat4s))};
  gltf_place_nodes(file, &self->from.pose, self->from.nodes);
  for (int i = 0; i < file->primitive_count; i++) measure_primitive(self, &file->primitives[i]);
  for (int i = 0; file->primitive_count == 0 && i < file->node_count; i++)
    box_add(&self->whole, glms_vec3(self->from.nodes[i].col[3]));
}

static void gauge_free(gauge *self) {
  placed_pose *all[] = {&self->from, &self->to, &self->wanted, &self->shown};
  for (int i = 0; i < COUNT_OF(all); i++) {
    gltf_pose_free(&all[i]->pose);
    free(all[i]->nodes);
  }
  free(self->boxes);
  free(self->morph_reach);
}

static void place_at(const gauge *self, const gltf_clip *clip, float time, placed_pose *out) {
  gltf_sample(self->file, clip, time, &out->pose);
  gltf_place_nodes(self->file, &out->pose, out->nodes);
}

// As the plugin does it: rotations are mixed, and then brought to unit length.
static void blend_as_shown(gauge *self, float share) {
  const gltf_pose *from = &self->from.pose, *to = &self->to.pose;
  for (int i = 0; i < self->file->node_count; i++) {
    for (int k = 0; self->by_vertex && k < 4; k++) {
      self->shown.nodes[i].col[k] =
          glms_vec4_lerp(self->from.nodes[i].col[k], self->to.nodes[i].col[k], share);
    }
    const gltf_joint *a = &from->joints[i], *b = &to->joints[i];
    self->shown.pose.joints[i] = (gltf_joint){glms_vec3_lerp(a->translation, b->translation, share),
                                              glms_vec3_lerp(a->scale, b->scale, share),
                                              glms_quat_nlerp(a->rotation, b->rotation, share)};
  }
  if (!self->by_vertex) gltf_place_nodes(self->file, &self->shown.pose, self->shown.nodes);
  for (int i = 0; i < self->file->morph_count; i++)
    self->shown.pose.morph_weights[i] =
        glm_lerp(from->morph_weights[i], to->morph_weights[i], share);
}

// At least the distance between where two transforms put any point of a box.
static float gap_over(const box *space, const mat4s *a, const mat4s *b) {
  float squared = 0;
  for (int row = 0; row < 3; row++) {
    float low = a->raw[3][row] - b->raw[3][row], high = low;
    for (int axis = 0; axis < 3; axis++) {
      float slope = a->raw[axis][row] - b->raw[axis][row];
      low += slope * (slope > 0 ? space->low : space->high).raw[axis];
      high += slope * (slope > 0 ? space->high : space->low).raw[axis];
    }
    squared += glm_max(low * low, high * high);
  }
  return sqrtf(squared);
}

static float gap_from_wanted(const gauge *self) {
  float gap = 0;
  for (int i = 0; i < self->file->node_count; i++)
    gap = glm_max(gap, gap_over(&self->boxes[i], &self->shown.nodes[i], &self->wanted.nodes[i]));
  for (int i = 0; self->by_vertex && i < self->file->morph_count; i++) {
    gap += self->morph_reach[i] *
           fabsf(self->shown.pose.morph_weights[i] - self->wanted.pose.morph_weights[i]);
  }
  return gap;
}

// A mix of rotations is right at its middle, and most wrong about a fifth of the way from each end.
static bool is_faithful(gauge *self, const timed_clip *timed, float allowed) {
  static const float shares[] = {0.21F, 0.5F, 0.79F};
  place_at(self, timed->clip, time_of_step(timed, 0), &self->to);
  for (int step = 0; step < timed->steps; step++) {
    placed_pose reached = self->to;
    self->to = self->from;
    self->from = reached;
    place_at(self, timed->clip, time_of_step(timed, step + 1), &self->to);
    for (int i = 0; i < COUNT_OF(shares); i++) {
      double elapsed = duration_of(timed) * (step + (double)shares[i]) / timed->steps;
      place_at(self, timed->clip, (float)(timed->clip->start + elapsed), &self->wanted);
      blend_as_shown(self, shares[i]);
      if (gap_from_wanted(self) > allowed) return false;
    }
  }
  return true;
}

// ---- Rates -------------------------------------------------------------------------------------

// The most steps within a rate. They land on the keys if they can.
static int steps_within(const timed_clip *self, int rate) {
  int most = steps_at(self, rate);
  return most < self->key_steps ? most : most / self->key_steps * self->key_steps;
}

static timed_clip time_clip(gauge *meter, const gltf_clip *clip, float size) {
  timed_clip timed = {.clip = clip, .loops = gltf_clip_loops(meter->file, clip)};
  if (duration_of(&timed) <= key_slack) return timed;
  gather_keys(&timed);
  timed.key_steps = find_key_steps(&timed);
  int most = steps_within(&timed, HIGHEST_RATE);
  for (int times = 1; times * timed.key_steps < most; times += 1 + times / 3) {
    timed.steps = times * timed.key_steps;
    if (is_faithful(meter, &timed, tolerance * size)) return timed;
  }
  timed.steps = most;
  return timed;
}

timing timing_choose(const gltf *file, bool by_vertex) {
  gauge meter;
  gauge_init(&meter, file, by_vertex);
  timing chosen = {.clip_count = SDL_max(file->clip_count, 1)};
  chosen.clips = allocate((size_t)chosen.clip_count, sizeof *chosen.clips);
  chosen.size = box_diagonal(meter.whole);
  if (!(chosen.size > 0)) chosen.size = GLTF_UNITS_PER_METRE;
  for (int i = 0; i < file->clip_count; i++)
    chosen.clips[i] = time_clip(&meter, &file->clips[i], chosen.size);
  gauge_free(&meter);
  return chosen;
}

void timing_free(timing *self) {
  for (int i = 0; i < self->clip_count; i++) free(self->clips[i].keys);
  free(self->clips);
  *self = (timing){0};
}

int timing_fit(timing *self, int most_poses, int lowest_rate) {
  int rate = HIGHEST_RATE;
  while (timing_pose_count(self) > most_poses) {
    if (rate == lowest_rate) return 0;
    rate = SDL_max(rate * 3 / 4, lowest_rate);
    for (timed_clip *clip = self->clips; clip < self->clips + self->clip_count; clip++) {
      if (clip->steps > 0) clip->steps = SDL_min(clip->steps, steps_within(clip, rate));
    }
  }
  return rate;
}

// A loop's last key is its first again.
int timed_clip_pose_count(const timed_clip *self) {
  return self->steps + (!self->loops || self->steps == 0);
}

float timed_clip_rate(const timed_clip *self) {
  if (self->steps == 0) return LOWEST_RATE;
  double rate = self->steps / duration_of(self);
  return (float)(fabs(rate - round(rate)) < 1e-5 * rate ? round(rate) : rate);
}

int timing_pose_count(const timing *self) {
  int64_t count = 0;
  for (int i = 0; i < self->clip_count; i++) count += timed_clip_pose_count(&self->clips[i]);
  return (int)SDL_min(count, INT32_MAX);
}

void timing_sample(const timing *self, const gltf *file, int number, gltf_pose *pose) {
  const timed_clip *clip = self->clips;
  while (number >= timed_clip_pose_count(clip)) number -= timed_clip_pose_count(clip++);
  gltf_sample(file, clip->clip, time_of_step(clip, number), pose);
}
