// How a split player holds and aims its weapons, their muzzles, and what its character.lua becomes.
#include "support/box.h"
#include "support/classic_player.h"
#include "support/test.h"
#include "write/md2_writer.h"

enum { RUN = 40, ATTACK = 46, CLASSIC_POSES = 198, LEVEL_AIM = 8 };

static const char sydney[] = "assimp/sydney.md2";

// ---- Players -----------------------------------------------------------------------------------

typedef vec3s placer(const md25_mesh *mesh, int pose, int vertex, const void *how);

static void write_moved(const char *path, const char *from, placer *place, const void *how) {
  mannequin original = mannequin_load(from);
  const md25_mesh *mesh = mannequin_mesh(&original, 0);
  md2_triangle *triangles = keep(allocate((size_t)mesh->index_count / 3, sizeof *triangles));
  for (int i = 0; i < mesh->index_count; i++) {
    triangles[i / 3].vertices[i % 3] = triangles[i / 3].texcoords[i % 3] = (int)mesh->indices[i];
  }
  md2_writer copy = {.texcoords = mesh->texcoords,
                     .triangles = triangles,
                     .texcoord_count = mesh->vertex_count,
                     .triangle_count = mesh->index_count / 3,
                     .vertex_count = mesh->vertex_count};
  md2_vertex *vertices = keep(allocate((size_t)mesh->vertex_count, sizeof *vertices));
  for (int pose = 0; pose < CLASSIC_POSES; pose++) {
    for (int i = 0; i < mesh->vertex_count; i++) vertices[i].position = place(mesh, pose, i, how);
    md2_add_pose(&copy, "moved", vertices, NULL);
  }
  buffer file = md2_finish(&copy);
  write_bytes(path, keep(file.bytes), file.size);
  mannequin_free(&original);
}

static vec3s mirrored(const md25_mesh *mesh, int pose, int vertex, const void *how) {
  (void)how;
  return glms_vec3_mul(stored_position(mesh, pose, vertex), (vec3s){{1, -1, 1}});
}

// It holds its gun out for ever, and only its shins run.
static vec3s stiffened(const md25_mesh *mesh, int pose, int vertex, const void *how) {
  (void)how;
  bool runs = pose >= RUN && pose < ATTACK && stored_position(mesh, ATTACK, vertex).z < -10;
  return stored_position(mesh, runs ? pose : ATTACK, vertex);
}

typedef struct mount {
  const md25_mesh *player;
  int vertex;
} mount;

// A gun that points ahead in every pose, with its butt's lower right corner at the mount.
static vec3s mounted(const md25_mesh *gun, int pose, int vertex, const void *how) {
  const mount *on = how;
  vec3s corner = stored_position(gun, ATTACK, 0);
  for (int i = 0; i < gun->vertex_count; i++)
    corner = glms_vec3_minv(corner, stored_position(gun, ATTACK, i));
  return glms_vec3_add(glms_vec3_sub(stored_position(gun, ATTACK, vertex), corner),
                       stored_position(on->player, pose, on->vertex));
}

static int vertex_near(const md25_mesh *mesh, int pose, vec3s place) {
  int nearest = 0;
  for (int i = 0; i < mesh->vertex_count; i++) {
    if (glms_vec3_distance(stored_position(mesh, pose, i), place) <
        glms_vec3_distance(stored_position(mesh, pose, nearest), place))
      nearest = i;
  }
  return nearest;
}

static void write_gun_on_back(const char *path) {
  mannequin player = mannequin_load(sydney);
  mount on = {mannequin_mesh(&player, 0), 0};
  on.vertex = vertex_near(on.player, 0, (vec3s){{-6, 4, 17}}); // a shoulder blade
  write_gun("rod.md2", sydney, CLASSIC_POSES, "skin.tga");
  write_moved(path, "rod.md2", mounted, &on);
  mannequin_free(&player);
}

