// The files that a bake makes of a rig and its moves, measured as the plugin poses them. The
// made-up humanoid is bent at random, further than clips bend it.
#include "bake/parts/parts.h"
#include "bake/rig/limbs.h"
#include "base/report.h"
#include "plugins/files/src/input_file.h"
#include "support/baking.h"
#include "support/puppet.h"
#include "support/read_gltf.h"
#include "support/seams.h"
#include "support/test.h"
#include "write/md2_rewrite.h"

static struct {
  gltf file;
  rig body;
  weapon_list weapons;
  move_list moves;
  mannequin baked;
  unsigned seed;
} subject;

static void at_most(const char *what, double measured, double limit) {
  if (!(measured <= limit)) fail_msg("%s is %.3f, of at most %g", what, measured, limit);
}

static float any_up_to(float most) {
  subject.seed = subject.seed * 1664525U + 1013904223U;
  return most * ((float)(subject.seed >> 8) / (1 << 23) - 1);
}

static void turn_at_random(gltf_pose *pose, int node, float degrees) {
  for (int axis = 0; axis < 3; axis++) {
    vec3s about = GLMS_VEC3_ZERO_INIT;
    about.raw[axis] = 1;
    node_turn(&subject.file, pose, node, glms_quatv(glm_rad(any_up_to(degrees)), about));
  }
}

static move *add_move(const char *name, move_half half, int count, int rows) {
  move added = {.half = half, .fps = 12.5F, .count = count, .rows = rows};
  SDL_strlcpy(added.name, name, sizeof added.name);
  added.poses = allocate((size_t)count * (size_t)rows, sizeof *added.poses);
  for (int i = 0; i < count * rows; i++) {
    gltf_pose *pose = &added.poses[i];
    *pose = gltf_pose_create(&subject.file);
    node_move(&subject.file, pose, subject.body.hips,
              (vec3s){{any_up_to(4), any_up_to(4), any_up_to(9)}});
    turn_at_random(pose, subject.body.hips, half == MOVE_WHOLE ? 90 : 20);
    turn_at_random(pose, subject.body.spine[0], 15);
    if (subject.body.head != NO_NODE) turn_at_random(pose, subject.body.head, 20);
  }
  move_list_add(&subject.moves, added);
  return &subject.moves.moves[subject.moves.count - 1];
}

static gltf_primitive *body_primitive(void) {
  gltf_primitive *found = subject.file.primitives;
  while (!found->skinned) found++;
  return found;
}

static void read_puppet(puppet_style style) {
  memset(&subject, 0, sizeof subject);
  puppet_write("puppet", style);
  subject.file = read_clean_gltf("puppet.gltf");
  assert_true(rig_find(&subject.body, &subject.file, 56, NULL));
  assert_true(weapon_list_find(&subject.weapons, &subject.body, NULL));
}

static bool try_baking(bool for_quake2) {
  add_move("death_a", MOVE_WHOLE, 5, 1);
  add_move("stand", MOVE_LEGS, 6, 1);
  add_move("aimW", MOVE_TORSO, 2, 3);
  bundle files = {0};
  bool made = parts_add(
      &(parts_plan){&subject.body, &subject.moves, &subject.weapons, "baked", for_quake2}, &files);
  if (made) assert_true(install_bundle(&files, "baked", true));
  bundle_free(&files);
  return made;
}

static void bake(bool for_quake2) {
  assert_true(try_baking(for_quake2));
  subject.baked = mannequin_load("baked");
}

static void free_subject(void) {
  if (subject.baked.character) mannequin_free(&subject.baked);
  move_list_free(&subject.moves);
  weapon_list_free(&subject.weapons);
  rig_free(&subject.body);
  gltf_free(&subject.file);
}

static void assert_closed(mannequin *baked, int least_on_waist, double largest_hole) {
  shared_vertices waist = seam_between(baked, LEGS, TORSO), neck = seam_between(baked, TORSO, HEAD);
  assert_in_range(waist.count, least_on_waist, INT32_MAX);
  at_most("the waist's gap", seam_widest_gap(baked, &waist), 0.01);
  if (neck.count > 0) at_most("the neck's gap", seam_widest_gap(baked, &neck), 0.01);
  at_most("the area of back faces", seam_largest_hole(baked, 30), largest_hole);
}

