// md25 export -o FILE.glb, read back by our own glTF reader and by bake.
#include "support/baking.h"
#include "support/box.h"
#include "support/puppet.h"
#include "support/read_gltf.h"
#include "support/test.h"

#include "bake/one_model/target_run.h"
#include "gltf/posing.h"
#include "write/skin_writer.h"

#define FIXIT "assimp/../IQM/mrfixit.iqm"

static const gltf_clip *clip_named(const gltf *file, const char *name) {
  for (int i = 0; i < file->clip_count; i++) {
    if (strcmp(file->clips[i].name, name) == 0) return &file->clips[i];
  }
  fail_msg("no clip is named %s", name);
  return NULL;
}

static void add_triangles(obj *mesh, const gltf_primitive *primitive, const vec3s *positions) {
  size_t room = (size_t)mesh->count + (size_t)primitive->index_count / 3;
  mesh->triangles = reallocate(mesh->triangles, room, sizeof *mesh->triangles);
  for (int i = 0; i < primitive->index_count; i++) {
    const float *at = positions[primitive->indices[i]].raw;
    const float *texcoord = primitive->vertices[primitive->indices[i]].texcoord;
    mesh->triangles[mesh->count + i / 3][i % 3] =
        (obj_corner){.position = {at[0], at[1], at[2]}, .texcoord = {texcoord[0], 1 - texcoord[1]}};
  }
  mesh->count = (int)room;
}

// Leaves out what is scaled to nothing.
static obj pose_of_clip(const gltf *file, const char *clip, double time) {
  obj mesh = {0};
  gltf_pose pose = gltf_pose_create(file);
  mat4s *placed = keep(allocate((size_t)file->node_count, sizeof *placed));
  gltf_sample(file, clip_named(file, clip), (float)time, &pose);
  gltf_place_nodes(file, &pose, placed);
  for (int i = 0; i < file->primitive_count; i++) {
    const gltf_primitive *primitive = &file->primitives[i];
    vec3s *positions = keep(allocate((size_t)primitive->vertex_count, sizeof *positions));
    gltf_place_vertices(file, primitive, &pose, placed, positions, NULL);
    if (glms_mat4_det(placed[primitive->node]) != 0) add_triangles(&mesh, primitive, positions);
  }
  gltf_pose_free(&pose);
  keep(mesh.triangles);
  return mesh;
}

// They may start at different corners, but must wind the same way.
static bool is_same_triangle(const obj_corner *a, const obj_corner *b, double within, bool mapped) {
  for (int turn = 0; turn < 3; turn++) {
    bool same = true;
    for (int i = 0; same && i < 9; i++) {
      const obj_corner *from = &a[i / 3], *to = &b[(i / 3 + turn) % 3];
      same = fabs(from->position[i % 3] - to->position[i % 3]) <= within &&
             (!mapped || fabs(from->texcoord[i % 2] - to->texcoord[i % 2]) < 1e-4);
    }
    if (same) return true;
  }
  return false;
}

static void assert_within(obj mesh, obj whole, double within, bool mapped) {
  assert_true(mesh.count > 0);
  for (int i = 0, match = 0; i < mesh.count; i++) {
    int tried = 0;
    for (; !is_same_triangle(mesh.triangles[i], whole.triangles[match], within, mapped); tried++) {
      if (tried == whole.count) fail_msg("triangle %d of %d has no match", i, mesh.count);
      match = match + 1 < whole.count ? match + 1 : 0;
    }
  }
}

static void assert_same_mesh(obj mesh, obj expected) {
  assert_int_equal(mesh.count, expected.count);
  assert_within(expected, mesh, 0.005, true);
}

