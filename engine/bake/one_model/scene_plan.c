#include "bake/one_model/scene_plan.h"

#include "bake/clips/clip_names.h"
#include "bake/one_model/probes.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/text.h"
#include "mesh/box.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Poses a second. A sidecar's least is 1.
static const float rates[] = {1, 2, 3, 5, 7.5F, 10, 12, 15, 20, 24, 30, 40, 48, 60};
enum {
  MOST_TRIALS = COUNT_OF(rates) + 1,
  CHECKS_A_SECOND = 97,
  LEAST_CHECKS = 23,
  MOST_CHECKS = 4999
};
enum { MOST_STEPS = 1 << 17, STILL_FPS = 10, USUAL_KEY_RATE = 24, LEAST_GAIT_STEPS = 8 };

// Shares of the model's diagonal.
static const float TOLERANCE = 0.004F; // of a vertex between poses: about a step of MD2's rounding
static const float LEAST_TRAVEL = 0.05F; // of a walk that is not on the spot

#define NO_CYCLE "to|start*|stop*|end|enter|exit|jump*|turn*|attack*|death|die"

static const clip_role gaits = {.good = "walk*|run|running|jog*|sprint*|trot*|gallop*|crawl*",
                                .never = NO_CYCLE};
static const clip_role other_cycles = {.good = "swim*|fly|flying|idle*|loop|cycle",
                                       .never = NO_CYCLE};

// The loops whose feet move for another reason than to travel.
static const clip_role in_place = {.good = "idle*|attack*|kick*|punch*|dance*|sit*|shoot*"};

// Ways to cut a clip into equal steps, the coarsest first.
typedef struct clip_trials {
  int steps[MOST_TRIALS];
  float errors[MOST_TRIALS]; // the furthest that a probe strays, as a share of the diagonal
  int count;
  bool has_closing_key; // its last pose is its first again
} clip_trials;

// A clip's probes at close and even times, its ends included.
typedef struct clip_track {
  probes *sample;
  const gltf_clip *clip;
  float seconds, diagonal;
  int steps;
  vec3s *points;
} clip_track;

// ---- Names -------------------------------------------------------------------------------------

static bool is_taken(const scene_plan *plans, int count, const char *name) {
  for (int i = 0; i < count; i++) {
    if (text_compare(plans[i].name, name) == 0) return true;
  }
  return false;
}

// What follows the first prefix, as in "Armature|Walk" or "animation.ogre.walk"; or else NULL.
// "Walk.001" has none.
static const char *after_prefix(const char *name) {
  for (const char *mark = strpbrk(name, "|."); mark; mark = strpbrk(mark + 1, "|.")) {
    if (*mark == '|' || SDL_isalpha((unsigned char)mark[1])) return mark + 1;
  }
  return NULL;
}

// A long name loses what an exporter put before it, and then its end.
static void name_scene(scene_plan *plans, int index, const char *wanted) {
  while (strlen(wanted) >= SCENE_NAME_SIZE && after_prefix(wanted)) wanted = after_prefix(wanted);
  char *name = *wanted ? text_copy(wanted) : text_format("clip%d", index);
  text_sanitize(name);
  for (char *c = strpbrk(name, "\"\\"); c; c = strpbrk(c, "\"\\")) *c = '_';
  char suffix[16] = "";
  int number = 1;
  do {
    while (strlen(name) + strlen(suffix) >= SCENE_NAME_SIZE) text_erase_last(name);
    SDL_snprintf(plans[index].name, SCENE_NAME_SIZE, "%s%s", name, suffix);
    SDL_snprintf(suffix, sizeof suffix, "_%d", ++number);
  } while (is_taken(plans, index, plans[index].name));
  free(name);
}

// ---- Measuring a clip --------------------------------------------------------------------------

// No step is longer than a second.
static int steps_at(float seconds, float rate) {
  return (int)glm_clamp(ceilf(fmaxf(seconds * rate - 0.01F, seconds)), 1, MOST_STEPS);
}

static vec3s *track_pose(const clip_track *self, int step) {
  return self->points + (size_t)step * (size_t)self->sample->count;
}