// ---- The waist ---------------------------------------------------------------------------------

static void any_legs_carry_any_torso(void **state) {
  (void)state;
  for (unsigned seed = 0; seed < 5; seed++) {
    puppet_style style = puppet_style_of(seed);
    style.flat = false; // only a clip moves the loose limbs of such a rig
    read_puppet(style);
    subject.seed = seed;
    bake(false);
    assert_closed(&subject.baked, 8, 0.1);
    free_subject();
  }
}

// Adds the trunk's triangles again, with each vertex moved by a matrix in the mesh's space.
static void add_layer(gltf_primitive *body, int trunk_count, mat4s moved) {
  for (int i = 0; i < trunk_count; i++) {
    size_t count = (size_t)body->vertex_count + 1;
    body->vertices = reallocate(body->vertices, count, sizeof *body->vertices);
    body->indices = reallocate(body->indices, (size_t)body->index_count + 1, sizeof *body->indices);
    gltf_vertex *added = &body->vertices[body->vertex_count];
    *added = body->vertices[body->indices[i]];
    added->position = glms_mat4_mulv3(moved, added->position, 1);
    body->indices[body->index_count++] = body->vertex_count++;
  }
}

static void a_coat_and_a_cape_have_rings_of_their_own(void **state) {
  (void)state;
  read_puppet((puppet_style){0});
  gltf_primitive *body = body_primitive();
  int trunk_count = 0;
  while (subject.file.binds[body->vertices[body->indices[trunk_count]].binds[0]].node <=
         subject.body.head)
    trunk_count += 3;
  add_layer(body, trunk_count, glms_scale_make((vec3s){{1.2F, 1.3F, 1.03F}}));
  mat4s behind = glms_translate_make((vec3s){{-8, 0, -6}});
  add_layer(body, trunk_count, glms_scale(behind, (vec3s){{0.2F, 1, 1}}));
  bake(false);
  assert_closed(&subject.baked, 24, 0.1);
  free_subject();
}

// Gives the vertices at the waist wholly to the bone of their own triangle, so that the halves are
// open tubes which only touch.
static void break_at_waist(gltf_primitive *body) {
  for (int i = 0; i < body->index_count; i++) {
    gltf_vertex *vertex = &body->vertices[body->indices[i]];
    const gltf_bind *binds = subject.file.binds;
    if (vertex->weights[1] == 0 || (binds[vertex->binds[0]].node != subject.body.hips &&
                                    binds[vertex->binds[1]].node != subject.body.hips))
      continue;
    const int *corner = &body->indices[i - i % 3];
    while (body->vertices[*corner].weights[1] > 0) corner++;
    vertex->binds[0] = body->vertices[*corner].binds[0];
    vertex->weights[0] = 1;
    vertex->weights[1] = 0;
  }
}

static void open_pieces_that_share_no_point_stay_together(void **state) {
  (void)state;
  read_puppet((puppet_style){0});
  break_at_waist(body_primitive());
  bake(false);
  at_most("the area of back faces", seam_largest_hole(&subject.baked, 60), 0.1);
  free_subject();
}

static vec3s source_muzzle(const gltf_pose *pose) {
  const weapon *gun = &subject.weapons.weapons[0];
  return glms_vec3(glms_mat4_mul(node_matrix(&subject.file, pose, gun->node), gun->muzzle).col[3]);
}

// How far the furthest of a part's vertices is from every vertex of the file, in a pose.
static double distance_from_source(const vec3s *vertices, int count, const gltf_pose *pose,
                                   vec3s shift) {
  const gltf_primitive *body = body_primitive();
  mat4s *placed = keep(allocate((size_t)subject.file.node_count, sizeof *placed));
  vec3s *source = keep(allocate((size_t)body->vertex_count, sizeof *source));
  gltf_place_nodes(&subject.file, pose, placed);
  gltf_place_vertices(&subject.file, body, pose, placed, source, NULL);
  double furthest = 0;
  for (int i = 0; i < count; i++) {
    float least = INFINITY;
    for (int k = 0; k < body->vertex_count; k++)
      least = fminf(least, glms_vec3_distance(vertices[i], glms_vec3_add(source[k], shift)));
    furthest = fmax(furthest, least);
  }
  return furthest;
}

