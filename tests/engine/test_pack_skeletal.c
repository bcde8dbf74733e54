// Skeletal models name their images from a game's top, which packing must not break.
#include "../plugin/support/skeletal_files.h"
#undef assert_near // both kinds of test have one

#include "support/box.h"
#include "support/test.h"

static char *picture_of(const char *source) {
  md25_ok(FORMAT("render %s --size 64x64 --camera 0,80 -o seen.png", source));
  run_script("cksum <seen.png >seen.log");
  return read_text("seen.log");
}

static void images_beside_the_model_are_still_found(void **state) {
  (void)state;
  static const struct {
    const char *path;
    draft (*make)(void);
  } models[] = {{"art/m.dpm", make_dpm}, {"art/m.zym", make_zym}, {"art/m.iqm", make_iqm}};
  for (int i = 0; i < COUNT_OF(models); i++) {
    draft model = models[i].make();
    write_bytes(models[i].path, model.bytes, (size_t)model.size);
    write_tga("art/skin.tga", 1, 1, (unsigned[]){0xFF0000});
    write_tga("art/cloth.tga", 1, 1, (unsigned[]){0x00FF00});
    char *before = picture_of(models[i].path);
    md25_ok(FORMAT("pack %s -o m.pk3", models[i].path));
    md25_ok(FORMAT("pack %s --for darkplaces -o dir", models[i].path));
    run_script("cmp art/skin.tga dir/skin.tga; cmp art/cloth.tga dir/cloth.tga; rm -r art");
    assert_string_equal(picture_of("m.pk3"), before);
    md25_ok("check --strict dir --for darkplaces");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(images_beside_the_model_are_still_found)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