// A thin gun from one vertex of a player to another. The first end is the nearer to its vertex.
static vec3s slung(const md25_mesh *gun, int pose, int vertex, const void *how) {
  const mount *ends = how;
  vec3s offset =
      glms_vec3_sub(stored_position(gun, ATTACK, vertex), stored_position(gun, ATTACK, 0));
  bool is_far = fabsf(offset.x) > 9;
  offset = (vec3s){{0, offset.y / 10, offset.z / 10 + (is_far ? 0.5F : 0)}};
  return glms_vec3_add(offset, stored_position(ends->player, pose, ends[is_far].vertex));
}

// The places are in the attack's first pose.
static void write_slung_gun(vec3s from, vec3s to) {
  mannequin player = mannequin_load("in/tris.md2");
  const md25_mesh *mesh = mannequin_mesh(&player, 0);
  mount ends[] = {{mesh, vertex_near(mesh, ATTACK, from)}, {mesh, vertex_near(mesh, ATTACK, to)}};
  write_gun("rod.md2", sydney, CLASSIC_POSES, "skin.tga");
  write_moved("in/weapon.md2", "rod.md2", slung, ends);
  mannequin_free(&player);
}

static vec3s left_behind(const md25_mesh *gun, int pose, int vertex, const void *how) {
  (void)how;
  enum { DEATH_B = 184, DEATH_C = 190 };
  if (pose < DEATH_B || pose >= DEATH_C) return stored_position(gun, pose, vertex);
  return glms_vec3_add(stored_position(gun, ATTACK, vertex), (vec3s){{0, 0, 20}});
}

static void write_skins(void) {
  write_tga("in/skin.tga", 1, 1, (unsigned[]){0x00C000});
}

static void write_player(void) {
  copy_file(sydney, "in/tris.md2");
  write_gun("in/weapon.md2", sydney, CLASSIC_POSES, "skin.tga");
  write_skins();
}

// ---- Aim ---------------------------------------------------------------------------------------

static float gap_to_gun(const mannequin *split, const posed_parts *posed) {
  float gap = INFINITY;
  for (int part = TORSO; part <= HEAD; part++) {
    for (int i = 0; i < mannequin_mesh(split, part)->vertex_count; i++) {
      for (int k = 0; k < mannequin_mesh(split, WEAPON)->vertex_count; k++)
        gap = fminf(gap, glms_vec3_distance(posed->parts[part][i], posed->parts[WEAPON][k]));
    }
  }
  return gap;
}

// Degrees about Y that best take one pose of a part to another.
static float turn_of(const mannequin *split, int part, const posed_parts *from,
                     const posed_parts *to) {
  float sine = 0, cosine = 0;
  for (int i = 1; i < mannequin_mesh(split, part)->vertex_count; i++) {
    vec3s was = glms_vec3_sub(from->parts[part][i], from->parts[part][0]);
    vec3s is = glms_vec3_sub(to->parts[part][i], to->parts[part][0]);
    sine += was.z * is.x - was.x * is.z;
    cosine += was.x * is.x + was.z * is.z;
  }
  return glm_deg(atan2f(sine, cosine));
}

static void assert_gun_follows(const char *scene) {
  mannequin split = mannequin_load("out");
  pose_request wanted = {.legs = "stand", .torso = scene};
  posed_parts level = mannequin_pose(&split, wanted);
  for (int pitch = -60; pitch <= 60; pitch += 120) {
    wanted.pitch = pitch;
    posed_parts posed = mannequin_pose(&split, wanted);
    assert_near(turn_of(&split, WEAPON, &level, &posed), pitch, 1);
    assert_near(gap_to_gun(&split, &posed), gap_to_gun(&split, &level), 0.3);
  }
  mannequin_free(&split);
}

static void an_arm_that_never_swings_keeps_its_gun(void **state) {
  (void)state;
  write_moved("in/tris.md2", sydney, stiffened, NULL);
  write_gun("in/weapon.md2", "in/tris.md2", CLASSIC_POSES, "skin.tga");
  write_skins();
  assert_contains(md25("split in -o out").err, "note: guessed --aim-with chest");
  assert_gun_follows("aimW");
}

