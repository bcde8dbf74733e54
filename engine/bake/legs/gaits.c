#include "bake/legs/gaits.h"

#include "bake/legs/roles.h"
#include "bake/legs/steps.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// The stock rules play a gait at up to MOST_RATE times its own. Legs that go round more than
// HURRIED_CYCLES times a second are brought down to CALM_CYCLES. More than MOST_CYCLES are a blur.
static const float MOST_RATE = 4, CALM_CYCLES = 2.8F, HURRIED_CYCLES = 3.1F, MOST_CYCLES = 4;
static const float SLOWER = 0.7F;     // at most, a gait's speed as a share of the next faster one's
static const float LEAST_VEER = 0.1F; // radians
enum { KEY_SIZE = MOVE_NAME_SIZE + 8 };

typedef struct gait_kind {
  const clip_role *role;
  const char *strafe; // how the names of its strafes start
  int most_poses;     // from a clip
  float game_speed;   // what the stock rules ask of it, or 0 if it is for lesser speeds
  float most_stride;  // the most times longer that a clip's steps are made
  step_style style;   // for making one
} gait_kind;

static const gait_kind RUN = {&ROLE_RUN,
                              "strafe",
                              .most_poses = 16,
                              .game_speed = 300,
                              .most_stride = 2,
                              .style = {14, .seconds = 0.64F, .contact = 0.25F, .reach = 0.44F,
                                        .lift = 0.38F, .bounce = 0.07F}};
static const gait_kind JOG = {&ROLE_JOG, .most_poses = 16};
static const gait_kind WALK = {
    &ROLE_WALK, "walk_strafe", .most_poses = 12,
    .style = {12, .seconds = 1, .contact = 0.5F, .reach = 0.4F, .lift = 0.12F, .bounce = -0.06F}};
static const gait_kind CROUCH_WALK = {&ROLE_CROUCH_WALK,
                                      "crouch_walk_strafe",
                                      .most_poses = 12,
                                      .game_speed = 100,
                                      .most_stride = 4,
                                      .style = {12, .seconds = 0.8F, .contact = 0.5F,
                                                .reach = 0.42F, .lift = 0.12F, .bounce = 0.02F,
                                                .crouched = true}};

static float cycle_distance(const move *cycle) {
  return cycle->speed * (float)cycle->count / cycle->fps;
}

static void set_footsteps(move *cycle, int left, int right) {
  gltf_pose *poses = allocate((size_t)cycle->count, sizeof *poses);
  for (int i = 0; i < cycle->count; i++) poses[i] = cycle->poses[(i + left) % cycle->count];
  free(cycle->poses);
  cycle->poses = poses;
  cycle->cues[0] = (move_cue){0, "footstep"};
  cycle->cues[1] = (move_cue){(right - left + cycle->count) % cycle->count, "footstep"};
  cycle->cue_count = left == right ? 1 : 2;
}

// Changes how fast a cycle plays by itself, and so what its @speed is.
static void set_pace(move *cycle, float speed) {
  float fps = fmaxf(roundf(100 * cycle->fps * speed / cycle->speed) / 100, MOVE_LEAST_FPS);
  cycle->speed *= fps / cycle->fps;
  cycle->fps = fps;
}

// The rules must be able to play it fast enough for the game. But where that would be a blur,
// their limit is what holds it back, and the feet slide.
static void fit_pace(move *cycle, const gait_kind *kind, float fastest) {
  float distance = cycle_distance(cycle), speed = fmaxf(cycle->speed, kind->game_speed / 3);
  if (kind->game_speed > distance * MOST_CYCLES) speed = distance * MOST_CYCLES / MOST_RATE;
  set_pace(cycle, fminf(speed, fastest));
}

static take take_cycle(leg_work *work, const clip_role *role, clip_cut *cut, float heading) {
  float start, end;
  take whole = clips_take(work->clips, cut);
  steps_find_cycle(&whole, heading, &start, &end);
  take_free(&whole);
  clips_trim(work->clips, role, cut, start * cut->end, end * cut->end);

  take cycle = clips_take(work->clips, cut);
  take_hold_in_place(&cycle);
  take_close(&cycle);
  take_ground(work, &cycle);
  return cycle;
}

// The user's number for a gait's key, or else the guess, to two decimals.
static float choose_number(leg_work *work, const char *key_start, const clip_role *role,
                           const char *about, float guess, const float limits[2]) {
  char key[KEY_SIZE];
  SDL_snprintf(key, sizeof key, "%s.%s", key_start, role->name);
  float value = glm_clamp(roundf(100 * guess) / 100, limits[0], limits[1]);
  recipe_guess(work->choices, key, about, "%g", value);
  work->failed |= !recipe_number(work->choices, key, limits[0], limits[1], &value);
  return value;
}

// A clip that does not step, such as a hover, keeps its own pace at the speed that it is meant for.
static move measured_gait(leg_work *work, const gait_kind *kind, move cycle, float heading) {
  step_measure steps = steps_measure(work, &cycle, heading);
  for (int i = 0; fabsf(heading - steps.heading) > LEAST_VEER && i < cycle.count; i++)
    steps_turn(work->body, &cycle.poses[i], heading - steps.heading);
  cycle.speed = steps.distance * cycle.fps / (float)cycle.count;
  if (steps.distance > 0)
    set_footsteps(&cycle, steps.landings[SIDE_LEFT], steps.landings[SIDE_RIGHT]);
  else
    cycle.speed = kind->game_speed > 0 ? kind->game_speed : RUN.game_speed / MOST_RATE;
  return cycle;
}

