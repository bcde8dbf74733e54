#include "movement/controller.h"

#include "movement/walk.h"

// Quake 2's values, in units and seconds.
static const double crouch_speed = 100;
static const double acceleration = 2400, jump_speed = 270, gravity = 800;
static const double key_turn_rate = 120, key_pitch_rate = 80, steepest_pitch = 89; // degrees

// The player's cylinder, in units. The crouched height is the demo character's.
static const float radius = 16, height = 56, crouched_height = 40, eye_below_top = 10;

void controller_init(controller *self, inputs *targets) {
  *self = (controller){0};
  controller_rebind(self, targets);
}

void controller_rebind(controller *self, inputs *targets) {
  self->inputs = targets;
  self->pace = player_pace;
  self->forward = inputs_find_typed(targets, "forward", MD25_NUMBER);
  self->left = inputs_find_typed(targets, "left", MD25_NUMBER);
  self->yaw = inputs_find_typed(targets, "yaw", MD25_NUMBER);
  self->pitch = inputs_find_typed(targets, "pitch", MD25_NUMBER);
  self->on_ground = inputs_find_typed(targets, "on_ground", MD25_FLAG);
  self->crouched = inputs_find_typed(targets, "crouched", MD25_FLAG);
  self->dead = inputs_find_typed(targets, "dead", MD25_FLAG);
}

bool controller_drives(const controller *self, const input *candidate) {
  return candidate == self->forward || candidate == self->left || candidate == self->yaw ||
         candidate == self->pitch || candidate == self->on_ground || candidate == self->crouched;
}

bool controller_uses_key(const controller *self, SDL_Scancode key) {
  if (key == SDL_SCANCODE_W || key == SDL_SCANCODE_S) return self->forward != NULL;
  if (key == SDL_SCANCODE_A || key == SDL_SCANCODE_D) return self->left || self->yaw;
  return key == SDL_SCANCODE_C && self->crouched;
}

bool controller_is_for_player(const controller *self) {
  return self->left && self->on_ground;
}

static double value_of(const input *source) {
  return source ? source->number : 0;
}

double controller_heading(const controller *self) {
  return remainder(value_of(self->yaw), 360);
}

void controller_turn(controller *self, double yaw, double pitch) {
  if (yaw != 0)
    inputs_set_number(self->inputs, self->yaw, remainder(value_of(self->yaw) + yaw, 360));
  if (pitch != 0) {
    pitch += value_of(self->pitch);
    inputs_set_number(self->inputs, self->pitch, SDL_clamp(pitch, -steepest_pitch, steepest_pitch));
  }
}

void controller_jump(controller *self) {
  if (value_of(self->on_ground) == 0 || value_of(self->dead) != 0) return;
  self->jumping = true;
  self->rise = jump_speed;
  inputs_set_number(self->inputs, self->on_ground, false);
}

static double approach(double value, double target, double most) {
  return fabs(target - value) <= most ? target : value + copysign(most, target - value);
}

static void drive(controller *self, const Uint8 *held, double seconds) {
  double ahead = self->forward ? held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S] : 0;
  double aside = self->left ? held[SDL_SCANCODE_A] - held[SDL_SCANCODE_D] : 0;
  bool pushing = ahead != 0 || aside != 0;
  if (!pushing && !self->driving) return;

  double speed =
      held[SDL_SCANCODE_LSHIFT] || held[SDL_SCANCODE_RSHIFT] ? self->pace.walk : self->pace.run;
  if (value_of(self->crouched) != 0) speed = fmin(speed, crouch_speed);
  if (value_of(self->dead) != 0) speed = 0;
  if (pushing) speed /= hypot(ahead, aside);
  double most = acceleration * seconds;
  double forward = approach(value_of(self->forward), ahead * speed, most);
  double left = approach(value_of(self->left), aside * speed, most);
  inputs_set_number(self->inputs, self->forward, forward);
  inputs_set_number(self->inputs, self->left, left);
  self->driving = pushing || forward != 0 || left != 0;
}

