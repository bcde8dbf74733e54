// What the wrapper gives the engine to draw, against what the library gives for the same inputs.
#include "stand_in.h"

#include <cglm/struct.h>
#include <md25/files.h>

static vec3s position_of(const triangle *t, int index) {
  const float *at = t->corners[index].position;
  return (vec3s){{at[0], at[1], at[2]}};
}

// ---- The library as the reference --------------------------------------------------------------

typedef struct reference {
  md25_files *files;
  md25_character *character;
  md25_world *world;
  md25_actor actor;
} reference;

static reference open_reference(int entity) {
  reference self = {.files = md25_files_create(NULL)};
  assert_true(md25_files_add(self.files, "out"));
  const md25_host *host = md25_files_host(self.files);
  self.character = md25_character_load(host, md25_files_character(self.files), NULL);
  self.world = md25_world_create(host);
  md25_rules *rules = md25_rules_load(self.world, self.character, md25_files_rules(self.files));
  assert_non_null(rules);
  self.actor = md25_actor_create(self.world, rules, (uint64_t)entity);
  return self;
}

static void close_reference(reference *self) {
  md25_world_destroy(self->world);
  md25_character_free(self->character);
  md25_files_destroy(self->files);
}

static void set(const reference *self, const char *name, double value) {
  md25_actor_set_number(self->world, self->actor, md25_world_input(self->world, name), value);
}

static void signal_event(const reference *self, const char *name, int time) {
  md25_actor_signal(self->world, self->actor, md25_world_input(self->world, name), time / 1000.0);
}

static void check_part(const md25_part *part, const float origin[3], const triangle **next) {
  const md25_mesh *mesh = part->mesh;
  md25_vertex *vertices = allocate((size_t)mesh->vertex_count + 1, sizeof *vertices);
  md25_part_vertices(part, vertices, mesh->vertex_count);
  mat4s matrix;
  memcpy(&matrix, part->matrix, sizeof matrix);
  for (int i = 0; i < mesh->index_count; i++) {
    int k = i % 3;
    size_t vertex = mesh->indices[i - k + (mesh->clockwise ? k : (3 - k) % 3)];
    const float *at = vertices[vertex].position;
    vec3s expected = glms_mat4_mulv3(matrix, (vec3s){{at[0], at[1], at[2]}}, 1);
    const corner *drawn = &(*next)[i / 3].corners[k];
    for (int axis = 0; axis < 3; axis++)
      assert_near(drawn->position[axis], expected.raw[axis] + origin[axis], 0.01F);
    assert_memory_equal(drawn->texcoord, mesh->texcoords + 2 * vertex, sizeof drawn->texcoord);
  }
  *next += mesh->index_count / 3;
  free(vertices);
}

static void check_frame(const reference *self, const float origin[3]) {
  static md25_pose pose = {.size = sizeof pose};
  assert_true(md25_world_step(self->world, game.time / 1000.0));
  assert_true(
      md25_actor_pose(self->world, self->actor, game.time / 1000.0, MD25_THIRD_PERSON, &pose));
  const triangle *next = game.triangles;
  for (int i = 0; i < pose.part_count; i++) check_part(&pose.parts[i], origin, &next);
  assert_true(game.triangle_count > 0);
  assert_int_equal(next - game.triangles, game.triangle_count);
}

static int below(int limit) {
  static uint32_t seed = 7;
  seed = seed * 1664525 + 1013904223;
  return (int)(seed >> 8) % limit;
}

// Speeds are along the view or across it, and far from those at which rules change scene.
static figure wander(figure who, bool dies) {
  who.pitch = (float)(below(160) - 80);
  if (below(4) == 0) who.crouched = !who.crouched;
  if (below(6) == 0) who.airborne = !who.airborne;
  if (below(9) == 0) who.weapon = 5 - who.weapon;
  if (below(3) == 0) who.event = ((who.event + 256) & 0x300) | (int[]){FIRE, TAUNT}[below(5) / 4];
  if (below(5) == 0) who.velocity[1] = (float)(below(3) - 1) * 320;
  who.dead = dies;
  return who;
}

