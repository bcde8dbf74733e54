// Finding a humanoid's rig: on puppets, whose bones are known, and on real files.
#include "bake/rig/limbs.h"
#include "base/report.h"
#include "support/gltf_draft.h"
#include "support/puppet.h"
#include "support/read_gltf.h"
#include "support/test.h"

enum { SEEDS = 100, HEIGHT = 56 };

// What the test has found, for teardown to free.
static gltf file;
static rig body;

static int free_rig(void **state) {
  rig_free(&body);
  gltf_free(&file);
  return state ? leave_scratch(state) : 0;
}

#define RIG_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, free_rig)

static bool stay_quiet(void *user, const md25_message *message) {
  (void)user;
  (void)message;
  return false;
}

// Returns the new recipe, or NULL if the rig was refused.
static char *find(const char *path, const char *choices) {
  free_rig(NULL);
  file = try_gltf(path)->file;
  write_text("recipe.txt", choices);
  recipe *lines = recipe_create();
  assert_true(recipe_read(lines, "recipe.txt"));
  report_listen(stay_quiet, NULL);
  bool found = rig_find(&body, &file, HEIGHT, lines) && recipe_check_keys(lines);
  report_listen(NULL, NULL);
  buffer text = recipe_text(lines);
  buffer_bytes(&text, "", 1);
  recipe_free(lines);
  keep(text.bytes);
  return found ? (char *)text.bytes : NULL;
}

static void check_roles(const bone_roles *made, unsigned seed) {
  bone_roles found = roles_of_rig(&body);
  for (int role = 0; role < ROLE_COUNT; role++) {
    int node = found.nodes[role] == NO_NODE ? NO_NODE : file.nodes[found.nodes[role]].in_file;
    if (node != made->nodes[role])
      fail_msg("seed %u: the %s is node %d, not %d", seed, role_key(role), node, made->nodes[role]);
  }
}

static void find_puppet(puppet_style style, unsigned seed) {
  bone_roles made = puppet_write("puppet", style);
  if (!find("./puppet.gltf", "")) fail_msg("seed %u: %s", seed, report_latest(MD25_ERROR));
  check_roles(&made, seed);
}

static vec3s *place_body(const gltf *from, const gltf_clip *clip, float time) {
  gltf_pose pose = gltf_pose_create(from);
  mat4s *placed = keep(allocate((size_t)from->node_count, sizeof *placed));
  const gltf_primitive *mesh = &from->primitives[!from->primitives[0].skinned];
  vec3s *points = keep(allocate((size_t)mesh->vertex_count, sizeof *points));
  gltf_sample(from, clip, time, &pose);
  gltf_place_nodes(from, &pose, placed);
  gltf_place_vertices(from, mesh, &pose, placed, points, NULL);
  gltf_pose_free(&pose);
  return points;
}

// In the first clip, which is of standing still.
static void check_stance(unsigned seed) {
  gltf_pose pose = gltf_pose_create(&file);
  gltf_sample(&file, file.clips, 0, &pose);
  vec3s left = limb_tip(&file, &pose, &body.legs[SIDE_LEFT]);
  vec3s ankle = limb_end(&file, &pose, &body.legs[SIDE_LEFT]);
  vec3s hips = limbs_middle(&file, &pose, body.legs);
  float neck = node_position(&file, &pose, body.neck).z - RIG_FLOOR;
  gltf_pose_free(&pose);
  if (fabsf(left.z - RIG_FLOOR) > 0.2F || left.y < 2 || left.x < ankle.x + 1 ||
      hypotf(hips.x, hips.y) > 0.1F || neck < 0.79F * HEIGHT || neck > 0.85F * HEIGHT)
    fail_msg("seed %u: the sole is at %g %g %g, and the neck %g up", seed, left.x, left.y, left.z,
             neck);
}

static void the_rig_found_is_the_one_made(void **state) {
  (void)state;
  for (unsigned seed = 0; seed < SEEDS; seed++) {
    puppet_style style = puppet_style_of(seed);
    find_puppet(style, seed);
    check_stance(seed);
    assert_int_equal(body.spine_count, 2 + style.extra_spine);
    for (int i = 0; i < file.primitive_count; i++)
      assert_int_equal(body.is_prop[i], !file.primitives[i].skinned);
    for (int side = 0; side < 2; side++) {
      assert_true(node_hangs_from(&file, body.arms[side].end, body.spine[body.spine_count - 1]));
      assert_true(node_hangs_from(&file, body.legs[side].end, body.legs[side].lower));
      assert_true(node_hangs_from(&file, body.legs[side].upper, body.hips));
    }
  }
}

