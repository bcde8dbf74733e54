// md25 bake -o FILE.md2: any glTF as one model.
#include "support/baking.h"
#include "support/gltf_draft.h"
#include "support/packing.h"
#include "support/puppet.h"
#include "support/test.h"

#define CLIP(name, output, path)                                                                   \
  "{'name':'" name "','samplers':[{'input':1,'output':" #output "}],"                              \
  "'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}"
#define TURN(name) CLIP(name, 2, "rotation")
#define SLIDE(name) CLIP(name, 3, "translation")

// A triangle with a corner at the origin and one a metre ahead. Over 2 seconds from 1, a TURN takes
// it round once to its left, and a SLIDE takes it 4 metres ahead.
static void write_triangle(const char *clips) {
  const float half = sqrtf(0.5F);
  gltf_draft draft = {0};
  DRAFT_FLOATS(&draft, 3, 0, 0, 0, 0, 0, 1, 0, 1, 0);
  DRAFT_FLOATS(&draft, 1, 1, 1.5F, 2, 2.5F, 3);
  DRAFT_FLOATS(&draft, 4, 0, 0, 0, 1, 0, half, 0, half, 0, 1, 0, 0, 0, half, 0, -half, 0, 0, 0, -1);
  DRAFT_FLOATS(&draft, 3, 0, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4);
  DRAFT_FLOATS(&draft, 1, 0, 0.5F, 1, 1.5F, 2.004F);
  buffer file =
      draft_glb(&draft, FORMAT("'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
                               "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                               "'animations':[%s]",
                               clips));
  write_bytes("it.glb", file.bytes, file.size);
  free(file.bytes);
  draft_free(&draft);
}

static void a_clip_keeps_its_size_its_origin_and_its_pace(void **state) {
  (void)state;
  write_triangle(TURN("spin"));
  bake_ok("it.glb -o it.md2");
  md25_ok("check --strict it.md2");
  for (int step = 0; step < 12; step++) {
    double time = 0.23 * step, x = 32 * cos(time * GLM_PI), y = 32 * sin(time * GLM_PI);
    obj posed = export_at("it.md2", "", time);
    assert_near(posed.low[0] + posed.high[0], x, 0.3);
    assert_near(posed.low[1] + posed.high[1], y, 0.3);
    assert_near(posed.high[2], 32, 0.01);
  }
}

static void only_a_walk_is_held_in_place(void **state) {
  (void)state;
  write_triangle(SLIDE("Lunge"));
  bake_ok("it.glb -o it.md2");
  assert_contains(read_text("it.md2.framegroups"), " 0 \"Lunge\"\n");
  assert_near(export_at("it.md2", "", 1.5).low[0], 96, 0.2);

  write_triangle(SLIDE("Walk"));
  assert_contains(bake_ok("it.glb -o it.md2"), "baked on the spot");
  assert_contains(read_text("it.md2.framegroups"), " 1 \"Walk\" // @speed 64\n");
  assert_near(export_at("it.md2", "", 1.5).low[0], 0, 0.2);
}

static void odd_names_become_scenes_that_any_engine_reads(void **state) {
  (void)state;
  write_triangle(
      TURN("") "," TURN("Go") "," TURN("go") "," TURN("a // @cue \\'x\\'\\n0 1") "," TURN(
          "Armature|Armature|Take 001|Spin on the spot") "," TURN("123456789 123456789 123456789 "
                                                                  "\xC3\xA9"));
  bake_ok("it.glb -o it.md2");
  md25_ok("check --strict it.md2");
  static const char *const names[] = {"clip0",
                                      "\tGo\n",
                                      "go_2",
                                      "a // @cue _x_?0 1",
                                      "Take 001|Spin on the spot",
                                      "123456789 123456789 123456789"};
  char *scenes = md25_ok("scenes it.md2");
  for (int i = 0; i < COUNT_OF(names); i++) assert_contains(scenes, names[i]);
}

static void a_long_name_keeps_the_word_that_rules_look_for(void **state) {
  (void)state;
  write_triangle(TURN("animation.armoured_cave_spider.attack.001"));
  bake_ok("it.glb -o it.md2");
  assert_contains(md25_ok("scenes it.md2"), "\tarmoured_cave_spider.attack.001\n");
}

static void a_height_scales_the_model_and_its_speed(void **state) {
  (void)state;
  write_triangle(SLIDE("Walk"));
  bake_ok("it.glb -o it.md2 --height 8");
  obj posed = export_at("it.md2", "", 0);
  assert_near(posed.low[2], 0, 0.01);
  assert_near(posed.high[2], 8, 0.01);
  assert_contains(read_text("it.md2.framegroups"), "@speed 16\n");
}

