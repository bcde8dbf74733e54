// The legs' and the whole body's moves of a bake, from clips and made, on made-up humanoids. They
// are judged by all of the mesh's vertices and by the bones, as the bake itself does not judge
// them.
#include "bake/legs/leg_moves.h"
#include "bake/rig/limbs.h"
#include "support/puppet.h"
#include "support/read_gltf.h"
#include "support/test.h"

typedef struct actor {
  gltf file;
  rig body;
} actor;

typedef struct baked {
  const rig *body;
  move_list moves;
  char *recipe;
  bool succeeded;
} baked;

static actor *load(const char *path) {
  actor *self = keep(allocate(1, sizeof *self));
  self->file = read_clean_gltf(path);
  assert_true(rig_find(&self->body, &self->file, 56, NULL));
  return self;
}

static actor *puppet(const char *name, puppet_style style) {
  puppet_write(name, style);
  return load(FORMAT("%s.gltf", name));
}

static void unload(actor *self) {
  rig_free(&self->body);
  gltf_free(&self->file);
}

static baked bake_legs(actor *character, actor *lender, const char *choices_text) {
  recipe *choices = recipe_create();
  write_text("recipe.txt", choices_text);
  assert_true(recipe_read(choices, "recipe.txt"));
  baked self = {.body = &character->body};
  clip_library *clips = clips_create(self.body, lender ? &lender->body : NULL, !!lender, choices);
  self.succeeded = leg_moves_add(&self.moves, self.body, clips, choices) &&
                   extra_moves_add(&self.moves, clips, choices);
  buffer text = recipe_text(choices);
  self.recipe = keep(text_slice(keep(text.bytes), text.size));
  clips_free(clips);
  recipe_free(choices);
  return self;
}

static const move *scene(const baked *self, const char *name) {
  for (int i = 0; i < self->moves.count; i++) {
    if (!strcmp(self->moves.moves[i].name, name)) return &self->moves.moves[i];
  }
  fail_msg("there is no %s", name);
  abort();
}

// The heights above the floor of the lowest and the highest vertex.
static vec2s extent(const baked *self, const gltf_pose *pose) {
  const gltf *file = self->body->file;
  mat4s *placed = keep(allocate((size_t)file->node_count, sizeof *placed));
  gltf_place_nodes(file, pose, placed);
  vec2s heights = {{INFINITY, -INFINITY}};
  for (int i = 0; i < file->primitive_count; i++) {
    const gltf_primitive *primitive = &file->primitives[i];
    vec3s *points = keep(allocate((size_t)primitive->vertex_count, sizeof *points));
    gltf_place_vertices(file, primitive, pose, placed, points, NULL);
    for (int v = 0; !self->body->is_prop[i] && v < primitive->vertex_count; v++) {
      heights.x = fminf(heights.x, points[v].z - RIG_FLOOR);
      heights.y = fmaxf(heights.y, points[v].z - RIG_FLOOR);
    }
  }
  return heights;
}

static vec3s sole(const baked *self, const gltf_pose *pose, int side) {
  return limb_tip(self->body->file, pose, &self->body->legs[side]);
}

static float waist_height(const baked *self, const char *name) {
  return node_position(self->body->file, scene(self, name)->poses, self->body->spine[0]).z;
}

