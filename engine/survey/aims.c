#include "survey/aims.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// Shares of a figure's surface.
#define TOP 0.33F
#define FEET 0.15F
#define TOP_FOLLOWING 0.1F   // of the top. The rest may be shoulders, a pack or wings
#define HEAD_FOLLOWING 0.25F // of a part called "head". The rest may be hair
#define PLANTED 0.7F         // of the feet. The rest may be a hem, a tail or a hand

#define MOST_LAG 0.8F // of the pitch, for half of the top: a head or an arm alone is not enough
#define LEAST_MOVEMENT 0.005F // of the character's size

// A triangle, with something that was measured of it.
typedef struct sample {
  int triangle;
  float area, value;
} sample;

typedef struct region {
  sample *samples;
  int count;
} region;

static int compare_values(const void *a, const void *b) {
  const sample *first = a, *second = b;
  if (first->value != second->value) return first->value < second->value ? -1 : 1;
  return first->triangle - second->triangle;
}

// Sorts by value, and returns how many samples it takes to cover a share of the area.
static int count_lowest(region *self, float share) {
  qsort(self->samples, (size_t)self->count, sizeof *self->samples, compare_values);
  float left = 0;
  for (int i = 0; i < self->count; i++) left += share * self->samples[i].area;
  int count = 0;
  while (count < self->count && left > 0) left -= self->samples[count++].area;
  return count;
}

// The value that a share of the area does not exceed.
static float quantile(region *self, float share) {
  int count = count_lowest(self, share);
  return count > 0 ? self->samples[count - 1].value : INFINITY;
}

// The lowest share of a figure's surface if `up` is 1, or the highest if it is -1.
static region find_end(const figure *body, float up, float share) {
  region end = {allocate((size_t)body->triangle_count + 1, sizeof(sample)), body->triangle_count};
  for (int i = 0; i < end.count; i++)
    end.samples[i] = (sample){i, triangle_area(body, i), up * triangle_centre(body, i).z};
  end.count = count_lowest(&end, share);
  return end;
}

// ---- Turning -----------------------------------------------------------------------------------

// Adds to the cosine and the sine of the turn that best takes one set of arms onto another.
static void add_arm(vec2s *turn, vec3s before, vec3s after) {
  turn->x += before.x * after.x + before.z * after.z;
  turn->y += before.z * after.x - before.x * after.z;
}

static float pitch_of_triangles(const figure *level, const figure *pitched, int first, int end) {
  vec2s turn = {0};
  for (int i = first; i < end; i++) {
    for (int corner = 0; corner < 3; corner++) {
      int from = level->triangles[i][corner], to = level->triangles[i][(corner + 1) % 3];
      add_arm(&turn, glms_vec3_sub(level->points[to], level->points[from]),
              glms_vec3_sub(pitched->points[to], pitched->points[from]));
    }
  }
  return glm_deg(atan2f(turn.y, turn.x));
}

float pitch_between(const figure *level, const figure *pitched) {
  return pitch_of_triangles(level, pitched, 0, level->triangle_count);
}

// Of the highest `share` of the surface, `following` turns to within so many degrees of the pitch.
static float top_miss(const figure *level, const figure *pitched, float pitch, float share,
                      float following) {
  if (!figures_match(level, pitched)) return INFINITY;
  region top = find_end(level, -1, share);
  for (int i = 0; i < top.count; i++) {
    sample *next = &top.samples[i];
    float turn = pitch_of_triangles(level, pitched, next->triangle, next->triangle + 1);
    next->value = fabsf(turn - pitch);
  }
  float miss = quantile(&top, following);
  free(top.samples);
  return miss;
}

// Where a skeleton holds a gun: the axes of each bone that is named for a hand or a weapon, as a
// triangle.
static figure find_hands(const performer *subject) {
  figure hands = {0};
  const md25_part *body = subject->pose->parts;
  for (int i = 0; subject->pose->part_count > 0 && i < body->mesh->bone_count; i++) {
    char *name = SDL_strlwr(text_copy(body->mesh->bones[i].name));
    mat4s axes;
    if ((strstr(name, "hand") || strstr(name, "weapon")) &&
        subject->api->part_attachment(body, body->mesh->bones[i].name, axes.raw[0])) {
      figure_add_triangle(&hands, (vec3s[]){glms_vec3(axes.col[0]), glms_vec3(axes.col[1]),
                                            glms_vec3(axes.col[2])});
    }
    free(name);
  }
  return hands;
}

