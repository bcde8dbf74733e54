// The light on a bone that scales its axes unequally. `render` turns normals in a shader, and an
// exported OBJ has those of md25_part_vertices.
#include "../plugin/support/skeletal_files.h"
#undef assert_near // both kinds of test have one

#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

enum { SCALE_Z_AT = 44 }; // in the first bone's track

// The mean red of the yellow model, from 0 to 255.
static double brightness_of(const char *subject) {
  md25_ok(FORMAT("render %s --size 96x96 --camera 90,80,25 -o seen.png", subject));
  picture seen = read_png("seen.png");
  assert_true(count_hue(seen, YELLOW) > 300);
  double sum = 0;
  for (int i = 0; i < seen.width * seen.height; i++) {
    if (hue_at(seen, i % seen.width, i / seen.width) == YELLOW) sum += seen.pixels[i][0];
  }
  return sum / count_hue(seen, YELLOW);
}

static void a_squashed_bone_is_lit_as_its_export_is(void **state) {
  (void)state;
  draft model = make_iqm();
  alter_float(&model, "tracks", SCALE_Z_AT, 0.2);
  write_bytes("m.iqm", model.bytes, (size_t)model.size);
  write_tga("m.tga", 1, 1, (unsigned[]){0xC0C000});
  write_rules("", "rig.body:set_bone('arm', 4, 0, 0, 0, 60, 0)");
  md25_ok("export m.iqm --rules rules.lua -o m.obj");
  assert_near(brightness_of("m.iqm --rules rules.lua"), brightness_of("m.obj"), 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(a_squashed_bone_is_lit_as_its_export_is)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