static void bones_alone_are_enough(void **state) {
  (void)state;
  for (unsigned seed = 0; seed < SEEDS / 3; seed++) {
    puppet_style style = puppet_style_of(seed);
    style.no_mesh = true;
    style.flat = style.loose_feet = style.loose_hands = false;
    find_puppet(style, seed);
  }
}

static void a_mesh_with_no_clips_faces_as_its_toes_do(void **state) {
  (void)state;
  static const char *const facings[] = {"+z", "+x", "-z", "-x"};
  for (int turns = 0; turns < 4; turns++) {
    puppet_style style = {.names = NAMES_NONE, .quarter_turns = turns, .no_clips = true};
    find_puppet(style, (unsigned)turns);
    assert_contains(find("./puppet.gltf", ""), FORMAT("facing = %s", facings[turns]));
  }
}

static void the_pelvis_is_found_above_a_spine_that_carries_the_legs(void **state) {
  (void)state;
  bone_roles made = puppet_write(
      "puppet",
      (puppet_style){.names = NAMES_NONE, .biped = true, .collar_bones = true, .extra_spine = 1});
  assert_non_null(find("./puppet.gltf", ""));
  made.nodes[ROLE_WAIST]++;
  made.nodes[ROLE_CHEST] = made.nodes[ROLE_NECK];
  made.nodes[ROLE_NECK] = NO_NODE;
  check_roles(&made, 0);
}

static void rehung_bones_move_as_they_did(void **state) {
  (void)state;
  find_puppet((puppet_style){.axes_seed = 1,
                             .centimetres = true,
                             .collar_bones = true,
                             .flat = true,
                             .loose_feet = true},
              0);
  gltf original = read_clean_gltf("./puppet.gltf");
  original.placement = file.placement;
  for (int clip = 0; clip < file.clip_count; clip++) {
    float time = file.clips[clip].end / 3;
    vec3s *before = place_body(&original, &original.clips[clip], time);
    vec3s *after = place_body(&file, &file.clips[clip], time);
    for (int i = 0; i < file.primitives[0].vertex_count; i++)
      assert_near(glms_vec3_distance(before[i], after[i]), 0, 0.05);
  }
  gltf_free(&original);
}

// With its comments gone, each line of a recipe is the user's own.
static char *as_choices(char *text) {
  for (char *line = text; (line = strstr(line, " = ")); line += strcspn(line, "\n")) {
    char *comment = strstr(line, " # ");
    if (comment) memset(comment, ' ', strcspn(comment, "\n"));
  }
  return text;
}

static void every_guess_reads_back(void **state) {
  (void)state;
  for (unsigned seed = 0; seed < 16; seed++) {
    bone_roles made = puppet_write("puppet", puppet_style_of(seed));
    char *choices = as_choices(find("./puppet.gltf", ""));
    mat4s placement = file.placement;
    assert_non_null(find("./puppet.gltf", choices));
    check_roles(&made, seed);
    for (int i = 0; i < 16; i++)
      assert_near(file.placement.raw[i / 4][i % 4], placement.raw[i / 4][i % 4], 1e-3);
  }
}

static void the_recipe_overrides_the_shape(void **state) {
  (void)state;
  puppet_write("puppet", (puppet_style){.wings = true, .gun = true, .extra_spine = 1});
  assert_non_null(
      find("./puppet.gltf", "waist = spine1\nneck = none\nleft_hand = none\nprops = none\n"));
  assert_string_equal(file.nodes[body.spine[0]].name, "spine1");
  assert_int_equal(body.neck, NO_NODE);
  assert_int_equal(body.arms[SIDE_LEFT].end, NO_NODE);
  assert_false(body.is_prop[0] || body.is_prop[1]);

  assert_non_null(find("./puppet.gltf", "facing = -z\n"));
  assert_string_equal(file.nodes[body.arms[SIDE_LEFT].upper].name, "upper_arm.R");

  static const char *const faults[][2] = {
      {"\nhead = haed\n",
       "recipe.txt:2: error: ./puppet.gltf has no node \"haed\"; did you mean \"head\""},
      {"head = wing.L\n", "3 nodes are named \"wing.L\""},
      {"head = node 900\n", "has no node 900"},
      {"chest = none\n", "a player needs a chest"},
      {"head = hips\n", "\"hips\" cannot be both the hips and the head"},
      {"up = north\n", "up takes +x"},
      {"facing = +y\n", "cannot face along the axis that is up"},
      {"props = Held, neck\n", "\"neck\" has no mesh"},
      {"stance = tall\n", "rest or clips"}};
  for (int i = 0; i < COUNT_OF(faults); i++) {
    assert_null(find("./puppet.gltf", faults[i][0]));
    assert_contains(report_latest(MD25_ERROR), faults[i][1]);
  }
}