static clip_track track_create(probes *sample, const gltf_clip *clip) {
  clip_track self = {sample, clip, .seconds = clip->end - clip->start};
  self.steps = SDL_clamp(steps_at(self.seconds, CHECKS_A_SECOND), LEAST_CHECKS, MOST_CHECKS);
  self.points = allocate((size_t)(self.steps + 1) * (size_t)sample->count + 1, sizeof(vec3s));
  for (int step = 0; step <= self.steps; step++) {
    vec3s *points = track_pose(&self, step);
    probes_place(sample, clip, self.seconds * (float)step / (float)self.steps, points);
    self.diagonal =
        fmaxf(self.diagonal, box_diagonal(box_of_points(points, (size_t)sample->count)));
  }
  self.diagonal = fmaxf(self.diagonal, FLT_MIN);
  return self;
}

// The furthest that a probe is from its place in an earlier pose, once that has been moved.
static float track_change(const clip_track *self, int from, int to, vec3s moved) {
  float worst = 0;
  for (int i = 0; i < self->sample->count; i++) {
    vec3s expected = glms_vec3_add(track_pose(self, from)[i], moved);
    worst = fmaxf(worst, glms_vec3_distance(expected, track_pose(self, to)[i]));
  }
  return worst / self->diagonal;
}

static float error_of(const clip_track *self, int steps) {
  int count = self->sample->count, loaded = -1;
  vec3s *before = allocate(2 * (size_t)count + 1, sizeof *before), *after = before + count;
  float worst = 0, step_seconds = self->seconds / (float)steps;
  for (int check = 0; check < self->steps; check++) {
    float place = (float)check * (float)steps / (float)self->steps;
    if ((int)place != loaded) {
      loaded = (int)place;
      probes_place(self->sample, self->clip, (float)loaded * step_seconds, before);
      probes_place(self->sample, self->clip, (float)(loaded + 1) * step_seconds, after);
    }
    for (int i = 0; i < count; i++) {
      vec3s blended = glms_vec3_lerp(before[i], after[i], place - (float)loaded);
      worst = fmaxf(worst, glms_vec3_distance2(blended, track_pose(self, check)[i]));
    }
  }
  free(before);
  return sqrtf(worst) / self->diagonal;
}

// The steps between the keys of a clip's fullest channel, if they are even and span it; or else 0.
static int even_key_steps(const gltf_clip *clip) {
  const gltf_channel *fullest = NULL;
  for (int i = 0; i < clip->channel_count; i++) {
    if (!fullest || clip->channels[i].key_count > fullest->key_count) fullest = &clip->channels[i];
  }
  int steps = fullest ? fullest->key_count - 1 : 0;
  float step = steps > 0 ? (clip->end - clip->start) / (float)steps : 0;
  for (int key = 0; steps > 0 && key <= steps; key++) {
    if (fabsf(fullest->times[key] - clip->start - (float)key * step) > step / 20) return 0;
  }
  return step <= 1 ? steps : 0;
}

// Such a clip's keys are poses already, as in a file that `export` wrote.
static bool only_blends_morphs(const gltf_clip *clip) {
  bool morphs = false;
  for (int i = 0; i < clip->channel_count; i++) {
    const gltf_channel *channel = &clip->channels[i];
    if (channel->path == GLTF_ROTATION || channel->interpolation != GLTF_LINEAR) return false;
    morphs = morphs || channel->path == GLTF_MORPHS;
  }
  return morphs;
}

// Returns whether that is good enough.
static bool try_steps(clip_trials *trials, const clip_track *track, int steps) {
  if (trials->count > 0 && steps <= trials->steps[trials->count - 1]) return false;
  trials->steps[trials->count] = steps;
  trials->errors[trials->count] = error_of(track, steps);
  return trials->errors[trials->count++] <= TOLERANCE;
}

static void try_rates(clip_trials *trials, const clip_track *track, int least_steps) {
  int keyed = even_key_steps(track->clip);
  if (keyed > 0 && only_blends_morphs(track->clip) && try_steps(trials, track, keyed)) return;
  for (int i = 0; i < COUNT_OF(rates); i++) {
    int steps = SDL_max(steps_at(track->seconds, rates[i]), least_steps);
    if (keyed >= least_steps && keyed < steps && try_steps(trials, track, keyed)) return;
    if (try_steps(trials, track, steps)) return;
  }
}

// ---- Loops -------------------------------------------------------------------------------------

static bool is_named_as(const clip_role *role, const gltf_clip *clip) {
  char *words = clip_words(clip->name);
  bool named = clip_rank(role, words) != CLIP_NO_MATCH;
  free(words);
  return named;
}