static void give_state(const reference *self, const figure *was, const figure *now, int time) {
  if (now->event != was->event)
    signal_event(self, (now->event & 255) == FIRE ? "fire" : "wave", time);
  if (now->dead && !was->dead) signal_event(self, "die", time);
  set(self, "dead", now->dead);
  set(self, "on_ground", !now->airborne);
  if (now->dead) return;
  set(self, "crouched", now->crouched);
  md25_actor_set_text(self->world, self->actor, md25_world_input(self->world, "weapon"),
                      now->weapon == 2 ? "machinegun" : "shotgun");
}

// A player runs about for three seconds and dies. Frames fall on the snapshots and between them.
static void compare_with_library(const char *character) {
  pack_and_start(character);
  reference expected = open_reference(5);
  game.has_mirror = true; // so that every triangle is drawn
  figure *who = add_player(5, 30, -40);
  who->yaw = 90;
  figure was = *who, now = *who;
  send_snapshot(2000);
  for (int time = 2000; time < 6000; time += 50) {
    *who = wander(now, time >= 5000);
    send_snapshot(time + 50);
    give_state(&expected, &was, &now, time);
    for (int late = 0; late < 50; late += 25) {
      draw_frame(time + late);
      double share = late / 50.0;
      set(&expected, "yaw", 90);
      set(&expected, "pitch", now.pitch + share * (who->pitch - now.pitch));
      set(&expected, "forward", now.velocity[1] + share * (who->velocity[1] - now.velocity[1]));
      check_frame(&expected, who->origin);
      assert_int_equal(count_models("sarge") + count_models("lightning"), 0);
    }
    was = now;
    now = *who;
  }
  assert_null(strstr(game.console, "error"));
  close_reference(&expected);
}

static void the_demo_is_drawn_with_its_exact_blend(void **state) {
  (void)state;
  compare_with_library("players/demo");
}

static void so_is_a_classic_player(void **state) {
  (void)state;
  compare_with_library("assimp/sydney.md2");
}

static void so_is_a_split_one(void **state) {
  (void)state;
  assert_int_equal(md25("split assimp/sydney.md2 -o sydney").status, 0);
  compare_with_library("sydney");
}

static void so_is_a_skeletal_one(void **state) {
  (void)state;
  md25_ok("init mod assimp/../IQM/mrfixit.iqm");
  write_text(
      "mod/rules.lua",
      "local md25 = require 'md25'\n"
      "return md25.rules { extends = require 'loop', input = require('player_common').input,\n"
      "  update = function(rig, input) rig.body.pitch = input.pitch end }\n");
  compare_with_library("mod");
}

// ---- Views -------------------------------------------------------------------------------------

// 1 if the eye surely sees a triangle, -1 if it surely does not, and 0 if it is a near thing.
static int seen_by_eye(const triangle *t) {
  vec3s eye = {{game.eye[0], game.eye[1], game.eye[2]}}, at[3];
  bool one_inside = false, all_behind = true;
  for (int i = 0; i < 3; i++) {
    at[i] = glms_vec3_sub(position_of(t, i), eye);
    one_inside |= fabsf(at[i].y) < at[i].x - 0.01F && fabsf(at[i].z) < at[i].x - 0.01F;
    all_behind &= at[i].x < -fabsf(at[i].y) - 0.01F;
  }
  float clockwise = glms_vec3_dot(at[0], glms_vec3_cross(at[1], at[2]));
  if (all_behind || clockwise < -0.5F) return -1;
  return one_inside && clockwise > 0.5F;
}

static bool was_drawn(const triangle *wanted) {
  for (int i = 0; i < game.triangle_count; i++) {
    if (memcmp((const char *)&game.triangles[i], (const char *)wanted, sizeof *wanted) == 0)
      return true;
  }
  return false;
}

static void only_mirrors_show_the_body_that_holds_the_eye(void **state) {
  (void)state;
  pack_and_start("players/demo");
  figure *who = add_player(0, 0, 0);
  game.has_mirror = true;
  play(1);
  const triangle *all = copy_triangles();
  int count = game.triangle_count, seen = 0;

  memcpy(game.eye, (float[]){0, 0, 26}, sizeof game.eye);
  who->in_mirrors_only = true;
  draw_frame(game.time);
  for (int i = 0; i < count; i++) {
    int verdict = seen_by_eye(&all[i]);
    seen += verdict > 0;
    if (verdict != 0) assert_int_equal(was_drawn(&all[i]), verdict < 0);
  }
  assert_true(seen > 0 && game.triangle_count > count * 3 / 4);

  game.has_mirror = false;
  draw_frame(game.time);
  assert_int_equal(game.triangle_count + count_models("sarge"), 0);
}