static vec3s baked_muzzle(void) {
  const mannequin *baked = &subject.baked;
  md25_pose pose = {.size = sizeof pose};
  float muzzle[16];
  assert_true(md25_actor_pose(baked->world, baked->actor, baked->now, MD25_THIRD_PERSON, &pose));
  assert_true(md25_part_attachment(&pose.parts[WEAPON], "muzzle", muzzle));
  return (vec3s){{muzzle[12], muzzle[13], muzzle[14]}};
}

// Whatever the legs do, the head and the muzzle are the torso's pose, moved but not turned.
static void the_aim_survives_any_legs(void **state) {
  (void)state;
  read_puppet((puppet_style){.gun = true, .centimetres = true});
  bake(false);
  const gltf_pose *aimed = &subject.moves.moves[2].poses[2]; // the first of the level row
  for (int at = 0; at < 6; at++) {
    posed_parts posed =
        mannequin_pose(&subject.baked, (pose_request){"stand", "aimW", .legs_at = at});
    vec3s shift = glms_vec3_sub(baked_muzzle(), source_muzzle(aimed));
    int count = mannequin_mesh(&subject.baked, HEAD)->vertex_count;
    at_most("the head's error", distance_from_source(posed.parts[HEAD], count, aimed, shift), 0.25);
  }
  free_subject();
}

static void whole_scenes_are_the_source(void **state) {
  (void)state;
  read_puppet((puppet_style){.tail = true, .cape = true});
  bake(false);
  for (int at = 0; at < 5; at++) {
    const gltf_pose *pose = &subject.moves.moves[0].poses[at];
    posed_parts posed = mannequin_pose(
        &subject.baked, (pose_request){"death_a", "death_a", .legs_at = at, .torso_at = at});
    at_most("the muzzle's error", glms_vec3_distance(baked_muzzle(), source_muzzle(pose)), 0.001);
    for (int part = LEGS; part <= HEAD; part++) {
      const md25_mesh *mesh = mannequin_mesh(&subject.baked, part);
      int strays = 0;
      for (int i = 0; i < mesh->vertex_count; i++)
        strays += distance_from_source(&posed.parts[part][i], 1, pose, GLMS_VEC3_ZERO) > 0.25;
      assert_in_range(strays, 0, part == HEAD ? 0 : 8); // the cap's tip, for each of its texcoords
    }
  }
  free_subject();
}

// ---- Odd bodies --------------------------------------------------------------------------------

static void a_head_with_no_bone_is_cut_by_height(void **state) {
  (void)state;
  read_puppet((puppet_style){0});
  subject.body.head = subject.body.neck = NO_NODE;
  bake(false);
  assert_true(mannequin_mesh(&subject.baked, HEAD)->index_count > 3 * 8);
  assert_closed(&subject.baked, 8, 0.1);
  free_subject();
}

static void no_head_and_no_weapon_still_load_cleanly(void **state) {
  (void)state;
  read_puppet((puppet_style){0});
  subject.body.head = subject.body.neck = NO_NODE;
  subject.body.height *= 10; // so that nothing is clear of the shoulders
  weapon_list_free(&subject.weapons);
  subject.weapons = (weapon_list){0};
  bake(false);
  assert_int_equal(mannequin_mesh(&subject.baked, HEAD)->index_count, 3);
  assert_int_equal(mannequin_mesh(&subject.baked, WEAPON)->index_count, 3);
  free_subject();
}

// The weights pass from the hips to the spine across one band of triangles, as in a coarse mesh.
static void the_cut_has_no_teeth(void **state) {
  (void)state;
  read_puppet((puppet_style){0});
  gltf_primitive *body = body_primitive();
  for (gltf_vertex *v = body->vertices; v < body->vertices + body->vertex_count; v++) {
    if (v->weights[1] == 0) continue;
    int above = subject.file.binds[v->binds[1]].node == subject.body.spine[0];
    if (subject.file.binds[v->binds[!above]].node != subject.body.hips) continue;
    *v = (gltf_vertex){v->position, v->normal, .binds = {v->binds[!above]}, .weights = {1}};
    memcpy(v->colour, body->vertices->colour, sizeof v->colour);
  }
  bake(false);
  shared_vertices waist = seam_between(&subject.baked, LEGS, TORSO);
  posed_parts posed =
      mannequin_pose(&subject.baked, (pose_request){.legs = "stand", .torso = "aimW"});
  const vec3s *legs = posed.parts[LEGS];
  assert_true(waist.count >= 8);
  for (int i = 0; i < waist.count; i++)
    assert_near(legs[waist.pairs[i][0]].z, legs[waist.pairs[0][0]].z, 0.3);
  free_subject();
}