static scene_gait gait_of(const gltf_clip *clip) {
  if (is_named_as(&gaits, clip)) return GAIT_NAMED;
  return is_named_as(&in_place, clip) ? GAIT_NONE : GAIT_PERHAPS;
}

// How far the probes have gone over the ground by the end, on average.
static vec3s track_travel(const clip_track *self) {
  vec3s sum = GLMS_VEC3_ZERO;
  for (int i = 0; i < self->sample->count; i++) {
    sum = glms_vec3_add(sum, glms_vec3_sub(track_pose(self, self->steps)[i], self->points[i]));
  }
  sum.z = 0;
  return glms_vec3_divs(sum, (float)SDL_max(self->sample->count, 1));
}

// The most that a probe moves from one key to the next.
static float key_change(const clip_track *self) {
  int keyed = even_key_steps(self->clip);
  int reach = self->steps / (keyed > 0 ? keyed : steps_at(self->seconds, USUAL_KEY_RATE)) + 1;
  float most = 0;
  for (int from = 0; from + reach <= self->steps; from++) {
    most = fmaxf(most, track_change(self, from, from + reach, GLMS_VEC3_ZERO));
  }
  return most;
}

// A clip loops if its ends match, and so does one with a name like "walk". One like "fly" loops if
// it stops at most a key short of its first pose, wherever it has travelled to.
static void find_loop(scene_plan *plan, clip_trials *trials, const clip_track *track) {
  scene_gait gait = gait_of(track->clip);
  plan->loops = trials->has_closing_key = gltf_clip_loops(track->sample->file, track->clip);
  if (!plan->loops && (gait == GAIT_NAMED || is_named_as(&other_cycles, track->clip))) {
    vec3s travel = track_travel(track);
    if (glms_vec3_norm(travel) < LEAST_TRAVEL * track->diagonal || gait == GAIT_NONE)
      travel = GLMS_VEC3_ZERO;
    float gap = track_change(track, 0, track->steps, travel), step = key_change(track);
    trials->has_closing_key = gap <= fmaxf(step / 4, TOLERANCE);
    plan->loops = gait == GAIT_NAMED || gap <= fmaxf(step, TOLERANCE);
    if (plan->loops) plan->velocity = glms_vec3_divs(travel, track->seconds);
  }
  plan->gait = plan->loops ? gait : GAIT_NONE;
}

// ---- Choosing ----------------------------------------------------------------------------------

// Returns the poses in all.
static int64_t choose_counts(scene_plan *plans, const clip_trials *trials, int count,
                             float tolerance) {
  int64_t total = 0;
  for (int i = 0; i < count; i++) {
    const clip_trials *tried = &trials[i];
    int best = 0;
    while (best < tried->count - 1 && tried->errors[best] > tolerance) best++;
    if (tried->count > 0) {
      plans[i].count = tried->steps[best] + !tried->has_closing_key;
      plans[i].fps = (float)tried->steps[best] / (plans[i].clip->end - plans[i].clip->start);
    }
    total += plans[i].count;
  }
  return total;
}

scene_plan *scene_plans_create(const gltf *file, int most_poses, int *count) {
  *count = SDL_max(file->clip_count, 1);
  scene_plan *plans = allocate((size_t)*count, sizeof *plans);
  clip_trials *trials = allocate((size_t)*count, sizeof *trials);
  probes sample = probes_create(file);
  for (int i = 0; i < *count; i++) {
    progress_show("measuring clip", i + 1, *count);
    const gltf_clip *clip = file->clip_count > 0 ? &file->clips[i] : NULL;
    plans[i] = (scene_plan){.clip = clip, .count = 1, .fps = STILL_FPS, .loops = true};
    name_scene(plans, i, clip ? clip->name : "base");
    if (!clip || clip->end - clip->start < 0.001F) continue;
    clip_track track = track_create(&sample, clip);
    find_loop(&plans[i], &trials[i], &track);
    try_rates(&trials[i], &track, plans[i].gait == GAIT_NAMED ? LEAST_GAIT_STEPS : 1);
    free(track.points);
  }
  float tolerance = TOLERANCE;
  while (choose_counts(plans, trials, *count, tolerance) > most_poses && tolerance < 1) {
    tolerance *= 1.1F;
  }
  probes_free(&sample);
  free(trials);
  return plans;
}