static void a_gun_on_the_back_stays_there(void **state) {
  (void)state;
  write_player();
  write_gun_on_back("in/w_pack.md2");
  assert_int_equal(md25("split in -o out").status, 0);
  assert_gun_follows("aimW");
  copy_file("out/x_pack.md2", "out/x_weapon.md2");
  assert_gun_follows("aimW");
  assert_gun_follows("crouch_aimW");
}

static void a_gun_that_rests_on_the_hip_goes_with_the_hand(void **state) {
  (void)state;
  write_player();
  write_slung_gun((vec3s){{0, -8, 0}}, (vec3s){{100, 0, 20}});
  assert_contains(md25("split in -o out").err, "guessed --aim-with");
  assert_gun_follows("aimW");
  assert_gun_follows("crouch_aimW");
}

// The most that a vertex of the top slips from one of the gun's that it touches when level.
static float slip_at(mannequin *split, int pitch) {
  pose_request wanted = {.legs = "stand", .torso = "aimW"};
  posed_parts level = mannequin_pose(split, wanted);
  wanted.pitch = pitch;
  posed_parts posed = mannequin_pose(split, wanted);
  float most = -1;
  for (int part = TORSO; part <= HEAD; part++) {
    for (int i = 0; i < mannequin_mesh(split, part)->vertex_count; i++) {
      for (int k = 0; k < mannequin_mesh(split, WEAPON)->vertex_count; k++) {
        float was = glms_vec3_distance(level.parts[part][i], level.parts[WEAPON][k]);
        float is = glms_vec3_distance(posed.parts[part][i], posed.parts[WEAPON][k]);
        if (was < 1) most = fmaxf(most, fabsf(is - was));
      }
    }
  }
  assert_true(most >= 0);
  return most;
}

static void a_gun_with_two_mounts_stays_on_both(void **state) {
  (void)state;
  write_moved("in/tris.md2", sydney, stiffened, NULL);
  write_skins();
  static const vec3s crown = {{0, 0, 100}}, nape = {{-100, 0, 20}}, ribs = {{-8, 0, 17}};
  const vec3s lower_ends[] = {nape, ribs};
  for (int i = 0; i < COUNT_OF(lower_ends); i++) {
    write_slung_gun(crown, lower_ends[i]);
    assert_int_equal(md25("split in -o out --force").status, 0);
    mannequin split = mannequin_load("out");
    assert_near(slip_at(&split, -60), 0, 0.4);
    assert_near(slip_at(&split, 60), 0, 0.4);
    mannequin_free(&split);
  }
}

static void whatever_is_thrown_or_laid_is_a_weapon(void **state) {
  (void)state;
  write_player();
  write_gun_on_back("in/w_pack.md2");
  copy_file("in/w_pack.md2", "in/A_Trap.md2");
  assert_int_equal(md25("split in -o out").status, 0);
  copy_file("out/x_trap.md2", "out/x_weapon.md2");
  assert_gun_follows("aimW");
}

static void a_flinch_keeps_the_pitch(void **state) {
  (void)state;
  write_player();
  md25_ok("split in -o out");
  assert_gun_follows("pain_left");
  assert_gun_follows("crouch_pain_right");
  assert_gun_follows("crouch_throw");
  mannequin split = mannequin_load("out");
  assert_true(mannequin_mesh(&split, TORSO)->pose_count <= 512); // Quake 2's limit
  mannequin_free(&split);
}

static void a_gun_left_in_mid_air_vanishes_in_that_death(void **state) {
  (void)state;
  write_player();
  write_moved("in/weapon.md2", "in/weapon.md2", left_behind, NULL);
  assert_int_equal(md25("split in -o out").status, 0);
  mannequin split = mannequin_load("out");
  for (int left = 0; left < 2; left++) {
    const char *death = left ? "death_b" : "death_a";
    posed_parts posed = mannequin_pose(&split, (pose_request){.legs = death, .torso = death});
    float size = glms_vec3_distance(posed.parts[WEAPON][0], posed.parts[WEAPON][1]);
    assert_int_equal(size < 0.01F, left);
  }
  mannequin_free(&split);
}