// One hand is enough.
static float hand_miss(const figure *level, const figure *pitched, float pitch) {
  float least = INFINITY;
  for (int i = 0; figures_match(level, pitched) && i < level->triangle_count; i++)
    least = fminf(least, fabsf(pitch_of_triangles(level, pitched, i, i + 1) - pitch));
  return least;
}

// ---- The feet ----------------------------------------------------------------------------------

// The feet are found in `standing`, and compared in the other two.
static float feet_shift(const figure *standing, const figure *before, const figure *after) {
  if (!figures_match(standing, before) || !figures_match(standing, after)) return INFINITY;
  region feet = find_end(standing, 1, FEET);
  for (int i = 0; i < feet.count; i++) {
    sample *next = &feet.samples[i];
    next->value = glms_vec3_distance(triangle_centre(before, next->triangle),
                                     triangle_centre(after, next->triangle));
  }
  float shift = quantile(&feet, PLANTED);
  free(feet.samples);
  return 100 * shift / figure_size(standing);
}

// ---- The trials --------------------------------------------------------------------------------

// What should turn with the view, in one situation.
typedef struct aimer {
  figure body, head, hands;
} aimer;

static aimer pose_aimer(performer *subject, situation wanted) {
  performer_act(subject, wanted);
  return (aimer){figure_of_pose(subject->api, subject->pose, BODY),
                 figure_of_pose(subject->api, subject->pose, HEAD_PART), find_hands(subject)};
}

static void aimer_free(aimer *self) {
  figure_free(&self->body);
  figure_free(&self->head);
  figure_free(&self->hands);
}

static float view_miss(const aimer *level, const aimer *pitched, float pitch) {
  float miss = figure_area(&level->head) > 0
                   ? top_miss(&level->head, &pitched->head, pitch, 1, HEAD_FOLLOWING)
                   : top_miss(&level->body, &pitched->body, pitch, TOP, TOP_FOLLOWING);
  float lag = top_miss(&level->body, &pitched->body, pitch, TOP, 0.5F);
  return lag > MOST_LAG * fabsf(pitch) ? fmaxf(miss, lag) : miss;
}

static void check_pitch(performer *subject, const figure *standing, situation aiming,
                        verdict *result) {
  situation ahead = aiming;
  ahead.pitch = 0;
  aimer level = pose_aimer(subject, ahead), pitched = pose_aimer(subject, aiming);
  situation_name where = situation_describe(aiming);
  verdict_measure(result, TOP_MISS, view_miss(&level, &pitched, aiming.pitch), where.text);
  if (level.hands.triangle_count > 0)
    verdict_measure(result, GUN_MISS, hand_miss(&level.hands, &pitched.hands, aiming.pitch),
                    where.text);
  verdict_measure(result, FEET_SHIFT, feet_shift(standing, &level.body, &pitched.body), where.text);
  aimer_free(&level);
  aimer_free(&pitched);
}

// Returns how far the shot moved any point.
static float check_shot_over_run(performer *subject, const figure *standing, double time,
                                 verdict *result) {
  situation run = {.runs = true, .time = time}, shot = {.runs = true, .fires = true, .time = time};
  figure running = performer_figure(subject, run, BODY);
  figure gun = figure_of_pose(subject->api, subject->pose, GUN);
  figure firing = performer_figure(subject, shot, BODY);
  figure fired_gun = figure_of_pose(subject->api, subject->pose, GUN);
  verdict_measure(result, FEET_SHIFT, feet_shift(standing, &running, &firing),
                  situation_describe(shot).text);
  float recoil = fmaxf(figures_distance(&running, &firing), figures_distance(&gun, &fired_gun));
  figure *all[] = {&running, &gun, &firing, &fired_gun};
  for (int i = 0; i < COUNT_OF(all); i++) figure_free(all[i]);
  return recoil;
}

void judge_aiming(performer *subject, verdict *result) {
  static const float pitches[] = {-60, 60, -30, 30};
  figure standing = performer_figure(subject, (situation){0}, BODY);
  for (int i = 0; i < COUNT_OF(pitches); i++) {
    check_pitch(subject, &standing, (situation){.pitch = pitches[i]}, result);
    check_pitch(subject, &standing, (situation){.pitch = pitches[i], .runs = true}, result);
  }
  float recoil = 0;
  for (int i = 0; i < 6; i++)
    recoil = fmaxf(recoil, check_shot_over_run(subject, &standing, 0.06 + 0.11 * i, result));
  if (recoil <= LEAST_MOVEMENT * figure_size(&standing))
    outcome_fail(&result->tests[TEST_AIMS], "it does not fire while it runs", "%s", "");
  figure_free(&standing);
}
