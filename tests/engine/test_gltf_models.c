// A glTF as a model, through the real program.
#include "base/report.h"
#include "play/plugin_host.h"
#include "support/box.h"
#include "support/gltf_draft.h"
#include "support/read_gltf.h"
#include "support/test.h"
#include "support/window.h"

#include <stdio.h>

// ---- A square, two metres on a side, that faces the front --------------------------------------

static const float square_data[] = {
    -1, 0,  0, 1, 0,  0, 1, 2, 0, -1, 0, 0, 1, 2, 0, -1, 2, 0, // positions
    0,  1,  1, 1, 1,  0, 0, 1, 1, 0,  0, 0,                    // texture coordinates
    0,  0,  0, 0, 0,  0, 0, 1, 0, 0,  0, 0, 0, 1, 0, 0,  1, 0, // a morph that lifts the top
    1,  2,  3,                                                 // times
    0,  0,  0, 0, 10, 0, 0, 0, 0,                              // translations
    0,  50, 1,                                                 // weights
};

#define ACCESSOR(offset, count, type)                                                              \
  "{\"bufferView\":0,\"componentType\":5126,\"byteOffset\":" #offset ",\"count\":" #count          \
  ",\"type\":\"" type "\"}"

#define CLIP(name, output, interpolation, path)                                                    \
  "{\"name\":\"" name "\",\"samplers\":[{\"input\":3,\"output\":" #output                          \
  ",\"interpolation\":\"" interpolation "\"}],\"channels\":[{\"sampler\":0,\"target\":{\"node\":"  \
  "0,\"path\":\"" path "\"}}]}"

#define HOP(name) CLIP(name, 4, "LINEAR", "translation")

// clang-format off
static const char square_format[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
    "\"nodes\":[{\"name\":\"sheet\",\"mesh\":0,\"children\":[1]},"
    "{\"name\":\"top\",\"translation\":[0,2,0]}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},"
    "\"targets\":[{\"POSITION\":2}],\"material\":0}]}],"
    "\"materials\":[{%s\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"
    "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"my%%20art/paint.tga\"}],"
    "\"buffers\":[{\"uri\":\"square.bin\",\"byteLength\":252}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":252}],\"accessors\":["
    ACCESSOR(0, 6, "VEC3") "," ACCESSOR(72, 6, "VEC2") "," ACCESSOR(120, 6, "VEC3") ","
    ACCESSOR(192, 3, "SCALAR") "," ACCESSOR(204, 3, "VEC3") "," ACCESSOR(240, 3, "SCALAR")
    "],\"animations\":[%s]}";
// clang-format on

static void write_square(const char *material, const char *clips) {
  write_text("art/square.gltf", FORMAT(square_format, material, clips));
  write_bytes("art/square.bin", square_data, sizeof square_data);
  write_tga("art/my art/paint.tga", 1, 1, (unsigned[]){0x0000FF});
}

static obj export_at(const char *model, int scene, double time) {
  write_text("play.lua", FORMAT("return require('md25').rules { update = function(rig)\n"
                                "rig.body:play(%d, { fade = 0 }) end }\n",
                                scene));
  result run = md25(FORMAT("export %s --rules play.lua --at %f -o pose.obj", model, time));
  if (run.status != 0) fail_msg("%s", run.err);
  return read_obj("pose.obj");
}

static void clips_become_scenes_with_names_that_differ(void **state) {
  (void)state;
  write_square("", HOP("Big Hop") "," HOP("") "," HOP("big hop") "," HOP("clip_1"));
  const char *listed = "index\tfirst\tcount\tfps\tloop\tname\n"
                       "0\t0\t20\t10\t1\tBig Hop\n"
                       "1\t20\t20\t10\t1\tclip_2\n"
                       "2\t40\t20\t10\t1\tbig hop_2\n"
                       "3\t60\t20\t10\t1\tclip_1\n";
  assert_string_equal(md25_ok("scenes art/square.gltf"), listed);
  assert_near(export_at("art/square.gltf", 2, 0.25).low[2], 80, 0.01);
  write_text("art/square.gltf.framegroups", "10 1 10 1 peak\n");
  assert_near(export_at("art/square.gltf", 0, 0).low[2], 320, 0.01);
}