static void a_slow_clip_has_a_rate_that_a_sidecar_can_hold(void **state) {
  (void)state;
  write_triangle(replaced(SLIDE("drift"), "'input':1", "'input':4"));
  bake_ok("it.glb -o it.md2");
  md25_ok("check --strict it.md2");
}

static void a_still_model_has_one_pose(void **state) {
  (void)state;
  write_triangle("");
  bake_ok("it.glb -o game/models/it/tris.md2 --for quake2");
  assert_contains(md25_ok("check --strict game/models/it/tris.md2"), "1 poses, 1 scenes");
  run_script("grep -q models/it/tris.tga game/models/it/tris.md2");
}

static void models_share_a_folder_and_keep_their_edits(void **state) {
  (void)state;
  write_triangle(TURN("spin"));
  bake_ok("it.glb -o out/a.md2");
  bake_ok("it.glb -o out/b.md2");
  run_script("sed -i s/spin/idle/ out/a.md2.framegroups");
  char *before = contents_of_folder("out");
  assert_contains(bake_ok("it.glb -o out/a.md2"), "kept your edit");
  assert_string_equal(contents_of_folder("out"), before);
  write_text("out/c.tga", "another's");
  md25_fails("bake it.glb -o out/c.md2", 1, "c.tga: error: bake did not write this");
  assert_false(exists("out/c.md2"));
  copy_file("it.glb", "misnamed.md2");
  md25_fails("bake misnamed.md2 -o misnamed.md2 --force", 1, "one of the bake's inputs");
}

static void a_link_stays_in_the_folder_on_the_search_path_too(void **state) {
  (void)state;
  puppet_write("man", (puppet_style){.no_clips = true});
  copy_file("man.gltf", "game/models/man/man.gltf");
  copy_file("man.bin", "game/models/man/data/man.bin");
  copy_file("man.bin", "game/other.bin");
  make_link("data/man.bin", "game/models/man/man.bin");
  bake_ok("models/man/man.gltf --game game -o man.md2");
  run_script("ln -sf ../../other.bin game/models/man/man.bin");
  md25_fails("bake models/man/man.gltf --game game -o man.md2", 1, "leads outside this file's");
  md25_fails("scenes models/man/man.gltf --game game", 1, "leads outside this file's");
}

static void assert_is_monster(const char *model, const char *idle, double run_speed) {
  md25_ok(FORMAT("check --strict %s", model));
  write_text("play.txt", FORMAT("1 forward=%g", run_speed));
  char *trace = md25_ok(FORMAT("trace %s --input play.txt --seconds 3", model));
  assert_string_equal(trace_field(trace, 0.5, "body", SCENE), idle);
  assert_string_equal(trace_field(trace, 2, "body", SCENE), "Run");
  assert_contains(md25_ok(FORMAT("trace %s --input play.txt --seconds 3 --cues", model)),
                  "footstep");
}

static void a_figure_is_ready_for_the_monsters_rules(void **state) {
  (void)state;
  puppet_write("man", (puppet_style){0});
  bake_ok("man.gltf -o man.md2");
  assert_is_monster("man.md2", "Idle", 300);
}

static void so_are_the_corpus_creatures(void **state) {
  (void)state;
  link_gltf_corpus();
  assert_contains(bake_ok("corpus/gltf/fox/Fox.glb -o fox.md2"), "--height scales it");
  assert_is_monster("fox.md2", "Survey", 7000);
  assert_contains(bake_ok("corpus/gltf/luanti/gltf_frog.gltf -o frog.md2"), "Its UVs are kept");
  assert_contains(read_text("frog.md2.framegroups"), "@speed");
  bake_ok("corpus/gltf/cesium-man/CesiumMan.glb -o game/models/man/tris.md2 --for quake2");
  md25_ok("check --strict --for quake2 game/models/man/tris.md2");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_clip_keeps_its_size_its_origin_and_its_pace),
      TEST(only_a_walk_is_held_in_place),
      TEST(odd_names_become_scenes_that_any_engine_reads),
      TEST(a_long_name_keeps_the_word_that_rules_look_for),
      TEST(a_height_scales_the_model_and_its_speed),
      TEST(a_slow_clip_has_a_rate_that_a_sidecar_can_hold),
      TEST(a_still_model_has_one_pose),
      TEST(models_share_a_folder_and_keep_their_edits),
      TEST(a_link_stays_in_the_folder_on_the_search_path_too),
      TEST(a_figure_is_ready_for_the_monsters_rules),
      TEST(so_are_the_corpus_creatures),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