static void a_body_that_is_all_torso_is_refused(void **state) {
  (void)state;
  read_puppet((puppet_style){0});
  subject.body.spine[0] = subject.body.hips;
  assert_false(try_baking(false));
  assert_contains(report_latest(MD25_ERROR), "none of its triangles is below the waist");
  free_subject();
}

static gltf_vertex midway(gltf_vertex a, gltf_vertex b) {
  bool first =
      a.weights[0] != b.weights[0] ? a.weights[0] > b.weights[0] : a.binds[0] <= b.binds[0];
  gltf_vertex middle = first ? a : b;
  middle.position = glms_vec3_center(a.position, b.position);
  return middle;
}

// Makes four triangles of each.
static void subdivide(gltf_primitive *body) {
  static const int corners[12] = {0, 3, 5, 3, 1, 4, 5, 4, 2, 3, 4, 5};
  int count = 4 * body->index_count;
  gltf_vertex *vertices = allocate((size_t)count, sizeof *vertices);
  for (int i = 0; i < body->index_count; i += 3) {
    gltf_vertex six[6];
    for (int k = 0; k < 3; k++) six[k] = body->vertices[body->indices[i + k]];
    for (int k = 0; k < 3; k++) six[3 + k] = midway(six[k], six[(k + 1) % 3]);
    for (int k = 0; k < 12; k++) vertices[4 * i + k] = six[corners[k]];
  }
  free(body->vertices);
  body->vertices = vertices;
  body->indices = reallocate(body->indices, (size_t)count, sizeof *body->indices);
  for (int i = 0; i < count; i++) body->indices[i] = i;
  body->vertex_count = body->index_count = count;
}

static void assert_fits(const char *path, int vertices, int triangles) {
  input_file file = input_file_read(path);
  md2_contents md2;
  assert_true(md2_read(&md2, keep(file.bytes), file.size) && md2.well_formed);
  assert_in_range(md2.vertex_count, vertices / 3, vertices);
  assert_in_range(md2.triangle_count, triangles / 3, triangles);
  md2_contents_free(&md2);
}

static void a_reduced_body_fits_quake2_and_stays_closed(void **state) {
  (void)state;
  read_puppet((puppet_style){0});
  for (int i = 0; i < 3; i++) subdivide(body_primitive());
  bake(true);
  assert_fits("baked/l_tris.md2", MD2_MAX_VERTICES, MD2_MAX_TRIANGLES);
  assert_fits("baked/u_tris.md2", MD2_MAX_VERTICES, MD2_MAX_TRIANGLES);
  assert_closed(&subject.baked, 64, 1);
  assert_null(strstr(md25("check --for quake2 baked").err, ".md2: "));
  free_subject();
}

static void a_part_past_an_md2s_indices_is_reduced(void **state) {
  (void)state;
  read_puppet((puppet_style){0});
  for (int i = 0; i < 4; i++) subdivide(body_primitive());
  bake(false);
  assert_fits("baked/u_tris.md2", INT16_MAX, UINT16_MAX);
  free_subject();
}

// ---- The other files ---------------------------------------------------------------------------

