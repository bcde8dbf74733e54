// A game: soldiers run in circles and shoot one another. Saved rules, sidecars, models and skins
// show at once.
//   crowd GAME_FOLDER [MOD]
#include "gl_painter.h"

#include <SDL.h>
#include <cglm/cglm.h>
#include <epoxy/gl.h>
#include <md25/files.h>

// ---- The game, which knows nothing of md25 but each soldier's handle ---------------------------

enum { WIDTH = 960, HEIGHT = 540, SOLDIERS = 36, SPEED = 200, RANGE = 400, FULL_HEALTH = 2 };
static const float tick_length = 1.0F / 20; // seconds
static vec3 eye = {0, -330, 130};

typedef struct soldier {
  md25_actor actor;
  vec3 was, at; // after the last tick but one, and after the last
  float yaw;
  int health, ticks_dead;
} soldier;

static soldier soldiers[SOLDIERS];

static soldier recruit(int number) {
  div_t place = div(number, 6);
  vec2 at = {90 * (float)place.rem - 225, 90 * (float)place.quot - 225};
  return (soldier){.at = {at[0], at[1]}, .yaw = 137 * (float)number, .health = FULL_HEALTH};
}

static void move(soldier *self) {
  glm_vec3_copy(self->at, self->was);
  self->ticks_dead = self->health == 0 ? self->ticks_dead + 1 : 0;
  if (self->ticks_dead > 60) self->health = FULL_HEALTH;
  if (self->health == 0) return;
  self->yaw = fmodf(self->yaw + 90 * tick_length, 360);
  self->at[0] += SPEED * tick_length * cosf(glm_rad(self->yaw));
  self->at[1] += SPEED * tick_length * sinf(glm_rad(self->yaw));
}

static void wound(soldier *self, const soldier *shooter) {
  self->health--;
  SDL_Log("%d hit %d", (int)(shooter - soldiers), (int)(self - soldiers));
}

static SDL_Window *open_window(void) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  int middle = SDL_WINDOWPOS_CENTERED;
  SDL_Window *window = SDL_CreateWindow("crowd", middle, middle, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
  if (!window || !SDL_GL_CreateContext(window)) {
    SDL_Log("cannot open a window: %s", SDL_GetError());
    return NULL;
  }
  SDL_GL_SetSwapInterval(1);
  return window;
}