// Whatever bones are named, a rig that is given has its chains in order.
static void any_choice_gives_chains_or_an_error(void **state) {
  (void)state;
  puppet_write("puppet", (puppet_style){.tail = true, .no_clips = true});
  for (int role = 0; role < ROLE_COUNT; role++) {
    for (int node = 0; node < 25; node++) {
      if (!find("./puppet.gltf", FORMAT("%s = node %d\n", role_key(role), node))) continue;
      for (int i = 0; i < file.node_count; i++) assert_true(file.nodes[i].parent < i);
      assert_true(node_hangs_from(&file, body.spine[body.spine_count - 1], body.spine[0]));
      for (int i = 0; i < LIMB_COUNT; i++) {
        const rig_limb *limb = rig_limb_at(&body, i);
        assert_true(node_hangs_from(&file, limb_last(limb), limb->upper));
        assert_true(node_hangs_from(&file, limb->upper, body.hips));
        assert_int_equal(node_hangs_from(&file, limb->upper, body.spine[0]), i < FIRST_LEG);
      }
    }
  }
}

// ---- Figures of rigid boxes --------------------------------------------------------------------

typedef struct block {
  const char *name, *children;
  float pivot[3], low[3], high[3]; // in its parent's space, and in its own
} block;

static void draft_block(gltf_draft *draft, const block *box) {
  static const char faces[] = "021123456576014154263367042246135375";
  float corners[36][3];
  for (int i = 0; i < 36; i++) {
    for (int k = 0; k < 3; k++) corners[i][k] = (faces[i] >> k & 1 ? box->high : box->low)[k];
  }
  draft_floats(draft, 3, (const float *)corners, sizeof corners);
}

// The first is the root, and has no box. Its clips move the next two alone.
static void write_blocks(const block *blocks, int count) {
  gltf_draft draft = {0};
  DRAFT_FLOATS(&draft, 1, 0, 1);
  DRAFT_FLOATS(&draft, 4, 0, 0, 0, 1, 0.1F, 0, 0, 0.995F);
  const char *nodes = FORMAT("{'name':'%s','children':[%s]}", blocks->name, blocks->children);
  const char *meshes = "";
  for (int i = 1; i < count; i++) {
    const block *box = &blocks[i];
    draft_block(&draft, box);
    nodes = FORMAT("%s,{'name':'%s','children':[%s],'translation':[%g,%g,%g],'mesh':%d}", nodes,
                   box->name, box->children, box->pivot[0], box->pivot[1], box->pivot[2], i - 1);
    meshes = FORMAT("%s%s{'primitives':[{'attributes':{'POSITION':%d}}]}", meshes, i > 1 ? "," : "",
                    i + 1);
  }
  const char *moves = "'samplers':[{'input':0,'output':1}],'channels':["
                      "{'sampler':0,'target':{'node':1,'path':'rotation'}},"
                      "{'sampler':0,'target':{'node':2,'path':'rotation'}}]";
  buffer glb =
      draft_glb(&draft, FORMAT("'nodes':[%s],'meshes':[%s],'animations':[{'name':'idle',%s},"
                               "{'name':'walk',%s}]",
                               nodes, meshes, moves, moves));
  write_bytes("blocks.glb", keep(glb.bytes), glb.size);
  draft_free(&draft);
}

static void a_big_head_and_arms_that_no_clip_moves_are_found(void **state) {
  (void)state;
  static const block blocks[] = {{"root", "1,2,3", {0}, {0}, {0}},
                                 {"leg.L", "", {2, 6, 0}, {-1, -6, -1}, {1, 0, 1}},
                                 {"leg.R", "", {-2, 6, 0}, {-1, -6, -1}, {1, 0, 1}},
                                 {"torso", "4,5,6", {0, 6, 0}, {-3, 0, -2}, {3, 6, 2}},
                                 {"arm.L", "", {4, 5, 0}, {-1, -6, -1}, {1, 0, 1}},
                                 {"arm.R", "", {-4, 5, 0}, {-1, -6, -1}, {1, 0, 1}},
                                 {"head", "", {0, 6, 0}, {-5, 0, -5}, {5, 14, 5}}};
  write_blocks(blocks, COUNT_OF(blocks));
  assert_non_null(find("./blocks.glb", ""));
  assert_string_equal(file.nodes[body.arms[SIDE_LEFT].upper].name, "arm.L");
  assert_int_not_equal(body.head, NO_NODE);
  assert_contains(md25("check blocks.glb").err, "its torso is guessed as bones = \"torso\"");
}

