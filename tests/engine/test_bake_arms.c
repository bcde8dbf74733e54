// A baked player's weapons and aim, measured through the plugin under the stock rules.
#include "base/report.h"
#include "base/system.h"
#include "measure/geometry.h"
#include "plugins/files/src/file_host.h"
#include "plugins/files/src/path.h"
#include "support/mannequin.h"
#include "support/puppet.h"
#include "support/test.h"

enum { HZ = 30, SEEDS = 4 };

// ---- Measuring ---------------------------------------------------------------------------------

typedef struct player {
  search_path *search;
  file_host *files;
  md25_character *character;
  md25_world *world;
  md25_actor actor;
  md25_pose *pose;
  int tick;
} player;

static player player_load(const char *folder) {
  player self = {keep(allocate(1, sizeof(search_path))), keep(allocate(1, sizeof(file_host))),
                 .pose = keep(allocate(1, sizeof(md25_pose)))};
  self.search->context = &report_context;
  self.files->search = self.search;
  md25_host host = file_host_callbacks(self.files);
  self.character = md25_character_load(&host, keep(path_on_disk(folder)), NULL);
  assert_non_null(self.character);
  self.world = md25_world_create(&host);
  self.actor = md25_actor_create(self.world, md25_rules_load(self.world, self.character, NULL), 0);
  self.pose->size = sizeof *self.pose;
  return self;
}

static void player_free(player *self) {
  md25_world_destroy(self->world);
  md25_character_free(self->character);
  file_host_free(self->files);
  search_path_free(self->search);
}

static md25_input input(const player *self, const char *name) {
  return md25_world_input(self->world, name);
}

static void set(const player *self, const char *name, double value) {
  assert_true(md25_actor_set_number(self->world, self->actor, input(self, name), value));
}

static void send(const player *self, const char *event) {
  double time = (self->tick + 1.0) / HZ;
  assert_true(md25_actor_signal(self->world, self->actor, input(self, event), time));
}

// Returns how many cues of a name there were.
static int step(player *self, int ticks, const char *cue) {
  int count = 0;
  for (int i = 0; i < ticks; i++) {
    assert_true(md25_world_step(self->world, (double)++self->tick / HZ));
    const md25_cue *next;
    for (int k = 0; (next = md25_world_cue(self->world, k)); k++)
      count += strcmp(next->name, cue) == 0;
  }
  assert_true(md25_actor_pose(self->world, self->actor, (double)self->tick / HZ, MD25_THIRD_PERSON,
                              self->pose));
  return count;
}

static const md25_part *gun_of(const player *self) {
  assert_int_equal(self->pose->part_count, SPLIT_PARTS);
  return &self->pose->parts[WEAPON];
}

static mat4s muzzle_of(const player *self) {
  float matrix[16];
  assert_true(md25_part_attachment(gun_of(self), "muzzle", matrix));
  mat4s muzzle;
  memcpy(&muzzle, matrix, sizeof matrix);
  return muzzle;
}

// The mean of the gun's edges that run within 10 degrees of the view, as an eye would take it. Also
// checks that the muzzle is at the gun's front end.
static vec3s barrel_as_seen(const player *self, vec3s view) {
  const md25_part *gun = gun_of(self);
  md25_vertex *vertices = geometry_part_vertices(md25_plugin(MD25_API_VERSION), gun);
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  float front = -FLT_MAX;
  for (int i = 0; i < gun->mesh->index_count; i++) {
    float *from = vertices[gun->mesh->indices[i]].position;
    float *to = vertices[gun->mesh->indices[i % 3 == 2 ? i - 2 : i + 1]].position;
    vec3s edge = {{to[0] - from[0], to[1] - from[1], to[2] - from[2]}};
    float along = glms_vec3_dot(edge, view);
    if (fabsf(along) > cosf(glm_rad(10)) * glms_vec3_norm(edge))
      sum = glms_vec3_muladds(edge, along, sum);
    front = fmaxf(front, glm_vec3_dot(from, view.raw));
  }
  free(vertices);
  assert_near(glms_vec3_dot(glms_vec3(muzzle_of(self).col[3]), view), front, 0.5);
  assert_true(glms_vec3_norm(sum) > 25);
  return sum;
}

