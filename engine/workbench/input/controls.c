#include "workbench/input/controls.h"

static const double aim_per_pixel = 0.15, repeat_fire_seconds = 0.2;
static const float orbit_per_pixel = 0.3F, zoom_per_notch = 0.9F, zoom_range = 10;

// SDL makes text of a key press as it queues it, and a slow frame queues many before any is
// handled. So text input has to start here, as the key or the click that may open the prompt goes
// by.
static int watch_for_prompt(void *user, SDL_Event *event) {
  const controls *self = user;
  if (SDL_IsTextInputActive()) return 0;
  if (event->type == SDL_MOUSEBUTTONUP && !self->aiming) SDL_StartTextInput();
  if (event->type != SDL_KEYDOWN) return 0;
  SDL_Scancode key = event->key.keysym.scancode;
  const key_binding *pressed = key_bindings_find(&self->keys, key);
  if (key == SDL_SCANCODE_RETURN || (pressed && key_binding_needs_typing(pressed)))
    SDL_StartTextInput();
  return 0;
}

void controls_rebind(controls *self, const live_session *live) {
  const session *run = &live->current->session;
  controller_rebind(&self->controller, run->inputs);
  self->fire = inputs_find_typed(run->inputs, key_bindings_trigger(&self->controller), MD25_EVENT);
  if (!controller_is_for_player(&self->controller)) {
    self->controller.pace = pace_of_monster(
        run->api, run->character, run->local ? run->local->rules : NULL, &live->files.setup.tried);
  }
  key_filter *is_reserved = self->keys.is_reserved;
  key_bindings_free(&self->keys);
  key_bindings_init(&self->keys, &self->controller, is_reserved);
}

void controls_init(controls *self, const live_session *live, key_filter *is_reserved) {
  *self = (controls){.scope = SCOPE_ALL, .keys.is_reserved = is_reserved};
  controls_rebind(self, live);
  SDL_StopTextInput();
  SDL_AddEventWatch(watch_for_prompt, self);
}

void controls_free(controls *self) {
  SDL_DelEventWatch(watch_for_prompt, self);
  if (self->aiming) SDL_SetRelativeMouseMode(SDL_FALSE);
  key_bindings_free(&self->keys);
}

void controls_set_camera(controls *self, camera viewpoint) {
  self->camera = viewpoint;
  self->fitted_distance = viewpoint.distance;
}

static void capture_mouse(controls *self, bool taken) {
  self->aiming = taken;
  self->trigger_held = false;
  SDL_SetRelativeMouseMode(taken ? SDL_TRUE : SDL_FALSE);
}

// A reload may have come since the question, so the input is found again.
static void take_answer(void *user, const char *name, const char *value) {
  inputs *targets = ((controls *)user)->controller.inputs;
  input *numeric = inputs_find_typed(targets, name, MD25_NUMBER);
  double number = 0;
  if (numeric && prompt_read_number(name, value, &number))
    inputs_set_number(targets, numeric, number);
  inputs_set_text(targets, inputs_find_typed(targets, name, MD25_TEXT), value);
}

void controls_ask(controls *self, const input *target) {
  prompt_ask(&self->prompt, target->info->name, take_answer, self);
}

void controls_set_scope(controls *self, controls_scope scope) {
  self->scope = scope;
  bool asks_for_input = !self->prompt.answer || self->prompt.answer == take_answer;
  if (scope == SCOPE_CAMERA && asks_for_input) self->prompt.open = false;
  if (self->aiming && scope != SCOPE_ALL) capture_mouse(self, false);
}

// Chasing starts over the right shoulder; on leaving it the camera stays where it is.
static void toggle_chase(controls *self) {
  self->camera.yaw = self->chasing ? controls_camera(self).yaw : 200;
  self->chasing = !self->chasing;
}

static void press_binding(controls *self, SDL_Scancode key, double now) {
  const key_binding *pressed = key_bindings_find(&self->keys, key);
  if (!pressed) return;
  if (key_binding_needs_typing(pressed)) {
    controls_ask(self, pressed->target);
  } else {
    key_bindings_press(&self->keys, pressed, now);
  }
}