// Plays a scene from time 0, while the other parts hold their first.
static obj play_scene(const char *character, const char *part, const char *scene, double time) {
  write_rules("", FORMAT("for _, part in pairs(rig) do\n"
                         "  if part.first_scene and part ~= rig.%s then\n"
                         "    part:play(part.first_scene, { rate = 0 })\n"
                         "  end\n"
                         "end\n"
                         "rig.%s:play('%s')",
                         part, part, scene));
  md25_ok(FORMAT("export %s --rules rules.lua --at %.9g -o played.obj", character, time));
  return read_obj("played.obj");
}

static void scenes_are_as_the_plugin_plays_them(void **state) {
  (void)state;
  md25_ok("export -o demo.glb");
  gltf file = read_clean_gltf("demo.glb");
  assert_near(clip_named(&file, "run")->end, 0.5, 1e-6); // six poses and a closing key
  assert_true(gltf_clip_loops(&file, clip_named(&file, "run")));
  assert_near(clip_named(&file, "death_a")->end, 0.6, 1e-6);
  for (int half_pose = 0; half_pose <= 12; half_pose++) {
    double time = half_pose / 24.0;
    assert_same_mesh(pose_of_clip(&file, "run", time), play_scene("", "legs", "run", time));
  }
  assert_same_mesh(pose_of_clip(&file, "crouch", 0), play_scene("", "legs", "crouch", 0));
  assert_same_mesh(pose_of_clip(&file, "fire_a", 0.1), play_scene("", "torso", "fire_a", 0.1));
  assert_same_mesh(pose_of_clip(&file, "death_a", 0.4), play_scene("", "legs", "death_a", 0.4));
  gltf_free(&file);
}

static void a_skeleton_is_a_skin(void **state) {
  (void)state;
  md25_ok("export " FIXIT " -o fixit.glb");
  gltf file = read_clean_gltf("fixit.glb");
  assert_true(file.primitives[0].skinned);
  assert_int_equal(file.morph_count, 0);
  for (int time = 0; time <= 4; time++)
    assert_same_mesh(pose_of_clip(&file, "idle", time), play_scene(FIXIT, "body", "idle", time));
  gltf_free(&file);
}

static void a_set_of_bones_repeats_no_scene(void **state) {
  (void)state;
  copy_file("source/tests/engine/support/two_bones.iqm", "hero.iqm");
  write_tga("skin.tga", 1, 1, (unsigned[]){0x00FF00});
  md25_ok("export hero.iqm -o hero.glb");
  gltf file = read_clean_gltf("hero.glb");
  assert_int_equal(file.clip_count, 3);
  assert_same_mesh(pose_of_clip(&file, "shoot", 0), play_scene("hero.iqm", "body", "shoot", 0));
  gltf_free(&file);
}

static void a_scenario_is_as_the_plugin_plays_it(void **state) {
  (void)state;
  static const char scenario[] = "0 forward=300\n0..1 pitch=-60..60\n0.2 left=200 fire\n"
                                 "0.6 weapon=pistol\n1.8 weapon=none crouched=true\n";
  write_text("tour.txt", scenario);
  md25_ok("export --input tour.txt --seconds 3 -o tour.glb");
  gltf file = read_clean_gltf("tour.glb");
  assert_int_equal(file.clip_count, 1);
  assert_near(file.clips[0].end, 3, 1e-6);
  for (int quarter = 0; quarter <= 12; quarter++) {
    assert_same_mesh(pose_of_clip(&file, "scenario", quarter / 4.0),
                     export_at("", scenario, quarter / 4.0));
  }
  assert_true(pose_of_clip(&file, "scenario", 3).count < pose_of_clip(&file, "scenario", 0).count);
  gltf_free(&file);
}