// The furthest that a vertex of one split's torso is from the other's, looking up.
static float aims_differ_by(const char *one, const char *other) {
  mannequin a = mannequin_load(one), b = mannequin_load(other);
  float furthest = 0;
  for (int i = 0; i < mannequin_mesh(&a, TORSO)->vertex_count; i++) {
    furthest =
        fmaxf(furthest, glms_vec3_distance(stored_position(mannequin_mesh(&a, TORSO), 0, i),
                                           stored_position(mannequin_mesh(&b, TORSO), 0, i)));
  }
  mannequin_free(&a);
  mannequin_free(&b);
  return furthest;
}

static void the_aiming_arm_is_printed_and_can_be_chosen(void **state) {
  (void)state;
  assert_contains(md25("split assimp/faerie.md2 -o right").err, "guessed --aim-with right");
  write_moved("in/tris.md2", "assimp/faerie.md2", mirrored, NULL);
  write_skins();
  assert_contains(md25("split in -o left").err, "guessed --aim-with left");

  assert_null(strstr(md25("split in -o same --aim-with left").err, "--aim-with"));
  assert_true(aims_differ_by("left", "same") == 0);
  md25_ok("split in -o both --aim-with both");
  assert_true(aims_differ_by("left", "both") > 2);
  md25_fails("split in -o out --aim-with tail", 2, "left, right, both or chest");
}

static void the_gun_stays_with_an_arm_that_is_not_chosen(void **state) {
  (void)state;
  write_player();
  md25_ok("split in -o out --aim-with chest");
  assert_gun_follows("aimW");
}

// ---- Attachments -------------------------------------------------------------------------------

static vec3s listed(const char *arguments, const char *name) {
  const char *row = strstr(md25_ok(FORMAT("tags %s", arguments)), FORMAT("\n%s\t", name));
  assert_non_null(row);
  vec3s at;
  char *next = strchr(row, '\t');
  for (int i = 0; i < 3; i++) at.raw[i] = strtof(next, &next);
  return at;
}

static void assert_same_place(vec3s a, vec3s b, float within) {
  assert_near(glms_vec3_distance(a, b), 0, within);
}

// The middle of a rod's front face, which is known by its place in the pose `level`.
static vec3s tip_of(const char *path, int level, int pose) {
  mannequin rod = mannequin_load(path);
  const md25_mesh *mesh = mannequin_mesh(&rod, 0);
  float front = -INFINITY, count = 0;
  for (int i = 0; i < mesh->vertex_count; i++)
    front = fmaxf(front, stored_position(mesh, level, i).x);
  vec3s tip = GLMS_VEC3_ZERO_INIT;
  for (int i = 0; i < mesh->vertex_count; i++) {
    if (stored_position(mesh, level, i).x < front - 1) continue;
    tip = glms_vec3_lerp(tip, stored_position(mesh, pose, i), 1 / ++count);
  }
  mannequin_free(&rod);
  return tip;
}

static void a_muzzle_is_guessed_at_the_weapons_tip(void **state) {
  (void)state;
  write_player();
  md25_ok("split in -o out");
  static const int poses[] = {0, 16, 46, 160};
  for (int i = 0; i < COUNT_OF(poses); i++) {
    assert_same_place(listed(FORMAT("in --pose %d", poses[i]), "muzzle"),
                      tip_of("in/weapon.md2", ATTACK, poses[i]), 0.2F);
    assert_same_place(listed(FORMAT("out/x_weapon.md2 --pose %d", poses[i]), "muzzle"),
                      tip_of("out/x_weapon.md2", LEVEL_AIM, poses[i]), 0.2F);
  }
  assert_contains(md25_ok("tags out"), "\tweapon\tx_weapon.md2\n");

  write_text("in/character.lua",
             "return { attachments = { ['tris.md2'] = { muzzle = { triangle = 1 } } } }");
  assert_int_equal(count_of_text(md25_ok("tags in"), "muzzle"), 1);
  md25_ok("split assimp/faerie.md2 -o unarmed");
  assert_null(strstr(md25_ok("tags unarmed"), "muzzle"));
}

