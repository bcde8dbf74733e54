#include "survey/guns.h"

#include "base/memory.h"
#include "base/text.h"
#include "split/source/quake2_poses.h"
#include "survey/aims.h"
#include "survey/tears.h"

#include <stdlib.h>
#include <string.h>

// Shares of the player's size.
#define SMALLEST_GUN 0.05F // a player with no use for a gun often has a speck in its place
#define HANGING 0.1F // a gun that is this far from both the corpse and the floor is in the air
#define FARTHEST_HAND 0.2F // on average, of the points that are tried as the hand
#define LOOSEST_GRIP 0.1F  // a point that ever gets this far from a gun is not holding it

// Of a Quake 2 player. First come firing, standing and running, upright and crouched. The gestures
// after them swing the gun about, which tells a hand from a hip that the gun rests on.
static const int sampled_poses[] = {46,  47,  48,  49,  50, 51, 52, 53, 0,  20, 40,  43,  135, 155,
                                    160, 161, 162, 164, 55, 60, 63, 67, 78, 89, 100, 106, 117, 129};
enum { SAMPLES = COUNT_OF(sampled_poses), HOLDING_SAMPLES = 18 };

// How the original holds a gun. One that was made for another player floats, and has no hand.
typedef struct grip {
  int hand;                // the point of the body that keeps nearest to it, or -1
  float gap;               // the farthest that the hand, or else the body, gets from its surface
  float nearest, farthest; // that it gets from the gun's centre
} grip;

typedef struct gun_trial {
  performer *split;
  const likeness *like;
  figure bodies[SAMPLES]; // the split body in the original's poses
  verdict *result;
} gun_trial;

static bool is_visible(const gun_trial *self, const figure *gun) {
  float least = SMALLEST_GUN * self->like->size;
  return figure_size(gun) >= least && figure_area(gun) >= least * least / 4;
}

// The hand is the point that keeps nearest to the gun, and slides least along it. Returns -1 if the
// gun floats.
static int find_hand(const gun_trial *self, const figure *guns) {
  vec3s centres[SAMPLES];
  float radii[SAMPLES]; // to pass over most points quickly
  for (int i = 0; i < SAMPLES; i++)
    centres[i] = figure_centre(&guns[i]), radii[i] = figure_size(&guns[i]);
  int hand = -1;
  float least = FARTHEST_HAND * self->like->size * SAMPLES;
  for (int point = 0; point < self->like->shape.point_count; point++) {
    if (self->like->origins[point] < 0) continue;
    float sum = 0, usual_reach = glms_vec3_distance(self->bodies[0].points[point], centres[0]),
          beyond = 0;
    for (int i = 0; i < SAMPLES; i++) {
      float reach = glms_vec3_distance(self->bodies[i].points[point], centres[i]);
      sum += fabsf(reach - usual_reach);
      beyond += fmaxf(reach - radii[i], 0);
    }
    if (sum + beyond >= least) continue;
    for (int i = 0; i < SAMPLES && sum < least; i++)
      sum += figure_distance_to(&guns[i], self->bodies[i].points[point], least - sum);
    if (sum < least) hand = point, least = sum;
  }
  return hand;
}

static float gap_to_body(const gun_trial *self, const figure *body, const figure *gun) {
  float least = INFINITY;
  for (int i = 0; i < body->point_count; i++) {
    if (self->like->origins[i] >= 0)
      least = fminf(least, figure_distance_to(gun, body->points[i], least));
  }
  return least;
}

static grip find_grip(const gun_trial *self, const figure *guns) {
  grip held = {.hand = find_hand(self, guns), .nearest = INFINITY};
  for (int i = 0; held.hand >= 0 && i < HOLDING_SAMPLES; i++) {
    vec3s hand = self->bodies[i].points[held.hand];
    float reach = glms_vec3_distance(hand, figure_centre(&guns[i]));
    held.gap = fmaxf(held.gap, figure_distance_to(&guns[i], hand, INFINITY));
    held.nearest = fminf(held.nearest, reach);
    held.farthest = fmaxf(held.farthest, reach);
  }
  if (held.hand >= 0 && held.gap < LOOSEST_GRIP * self->like->size) return held;
  grip floating = {.hand = -1};
  for (int i = 0; i < HOLDING_SAMPLES; i++)
    floating.gap = fmaxf(floating.gap, gap_to_body(self, &self->bodies[i], &guns[i]));
  return floating;
}