static void skins_and_tags_go_too(void **state) {
  (void)state;
  write_box("box.md2", "skin.tga");
  write_tga("skin.tga", 2, 2, (unsigned[]){0xFF0000, 0x00FF00, 0x0000FF, 0x102030});
  md25_ok("export box.md2 -o box.glb");
  gltf file = read_clean_gltf("box.glb");
  SDL_Surface *skin = skin_decode("skin.png", &file.images[file.materials[0].image].bytes);
  assert_memory_equal(skin_texel(skin, 0, 0), "\xFF\x00\x00\xFF", 4);
  assert_memory_equal(skin_texel(skin, 1, 1), "\x10\x20\x30\xFF", 4);
  SDL_FreeSurface(skin);
  gltf_free(&file);

  md25_ok("export --scene run -o demo.glb");
  file = read_clean_gltf("demo.glb");
  int muzzle = 0;
  while (muzzle < file.node_count && strcmp(file.nodes[muzzle].name, "muzzle") != 0) muzzle++;
  assert_true(muzzle < file.node_count);
  assert_string_equal(file.nodes[file.nodes[muzzle].parent].name, "weapon");
  assert_true(file.nodes[muzzle].rest.translation.x > 10);
  gltf_free(&file);
}

static const char odd_scenes[] = "0    4   12.5 1 \"walk\" // @tail 2 @speed 90 @cue 1 footstep\n"
                                 "1    3   7    0 \"tomb\xC3\xA9 l\xC3\xA0\" // @reverse\n"
                                 "2    1   10   1 \"aim\" // @aim 3\n";

static void a_model_bakes_back(void **state) {
  (void)state;
  write_sliding_box();
  write_text("box.md2.framegroups", odd_scenes);
  md25_ok("export box.md2 -o box.glb");
  bake_ok("box.glb -o back/box.md2");
  assert_string_equal(read_text("back/box.md2.framegroups"), odd_scenes);
  assert_within(play_scene("box.md2", "body", "walk", 0.2),
                play_scene("back/box.md2", "body", "walk", 0.2), 0.001, false);

  md25_ok("export assimp/sydney.md2 -o sydney.glb");
  bake_ok("sydney.glb -o back/sydney.md2");
  assert_string_equal(md25_ok("scenes back/sydney.md2"), md25_ok("scenes assimp/sydney.md2"));
  obj before = play_scene("assimp/sydney.md2", "body", "run", 0.25);
  obj after = play_scene("back/sydney.md2", "body", "run", 0.25);
  assert_within(after, before, 0.1, true);
  assert_int_equal(after.count, before.count);
}

// The folder's skins are not baked again, so the part must keep its place on them.
static void a_part_bakes_back_into_its_folder(void **state) {
  (void)state;
  puppet_write("man", (puppet_style){0});
  bake_ok("man.gltf -o hero");
  obj before = export_at("hero/l_tris.md2", "", 0);
  md25_ok("export hero/l_tris.md2 -o legs.glb");
  bake_ok("legs.glb -o hero/l_tris.md2 --force");
  assert_within(export_at("hero/l_tris.md2", "", 0), before, 0.2, true);
  md25_ok("check --strict hero");
}

static void chosen_scenes_take_only_their_poses(void **state) {
  (void)state;
  write_sliding_box();
  write_text("box.md2.framegroups", "0 1 10 1 rest\n1 1 10 1 other\n2 2 5 0 end // @cue 1 thud\n");
  md25_ok("export box.md2 --scene END -o box.glb");
  gltf file = read_clean_gltf("box.glb");
  assert_int_equal(file.clip_count, 1);
  assert_int_equal(file.morph_count, 3); // with the pose that it rests in
  gltf_free(&file);
  bake_ok("box.glb -o back.md2");
  assert_contains(read_text("back.md2.framegroups"), "1    2   5    0 \"end\" // @cue 1 thud\n");
  assert_near(play_scene("back.md2", "body", "end", 1).low[0], 30, 1e-3);
}