static void a_description_carries_over(void **state) {
  (void)state;
  enum { LAST_CLASSIC_POINT = 134 }; // the end of "point", which every part has as its last pose
  write_player();
  write_box("in/gear/flag.md2", "box.tga");
  write_tga("in/gear/box.tga", 1, 1, (unsigned[]){0xC00000});
  write_text(
      "in/character.lua",
      "\xEF\xBB\xBFlocal pole = 'back' -- 100%s\n"
      "return {\n"
      "  parts = { { name = 'flag', model = 'gear/flag.md2', parent = 'body', at = pole } },\n"
      "  attachments = {\n"
      "    ['tris.md2'] = { back = { triangle = 300, offset = { 1, 2, 3 } } },\n"
      "    ['weapon.md2'] = { muzzle = { 1, 0, 5 } },\n"
      "  },\n"
      "} -- with no end of line");
  write_text("in/character.more.lua",
             "return { attachments = { ['tris.md2'] = { ['a \"b'] = { triangle = 600 } } } }");
  md25_ok("split in -o out");
  assert_contains(md25_ok("check out"), " 0 errors, 0 warnings");
  assert_contains(md25_ok("trace out --seconds 0"), "flag");

  static const char *const names[] = {"back", "muzzle"};
  for (int i = 0; i < COUNT_OF(names); i++) {
    const char *row = strstr(md25_ok("tags out"), FORMAT("\n%s\t", names[i]));
    assert_non_null(row);
    const char *end = strchr(row + 1, '\n'), *file = end;
    while (file[-1] != '\t') file--;
    const char *path = FORMAT("out/%.*s", (int)(end - file), file);
    mannequin part = mannequin_load(path);
    int last = mannequin_mesh(&part, 0)->pose_count - 1;
    mannequin_free(&part);
    assert_same_place(listed(FORMAT("%s --pose %d", path, last), names[i]),
                      listed(FORMAT("in --pose %d", LAST_CLASSIC_POINT), names[i]), 0.2F);
  }
  assert_int_equal(count_of_text(md25_ok("tags out"), "\n"), 5); // with a heading and tag_waist
}

static void what_cannot_carry_over_is_named(void **state) {
  (void)state;
  write_player();
  write_gun("in/cape.md2", sydney, CLASSIC_POSES, "skin.tga");
  write_text("in/character.lua",
             "return { rules = 'classic', parts = { { name = 'body', scale = 2 },\n"
             "  { name = 'cape', model = 'cape.md2', follows = 'body' } } }");
  result ran = md25("split in -o out");
  assert_int_equal(ran.status, 0);
  assert_contains(ran.err, "cape.md2: warning: it is left out");
  assert_contains(ran.err, "character.lua: warning: any rules that it names are left out");
  assert_contains(md25_ok("check out"), " 0 errors, 0 warnings");

  write_text("in/character.lua", "return { parts = 1 }");
  md25_fails("split in -o broken", 1, "character.lua:1: error");
  assert_contains(md25("tags in/tris.md2").err, "its attachments are left out");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(an_arm_that_never_swings_keeps_its_gun),
      TEST(a_gun_on_the_back_stays_there),
      TEST(a_gun_left_in_mid_air_vanishes_in_that_death),
      TEST(a_gun_that_rests_on_the_hip_goes_with_the_hand),
      TEST(a_gun_with_two_mounts_stays_on_both),
      TEST(whatever_is_thrown_or_laid_is_a_weapon),
      TEST(a_flinch_keeps_the_pitch),
      TEST(the_aiming_arm_is_printed_and_can_be_chosen),
      TEST(the_gun_stays_with_an_arm_that_is_not_chosen),
      TEST(a_muzzle_is_guessed_at_the_weapons_tip),
      TEST(a_description_carries_over),
      TEST(what_cannot_carry_over_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