static void sidecars_say_what_the_moves_do(void **state) {
  (void)state;
  read_puppet((puppet_style){0});
  move *run = add_move("run", MOVE_LEGS, 4, 1);
  run->loops = true;
  run->speed = 212.5F;
  run->cues[run->cue_count++] = (move_cue){3, "footstep"};
  add_move("fire", MOVE_TORSO, 2, 5)->has_variants = true;
  unsigned seed = subject.seed;
  add_move("aimP", MOVE_TORSO, 1, 3);
  subject.seed = seed;
  add_move("aimH", MOVE_TORSO, 1, 3);
  bake(false);
  const char *legs = read_text("baked/l_tris.md2.framegroups");
  assert_contains(legs,
                  "\n0    4  12.5 1 run            // @offset 2 @speed 212.5 @cue 3 footstep\n"
                  "4    6  12.5 0 stand\n");
  assert_contains(legs, "\n10   5  12.5 0 death_a        // @whole\n");
  assert_contains(read_text("baked/u_tris.md2.framegroups"),
                  "\n4    2  12.5 0 fire_a         // @aim 5\n"
                  "4    2  12.5 0 fire_b         // @aim 5\n"
                  "11   1  12.5 0 aimP           // @aim 3\n"
                  "11   1  12.5 0 aimH           // @aim 3\n"
                  "15   2  12.5 0 aimW           // @aim 3\n");
  assert_int_equal(mannequin_mesh(&subject.baked, WEAPON)->pose_count, 24);
  free_subject();
}

static void each_normal_is_the_nearest_of_the_table(void **state) {
  (void)state;
  enum { COUNT = 4000 };
  float table[162][3];
  char *line = strstr(read_text("source/data/md2-normals.tsv"), "\n0\t");
  for (int i = 0; i < COUNT_OF(table); i++) {
    assert_int_equal(strtol(line, &line, 10), i);
    for (int k = 0; k < 3; k++) table[i][k] = strtof(line, &line);
    line = strchr(line, '\n');
  }
  md2_vertex *vertices = keep(allocate(COUNT, sizeof *vertices));
  for (int i = 0; i < 3 * COUNT; i++)
    vertices[i / 3].normal.raw[i % 3] = i % 7 == 0 ? 0 : any_up_to(1);
  md2_writer writer = {.vertex_count = COUNT};
  md2_add_pose(&writer, "", vertices, NULL);
  const uint8_t *stored = (uint8_t *)keep(writer.poses.bytes) + 40;
  for (int i = 0; i < COUNT; i++) {
    float best = 0;
    for (int k = 0; k < COUNT_OF(table); k++)
      best = fmaxf(best, glm_vec3_dot(vertices[i].normal.raw, table[k]));
    assert_near(glm_vec3_dot(vertices[i].normal.raw, table[stored[4 * i + 3]]), best, 1e-6);
  }
}

// ---- Real files --------------------------------------------------------------------------------

static void real_waists_stay_closed(void **state) {
  (void)state;
  static const struct {
    const char *arguments;
    int least_on_waist;
    double folded; // square units of back faces that skinning alone may show
  } bakes[] = {{"kaykit/Rogue.glb", 16, 1.5},
               {"quaternius-ual/AnimationLibrary_Godot_Standard.gltf --for quake2", 16, 1.5},
               {"cesium-man/CesiumMan.glb", 8, 1.5},
               {"rigged-figure/RiggedFigure.glb", 4, 6},
               {"robot-expressive/RobotExpressive.glb", 0, 1.5},
               // Its shoulders are near its waist, and it shows up to 1.8 as it aims straight up.
               {"kenney-mini/character-soldier.glb", 0, 2.5}};
  link_gltf_corpus();
  for (int i = 0; i < COUNT_OF(bakes); i++) {
    bake_ok(FORMAT("corpus/gltf/%s -o baked%d", bakes[i].arguments, i));
    md25_ok(FORMAT("check --strict baked%d", i));
    mannequin baked = mannequin_load(FORMAT("baked%d", i));
    assert_closed(&baked, bakes[i].least_on_waist, bakes[i].folded);
    mannequin_free(&baked);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(any_legs_carry_any_torso),
                                     TEST(a_coat_and_a_cape_have_rings_of_their_own),
                                     TEST(open_pieces_that_share_no_point_stay_together),
                                     TEST(the_aim_survives_any_legs),
                                     TEST(whole_scenes_are_the_source),
                                     TEST(a_head_with_no_bone_is_cut_by_height),
                                     TEST(no_head_and_no_weapon_still_load_cleanly),
                                     TEST(the_cut_has_no_teeth),
                                     TEST(a_body_that_is_all_torso_is_refused),
                                     TEST(a_reduced_body_fits_quake2_and_stays_closed),
                                     TEST(a_part_past_an_md2s_indices_is_reduced),
                                     TEST(sidecars_say_what_the_moves_do),
                                     TEST(each_normal_is_the_nearest_of_the_table),
                                     TEST(real_waists_stay_closed)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