static void check_essentials(const baked *self) {
  static const char *const DEATHS[] = {"death_a", "death_b", "death_c", "death_crouch"};
  assert_true(self->succeeded);
  for (int i = 0; i < COUNT_OF(DEATHS); i++) {
    const move *fall = scene(self, DEATHS[i]);
    const gltf_pose *corpse = &fall->poses[fall->count - 1];
    assert_near(extent(self, corpse).x, -1, 1.6);
    assert_true(node_position(self->body->file, corpse, self->body->arms[0].upper).z < 0);
  }
  assert_true(waist_height(self, "crouch") < waist_height(self, "stand") - 5);
  assert_true(waist_height(self, "crouch_walk") < waist_height(self, "stand") - 4);
  int poses[3] = {0};
  for (const move *each = self->moves.moves; each < self->moves.moves + self->moves.count; each++) {
    poses[each->half] += each->count;
    assert_true(each->fps >= 1);
  }
  assert_in_range(poses[MOVE_WHOLE], 20, 130);
  assert_in_range(poses[MOVE_LEGS], 100, 300);

  // The stock rules play a gait at up to four times its rate.
  assert_true(4 * scene(self, "run")->speed >= 300 && 4 * scene(self, "crouch_walk")->speed >= 100);
  assert_true(scene(self, "run")->fps / (float)scene(self, "run")->count * 300 <
              4 * scene(self, "run")->speed);
}

// From each footstep to the next pose, that foot is on the floor and keeps pace with the ground.
static void check_planted(const baked *self, const char *name, float degrees) {
  const move *gait = scene(self, name);
  assert_int_equal(gait->cue_count, 2);
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
    int pose = gait->cues[side].pose;
    vec3s from = sole(self, &gait->poses[pose], side),
          to = sole(self, &gait->poses[pose + 1], side);
    assert_near(from.z, RIG_FLOOR, 1);
    float within = 0.15F * gait->speed;
    assert_near((from.x - to.x) * gait->fps, gait->speed * cosf(glm_rad(degrees)), within);
    assert_near((from.y - to.y) * gait->fps, gait->speed * sinf(glm_rad(degrees)), within);
  }
}

static void a_humanoid_with_no_clips_has_every_move(void **state) {
  (void)state;
  for (unsigned seed = 1; seed <= 8; seed++) {
    puppet_style style = puppet_style_of(seed);
    style.no_clips = true;
    style.rest_lies = style.wings = style.tail = style.cape = false;
    actor *figure = puppet("bare", style);
    baked made = bake_legs(figure, NULL, "");
    check_essentials(&made);
    check_planted(&made, "run", 0);
    check_planted(&made, "walk", 0);
    check_planted(&made, "crouch_walk", 0);
    check_planted(&made, "strafe_left", 90);
    check_planted(&made, "crouch_walk_diagonal_right", -45);
    const rig_limb *arm = &figure->body.arms[SIDE_RIGHT];
    const gltf_pose *standing = scene(&made, "stand")->poses;
    assert_true(limb_end(&figure->file, standing, arm).z <
                node_position(&figure->file, standing, arm->upper).z - 10);
    move_list_free(&made.moves);
    unload(figure);
  }
}

static void own_and_lent_clips_give_every_move(void **state) {
  (void)state;
  for (unsigned seed = 1; seed <= 4; seed++) {
    puppet_style style = puppet_style_of(seed);
    style.wings = style.tail = style.cape = false;
    actor *lender = puppet("lender", style);
    actor *bare = puppet("bare", (puppet_style){.no_clips = true, .leg_stretch = -0.2F});
    baked own = bake_legs(lender, NULL, ""), lent = bake_legs(bare, lender, "");
    check_essentials(&own);
    check_essentials(&lent);
    assert_contains(own.recipe, "clip.run = Run ");
    assert_contains(lent.recipe, "clip.crouch = lender/Crouch_Idle ");
    move_list_free(&own.moves);
    move_list_free(&lent.moves);
    unload(lender);
    unload(bare);
  }
}

static void wings_do_not_hold_a_corpse_in_the_air(void **state) {
  (void)state;
  actor *figure = puppet("figure", (puppet_style){.wings = true, .tail = true, .no_clips = true});
  baked made = bake_legs(figure, NULL, "");
  const move *fall = scene(&made, "death_a");
  assert_near(node_position(&figure->file, &fall->poses[fall->count - 1], figure->body.head).z,
              RIG_FLOOR + 6, 6);
  move_list_free(&made.moves);
  unload(figure);
}