static void with_no_mirror_only_what_the_eye_sees_takes_polygons(void **state) {
  (void)state;
  pack_and_start("players/demo");
  add_player(0, 0, 0);
  game.has_mirror = true;
  play(1);
  const triangle *all = copy_triangles();
  int count = game.triangle_count;
  game.has_mirror = false;
  for (int view = 0; view < 12; view++) {
    for (int i = 0; i < 3; i++) game.eye[i] = (float)(below(120) - (i == 0 ? 100 : 60));
    draw_frame(game.time);
    for (int i = 0; i < count; i++) {
      int verdict = seen_by_eye(&all[i]);
      if (verdict != 0) assert_int_equal(was_drawn(&all[i]), verdict > 0);
    }
  }
}

static void each_view_of_a_frame_has_the_players(void **state) {
  (void)state;
  pack_and_start("players/demo");
  add_player(0, 0, 0);
  play(1);
  int count = game.triangle_count;
  game.views = 3;
  draw_frame(game.time);
  assert_int_equal(game.triangle_count, 3 * count);
  assert_memory_equal(game.triangles, game.triangles + 2 * (size_t)count,
                      (size_t)count * sizeof(triangle));
}

// ---- The game's own effects --------------------------------------------------------------------

static void flags_shells_and_heads_stay_and_the_flash_moves_to_the_muzzle(void **state) {
  (void)state;
  pack_and_start("players/demo");
  figure *who = add_player(0, 10, 20);
  who->flashing = who->has_flag = true;
  who->yaw = 90;
  play(8);
  assert_int_equal(game.model_count, 5);
  assert_int_equal(count_models("r_flag") + count_models("m_shell") + count_models("major/head"),
                   3);

  float furthest = 0; // the muzzle is about there
  for (int i = 0; i < game.triangle_count; i++)
    furthest = fmaxf(furthest, position_of(&game.triangles[i], 0).y);
  for (const added_model *model = game.models; model < game.models + 5; model++) {
    if (strstr(model->path, "flash") || model->kind == 6)
      assert_near(model->origin[1], furthest, 3);
  }
  assert_true(furthest > 35);
}

static void with_no_muzzle_the_flash_is_on_the_character(void **state) {
  (void)state;
  pack_and_start("assimp/sydney.md2");
  game.has_mirror = true;
  add_player(0, 10, 20)->flashing = true;
  play(1);
  const added_model *flash = game.models;
  while (!strstr(flash->path, "flash")) flash++;
  int touching = 0;
  for (int i = 0; i < 3 * game.triangle_count; i++)
    touching += glm_vec3_eqv(game.triangles[i / 3].corners[i % 3].position, (float *)flash->origin);
  assert_true(touching > 0);
}

static void an_invisible_player_is_left_to_the_game(void **state) {
  (void)state;
  pack_and_start("players/demo");
  add_player(0, 0, 0)->invisible = true;
  play(2);
  assert_int_equal(game.triangle_count, 0);
  assert_int_equal(count_models("sarge"), 3);
  for (int i = 0; i < game.model_count; i++) {
    if (strstr(game.models[i].path, "sarge"))
      assert_string_equal(game.models[i].shader, "powerups/invisibility");
  }
}

static void a_powerup_adds_a_shell_of_its_colour(void **state) {
  (void)state;
  pack_and_start("players/demo");
  game.has_mirror = true;
  figure *who = add_player(0, 0, 0);
  play(1);
  int count = game.triangle_count;
  who->quad = true;
  draw_frame(game.time);
  assert_int_equal(game.triangle_count, 2 * count);
  assert_int_equal(count_models("sarge"), 0);
  const triangle *shell = &game.triangles[count];
  assert_contains(shader_text(shell->shader), "GL_ONE GL_ONE");
  assert_true(shell->corners[0].colour[2] > 2 * shell->corners[0].colour[0]);
  assert_near(glms_vec3_distance(position_of(shell, 0), position_of(game.triangles, 0)), 1, 0.01F);

  who->team = 1; // whose quad the game shows on the weapon alone
  play(1);
  assert_int_equal(game.triangle_count, 2 * count);
  assert_true(shell->corners[0].colour[0] > shell->corners[0].colour[2]);
}

