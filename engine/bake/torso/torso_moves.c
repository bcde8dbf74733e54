#include "bake/torso/torso_moves.h"

#include "bake/torso/gestures.h"

enum { AIM_ROWS = 17, SHOT_ROWS = 9, GESTURE_ROWS = 7 };

static void add_named(move_list *moves, move added, const char *name) {
  SDL_strlcpy(added.name, name, sizeof added.name);
  move_list_add(moves, added);
}

static move with_rows(const upper_body *self, move level, int rows, aim_kind kind,
                      const weapon *gun) {
  aim_rows(self, &level, rows, kind, gun);
  return level;
}

static move level_aim(const upper_body *self, const gltf_pose *pose) {
  move aim = repeat_pose(self, pose, 1, 10);
  aim.loops = true;
  return aim;
}

static move on_view(const upper_body *self, move level, int rows, const hold *held,
                    const weapon_list *weapons) {
  aim_rows(self, &level, rows, AIM_GUN, held->gun);
  aim_spares(self, &level, weapons);
  return level;
}

static void add_gestures(move_list *moves, const upper_body *self, clip_library *clips,
                         const hold *rifle, const gltf_pose *idle) {
  move pains[2], wave;
  gesture_pains(self, clips, rifle, pains);
  for (int side = 0; side < 2; side++)
    add_named(moves, with_rows(self, pains[side], GESTURE_ROWS, AIM_ARMS, rifle->gun),
              side == SIDE_LEFT ? "pain_left" : "pain_right");
  move reload = gesture_reload(self, clips, rifle), toss = gesture_throw(self, clips, idle);
  add_named(moves, with_rows(self, reload, GESTURE_ROWS, AIM_ARMS, rifle->gun), "reload");
  add_named(moves, with_rows(self, toss, GESTURE_ROWS, AIM_LOOK, NULL), "throw");
  add_named(moves, gesture_holster(self, rifle, idle), "holster");
  if (gesture_wave(self, clips, &wave)) add_named(moves, wave, "wave");
}

void add_torso_moves(move_list *moves, const rig *body, const weapon_list *weapons,
                     clip_library *clips) {
  upper_body self = upper_body_create(body, weapons->hand);
  hold rifle = hold_find(&self, clips, HOLD_RIFLE, weapon_list_shown(weapons, "weapon"));
  hold pistol = hold_find(&self, clips, HOLD_PISTOL, weapon_list_shown(weapons, "pistol"));
  gltf_pose idle = gesture_idle(&self, clips);

  add_named(moves, on_view(&self, level_aim(&self, &rifle.pose), AIM_ROWS, &rifle, weapons),
            "aimW");
  add_named(moves, on_view(&self, level_aim(&self, &pistol.pose), AIM_ROWS, &pistol, weapons),
            "aimP");
  add_named(moves, with_rows(&self, level_aim(&self, &idle), AIM_ROWS, AIM_LOOK, NULL), "aimH");
  move fire = hold_fire(&self, clips, &rifle), pistol_fire = hold_fire(&self, clips, &pistol);
  add_named(moves, on_view(&self, fire, SHOT_ROWS, &rifle, weapons), "fire");
  add_named(moves, on_view(&self, pistol_fire, SHOT_ROWS, &pistol, weapons), "pistol_fire");
  add_gestures(moves, &self, clips, &rifle, &idle);

  gltf_pose_free(&rifle.pose);
  gltf_pose_free(&pistol.pose);
  gltf_pose_free(&idle);
  upper_body_free(&self);
}