static void the_stock_rules_stand_in_the_idle_clip(void **state) {
  (void)state;
  write_square("", HOP("Lie_StandUp") "," HOP("Melee_Idle") "," HOP("Standing") "," HOP(
                       "Idle") "," HOP("Walking"));
  assert_string_equal(trace_field(md25_ok("trace art/square.gltf"), 0, "body", SCENE), "Idle");
}

static void a_step_key_jumps(void **state) {
  (void)state;
  write_square("", CLIP("jump", 4, "STEP", "translation"));
  assert_near(export_at("art/square.gltf", 0, 0.997).low[2], 0, 0.01);
  assert_near(export_at("art/square.gltf", 0, 1).low[2], 320, 0.01);
}

// It grows well past the 512 units that an MD3 could hold.
static void morphs_move_vertices_and_nodes_are_tags(void **state) {
  (void)state;
  write_square("", CLIP("grow", 5, "LINEAR", "weights"));
  assert_near(export_at("art/square.gltf", 0, 0.75).high[2], 32 * (2 + 37.5), 0.05);
  assert_near(export_at("art/square.gltf", 0, 5).high[2], 32 * 3, 0.05);
  assert_contains(md25_ok("tags art/square.gltf"), "top\t0.000000\t0.000000\t64.000000");
}

static int count_blue(const char *model, int yaw) {
  md25_ok(FORMAT("render %s --camera %d,0 --size 96x96 -o shot.png", model, yaw));
  return count_hue(read_png("shot.png"), BLUE);
}

static void materials_say_which_sides_and_texels_show(void **state) {
  (void)state;
  start_display();
  write_square("", HOP("hop"));
  assert_true(count_blue("art/square.gltf", 0) > 20);
  assert_int_equal(count_blue("art/square.gltf", 180), 0);
  write_square("\"doubleSided\":true,", HOP("hop"));
  assert_true(count_blue("art/square.gltf", 180) > 20);
  write_square("\"alphaMode\":\"MASK\",\"alphaCutoff\":0.8,", HOP("hop"));
  assert_true(count_blue("art/square.gltf", 0) > 20);
  write_text("art/square.gltf", replaced(read_text("art/square.gltf"), "\"baseColorTexture",
                                         "\"baseColorFactor\":[1,1,1,0.7],\"baseColorTexture"));
  assert_int_equal(count_blue("art/square.gltf", 0), 0);
}

static void a_mirrored_image_turns_back_and_vertices_may_have_colours(void **state) {
  (void)state;
  start_display();
  float data[COUNT_OF(square_data)];
  memcpy(data, square_data, sizeof data);
  for (int i = 18; i < 30; i += 2) data[i] = 1.1F + 0.3F * data[i]; // just past the right edge
  write_square("", HOP("hop"));
  write_bytes("art/square.bin", data, sizeof data);
  write_tga("art/my art/paint.tga", 4, 1, (unsigned[]){0x00FF00, 0x00FF00, 0x0000FF, 0x0000FF});
  assert_int_equal(count_blue("art/square.gltf", 0), 0);
  const char *repeating = read_text("art/square.gltf");
  write_text("art/square.gltf",
             replaced(repeating, "\"source\":0}]",
                      "\"source\":0,\"sampler\":0}],\"samplers\":[{\"wrapS\":33648}]"));
  assert_true(count_blue("art/square.gltf", 0) > 20);

  for (int i = 0; i < 18; i++) data[30 + i] = i % 3 == 2 ? 1 : 0;
  write_bytes("art/square.bin", data, sizeof data);
  write_text("art/square.gltf", replaced(replaced(repeating, ",\"material\":0", ""),
                                         "\"TEXCOORD_0\":1", "\"COLOR_0\":2"));
  assert_true(count_blue("art/square.gltf", 0) > 20);
}

