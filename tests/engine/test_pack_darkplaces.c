// What pack converts for DarkPlaces, and that check says the same. tests/darkplaces runs the
// engine.
#include "support/box.h"
#include "support/test.h"

static void write_source(void) {
  write_box("game/models/a/box.md2", "models/a/box.tga");
  write_tga("game/models/a/box.tga", 1, 1, (unsigned[]){0xFF0000});
}

// Runs Python on the MD2: `b` is its bytes, and `h` the words of its header.
#define PATCH(code)                                                                                \
  "/usr/bin/python3 -c \"from struct import *; b = bytearray(open('box.md2', 'rb').read()); "      \
  "h = unpack_from('<17i', b); " code "; open('box.md2', 'wb').write(b)\""

static const struct {
  const char *script, *message;
} faults[] = {
    {PATCH("pack_into('<i', b, 32, 0)"), "it has no triangles"},
    {PATCH("pack_into('<i', b, 36, 0); pack_into('<i', b, 60, h[16])"), "no GL commands"},
    {PATCH("pack_into('<h', b, h[12] + 4 * b[h[13] + 6], -3)"), "reach past its skin's edge"},
    {PATCH("b[68:132] = b'box.tga'.ljust(64, bytes(1))"), "would not find its skin"},
    {"mv box.tga BOX.TGA", "would not find it by that ending"},
    {"cp ../../../assimp/sydney.bmp box.bmp; rm box.tga", "pack writes it as box.tga"},
    {"cp ../../../assimp/sydney.bmp box.png; rm box.tga", "cannot read this kind of image"},
    {"printf '\\357\\273\\2771 2 10 1 a' >box.md2.framegroups", "would read other scenes"},
    {"printf '# title here\\n1 2 10 1 a // @cue 0 x' >box.md2.framegroups",
     "would read other scenes"},
    {"echo '1 2 10 true a' >box.md2.framegroups", "would read other scenes"},
    {"echo '1 2 10 1 a' >box.md2.FrameGroups", "letter case"},
    {"echo 'a 1 2 10' >box.anm", "its scenes come from models/a/box.anm"},
};

static char *scenes_of(const char *source) {
  return md25(FORMAT("scenes %s", source)).out;
}

static void check_and_pack_agree_and_the_folder_is_clean(void **state) {
  (void)state;
  for (int i = 0; i < COUNT_OF(faults); i++) {
    run_script("rm -rf game dir");
    write_source();
    run_script("build/md25 pack game/models/a/box.md2 --for darkplaces -o dir; rm -r game; "
               "mv dir game; rm game/md25-mod.txt");
    md25_ok("check --strict game --for darkplaces");
    run_script(FORMAT("cd game/models/a; %s", faults[i].script));

    static const char *const places[] = {"game/models/a/box.md2", "game", "game.pk3"};
    run_script("/usr/bin/python3 -m zipfile -c game.pk3 game/models");
    for (int k = 0; k < COUNT_OF(places); k++) {
      result checked = md25(FORMAT("check %s --for darkplaces", places[k]));
      assert_int_equal(checked.status, 0);
      assert_contains(checked.err, faults[i].message);
    }
    result packed = md25("pack game/models/a/box.md2 --for darkplaces -o dir");
    assert_int_equal(packed.status, 0);
    assert_contains(packed.out, faults[i].message);
    md25_ok("check --strict dir --for darkplaces");
    assert_string_equal(scenes_of("dir"), scenes_of("game/models/a/box.md2"));
  }
}

static void a_sidecar_that_is_read_alike_keeps_its_bytes(void **state) {
  (void)state;
  static const char text[] =
      "// Mine\r\n0 1\r\n/* a\nb */ 1 9 0.5 0 // named @cue 0 x\r\n2 1 7.5 1 \"b c\"";
  write_source();
  write_text("game/models/a/box.md2.framegroups", text);
  assert_int_equal(md25("pack game/models/a/box.md2 --for darkplaces -o dir").status, 0);
  assert_string_equal(read_text("dir/models/a/box.md2.framegroups"), text);
}

static void followers_get_their_leaders_sidecar_and_stock_ones_are_written(void **state) {
  (void)state;
  run_script("build/md25 split assimp/sydney.md2 -o split; mkdir lone; cp assimp/sydney.* lone; "
             "build/md25 init mod");
  static const char *const sources[] = {"mod", "split", "lone/sydney.md2"};
  for (int i = 0; i < COUNT_OF(sources); i++) {
    md25_ok(FORMAT("pack %s --for darkplaces -o dir%d", sources[i], i));
    md25_ok(FORMAT("check --strict dir%d --for darkplaces", i));
    static const char played[] = "--input source/data/scenarios/firefight.txt --hz 10";
    assert_string_equal(md25(FORMAT("trace dir%d %s", i, played)).out,
                        md25(FORMAT("trace %s %s", sources[i], played)).out);
  }
  run_script("cd dir0/players/demo; for m in h_tris x_weapon x_rod; do "
             "cmp $m.md2.framegroups ../../../mod/players/demo/u_tris.md2.framegroups; done");
  assert_contains(read_text("dir2/character/sydney.md2.framegroups"), "40   6   10 1 \"run\"");
}

static void what_cannot_be_converted_is_an_error_in_both(void **state) {
  (void)state;
  write_source();
  write_text("game/models/a/box.tga", "no image");
  const char *long_name = FORMAT("%0120d.md2", 0);
  write_box(long_name, "");
  const char *const cases[][2] = {{"game/models/a/box.md2", "box.tga: error: cannot read it"},
                                  {long_name, "and DarkPlaces takes 127"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    result checked = md25(FORMAT("check %s --for darkplaces", cases[i][0]));
    result packed = md25(FORMAT("pack %s --for darkplaces -o dir", cases[i][0]));
    assert_true(checked.status == 1 && packed.status == 1 && !exists("dir"));
    assert_contains(checked.err, cases[i][1]);
    assert_contains(packed.err, cases[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(check_and_pack_agree_and_the_folder_is_clean),
      TEST(a_sidecar_that_is_read_alike_keeps_its_bytes),
      TEST(followers_get_their_leaders_sidecar_and_stock_ones_are_written),
      TEST(what_cannot_be_converted_is_an_error_in_both),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
