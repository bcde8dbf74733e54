#include "split/output/scene_table.h"

#include "base/memory.h"
#include "measure/stride.h"
#include "split/source/quake2_poses.h"

enum { FPS = 10, STEEPEST = 80, AIM_ROWS = 17, SHOT_ROWS = 9, MOST_NAMES = 4 };
enum { ACTION_ROWS = 7 }; // with more, the torso would pass Quake 2's limit of 512 poses

typedef enum scene_flag {
  LOOPS = 1 << 0,
  BACKWARDS = 1 << 1,
  CROUCHED = 1 << 2,
  UNARMED = 1 << 3, // the arms do not follow the pitch
  AIMING = 1 << 4,  // it uses the attack's pose in which the weapon is held out
  STRIDES = 1 << 5, // it has a speed, and a footstep for each foot
  FIRING = 1 << 6
} scene_flag;

typedef struct scene_plan {
  const char *names[MOST_NAMES]; // each gets a line, over the same poses
  int source, count;             // classic poses
  int flags;
  int rows;          // of aim; 0 for none
  const char *notes; // further annotations; may be NULL
} scene_plan;

typedef struct section {
  const char *comment;
  const scene_plan *scenes;
  int count;
  bool whole;
} section;

static const scene_plan gaits[] = {
    {{"stand"}, CLASSIC_STAND, 40, LOOPS, 0, NULL},
    {{"jump"}, CLASSIC_JUMP, 2, 0, 0, NULL},
    {{"run"}, CLASSIC_RUN, 6, LOOPS | STRIDES, 0, "@offset 2"},
    {{"crouch"}, CLASSIC_CROUCH, 19, LOOPS, 0, "@offset 3"},
    {{"crouch_walk"}, CLASSIC_CROUCH_WALK, 6, LOOPS | STRIDES, 0, "@offset 3"},
};

// Aims are made from the attack, since in the standing poses a weapon may point anywhere.
static const scene_plan aims[] = {
    {{"aimW", "aimP"}, CLASSIC_ATTACK, 1, LOOPS | AIMING, AIM_ROWS, NULL},
    {{"aimH"}, CLASSIC_STAND, 1, LOOPS | UNARMED, AIM_ROWS, NULL},
    {{"crouch_aimW", "crouch_aimP"},
     CLASSIC_CROUCH_ATTACK,
     1,
     LOOPS | CROUCHED | AIMING,
     AIM_ROWS,
     NULL},
    {{"crouch_aimH"}, CLASSIC_CROUCH, 1, LOOPS | CROUCHED | UNARMED, AIM_ROWS, NULL},
};

static const scene_plan shots[] = {
    {{"fire_a", "fire_b", "pistol_fire_a", "pistol_fire_b"},
     CLASSIC_ATTACK,
     8,
     FIRING,
     SHOT_ROWS,
     "@cue 0 shot"},
    {{"crouch_fire_a", "crouch_fire_b"},
     CLASSIC_CROUCH_ATTACK,
     9,
     CROUCHED | FIRING,
     SHOT_ROWS,
     "@cue 0 shot"},
};

static const scene_plan actions[] = {
    {{"pain_left"}, CLASSIC_PAIN1, 4, 0, ACTION_ROWS, NULL},
    {{"pain_right"}, CLASSIC_PAIN2, 4, 0, ACTION_ROWS, NULL},
    {{"crouch_pain_left", "crouch_pain_right"},
     CLASSIC_CROUCH_PAIN,
     4,
     CROUCHED,
     ACTION_ROWS,
     NULL},
    {{"wave"}, CLASSIC_WAVE, 11, 0, 0, NULL},
    {{"throw"}, CLASSIC_WAVE, 8, BACKWARDS | UNARMED, ACTION_ROWS, "@cue 4 release"},
    {{"crouch_throw"}, CLASSIC_CROUCH_ATTACK, 4, CROUCHED, ACTION_ROWS, "@cue 2 release"},
    {{"holster"}, CLASSIC_PAIN3, 4, BACKWARDS, 0, NULL},
    {{"crouch_holster"}, CLASSIC_CROUCH_PAIN, 4, BACKWARDS | CROUCHED, 0, NULL},
};

static const scene_plan whole_body[] = {
    {{"land"}, CLASSIC_LAND, 4, 0, 0, NULL},
    {{"run_whole"}, CLASSIC_RUN, 6, LOOPS | STRIDES, 0, NULL},
    {{"death_crouch"}, CLASSIC_CROUCH_DEATH, 5, 0, 0, NULL},
    {{"death_a"}, CLASSIC_DEATH1, 6, 0, 0, NULL},
    {{"death_b"}, CLASSIC_DEATH2, 6, 0, 0, NULL},
    {{"death_c"}, CLASSIC_DEATH3, 8, 0, 0, NULL},
    {{"flip"}, CLASSIC_FLIP, 12, 0, 0, NULL},
    {{"salute"}, CLASSIC_SALUTE, 11, 0, 0, NULL},
    {{"taunt"}, CLASSIC_TAUNT, 17, 0, 0, NULL},
    {{"point"}, CLASSIC_POINT, 12, 0, 0, NULL},
};

static const char whole_comment[] = "// The classic poses, unchanged. The stock rules play the "
                                    "landing and the deaths; the rest are\n"
                                    "// for rules of your own.\n";

