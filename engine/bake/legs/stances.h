// Posing legs by hand, whether they have two bones or one, and wherever their feet hang from.
#ifndef ENGINE_STANCES_H
#define ENGINE_STANCES_H

#include "bake/clips/clips.h"

// What the legs' moves are made from, and where they go.
typedef struct leg_work {
  const rig *body;
  body_points *points;
  clip_library *clips;
  recipe *choices;
  move_list *moves;
  gltf_pose at_ease;            // the rest pose with its arms down
  gltf_pose standing, crouched; // the first poses of "stand" and "crouch", once those are made
  vec3s middle;                 // body_middle at rest
  float hip_height;             // its height above the floor
  bool failed;                  // an error has been reported
} leg_work;

static const vec3s FORWARDS = {{1, 0, 0}}, LEFTWARDS = {{0, 1, 0}}, UPWARDS = {{0, 0, 1}};

// 1 for the left and -1 for the right.
float side_sign(int side);

// Whether each leg is one bone. A lender's gaits, crouch and landing need knees, so
// do not suit it.
bool has_stiff_legs(const rig *body);

// Names a move and adds it to the list.
void leg_work_add(leg_work *work, const char *name, move added);

// Hangs arms that are held out, as in a T or an A, by the sides.
void arms_lower(const rig *body, gltf_pose *pose);

// Brings a leg's end to a point, with the knee forwards. A leg of one bone shrinks to fit. The foot
// is raised if it would go through the floor.
void leg_place(leg_work *work, gltf_pose *pose, int side, vec3s target);

// Moves the body while the feet stay where they are.
void hips_shift(leg_work *work, gltf_pose *pose, vec3s by);

// How far the hips must come down from a pose to be crouched.
float crouch_drop(const leg_work *work, const gltf_pose *pose);

// Where the legs are too short for a crouch to show, the waist sinks toward the hips as well.
void waist_sink(const leg_work *work, gltf_pose *pose);

// Brings a take over the origin, and the lowest that its feet go onto the floor.
void take_ground(leg_work *work, take *motion);

// Makes a crouched take deep enough to show.
void take_deepen(leg_work *work, take *motion);

#endif