// How much farther the hand is from its place on the gun than it ever is in the original.
static float slip(const gun_trial *self, const grip *held, const figure *body, const figure *gun) {
  if (held->hand < 0) return gap_to_body(self, body, gun) - held->gap;
  vec3s hand = body->points[held->hand];
  float reach = glms_vec3_distance(hand, figure_centre(gun));
  return fmaxf(figure_distance_to(gun, hand, INFINITY) - held->gap,
               fmaxf(reach - held->farthest, held->nearest - reach));
}

static void check_situation(const gun_trial *self, const grip *held, situation tried, bool aims) {
  static const float pitches[] = {0, -60, 60};
  figure level = performer_figure(self->split, tried, GUN);
  for (int i = 0; i < COUNT_OF(pitches); i++) {
    tried.pitch = pitches[i];
    situation_name where = situation_describe(tried);
    figure body = performer_figure(self->split, tried, BODY);
    figure gun = figure_of_pose(self->split->api, self->split->pose, GUN);
    if (figure_area(&gun) == 0 || !figures_match(&level, &gun)) {
      outcome_fail(&self->result->tests[TEST_AIMS], "a gun is missing", "%s", where.text);
    } else if (body.point_count == self->like->shape.point_count) {
      verdict_measure(self->result, HAND_GAP,
                      100 * slip(self, held, &body, &gun) / self->like->size, where.text);
      if (aims) {
        verdict_measure(self->result, GUN_MISS, fabsf(pitch_between(&level, &gun) - tried.pitch),
                        where.text);
      }
    }
    figure_free(&body);
    figure_free(&gun);
  }
  figure_free(&level);
}

static void check_death(const gun_trial *self, const char *name) {
  figure corpse =
      performer_figure(self->split, (situation){.weapon = name, .dies = true, .time = 2}, BODY);
  figure gun = figure_of_pose(self->split->api, self->split->pose, GUN);
  float reach = HANGING * self->like->size;
  float floor = geometry_floor_height(self->split->api, self->split->character);
  bool hangs = is_visible(self, &gun);
  for (int i = 0; hangs && i < gun.point_count; i++)
    hangs = gun.points[i].z > floor + reach &&
            figure_distance_to(&corpse, gun.points[i], reach) > reach;
  if (hangs)
    outcome_fail(&self->result->tests[TEST_AIMS], "a gun hangs in the air after death", "%s",
                 name ? name : "");
  figure_free(&corpse);
  figure_free(&gun);
}

// A grenade is held, but neither aimed nor fired.
static void check_gun(const gun_trial *self, const md25_mesh *mesh, const char *name) {
  figure guns[SAMPLES];
  for (int i = 0; i < SAMPLES; i++)
    guns[i] = figure_of_stored_pose(self->like->api, mesh, sampled_poses[i]);
  if (is_visible(self, &guns[0])) {
    grip held = find_grip(self, guns);
    bool aims = !name || !text_starts_with(name, "grenade");
    situation shot = {.weapon = name, .runs = true, .fires = aims, .time = 0.2};
    check_situation(self, &held, (situation){.weapon = name}, aims);
    check_situation(self, &held, shot, aims);
    check_situation(self, &held, (situation){.weapon = name, .crouches = true}, aims);
    check_death(self, name);
  }
  for (int i = 0; i < SAMPLES; i++) figure_free(&guns[i]);
}

static int find_weapon_part(const performer *owner) {
  const md25_part_info *info;
  for (int i = 0; (info = owner->api->character_part(owner->character, i)); i++) {
    if (strcmp(info->name, "weapon") == 0) return i;
  }
  return -1;
}

void judge_guns(performer *original, performer *split, const likeness *like, verdict *result) {
  int part = find_weapon_part(original);
  if (part < 0 || like->original->pose_count < CLASSIC_LIVING_POSES) return;
  gun_trial self = {.split = split, .like = like, .result = result};
  for (int i = 0; i < SAMPLES; i++) self.bodies[i] = likeness_in_pose(like, sampled_poses[i]);
  md25_model_info gun = {.size = sizeof gun};
  for (int i = 0; like->api->character_model(original->character, part, i, 0, &gun); i++) {
    if (!gun.mesh || gun.mesh->pose_count < CLASSIC_LIVING_POSES) continue;
    char *name = SDL_strlwr(text_copy(gun.name)); // as a game gives it, whatever the file's case
    check_gun(&self, gun.mesh, i == 0 ? NULL : name);
    free(name);
  }
  for (int i = 0; i < SAMPLES; i++) figure_free(&self.bodies[i]);
}