static void begin_frame(mat4 camera) {
  mat4 projection, view;
  glm_perspective(glm_rad(40), (float)WIDTH / HEIGHT, 4, 2000, projection);
  glm_lookat(eye, (vec3){0, -60, 0}, GLM_ZUP, view);
  glm_mat4_mul(projection, view, camera);
  glClearColor(0.8F, 0.8F, 0.6F, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

// Whether any of a box about `origin` is in view.
static bool in_view(mat4 camera, vec3 origin, vec3 low, vec3 high) {
  vec4 frustum[6];
  vec3 corners[2];
  glm_frustum_planes(camera, frustum);
  glm_vec3_add(origin, low, corners[0]);
  glm_vec3_add(origin, high, corners[1]);
  return glm_aabb_frustum(corners, frustum);
}

// ---- The glue ----------------------------------------------------------------------------------

static md25_files *files;
static md25_character *character;
static md25_world *world;
static md25_pose pose = {.size = sizeof pose};
static gl_painter *painter;

static md25_character *load_character(void) {
  const char *path = md25_files_character(files);
  return md25_character_load(md25_files_host(files), path ? path : "players/demo", NULL);
}

// Returns false after md25 has printed an error.
static bool load(char **folders) {
  files = md25_files_create(NULL);
  for (; files && *folders; folders++) {
    if (!md25_files_add(files, *folders)) return false;
  }
  character = files ? load_character() : NULL;
  world = character ? md25_world_create(md25_files_host(files)) : NULL;
  md25_rules *rules = world ? md25_rules_load(world, character, md25_files_rules(files)) : NULL;
  for (int i = 0; rules && i < SOLDIERS; i++) {
    soldiers[i] = recruit(i);
    soldiers[i].actor = md25_actor_create(world, rules, (uint64_t)i);
    md25_actor_set_user(world, soldiers[i].actor, &soldiers[i]);
  }
  return rules != NULL;
}

// After an error in a saved file, the game goes on as it was.
static void reload(void) {
  const char *path = NULL;
  for (int i = 0; (path = md25_files_changed_path(files, i)); i++) gl_painter_forget(painter, path);
  md25_character *fresh = load_character();
  bool moved = md25_world_reload(world, character, fresh);
  md25_character_free(moved ? character : fresh);
  if (moved) character = fresh;
}

// A ball of radius 2 flies level, from chest height. Poses are about their own actor's origin.
static void shoot(const soldier *shooter, double now) {
  vec2 aim = {cosf(glm_rad(shooter->yaw)), sinf(glm_rad(shooter->yaw))};
  md25_hit hit = {.distance = RANGE}; // each hit shortens the shot, so the last is the nearest
  soldier *victim = NULL;
  for (soldier *other = soldiers; other < soldiers + SOLDIERS; other++) {
    if (other == shooter || other->health == 0) continue;
    vec3 from = {shooter->at[0] - other->at[0], shooter->at[1] - other->at[1], 12};
    vec3 to = {from[0] + aim[0] * hit.distance, from[1] + aim[1] * hit.distance, from[2]};
    md25_actor_pose(world, other->actor, now, MD25_THIRD_PERSON, &pose);
    if (md25_pose_sweep(&pose, from, to, 2, 0, &hit)) victim = other;
  }
  if (!victim) return;
  wound(victim, shooter);
  const char *event = victim->health > 0 ? "pain_left" : "die";
  md25_actor_signal(world, victim->actor, md25_world_input(world, event), now);
}

// One soldier fires on each tick, and the shot leaves on its scene's cue.
static void tick(int number, double now) {
  md25_input forward = md25_world_input(world, "forward"), yaw = md25_world_input(world, "yaw");
  md25_input dead = md25_world_input(world, "dead"), fire = md25_world_input(world, "fire");
  for (soldier *self = soldiers; self < soldiers + SOLDIERS; self++) {
    move(self);
    md25_actor_set_number(world, self->actor, forward, self->health > 0 ? SPEED : 0);
    md25_actor_set_number(world, self->actor, yaw, self->yaw);
    md25_actor_set_flag(world, self->actor, dead, self->health == 0);
  }
  const soldier *shooter = &soldiers[number % SOLDIERS];
  if (shooter->health > 0) md25_actor_signal(world, shooter->actor, fire, now);
  md25_world_step(world, now);
  const md25_cue *cue = NULL;
  for (int i = 0; (cue = md25_world_cue(world, i)); i++) {
    if (SDL_strcmp(cue->name, "shot") == 0) shoot(md25_actor_user(world, cue->actor), now);
  }
}

// `time` lies between the last two ticks, `share` of the way along.
static void draw(double time, float share) {
  mat4 camera;
  begin_frame(camera);
  for (soldier *self = soldiers; self < soldiers + SOLDIERS; self++) {
    vec3 origin;
    glm_vec3_lerp(self->was, self->at, share, origin);
    md25_box box;
    if (!md25_actor_bounds(world, self->actor, &box)) continue;
    if (!in_view(camera, origin, box.low, box.high)) continue;
    md25_actor_pose(world, self->actor, time, MD25_THIRD_PERSON, &pose);
    gl_painter_draw(painter, &pose, origin, (const float *)camera, eye);
  }
}

int main(int argc, char **argv) {
  if (argc < 2) SDL_Log("usage: crowd GAME_FOLDER [MOD]");
  SDL_Window *window = argc >= 2 && load(argv + 1) ? open_window() : NULL;
  painter = window ? gl_painter_create(md25_files_host(files)) : NULL;
  for (int ticks = 0; painter && !SDL_QuitRequested(); SDL_GL_SwapWindow(window)) {
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    if (md25_files_changed(files)) reload();
    double now = (double)SDL_GetTicks64() / 1000;
    for (; ticks <= now / tick_length; ticks++) tick(ticks, ticks * (double)tick_length);
    draw(now - tick_length, (float)fmod(now / tick_length, 1));
  }
  int status = painter ? 0 : 1;
  gl_painter_destroy(painter);
  md25_world_destroy(world);
  md25_character_free(character);
  md25_files_destroy(files);
  SDL_Quit();
  return status;
}