static void rename_clip(gltf_clip *clip, const char *name) {
  free(clip->name);
  clip->name = text_copy(name);
}

static gltf_clip *clip_named(actor *self, const char *name) {
  gltf_clip *clip = self->file.clips;
  while (strcmp(clip->name, name) != 0) clip++;
  return clip;
}

static void nameless_clips_go_by_their_motion(void **state) {
  (void)state;
  actor *figure = puppet("figure", (puppet_style){0});
  for (int i = 0; i < figure->file.clip_count; i++) rename_clip(&figure->file.clips[i], "");
  baked made = bake_legs(figure, NULL, "");
  assert_contains(made.recipe, "clip.stand = clip 1 ");
  assert_contains(made.recipe, "clip.walk = clip 2 ");
  assert_contains(made.recipe, "clip.run = clip 3 ");
  assert_contains(made.recipe, "clip.death_a = clip 8 ");
  move_list_free(&made.moves);
  unload(figure);
}

static void a_lenders_good_match_beats_a_weak_one_of_its_own(void **state) {
  (void)state;
  actor *figure = puppet("figure", (puppet_style){0});
  actor *lender = puppet("Falling Back Death", (puppet_style){0});
  rename_clip(clip_named(figure, "Death"), "Defeat");
  for (int i = 0; i < lender->file.clip_count - 1; i++) rename_clip(&lender->file.clips[i], "Run");
  rename_clip(clip_named(lender, "Death"), "mixamo.com");
  baked made = bake_legs(figure, lender, "");
  assert_contains(made.recipe, "clip.death_a = Falling Back Death/mixamo.com ");
  assert_contains(made.recipe, "clip.death_b = Defeat ");
  assert_contains(made.recipe, "clip.run = Run ");
  move_list_free(&made.moves);
  unload(figure);
  unload(lender);
}

// Has a channel play three times over, and carry its node forwards if it moves one.
static void repeat_channel(gltf_channel *channel, float seconds, vec3s travel) {
  int keys = channel->key_count, width = channel->width;
  channel->key_count = 3 * keys;
  channel->times = reallocate(channel->times, 3 * (size_t)keys, sizeof(float));
  channel->values = reallocate(channel->values, 3 * (size_t)keys * (size_t)width, sizeof(float));
  for (int key = 3 * keys - 1; key >= 0; key--) {
    int round = key / keys;
    channel->times[key] = channel->times[key % keys] + (float)round * seconds;
    for (int i = 0; i < width; i++) {
      float moved = channel->path == GLTF_TRANSLATION ? travel.raw[i] * channel->times[key] : 0;
      channel->values[key * width + i] = channel->values[key % keys * width + i] + moved;
    }
  }
}

static void a_gait_is_one_cycle_on_the_spot(void **state) {
  (void)state;
  actor *figure = puppet("figure", (puppet_style){0});
  baked plain = bake_legs(figure, NULL, "");
  gltf_clip *walk = clip_named(figure, "Walk");
  float seconds = walk->end - walk->start;
  gltf_pose pose = gltf_pose_create(&figure->file);
  int hips = figure->body.hips;
  node_move(&figure->file, &pose, hips, (vec3s){{50, 0, 0}});
  vec3s travel =
      glms_vec3_sub(pose.joints[hips].translation, figure->file.nodes[hips].rest.translation);
  for (gltf_channel *each = walk->channels; each < walk->channels + walk->channel_count; each++)
    repeat_channel(each, seconds, travel);
  walk->end += 2 * seconds;
  gltf_sample(&figure->file, walk, walk->end, &pose);
  assert_true(node_position(&figure->file, &pose, figure->body.hips).x > 50);
  gltf_pose_free(&pose);

  baked travelled = bake_legs(figure, NULL, "");
  const move *gait = scene(&travelled, "walk");
  assert_near((float)gait->count / gait->fps, seconds, 0.02);
  assert_near(gait->speed, scene(&plain, "walk")->speed, 0.1 * gait->speed);
  for (int i = 0; i < gait->count; i++)
    assert_near(node_position(&figure->file, &gait->poses[i], figure->body.hips).x, 0, 2);
  assert_true(sole(&travelled, gait->poses, SIDE_LEFT).x >
              sole(&travelled, gait->poses, SIDE_RIGHT).x);
  move_list_free(&plain.moves);
  move_list_free(&travelled.moves);
  unload(figure);
}