// ---- Light and teams ---------------------------------------------------------------------------

static int extreme_level(int channel, int sign) {
  int most = -255;
  for (int i = 0; i < game.triangle_count; i++)
    most = SDL_max(most, sign * game.triangles[i].corners[0].colour[channel]);
  return sign * most;
}

static void light_comes_from_the_map_and_from_dynamic_lights(void **state) {
  (void)state;
  pack_and_start("players/demo");
  game.has_mirror = true;
  add_player(0, 0, 0);
  memcpy(game.light, (float[]){10, 100, 0}, sizeof game.light);
  play(1);
  assert_int_equal(extreme_level(0, -1), 42);
  assert_in_range(extreme_level(0, 1), 139, 142);

  game.light[2] = 200; // red, and twice its distance, which adds 64
  draw_frame(game.time);
  assert_in_range(extreme_level(0, 1), 202, 206);
  assert_in_range(extreme_level(1, 1), 139, 142);
}

static void a_team_wears_its_skin_or_else_its_tint(void **state) {
  (void)state;
  pack_and_start("players/demo");
  figure *who = add_player(3, 0, 0);
  play(1);
  check_first_image("build/game/players/demo/default_l.tga");
  who->team = 1;
  play(1);
  check_first_image("build/game/players/demo/red_l.tga");
  assert_int_equal(extreme_level(2, -1), 255);
  who->team = 2;
  play(1);
  check_first_image("build/game/players/demo/default_l.tga");
  assert_memory_equal(game.triangles[0].corners[0].colour, ((uint8_t[]){80, 120, 255}), 3);
}

// ---- Polygons ----------------------------------------------------------------------------------

static void players_that_do_not_fit_are_the_games_own_and_it_is_said(void **state) {
  (void)state;
  set_variable("r_maxpolys", "4000");
  pack_and_start("players/demo");
  game.has_mirror = true;
  add_player(2, 0, 0);
  play(1);
  int whole = game.triangle_count;
  game.marks = 4000 - 2 * whole - 1;
  add_player(1, 900, 0);
  add_player(3, 300, 0);
  play(3);
  assert_int_equal(game.triangle_count, 2 * whole);
  assert_int_equal(count_models("sarge"), 3);
  for (int i = 0; i < game.triangle_count; i++)
    assert_true(position_of(&game.triangles[i], 0).x < 400);
  assert_int_equal(count_of_text(game.console, "r_maxpolys (4000)"), 1);

  game.marks += 2;
  play(1);
  assert_int_equal(game.triangle_count, whole);
}

static void packs_limits_hold_a_full_server_of_the_demo(void **state) {
  (void)state;
  pack_and_start("players/demo");
  for (int i = 0; i < 63; i++) add_player(i, 100 + 10 * (float)i, 0)->yaw = 37 * (float)i;
  game.marks = 256;
  play(2);
  assert_int_equal(count_models("sarge"), 0);
  assert_string_equal(game.console, "");

  game.has_mirror = true; // which the renderer draws them all again for
  play(1);
  assert_true(2 * game.triangle_count < 65536 && count_models("sarge") > 0);
  assert_contains(game.console, "the limit of 56000 triangles");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      GAME_TEST(the_demo_is_drawn_with_its_exact_blend),
      GAME_TEST(so_is_a_classic_player),
      GAME_TEST(so_is_a_split_one),
      GAME_TEST(so_is_a_skeletal_one),
      GAME_TEST(only_mirrors_show_the_body_that_holds_the_eye),
      GAME_TEST(with_no_mirror_only_what_the_eye_sees_takes_polygons),
      GAME_TEST(each_view_of_a_frame_has_the_players),
      GAME_TEST(flags_shells_and_heads_stay_and_the_flash_moves_to_the_muzzle),
      GAME_TEST(with_no_muzzle_the_flash_is_on_the_character),
      GAME_TEST(an_invisible_player_is_left_to_the_game),
      GAME_TEST(a_powerup_adds_a_shell_of_its_colour),
      GAME_TEST(light_comes_from_the_map_and_from_dynamic_lights),
      GAME_TEST(a_team_wears_its_skin_or_else_its_tint),
      GAME_TEST(players_that_do_not_fit_are_the_games_own_and_it_is_said),
      GAME_TEST(packs_limits_hold_a_full_server_of_the_demo),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