// Each list ends with a section of no scenes.
static const section *const sections[] = {
    [HALF_LOWER] = (const section[]){{"// These carry any of the torso's own scenes.\n", gaits,
                                      COUNT_OF(gaits), false},
                                     {whole_comment, whole_body, COUNT_OF(whole_body), true},
                                     {0}},
    [HALF_UPPER] = (const section[]){
        {"// aimW holds a rifle, aimP a pistol, and aimH a grenade or nothing.\n", aims,
         COUNT_OF(aims), false},
        {"// The rules alternate between _a and _b, so that every shot changes `frame`.\n", shots,
         COUNT_OF(shots), false},
        {"// Throwing and holstering borrow other poses, as they do in Quake 2.\n", actions,
         COUNT_OF(actions), false},
        {whole_comment, whole_body, COUNT_OF(whole_body), true},
        {0}}};

static int poses_in(const scene_plan *scene) {
  return scene->count * SDL_max(scene->rows, 1);
}

// ---- Poses -------------------------------------------------------------------------------------

static arm_use arm_use_in(const scene_plan *scene) {
  if (scene->flags & (AIMING | FIRING)) return ARMS_ON_TARGET;
  return scene->flags & UNARMED ? ARMS_LOWERED : ARMS_FOLLOWING;
}

static pose_plan plan_pose(const scene_plan *scene, int index, bool whole, const aim_rig *rig) {
  int row = index / scene->count, step = index % scene->count, level = scene->rows / 2;
  pose_plan plan = {
      .source = scene->source + (scene->flags & BACKWARDS ? scene->count - 1 - step : step),
      .last = scene->source + (scene->flags & BACKWARDS ? 0 : scene->count - 1),
      .whole = whole,
      .bend = {.pitch = level > 0 ? STEEPEST * (float)(row - level) / (float)level : 0,
               .in = scene->flags & CROUCHED ? STANCE_CROUCHED : STANCE_STANDING,
               .arms = arm_use_in(scene)}};
  if (scene->flags & AIMING) plan.source = rig->limbs.aim_pose[plan.bend.in];
  SDL_snprintf(plan.name, sizeof plan.name, "%.13s%02d", scene->names[0], index + 1);
  return plan;
}

pose_plans scene_table_poses(half which, const aim_rig *rig) {
  pose_plans all = {0};
  for (const section *part = sections[which]; part->scenes; part++) {
    for (const scene_plan *scene = part->scenes; scene < part->scenes + part->count; scene++) {
      for (int i = 0; i < poses_in(scene); i++) {
        all.items = grow_array(all.items, all.count, sizeof *all.items);
        all.items[all.count++] = plan_pose(scene, i, part->whole, rig);
      }
    }
  }
  return all;
}

// ---- Sidecars ----------------------------------------------------------------------------------

// The pose of a stride in which a foot is lowest.
static int footfall(const anatomy *biped, const scene_plan *scene, int foot) {
  int lowest = 0;
  for (int i = 1; i < scene->count; i++) {
    float height = welded_pose(biped->body, scene->source + i)[foot].z;
    if (height < welded_pose(biped->body, scene->source + lowest)[foot].z) lowest = i;
  }
  return lowest;
}

// Feet that never plant have no speed, but their steps are still heard.
static stride find_stride(const anatomy *biped, const scene_plan *scene) {
  const welded_mesh *body = biped->body;
  stride walk = stride_of_cycle(
      &(point_cycle){welded_pose(body, scene->source), body->point_count, scene->count, FPS});
  if (walk.speed > 0) return walk;
  int left = footfall(biped, scene, biped->feet[0]);
  int right = footfall(biped, scene, biped->feet[1]);
  return (stride){.footstep_count = left == right ? 1 : 2,
                  .footsteps = {SDL_min(left, right), SDL_max(left, right)}};
}

static void print_stride(buffer *text, const anatomy *biped, const scene_plan *scene) {
  stride walk = find_stride(biped, scene);
  if (walk.speed > 0) buffer_print(text, " @speed %g", walk.speed);
  for (int i = 0; i < walk.footstep_count; i++)
    buffer_print(text, " @cue %d footstep", walk.footsteps[i]);
}

// `walker` is NULL for the upper half, which has no footstep cues.
static void print_scene(buffer *text, const scene_plan *scene, int first, bool whole,
                        const anatomy *walker) {
  bool steps = walker && (scene->flags & STRIDES);
  scene_line line = {NULL, first, scene->count, scene->rows, FPS, scene->flags & LOOPS, whole};
  for (int i = 0; i < MOST_NAMES && scene->names[i]; i++) {
    buffer notes = {0};
    if (scene->notes) buffer_print(&notes, " %s", scene->notes);
    if (steps) print_stride(&notes, walker, scene);
    line.name = scene->names[i];
    player_print_scene(text, &line, notes);
  }
}

buffer scene_table_sidecar(half which, const anatomy *biped) {
  buffer text = {0};
  buffer_print(&text, "%s", player_sidecar_heading(which));
  int first = 0;
  for (const section *part = sections[which]; part->scenes; part++) {
    buffer_print(&text, "\n%s", part->comment);
    for (const scene_plan *scene = part->scenes; scene < part->scenes + part->count; scene++) {
      print_scene(&text, scene, first, part->whole, which == HALF_LOWER ? biped : NULL);
      first += poses_in(scene);
    }
  }
  return text;
}
