// md25 trace --expect and --changes.
#include "support/box.h"
#include "support/test.h"

#define TRACE "trace box.md2 --rules rules.lua --hz 4 --seconds 0.25"

static const char saved[] =
    "time\tpart\tscene\tframe\tframe2\tlerpfrac\tx\ty\tz\tyaw\tposes\n"
    "0.000000\tbody\tslide on\t0\t0\t0.000000\t0.0000\t0.0000\t0.0000\t180.0000\t0:1.000000\n"
    "0.250000\tbody\tslide on\t0\t0\t0.000000\t0.0000\t0.0000\t0.0000\t180.0000\t2:0.500000 "
    "3:0.500000\n";

static void write_subject(void) {
  write_sliding_box();
  write_text("box.md2.framegroups", "0 4 10 0 \"slide on\"\n");
  write_rules("", "rig.body.yaw = 180");
}

static void passes(const char *text) {
  write_text("saved.tsv", text);
  assert_string_equal(md25_ok(TRACE " --expect saved.tsv"), "2 rows, as expected\n");
}

static void fails(const char *text, const char *message) {
  write_text("saved.tsv", text);
  md25_fails(TRACE " --expect saved.tsv", 1, message);
}

static const char *all_replaced(const char *text, const char *old, const char *new) {
  const char *at = strstr(text, old);
  if (!at) return text;
  return FORMAT("%.*s%s%s", (int)(at - text), text, new, all_replaced(at + strlen(old), old, new));
}

static void names_the_first_difference(void **state) {
  (void)state;
  write_subject();
  passes(saved);
  fails(
      all_replaced(saved, "slide on", "slide"),
      "saved.tsv:2: error: at 0.000000, body: scene is \"slide on\", where \"slide\" was expected");
  fails(replaced(saved, "2:0.5", "1:0.5"), ":3: error: at 0.250000, body: poses is");
  fails(replaced(saved, " 3:0.500000", ""), "poses is");
  fails(replaced(saved, "3:0.500000", "3:half"), "poses is");
  fails(replaced(saved, "0.250000", "0.1"), "at 0.1, body: this row is missing");
  fails(replaced(saved, "0.250000", "0.5"), "at 0.250000, body: a row that was not expected");
  fails(replaced(saved, "0.250000", "soon"), ":3: error: a row's time must be a number");
  fails("time\tpart\n0\tbody\n", "at 0.250000, body: the trace goes on");
  fails(FORMAT("%s0.5\tbody\n", saved), ":4: error: at 0.5, body: the trace ends");
  fails("", "no line names the columns");
  md25_fails(TRACE " --expect missing.tsv", 1, "missing.tsv: error: cannot read it");

  write_rules("", "rig.body.yaw = 180 if input.time > 0 then error('late') end");
  fails(saved, "error: late"); // though the pose that it keeps is the one expected
}

static void allows_one_in_the_last_digit(void **state) {
  (void)state;
  write_subject();
  passes(replaced(saved, "\t0.0000\t", "\t-0.0001\t"));
  fails(replaced(saved, "\t0.0000\t", "\t-0.0002\t"), "x is \"0.0000\"");
  passes(replaced(saved, "180.0000", "-179.9999"));
  passes(replaced(saved, "0:1.000000", "0:0.999999 1:0.000001"));
  fails(replaced(saved, "0:1.000000", "0:0.999998 1:0.000002"), "poses is");
}

static void reads_it_as_editors_save_it(void **state) {
  (void)state;
  write_subject();
  passes(FORMAT("\xEF\xBB\xBF%s", all_replaced(saved, "\n", " \r\n\r\n")));
  passes(all_replaced(saved, "\t", "    "));
  passes(FORMAT("A title\n%s# a remark", all_replaced(saved, "\t", ",")));
  passes(all_replaced(all_replaced(saved, "\t", ";"), ".", ","));
  passes("\"Part\",\"time\",scene\rbody,0,\"slide on\"\r\"body\",.25,slide on\r,,");

  uint8_t wide[2 * sizeof saved] = {0xFF, 0xFE};
  for (size_t i = 0; saved[i]; i++) wide[2 + 2 * i] = (uint8_t)saved[i];
  write_bytes("wide.tsv", wide, sizeof wide);
  md25_ok(TRACE " --expect wide.tsv");
  write_text("saved.tsv", replaced(saved, "poses\n", "poses\tnotes\n"));
  md25_fails(TRACE " --expect saved.tsv", 0, "warning: the trace has no column \"notes\"");
}

// The time and the scene of each row.
static const char *changes(const char *update, const char *scenario, const char *options) {
  write_sliding_box();
  write_rules("speed = 1, fire = md25.event", update);
  write_text("play.txt", scenario);
  result ran =
      md25(FORMAT("trace box.md2 --rules rules.lua --input play.txt --changes %s", options));
  assert_int_equal(ran.status, 0);
  write_text("changes.tsv", ran.out);
  return all_replaced(strchr(run_program("cut -f 1,3 changes.tsv").out, '\n') + 1, "0000\t", " ");
}

static void changes_are_starts_and_restarts(void **state) {
  (void)state;
  static const char shoots[] = "rig.body:play('rest') rig.body:oneshot('slide', input.fire)";
  assert_string_equal(changes(shoots, "0.5 fire\n0.7 fire", ""),
                      "0.00 rest\n0.50 slide\n0.70 slide\n1.10 rest\n");
  md25_ok("trace box.md2 --rules rules.lua --input play.txt --changes --expect changes.tsv");
  assert_int_equal(count_of_text(changes(shoots, "0.5 fire\n0.7 fire", "--wire full"), "slide"), 2);
  assert_string_equal(changes("rig.body.frame1time = math.max(0, input.fire.time)", "0.5 fire", ""),
                      "0.00 slide\n0.50 slide\n");
  assert_string_equal(changes("rig.body:play('slide', input.speed)",
                              "0..0.2 speed=1..2\n1 speed=0\n2 speed=-1", ""),
                      "0.00 slide\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(names_the_first_difference),
      TEST(allows_one_in_the_last_digit),
      TEST(reads_it_as_editors_save_it),
      TEST(changes_are_starts_and_restarts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