static void a_split_character_bakes_back_as_one_model(void **state) {
  (void)state;
  md25_ok("export --scene run --scene death_a -o demo.glb");
  bake_ok("demo.glb -o whole.md2");
  assert_contains(read_text("whole.md2.framegroups"), "@speed 300 @cue 1 footstep @cue 4 footstep");
  assert_contains(md25_ok("scenes whole.md2"), "0\t6\t12\t1\trun\n1\t6\t7\t10\t0\tdeath_a\n");
  assert_within(play_scene("whole.md2", "body", "run", 0.25), play_scene("", "legs", "run", 0.25),
                0.15, false);
  md25_fails("bake demo.glb -o player", 1, "export that part's .md2 alone");
}

// As Blender writes it by default: 24 keys a second, up to the last whole frame.
static void a_resampled_clip_gives_back_its_targets(void **state) {
  (void)state;
  enum { TARGETS = 9, FIRST = 2, COUNT = 6, KEYS = 15 };
  float times[KEYS], weights[KEYS][TARGETS] = {{0}};
  for (int key = 0; key < KEYS; key++) {
    times[key] = (float)key / 24;
    int pose = key * 10 / 24;
    float share = 10 * times[key] - (float)pose;
    weights[key][FIRST + pose] = 1 - share;
    weights[key][FIRST + (pose + 1) % COUNT] = share;
  }
  gltf_channel channel = {GLTF_MORPHS, GLTF_LINEAR, 0, TARGETS, KEYS, times, weights[0]};
  gltf_clip clip = {.end = times[KEYS - 1], .channels = &channel, .channel_count = 1};
  scene_plan plan = {.clip = &clip};
  target_run_find(&plan);
  assert_true(plan.is_target_run && plan.loops);
  assert_int_equal(plan.first_target, FIRST);
  assert_int_equal(plan.count, COUNT);
  assert_near(plan.fps, 10, 1e-6);

  weights[7][0] = 0.5F;
  plan = (scene_plan){.clip = &clip};
  target_run_find(&plan);
  assert_false(plan.is_target_run);
}

static void names_stay_text(void **state) {
  (void)state;
  write_sliding_box();
  run_script("mv box.md2 'b\xFFx\".md2'");
  write_text("b\xFFx\".md2.framegroups", "0 2 10 1 twin\n2 2 10 1 TWIN\n0 1 10 1 \"a\\b}\"\n");
  assert_int_equal(md25("export b\xFFx\".md2 -o box.glb").status, 0);
  gltf file = read_clean_gltf("box.glb");
  assert_string_equal(file.primitives[0].name, "b?x\".md2");
  assert_string_equal(file.clips[1].name, "TWIN_2");
  assert_string_equal(file.clips[2].name, "a\\b}");
  gltf_free(&file);
}

static void refuses_what_does_not_suit(void **state) {
  (void)state;
  md25_fails("export --scene rnu -o a.glb", 1, "\"run\"");
  md25_fails("export --at 1 -o a.glb", 2, "--at is for an OBJ");
  md25_fails("export --rules minimal -o a.glb", 2, "add --input or --seconds");
  md25_fails("export --scene run --seconds 1 -o a.glb", 2, "--scene cannot go with");
  md25_fails("export --scene run -o a.obj", 2, "--scene is for a .glb");
  md25_fails("export -o a.gltf", 2, "ends in .obj or .glb");
  assert_false(exists("a.glb"));
  md25_ok("export --scene run -o a.glb");
  assert_int_equal(md25("export a.glb -o a.glb").status, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(scenes_are_as_the_plugin_plays_them),
      TEST(a_skeleton_is_a_skin),
      TEST(a_set_of_bones_repeats_no_scene),
      TEST(a_scenario_is_as_the_plugin_plays_it),
      TEST(skins_and_tags_go_too),
      TEST(a_model_bakes_back),
      TEST(a_part_bakes_back_into_its_folder),
      TEST(chosen_scenes_take_only_their_poses),
      TEST(a_split_character_bakes_back_as_one_model),
      TEST(a_resampled_clip_gives_back_its_targets),
      TEST(names_stay_text),
      TEST(refuses_what_does_not_suit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