static body body_of(const controller *self, bool crouched) {
  static const props nothing;
  return (body){self->obstacles ? self->obstacles : &nothing, radius,
                crouched ? crouched_height : height};
}

static vec3s feet_of(const controller *self) {
  return (vec3s){{(float)self->position[0], (float)self->position[1], (float)self->position[2]}};
}

float controller_eye_height(const controller *self) {
  return body_of(self, value_of(self->crouched) != 0).height - eye_below_top;
}

vec3s controller_eye(const controller *self) {
  vec3s eye = feet_of(self);
  eye.z += controller_eye_height(self);
  return eye;
}

// Collisions use floats, too coarse far from the origin, so their result is used only after a hit.
static void travel(controller *self, const body *own, double seconds) {
  double heading = controller_heading(self) * GLM_PI / 180;
  double forward = value_of(self->forward) * seconds, left = value_of(self->left) * seconds;
  double x = forward * cos(heading) - left * sin(heading);
  double y = forward * sin(heading) + left * cos(heading);
  vec3s from = feet_of(self), end = walk_across(own, from, (vec2s){{(float)x, (float)y}});
  bool free = end.x == from.x + (float)x && end.y == from.y + (float)y;
  self->position[0] = free ? self->position[0] + x : end.x;
  self->position[1] = free ? self->position[1] + y : end.y;
  if (end.z != from.z) self->position[2] = self->ground = end.z;
}

// It keeps to the ground down slopes and steps, and falls off anything higher.
static void stand(controller *self, const body *own, double seconds) {
  // A scenario can clear on_ground without a jump. The player then hovers this many units up.
  const double hover = 20, lift_speed = 200;
  float below = walk_upright(own, feet_of(self), 0);
  if (below < self->ground - walk_step_height) {
    self->jumping = true;
    self->rise = 0;
    inputs_set_number(self->inputs, self->on_ground, false);
    return;
  }
  bool airborne = self->on_ground && self->on_ground->number == 0;
  double lift =
      approach(self->position[2] - self->ground, airborne ? hover : 0, lift_speed * seconds);
  self->ground = below;
  self->position[2] = walk_upright(own, feet_of(self), (float)(below + lift));
}

static void fly(controller *self, const body *own, double seconds) {
  float wanted = (float)(self->position[2] + (self->rise - gravity * seconds / 2) * seconds);
  bool falling = wanted < self->position[2];
  self->position[2] = walk_upright(own, feet_of(self), wanted);
  self->rise -= gravity * seconds;
  if (self->position[2] == wanted && wanted > 0) return;
  self->rise = 0;
  if (!falling) return;
  self->ground = self->position[2];
  self->jumping = false;
  inputs_set_number(self->inputs, self->on_ground, true);
}

void controller_move(controller *self, double seconds) {
  body own = body_of(self, value_of(self->crouched) != 0);
  travel(self, &own, seconds);
  (self->jumping ? fly : stand)(self, &own, seconds);
}

void controller_update(controller *self, const Uint8 *held, double seconds) {
  body upright = body_of(self, false);
  bool crouching =
      held[SDL_SCANCODE_C] || (self->crouch_held && !walk_fits(&upright, feet_of(self)));
  if (self->crouch_held != crouching) {
    self->crouch_held = crouching;
    inputs_set_number(self->inputs, self->crouched, self->crouch_held);
  }
  // What cannot step sideways is turned by those keys too.
  int leftward = held[SDL_SCANCODE_LEFT] || (!self->left && held[SDL_SCANCODE_A]);
  int rightward = held[SDL_SCANCODE_RIGHT] || (!self->left && held[SDL_SCANCODE_D]);
  controller_turn(self, (leftward - rightward) * key_turn_rate * seconds,
                  (held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP]) * key_pitch_rate * seconds);
  drive(self, held, seconds);
  controller_move(self, seconds);
}
