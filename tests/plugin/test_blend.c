// Slots to pose weights.
#include "support/fixture.h"

#include <stdlib.h>
#include <string.h>

static const char *const raw_fields[] = {"frame",      "frame2",     "frame3",    "frame4",
                                         "lerpfrac",   "lerpfrac3",  "lerpfrac4", "frame1time",
                                         "frame2time", "frame3time", "frame4time"};

// Rules that copy each input to the raw field of its name.
static void load_raw_rules(char *sidecar) {
  for (char *c = sidecar; *c; c++) *c = (char)(*c == ';' ? '\n' : *c);
  remove_file("m.md2.framegroups");
  assert_true(load_sidecar(strcmp(sidecar, "-") == 0 ? NULL : sidecar));
  const char *inputs = "";
  for (int i = 0; i < COUNT(raw_fields); i++) inputs = text_of("%s%s = 0, ", inputs, raw_fields[i]);
  put_text("r.lua",
           text_of("local fields = { %s } return { input = fields, update = function(rig, input) "
                   "for name in pairs(fields) do rig.body[name] = input[name] end end }",
                   inputs));
  assert_true(load_rules("r.lua"));
}

static void check_row(char *row) {
  const char *id = cut(&row, '\t');
  cut(&row, '\t');
  load_raw_rules(cut(&row, '\t'));
  for (int i = 0; i < COUNT(raw_fields); i++)
    set_number(raw_fields[i], strtod(cut(&row, '\t'), NULL));
  step(strtod(cut(&row, '\t'), NULL));

  double difference[64] = {0};
  for (char *pair; (pair = cut(&row, ' '));) {
    long pose = strtol(pair, &pair, 10);
    difference[pose] = strtod(pair + 1, NULL);
  }
  const md25_part *body = posed("body");
  for (int i = 0; i < body->weight_count; i++)
    difference[body->weights[i].pose] -= body->weights[i].weight;
  for (int pose = 0; pose < 64; pose++) {
    if (difference[pose] > -1e-6 && difference[pose] < 1e-6) continue;
    fail_msg("row %s: pose %d is off by %g in %s", id, pose, difference[pose], blend_of(body));
  }
  clear_messages();
}

TEST(matches_every_row_measured_from_darkplaces) {
  blob table = read_disk(SOURCE_DIR "/tests/plugin/darkplaces/blend-vectors.tsv");
  int rows = 0;
  for (char *text = (char *)table.bytes, *row; (row = cut(&text, '\n'));) {
    if (row[0] < '0' || row[0] > '9') continue;
    check_row(row);
    rows++;
  }
  free(table.bytes);
  assert_int_equal(rows, 2000);
}

// The examples are those of MD2.5's aiming: 17 rows, ten degrees apart.
TEST(aim_picks_between_the_two_nearest_rows) {
  static const struct {
    double aim;
    const char *blend;
  } cases[] = {{-80, "0:1"}, {0, "8:1"},    {25, "10:0.5 11:0.5"},
               {89, "16:1"}, {-500, "0:1"}, {30, "11:1"}};
  load_sidecar("8 1 10 1 aimW // @aim 17");
  load_update("rig.body.aim = input.a");
  for (int i = 0; i < COUNT(cases); i++) {
    set_number("a", cases[i].aim);
    step(i);
    assert_blend("body", cases[i].blend);
  }
}

TEST(four_aimed_slots_blend_sixteen_poses) {
  load_sidecar("2 2 10 1 // @aim 3\n8 2 10 1 // @aim 3\n14 2 10 1 // @aim 3\n20 2 10 1 // @aim 3");
  load_update("local b = rig.body b.aim, b.frame2, b.frame3, b.frame4 = 40, 1, 2, 3 "
              "b.lerpfrac, b.lerpfrac3, b.lerpfrac4 = 0.25, 0.25, 0.25");
  step(0.05);
  const md25_part *body = posed("body");
  assert_int_equal(body->weight_count, 16);
  for (int i = 0; i < 16; i++) {
    assert_int_equal(body->weights[i].pose, i / 4 * 6 + 2 + i % 4);
    assert_near(body->weights[i].weight, 1.0 / 16, 1e-7);
  }
}

TEST(rate_and_pos_speed_up_reverse_and_hold) {
  static const struct {
    const char *fields, *blend;
  } cases[] = {{"0, 2, 0", "15:1"},
               {"0, -1, 0", "15:0.5 16:0.5"},
               {"0, 0, 3.25", "13:0.75 14:0.25"},
               {"1, -1, 7", "14:0.5 15:0.5"},
               {"1, -1, 1", "10:1"},
               {"0, 1, 5", "10:0.5 17:0.5"}};
  load_sidecar("10 8 10 1 loop\n10 8 10 0 once");
  for (int i = 0; i < COUNT(cases); i++) {
    load_update(
        text_of("local b = rig.body b.frame, b.frame1rate, b.frame1pos = %s", cases[i].fields));
    step(0.25);
    assert_blend("body", cases[i].blend);
  }
}

TEST(a_year_of_uptime_costs_no_precision) {
  load_sidecar("0 8 10 1");
  load_update("rig.body.frame1time = 31536000");
  step(31536000.025);
  assert_blend("body", "0:0.75 1:0.25");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(matches_every_row_measured_from_darkplaces),
      FIXTURE_TEST(aim_picks_between_the_two_nearest_rows),
      FIXTURE_TEST(four_aimed_slots_blend_sixteen_poses),
      FIXTURE_TEST(rate_and_pos_speed_up_reverse_and_hold),
      FIXTURE_TEST(a_year_of_uptime_costs_no_precision),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
