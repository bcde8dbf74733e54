// A one-shot that has ended stays ended, whatever happens to its rate.
#include "support/fixture.h"

#include <string.h>

enum { SCENES = 12 };

// Each scene has an event of its own, and all take their rate from `speed`. `state.running` has a
// bit for each that is running. Two of the events share a scene.
static void load_many_oneshots(void) {
  char sidecar[1024] = "60 4 10 1 stand\n";
  for (int i = 0; i < SCENES; i++) {
    const char *line = text_of("%d %d 10 0 s%d // @cue 1 c%d\n", 4 * i, 2 + i % 4, i, i);
    strncat(sidecar, line, sizeof sidecar - strlen(sidecar) - 1);
  }
  assert_true(load_sidecar(sidecar));
  put_text(
      "many.lua",
      text_of(
          "local md25, last = require 'md25', %d\n"
          "local inputs = { speed = 1 } for i = 0, last do inputs['e' .. i] = md25.event end\n"
          "return { input = inputs, state = { running = 0 }, update = function(rig, input, state)\n"
          "  rig.body:play('stand') local bits = 0\n"
          "  for i = 0, last do\n"
          "    local runs = rig.body:oneshot('s' .. i %% last, input['e' .. i], input.speed)\n"
          "    if runs then bits = bits | 1 << i end\n"
          "  end state.running = bits end }",
          SCENES));
  assert_true(load_rules("many.lua"));
}

static unsigned running_bits(void) {
  md25_value value;
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, "running", &value));
  return (unsigned)value.number;
}

static void save_and_restore(void) {
  static uint8_t saved[8192];
  int size = md25_actor_save(fixture.world, fixture.actor, saved, sizeof saved);
  assert_true(md25_actor_restore(fixture.world, fixture.actor, saved, size));
}

TEST(only_a_new_event_starts_a_oneshot_again) {
  static const double speeds[] = {0, 0.01, 0.2, 1, 1, 3, 3, -0.1};
  load_many_oneshots();
  seed_random(11);
  int endings = 0;
  for (int i = 0; i < 5000; i++) {
    unsigned was_running = running_bits(), may_run = was_running;
    if (random_below(6) == 0) {
      int event = random_below(SCENES + 1);
      signal_at(text_of("e%d", event), fixture.now + 0.01);
      may_run |= 1U << event;
    }
    if (random_below(12) == 0) set_number("speed", speeds[random_below(COUNT(speeds))]);
    if (random_below(60) == 0) save_and_restore();
    if (random_below(200) == 0)
      assert_true(md25_world_reload(fixture.world, fixture.character, fixture.character));
    fixture.cues[0] = '\0';
    step(fixture.now + 0.05);
    assert_int_equal(running_bits() & ~may_run, 0);
    endings += (was_running & ~running_bits()) != 0;
  }
  assert_true(endings > 300);
}

TEST(its_cue_comes_once) {
  load_many_oneshots();
  signal_at("e1", 0);
  step(0);
  step_to(1);
  signal_at("e2", 1);
  step_to(2);
  set_number("speed", 0.05);
  step_to(9);
  assert_string_equal(fixture.cues, "c1@0.100 c2@1.100 ");
  assert_scene("body", "stand");
}

TEST(a_long_one_still_resumes_after_a_short_one) {
  load_many_oneshots();
  signal_at("e3", 0); // 0.5 s
  step(0);
  signal_at("e4", 0.05); // 0.2 s
  step_to(0.2);
  assert_scene("body", "s4");
  step_to(0.4);
  assert_scene("body", "s3");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(only_a_new_event_starts_a_oneshot_again),
      FIXTURE_TEST(its_cue_comes_once),
      FIXTURE_TEST(a_long_one_still_resumes_after_a_short_one),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