static void check_on_target(const player *self, int pitch, const char *what) {
  vec3s view = {{cosf(glm_rad((float)pitch)), 0, -sinf(glm_rad((float)pitch))}};
  float muzzle = glm_deg(glms_vec3_angle(glms_vec3(muzzle_of(self).col[0]), view));
  float barrel = glm_deg(glms_vec3_angle(barrel_as_seen(self, view), view));
  if (!(muzzle < 0.5F && barrel < 2))
    fail_msg("%s, at pitch %d in %s: the muzzle is off by %.2f degrees, and the barrel by %.2f",
             what, pitch, gun_of(self)->scene->name, (double)muzzle, (double)barrel);
}

// The second shot leaves during the first one's recoil.
static void check_pitch(player *self, int pitch, const char *what) {
  set(self, "pitch", pitch);
  step(self, HZ / 2, "");
  check_on_target(self, pitch, what);
  vec3s aimed = glms_vec3(muzzle_of(self).col[3]);
  for (int shot = 0; shot < 2; shot++) {
    send(self, "fire");
    assert_int_equal(step(self, 1, "shot"), 1);
    check_on_target(self, pitch, what);
    assert_int_equal(step(self, 2, "shot"), 0);
    check_on_target(self, pitch, what);
  }
  assert_true(glms_vec3_distance(aimed, glms_vec3(muzzle_of(self).col[3])) > 0.1F);
}

static void check_aim(const char *folder, const char *gun) {
  player self = player_load(folder);
  for (int way = 0; way < 6; way++) {
    md25_actor_set_text(self.world, self.actor, input(&self, "weapon"), way < 3 ? gun : "pistol");
    set(&self, "forward", way % 3 == 1 ? 300 : 0);
    set(&self, "crouched", way % 3 == 2);
    for (int pitch = -80; pitch <= 80; pitch += way % 3 ? 32 : 5) check_pitch(&self, pitch, folder);
  }
  player_free(&self);
}

// Returns what it says.
static char *bake(const char *source, const char *folder, const char *options) {
  result baked = md25(FORMAT("bake %s -o %s %s", source, folder, options));
  if (baked.status != 0) fail_msg("%s: %s", source, baked.err);
  return baked.err;
}

// ---- Tests -------------------------------------------------------------------------------------

static void puppets_aim_where_they_look(void **state) {
  (void)state;
  for (unsigned seed = 1; seed <= SEEDS; seed++) {
    puppet_style style = puppet_style_of(seed);
    style.gun = seed & 1;
    style.no_clips = (seed & 2) && !style.rest_lies;
    puppet_write("puppet", style);
    char *folder = FORMAT("seed%u", seed), *said = bake("puppet.gltf", folder, "");
    assert_contains(said, style.gun ? "weapon = held" : "weapon = made");
    assert_contains(said, style.no_clips ? "clip.fire = none" : "clip.fire = Shoot");
    check_aim(folder, "rifle");
  }
}

// As Blender's primitives are, until their scale is applied.
static void pieces_that_are_scaled_unevenly_shear_no_arm(void **state) {
  (void)state;
  static const char *const kinds[] = {"stretched", "animated"};
  for (int i = 0; i < COUNT_OF(kinds); i++) {
    run_script(FORMAT("python3 -B '%s/tests/quake2/mannequin.py' man.gltf %s", TEST_SOURCE_FOLDER,
                      kinds[i]));
    bake("man.gltf", kinds[i], "--for quake2");
    check_aim(kinds[i], "rifle");
  }
  assert_contains(read_text("stretched/recipe.txt"), "\nchest = Spine ");
  assert_contains(read_text("stretched/recipe.txt"), "\nhead = Head ");
}

static void a_punch_is_no_shot(void **state) {
  (void)state;
  puppet_write("puppet", (puppet_style){0});
  write_text("puppet.gltf", replaced(replaced(read_text("puppet.gltf"), "\"Shoot\"", "\"Punch\""),
                                     "\"Aim\"", "\"Attack\""));
  char *said = bake("puppet.gltf", "out", "");
  assert_contains(said, "clip.fire = none");
  assert_contains(said, "clip.aim = none");
}