static void press_key(controls *self, SDL_Scancode key, double now) {
  if (key == SDL_SCANCODE_ESCAPE) {
    self->quit = !self->aiming;
    capture_mouse(self, false);
  }
  if (key == SDL_SCANCODE_TAB) toggle_chase(self);
  if (self->scope == SCOPE_CAMERA) return;
  if (key == SDL_SCANCODE_SPACE) controller_jump(&self->controller);
  if (key == SDL_SCANCODE_RETURN) prompt_open(&self->prompt);
  press_binding(self, key, now);
}

bool controls_can_aim(const controls *self) {
  return self->scope == SCOPE_ALL && (self->controller.yaw || self->controller.pitch || self->fire);
}

static void click(controls *self, double now) {
  if (self->aiming) {
    self->trigger_held = true;
    inputs_signal(self->controller.inputs, self->fire, now);
  } else if (controls_can_aim(self)) {
    capture_mouse(self, true);
  }
}

static void move_mouse(controls *self, const SDL_MouseMotionEvent *motion) {
  Uint32 orbit_buttons =
      SDL_BUTTON_RMASK | SDL_BUTTON_MMASK | (controls_can_aim(self) ? 0 : SDL_BUTTON_LMASK);
  if (motion->state & orbit_buttons) {
    float pitch = self->camera.pitch + (float)motion->yrel * orbit_per_pixel;
    self->camera.pitch = glm_clamp(pitch, -CAMERA_STEEPEST, CAMERA_STEEPEST);
    self->camera.yaw = fmodf(self->camera.yaw - (float)motion->xrel * orbit_per_pixel, 360);
  } else if (self->aiming) {
    controller_turn(&self->controller, -motion->xrel * aim_per_pixel, motion->yrel * aim_per_pixel);
  }
}

static void zoom(controls *self, int notches) {
  self->camera.distance =
      glm_clamp(self->camera.distance * powf(zoom_per_notch, (float)notches),
                self->fitted_distance / zoom_range, self->fitted_distance * zoom_range);
}

void controls_handle(controls *self, const SDL_Event *event, double now) {
  if (self->prompt.open && (event->type == SDL_KEYDOWN || event->type == SDL_TEXTINPUT)) {
    prompt_handle(&self->prompt, event, self->controller.inputs, now);
    return;
  }
  switch (event->type) {
  case SDL_QUIT:
    self->quit = true;
    break;
  case SDL_KEYDOWN:
    if (!event->key.repeat) press_key(self, event->key.keysym.scancode, now);
    break;
  case SDL_MOUSEBUTTONDOWN:
    if (event->button.button == SDL_BUTTON_LEFT) click(self, now);
    break;
  case SDL_MOUSEBUTTONUP:
    if (event->button.button == SDL_BUTTON_LEFT) self->trigger_held = false;
    break;
  case SDL_MOUSEMOTION:
    move_mouse(self, &event->motion);
    break;
  case SDL_MOUSEWHEEL:
    zoom(self, event->wheel.y);
    break;
  default:
    break;
  }
}

// While text input is on, an input method would swallow the keys that play. Stopping it discards
// queued text.
void controls_end_frame(const controls *self) {
  bool may_open_prompt = SDL_HasEvent(SDL_KEYDOWN) || SDL_HasEvent(SDL_MOUSEBUTTONUP);
  if (!self->prompt.open && !may_open_prompt && SDL_IsTextInputActive()) SDL_StopTextInput();
}

void controls_tick(controls *self, double now, double seconds) {
  Uint8 held[SDL_NUM_SCANCODES] = {0};
  bool playing = !self->prompt.open && self->scope != SCOPE_CAMERA;
  if (playing) SDL_memcpy(held, SDL_GetKeyboardState(NULL), sizeof held);
  if (self->scope != SCOPE_ALL)
    held[SDL_SCANCODE_LEFT] = held[SDL_SCANCODE_RIGHT] = 0; // the timeline has them
  controller_update(&self->controller, held, seconds);

  // An attack is not repeated, as a second one would string the next on.
  bool repeats = self->fire && SDL_strcmp(self->fire->info->name, "fire") == 0;
  bool firing = repeats && (self->trigger_held || held[SDL_SCANCODE_F]);
  if (firing && now - self->fire->time >= repeat_fire_seconds - seconds / 2) {
    inputs_signal(self->controller.inputs, self->fire, now);
  }
}

camera controls_camera(const controls *self) {
  camera viewpoint = self->camera;
  if (self->chasing) viewpoint.yaw += (float)controller_heading(&self->controller);
  return viewpoint;
}