// A triangle on the floor follows the last eight bones alike. Its clip lifts every bone but the
// root by a metre, and the last by nine.
static void write_lift(int bones, float seconds) {
  gltf_draft draft = {0};
  DRAFT_FLOATS(&draft, 3, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  uint16_t joints[2][12];
  float weights[12];
  for (int i = 0; i < 24; i++) {
    joints[i / 12][i % 12] = (uint16_t)(i / 12 * 4 + i % 4);
    weights[i % 12] = 0.125F;
  }
  for (int set = 0; set < 2; set++)
    draft_accessor(&draft, joints[set], sizeof *joints,
                   "'componentType':5123,'type':'VEC4','count':3");
  draft_floats(&draft, 4, weights, sizeof weights);
  DRAFT_FLOATS(&draft, 1, 0, seconds);
  DRAFT_FLOATS(&draft, 3, 0, 0, 0, 0, 1, 0);
  DRAFT_FLOATS(&draft, 3, 0, 0, 0, 0, 9, 0);
  const char *children = "", *nodes = "", *channels = "", *skinned = "";
  for (int i = 2; i <= bones; i++) {
    const char *comma = i < bones ? "," : "";
    children = FORMAT("%s%d%s", children, i, comma);
    nodes = FORMAT("%s,{}", nodes);
    channels = FORMAT("%s{'sampler':%d,'target':{'node':%d,'path':'translation'}}%s", channels,
                      i == bones, i, comma);
    if (i > bones - 8) skinned = FORMAT("%s%d%s", skinned, i, comma);
  }
  buffer glb = draft_glb(
      &draft,
      FORMAT("'nodes':[{'mesh':0,'skin':0},{'children':[%s]}%s],'skins':[{'joints':[%s]}],"
             "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'JOINTS_1':2,"
             "'WEIGHTS_0':3,'WEIGHTS_1':3}}]}],'animations':[{'samplers':[{'input':4,'output':5},"
             "{'input':4,'output':6}],'channels':[%s]}]",
             children, nodes, skinned, channels));
  write_bytes("lift.glb", keep(glb.bytes), glb.size);
  draft_free(&draft);
}

static void more_weights_or_nodes_than_bones_allow_still_move_the_mesh(void **state) {
  (void)state;
  for (int bones = 9; bones < 400; bones += 291) {
    write_lift(bones, 1);
    assert_near(export_at("lift.glb", 0, 0.5).low[2], 0.5 * 32 * (7 + 9) / 8, 0.01);
  }
  write_lift(200, 6000);
  md25_fails("scenes lift.glb", 1, "too long for the limits of 65536 poses and 128 MiB");
}

static void pack_brings_the_files_that_it_names(void **state) {
  (void)state;
  write_square("", HOP("Big Hop"));
  md25_fails("pack art/square.gltf --for darkplaces -o game", 1, "md25 bake");
  assert_false(exists("game"));
  assert_int_equal(md25("init mod art/square.gltf").status, 0);
  md25_ok("check mod --strict");
  md25_ok("pack mod -o mod.pk3");
  md25_ok("pack art/square.gltf -o lone.pk3");
  run_script("rm -r art mod");
  assert_contains(md25_ok("check mod.pk3 --strict"), "20 poses");
  assert_contains(md25_ok("check lone.pk3 --strict"), "20 poses");
}

static void the_plugin_alone_says_to_bake(void **state) {
  (void)state;
  write_square("", HOP("hop"));
  host owner;
  assert_true(host_open(&owner, NULL, 0));
  assert_null(owner.api->character_load(&owner.raw_files, "./art/square.gltf", NULL));
  assert_contains(report_latest(MD25_ERROR), "md25 bake");
  host_close(&owner);
}

static bool shows_blue(picture screen) {
  return count_hue(viewport_of(screen), BLUE) > 500 && !shows_error(screen);
}

static bool shows_green(picture screen) {
  return count_hue(viewport_of(screen), GREEN) > 500 && !shows_error(screen);
}

static bool shows_green_and_error(picture screen) {
  return count_hue(viewport_of(screen), GREEN) > 500 && shows_error(screen);
}

static void a_save_shows_and_half_of_one_keeps_the_model(void **state) {
  (void)state;
  write_square("", CLIP("grow", 5, "STEP", "weights"));
  write_rules("", "rig.body:play(0, { rate = 0 })");
  write_text("art/square.gltf",
             replaced(read_text("art/square.gltf"), "\"output\":5", "\"output\":3"));
  int viewer = open_view("art/square.gltf --rules rules.lua --camera 0,10");
  await_screen(shows_blue);
  write_tga("art/my art/paint.tga", 1, 1, (unsigned[]){0x00FF00});
  await_screen(shows_green);
  const char *files[] = {"art/square.bin", "art/square.gltf", "art/my art/paint.tga"};
  for (int i = 0; i < COUNT_OF(files); i++) {
    copy_file(files[i], "whole");
    write_text(files[i], "{\"as");
    await_screen(shows_green_and_error);
    copy_file("whole", files[i]);
    await_screen(shows_green);
  }
  // A busy machine may also catch a file empty, and report that.
  assert_in_range(count_of_text(await_output(viewer, "view.err", "paint.tga"), "error: "), 3, 9);
  assert_int_equal(close_view(), 0);
}

// ---- The corpus --------------------------------------------------------------------------------

enum { CLIP_CELL = 1, TIME_CELL = 3, TRIANGLE_CELL, LOW, HIGH = 8, CENTRE = 11, CELLS = 14 };

static void find_centre(obj mesh, double centre[3]) {
  double total = 0;
  for (int i = 0; i < mesh.count; i++) {
    const double *a = mesh.triangles[i][0].position, *b = mesh.triangles[i][1].position,
                 *c = mesh.triangles[i][2].position;
    double area = 0;
    for (int k = 0, next = 1; k < 3; k++, next = (k + 1) % 3)
      area = hypot(area, (b[k] - a[k]) * (c[next] - a[next]) - (b[next] - a[next]) * (c[k] - a[k]));
    for (int k = 0; k < 3; k++) centre[k] += area * (a[k] + b[k] + c[k]) / 3;
    total += area;
  }
  for (int k = 0; k < 3; k++) centre[k] /= total;
}

// The table's times are on the file's clock, and a scene starts at its clip's first key.
static void check_row(const gltf *file, const double *row) {
  int clip = (int)row[CLIP_CELL];
  if (clip < 0 && file->clip_count > 0) return; // no scene shows that pose
  double time = clip < 0 ? 0 : fmax(row[TIME_CELL] - file->clips[clip].start, 0);
  obj mesh = export_at(file->path, SDL_max(clip, 0), time);
  assert_int_equal(mesh.count, (int)row[TRIANGLE_CELL]);
  double centre[3] = {0}, diagonal = 0, worst = 0;
  find_centre(mesh, centre);
  for (int i = 0; i < 3; i++) {
    int ours = (i + 1) % 3;
    diagonal = hypot(diagonal, row[HIGH + i] - row[LOW + i]);
    worst = fmax(worst, fabs(mesh.low[ours] / 32 - row[LOW + i]));
    worst = fmax(worst, fabs(mesh.high[ours] / 32 - row[HIGH + i]));
    worst = fmax(worst, fabs(centre[ours] / 32 - row[CENTRE + i]));
  }
  if (!(worst <= 1e-3 * diagonal))
    fail_msg("%s, clip %d at %g: out by %g of the diagonal", file->path, clip, time,
             worst / diagonal);
}

static void exported_poses_agree_with_three_js(void **state) {
  (void)state;
  const char *corpus = getenv("MD25_CORPUS");
  make_link(corpus && *corpus ? corpus : TEST_SOURCE_FOLDER "/../shared/corpus", "corpus");
  if (!exists("corpus/gltf/poses.tsv")) skip();
  gltf file = {0};
  int large = 0;
  char *line = strstr(read_text("corpus/gltf/poses.tsv"), "\nfile\t") + 1;
  for (line = strchr(line, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
    char *path = FORMAT("./corpus/gltf/%.*s", (int)strcspn(line, "\t"), line);
    if (!file.path || strcmp(path, file.path) != 0) {
      gltf_free(&file);
      file = try_gltf(path)->file;
    }
    double row[CELLS];
    for (int i = 1; i < CELLS; i++) {
      line = strchr(line, '\t') + 1;
      row[i] = strtod(line, NULL);
    }
    if (row[TRIANGLE_CELL] < 2000 || large++ % 4 == 1) check_row(&file, row); // those load slowly
  }
  assert_non_null(file.path);
  gltf_free(&file);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(clips_become_scenes_with_names_that_differ),
      TEST(the_stock_rules_stand_in_the_idle_clip),
      TEST(a_step_key_jumps),
      TEST(morphs_move_vertices_and_nodes_are_tags),
      TEST(materials_say_which_sides_and_texels_show),
      TEST(a_mirrored_image_turns_back_and_vertices_may_have_colours),
      TEST(more_weights_or_nodes_than_bones_allow_still_move_the_mesh),
      TEST(pack_brings_the_files_that_it_names),
      TEST(the_plugin_alone_says_to_bake),
      TEST(a_save_shows_and_half_of_one_keeps_the_model),
      TEST(exported_poses_agree_with_three_js)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