static void a_grenade_leaves_a_hand_that_is_going_forwards(void **state) {
  (void)state;
  puppet_write("puppet", (puppet_style){.no_clips = true});
  bake("puppet.gltf", "out", "");
  player self = player_load("out");
  send(&self, "throw");
  vec3s before = GLMS_VEC3_ZERO_INIT, last = GLMS_VEC3_ZERO_INIT;
  while (step(&self, 1, "release") == 0) {
    assert_true(self.tick < HZ);
    assert_contains(gun_of(&self)->mesh->path, "x_grenade.md2");
    before = last;
    last = glms_vec3(muzzle_of(&self).col[3]);
  }
  assert_true(last.x > before.x + 2 && last.z > 15);
  player_free(&self);
}

static void the_recipe_chooses_the_weapon(void **state) {
  (void)state;
  puppet_write("puppet", (puppet_style){.gun = true, .no_clips = true});
  write_text("made/recipe.txt", "weapon = made\nweapon.grenade = none\n");
  bake("puppet.gltf", "made", "");
  assert_true(exists("made/x_held.md2") && exists("made/x_weapon.tag"));
  assert_false(exists("made/x_grenade.md2"));
  check_aim("made", "held");

  write_text("none/recipe.txt", "weapon = none\nweapon.grenade = none\n");
  bake("puppet.gltf", "none", "");
  assert_false(exists("none/x_held.md2") || exists("none/x_weapon.tag"));

  write_text("puppet.gltf", replaced(read_text("puppet.gltf"), "\"Held\"", "\"Rifle\""));
  bake("puppet.gltf", "made", "");
  assert_true(exists("made/x_spare_rifle.md2") && !exists("made/x_rifle.md2"));

  write_text("typo/recipe.txt", "\nweapon = hled\n");
  md25_fails("bake puppet.gltf -o typo", 1, "recipe.txt:2: error: the hands hold no \"hled\"");
}

static void real_characters_aim_where_they_look(void **state) {
  (void)state;
  const char *chosen = getenv("MD25_CORPUS");
  char *corpus =
      system_real_path(chosen && *chosen ? chosen : TEST_SOURCE_FOLDER "/../shared/corpus");
  if (!corpus || !exists(FORMAT("%s/gltf", (char *)keep(corpus)))) skip();
  make_link(FORMAT("%s/gltf", corpus), "gltf");
  static const char lend[] = "--borrow gltf/quaternius-ual/AnimationLibrary_Godot_Standard.gltf";
  static const char *const cases[][3] = {
      {"rogue", "kaykit/Rogue.glb", ""},
      {"robot", "robot-expressive/RobotExpressive.glb", lend},
      {"soldier", "kenney-mini/character-soldier.glb", ""},
      {"platformer", "kenney-platformer/character.glb", lend},
      {"figure", "rigged-figure/RiggedFigure.glb", ""},
  };
  for (int i = 0; i < COUNT_OF(cases); i++) {
    bake(FORMAT("gltf/%s", cases[i][1]), cases[i][0], cases[i][2]);
    check_aim(cases[i][0], "rifle");
  }
  check_aim("rogue", "knife");
  assert_contains(read_text("rogue/recipe.txt"), "2h_crossbow");
  assert_true(exists("rogue/x_pistol.md2") && exists("rogue/x_knife.md2"));

  // The rogue's crossbow is held wide, which on long arms would leave one hand holding nothing.
  puppet_write("tall", (puppet_style){.no_clips = true});
  bake("tall.gltf", "tall", "--borrow gltf/kaykit/Rogue.glb");
  assert_contains(read_text("tall/recipe.txt"), "clip.aim = none");
  assert_contains(read_text("tall/recipe.txt"), "clip.pistol_aim = Rogue/1H_Ranged_Aiming");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(puppets_aim_where_they_look),
      TEST(pieces_that_are_scaled_unevenly_shear_no_arm),
      TEST(a_punch_is_no_shot),
      TEST(a_grenade_leaves_a_hand_that_is_going_forwards),
      TEST(the_recipe_chooses_the_weapon),
      TEST(real_characters_aim_where_they_look),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