static void the_recipe_overrides_and_adds(void **state) {
  (void)state;
  actor *figure = puppet("figure", (puppet_style){0});
  baked made = bake_legs(figure, NULL,
                         "clip.run = none\nspeed.walk = 41\nclip.death_b = jump\n"
                         "trim.death_b = 0.1 0.4\nscenes = shoot, bob\nclip.bob = Idle\n");
  assert_true(made.succeeded);
  check_planted(&made, "run", 0);
  assert_near(scene(&made, "walk")->speed, 41, 0);
  const move *fall = scene(&made, "death_b");
  assert_near((float)(fall->count - 1) / fall->fps, 0.3, 0.001);
  assert_true(scene(&made, "bob")->loops && scene(&made, "shoot")->half == MOVE_WHOLE);
  move_list_free(&made.moves);
  unload(figure);
}

static void mistakes_in_the_recipe_are_refused(void **state) {
  static const char *const CASES[][2] = {
      {"clip.run = Rnu", "there is no clip \"Rnu\"; try \"Idle\""},
      {"trim.walk = 0 99", "give a start and an end within \"Walk\""},
      {"trim.walk = 0.2", "give a start and an end"},
      {"scenes = run", "there is a scene \"run\" already"},
      {"scenes = a/b", "\"a/b\" cannot name a scene"},
      {"scenes = dance", "name one with the key \"clip.dance\""}};
  (void)state;
  puppet_write("figure", (puppet_style){0});
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    write_text("out/recipe.txt", CASES[i][0]);
    result ran = md25("bake figure.gltf -o out");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "recipe.txt:1:");
    assert_contains(ran.err, CASES[i][1]);
  }
}

static void real_characters_have_every_move(void **state) {
  static const char *const FILES[] = {
      "kaykit/Rogue.glb", "robot-expressive/RobotExpressive.glb", "cesium-man/CesiumMan.glb",
      "kenney-mini/character-soldier.glb", "kenney-platformer/character.glb"};
  (void)state;
  const char *corpus = getenv("MD25_CORPUS");
  if (!corpus || !*corpus) corpus = TEST_SOURCE_FOLDER "/../shared/corpus";
  if (!exists(FORMAT("%s/gltf", corpus))) skip();
  actor *lender =
      load(FORMAT("%s/gltf/quaternius-ual/AnimationLibrary_Godot_Standard.gltf", corpus));
  for (int i = 0; i < 2 * COUNT_OF(FILES); i++) {
    actor *character = load(FORMAT("%s/gltf/%s", corpus, FILES[i / 2]));
    baked made = bake_legs(character, i % 2 ? lender : NULL, "");
    check_essentials(&made);
    move_list_free(&made.moves);
    unload(character);
  }
  unload(lender);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(a_humanoid_with_no_clips_has_every_move),
                                     TEST(own_and_lent_clips_give_every_move),
                                     TEST(wings_do_not_hold_a_corpse_in_the_air),
                                     TEST(nameless_clips_go_by_their_motion),
                                     TEST(a_lenders_good_match_beats_a_weak_one_of_its_own),
                                     TEST(a_gait_is_one_cycle_on_the_spot),
                                     TEST(the_recipe_overrides_and_adds),
                                     TEST(mistakes_in_the_recipe_are_refused),
                                     TEST(real_characters_have_every_move)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