static move made_gait(leg_work *work, const gait_kind *kind, float distance, const take *over) {
  move made = steps_make(work, &kind->style, distance, over);
  set_footsteps(&made, 0, made.count / 2);
  return made;
}

// How many times further a cycle is to go, so that the game's speed does not hurry it.
static float choose_stride(leg_work *work, const gait_kind *kind, const clip_role *role,
                           const move *cycle) {
  if (kind->game_speed == 0) return 1;
  float cycles = cycle->cue_count > 0 ? kind->game_speed / cycle_distance(cycle) : 0;
  return choose_number(work, "stride", role, "how many times longer its steps are made",
                       cycles > HURRIED_CYCLES ? cycles / CALM_CYCLES : 1,
                       (float[]){1, kind->most_stride});
}

// A run has time in the air to draw out. A crouched walk has none, so its feet are given new paths.
static move gait_from_clip(leg_work *work, const gait_kind *kind, const clip_role *role,
                           clip_cut cut, float heading) {
  take cycle = take_cycle(work, role, &cut, heading);
  if (kind->style.crouched) take_deepen(work, &cycle);
  move made = take_thin(&cycle, work->points, MOVE_LEGS, kind->most_poses);
  made = measured_gait(work, kind, made, heading);
  float times = choose_stride(work, kind, role, &made), distance = cycle_distance(&made);
  if (times > 1) move_free(&made);
  if (times > 1 && kind->style.crouched) {
    made = made_gait(work, kind, times * distance, &cycle);
  } else if (times > 1) {
    steps_lengthen(&cycle, heading, times);
    made = measured_gait(work, kind, take_sample(&cycle, MOVE_LEGS, kind->most_poses), heading);

    // Feet that are down so briefly can be taken for a shuffle's, and be measured far too slow.
    float expected = times * distance / cycle_distance(&made);
    if (expected > 1.5F) made.speed *= expected;
  }
  take_free(&cycle);
  return made;
}

// Returns the move as it is in the list. It is no faster than `fastest`, unless the user says so.
static move add_gait(leg_work *work, const gait_kind *kind, const clip_role *role, move cycle,
                     float fastest) {
  fit_pace(&cycle, kind, fastest);
  cycle.speed = choose_number(work, "speed", role, "units a second at which its feet do not slide",
                              roundf(10 * cycle.speed) / 10, (float[]){0.1F, 10000});
  leg_work_add(work, role->name, cycle);
  return cycle;
}

static void add_turned(leg_work *work, const move *forwards, const char *name, int side,
                       float angle) {
  move turned = *forwards;
  turned.poses = allocate((size_t)turned.count, sizeof *turned.poses);
  for (int i = 0; i < turned.count; i++) {
    turned.poses[i] = gltf_pose_copy(work->body->file, &forwards->poses[i]);
    steps_turn(work->body, &turned.poses[i], side_sign(side) * angle);
  }
  char full[MOVE_NAME_SIZE];
  SDL_snprintf(full, sizeof full, "%s_%s", name, side == SIDE_LEFT ? "left" : "right");
  leg_work_add(work, full, turned);
}

// Only the run's strafes are looked for among the clips.
static void add_headings(leg_work *work, const gait_kind *kind, const move *forwards,
                         clip_filter except) {
  char diagonal[MOVE_NAME_SIZE / 2];
  SDL_snprintf(diagonal, sizeof diagonal, "%s_diagonal", kind->role->name);
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
    const clip_role *role = &ROLE_STRAFES[side];
    clip_cut cut;
    if (kind == &RUN && clips_choose_except(work->clips, role, except, &cut)) {
      move strafe = gait_from_clip(work, kind, role, cut, side_sign(side) * GLM_PI_2f);
      add_gait(work, kind, role, strafe, INFINITY);
    } else {
      add_turned(work, forwards, kind->strafe, side, GLM_PI_2f);
    }
    add_turned(work, forwards, diagonal, side, GLM_PI_4f);
  }
}

// A gait that blends with the character's own run is not taken from a lender.
static clip_filter like(const clip_cut *run) {
  return (clip_filter){run, 1, !run->is_lent};
}

// Returns its speed. `cut` becomes its clip, which is -1 if it is made.
static float add_family(leg_work *work, const gait_kind *kind, float fastest, clip_cut *cut) {
  bool is_stiff = has_stiff_legs(work->body);
  clip_filter except = {.lent = is_stiff};
  const clip_role *role = kind == &RUN && is_stiff ? &ROLE_STIFF_RUN : kind->role;
  bool found = clips_choose_except(work->clips, role, except, cut);
  if (!found) *cut = (clip_cut){.clip = -1, .is_lent = !is_stiff};
  move cycle = found ? gait_from_clip(work, kind, kind->role, *cut, 0)
                     : made_gait(work, kind, kind->game_speed / CALM_CYCLES, NULL);
  cycle = add_gait(work, kind, kind->role, cycle, fastest);
  add_headings(work, kind, &cycle, like(cut));
  return cycle.speed;
}

void gaits_add(leg_work *work) {
  clip_cut run, cut;
  float speed = add_family(work, &RUN, INFINITY, &run);
  if (clips_choose_except(work->clips, JOG.role, like(&run), &cut)) {
    move jog = gait_from_clip(work, &JOG, JOG.role, cut, 0);
    speed = add_gait(work, &JOG, JOG.role, jog, SLOWER * speed).speed;
  }
  add_family(work, &WALK, SLOWER * speed, &cut);
  add_family(work, &CROUCH_WALK, INFINITY, &cut);
}
