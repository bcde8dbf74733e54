// Two real Quake 2 players, from Debian's assimp-testmodels, under the stock classic rules.
#include "support/test.h"
#include "support/window.h"

// Quake 2's own frame table.
static const struct {
  double time;
  const char *scene;
  int first, last;
} moments[] = {{0.5, "stand", 0, 39},
               {1.5, "run", 40, 45},
               {2.7, "attack_a", 46, 53},
               {6, "death_a", 183, 183}};

static const char scenario[] = "1 forward=300\n2 forward=0\n2.5 fire\n4 dead=true die\n6\n";

static void plays_in_trace(void **state) {
  write_text("in.txt", scenario);
  const char *trace = md25_ok(FORMAT("trace assimp/%s --input in.txt", (char *)*state));
  for (int i = 0; i < COUNT_OF(moments); i++) {
    assert_string_equal(trace_field(trace, moments[i].time, "body", SCENE), moments[i].scene);
    int pose = (int)trace_number(trace, moments[i].time, "body", POSES);
    assert_in_range(pose, moments[i].first, moments[i].last);
  }
}

// Both have brown skin, and nothing in the floor or the placeholder is brown.
static int count_flesh(picture image) {
  int count = 0;
  for (int i = 0; i < image.width * image.height; i++) {
    const uint8_t *pixel = image.pixels[i];
    count += pixel[0] > pixel[1] + 12 && pixel[1] > pixel[2] + 8;
  }
  return count;
}

static void plays_in_render_with_its_skin(void **state) {
  enum { SIDE = 240 };
  static const char sheet[] = "--input in.txt --at 0.5,1.5,2.7,6 --size 240x240 -o";
  write_text("in.txt", scenario);
  md25_ok(FORMAT("render assimp/%s %s skinned.png", (char *)*state, sheet));
  copy_file(FORMAT("assimp/%s", (char *)*state), "alone/tris.md2");
  md25_fails(FORMAT("render alone/tris.md2 %s bare.png", sheet), 0, "warning");

  picture skinned = read_png("skinned.png");
  assert_int_equal(count_flesh(read_png("bare.png")), 0);
  for (int i = 0; i < COUNT_OF(moments); i++) {
    picture now = crop(skinned, i * SIDE, 30, SIDE, SIDE - 30); // below the caption
    picture next = crop(skinned, (i + 1) % COUNT_OF(moments) * SIDE, 30, SIDE, SIDE - 30);
    assert_true(count_flesh(now) > 30);
    assert_true(count_differences(now, next) > 500);
  }
}

static bool shows_flesh(picture screen) {
  return count_flesh(crop(screen, SCREEN_WIDTH / 2 - 100, 0, 200, SCREEN_HEIGHT)) > 150;
}

static void plays_in_view_with_its_skin(void **state) {
  open_view(FORMAT("assimp/%s", (char *)*state));
  await_scene("body", "stand");
  await_screen(shows_flesh);
  xdotool("keydown w");
  await_scene("body", "run");
  xdotool("keyup w");
  await_scene("body", "stand");
  xdotool("key f");
  await_scene("body", "attack_a");
  xdotool("key k");
  await_scene("body", "death_a");
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("view.err"), "");
}

#define TEST_OF(function, model)                                                                   \
  { #function ": " model, function, enter_scratch, leave_scratch, model }

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST_OF(plays_in_trace, "sydney.md2"),
      TEST_OF(plays_in_trace, "faerie.md2"),
      TEST_OF(plays_in_render_with_its_skin, "sydney.md2"),
      TEST_OF(plays_in_render_with_its_skin, "faerie.md2"),
      TEST_OF(plays_in_view_with_its_skin, "sydney.md2"),
      TEST_OF(plays_in_view_with_its_skin, "faerie.md2"),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