// Both arms reach across to one side, as in a file that rests with its gun up.
static void a_pelvis_beside_the_legs_is_no_waist_and_arms_may_rest_in_a_hold(void **state) {
  (void)state;
  static const block blocks[] = {{"Body", "1,2,3", {0}, {0}, {0}},
                                 {"Leg.L", "", {2, 12, 0}, {-1, -12, -1}, {1, 0, 1}},
                                 {"Leg.R", "", {-2, 12, 0}, {-1, -12, -1}, {1, 0, 1}},
                                 {"Hips", "4", {0, 12, 0}, {-3, -1, -2}, {3, 3, 2}},
                                 {"Torso", "5,6,7", {0, 3, 0}, {-3, 0, -2}, {3, 8, 2}},
                                 {"Arm.L", "", {4, 7, 0}, {-1, -2, 0}, {1, 0, 9}},
                                 {"Arm.R", "", {-4, 7, 0}, {0, -2, 0}, {8, 0, 5}},
                                 {"Head", "", {0, 8, 0}, {-2, 0, -2}, {2, 4, 2}}};
  write_blocks(blocks, COUNT_OF(blocks));
  assert_non_null(find("./blocks.glb", ""));
  assert_string_equal(file.nodes[body.spine[0]].name, "Torso");
  assert_string_equal(file.nodes[body.arms[SIDE_RIGHT].upper].name, "Arm.R");
}

static void real_rigs_are_found_and_creatures_refused(void **state) {
  (void)state;
  const char *corpus = getenv("MD25_CORPUS");
  make_link(corpus && *corpus ? corpus : TEST_SOURCE_FOLDER "/../shared/corpus", "corpus");
  if (!exists("corpus/gltf")) skip();
  static const char *const cases[][4] = {
      {"kaykit/Rogue.glb", "waist = spine", "left_shin = lowerleg.l", "props = Knife_Offhand, 1H"},
      {"quaternius-ual/AnimationLibrary_Godot_Standard.gltf", "waist = DEF-spine.001",
       "right_upper_arm = DEF-upper_arm.R", "head = DEF-head"},
      {"robot-expressive/RobotExpressive.glb", "waist = Abdomen", "left_foot = Foot.L",
       "props = none"},
      {"kenney-mini/character-soldier.glb", "chest = torso", "left_thigh = leg-left",
       "head = head"},
      {"kenney-platformer/character.glb", "chest = torso", "right_upper_arm = arm-right",
       "head = none"},
      {"cesium-man/CesiumMan.glb", "facing = +x", "head = node 20", "left_foot = node 9"},
      {"rigged-figure/RiggedFigure.glb", "facing = +z", "head = node 20", "left_hand = node 18"},
      {"fox/Fox.glb"},
      {"luanti/gltf_spider_animated.gltf"},
      {"luanti/gltf_frog.gltf"},
      {"khronos-small/AnimatedMorphCube.glb"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    const char *text = find(FORMAT("./corpus/gltf/%s", cases[i][0]), "");
    assert_int_equal(text != NULL, cases[i][1] != NULL);
    if (!text) assert_contains(report_latest(MD25_ERROR), "md25 bake FILE -o FILE.md2");
    for (int k = 1; text && k < 4; k++) assert_contains(text, cases[i][k]);
  }
  assert_non_null(find("./corpus/gltf/fox/Fox.glb",
                       "chest = b_Spine02_03\nleft_thigh = b_LeftLeg01_015\n"
                       "right_thigh = b_RightLeg01_019\nleft_upper_arm = b_LeftUpperArm_09\n"
                       "right_upper_arm = b_RightUpperArm_06\n"));
  assert_string_equal(file.nodes[body.head].name, "b_Head_05");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(the_rig_found_is_the_one_made),
      RIG_TEST(bones_alone_are_enough),
      RIG_TEST(a_mesh_with_no_clips_faces_as_its_toes_do),
      RIG_TEST(the_pelvis_is_found_above_a_spine_that_carries_the_legs),
      RIG_TEST(rehung_bones_move_as_they_did),
      RIG_TEST(every_guess_reads_back),
      RIG_TEST(the_recipe_overrides_the_shape),
      RIG_TEST(any_choice_gives_chains_or_an_error),
      RIG_TEST(a_big_head_and_arms_that_no_clip_moves_are_found),
      RIG_TEST(a_pelvis_beside_the_legs_is_no_waist_and_arms_may_rest_in_a_hold),
      RIG_TEST(real_rigs_are_found_and_creatures_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
