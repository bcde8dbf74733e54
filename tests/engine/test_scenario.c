// The scenario reader, on its own.
#include "support/test.h"

#include "base/report.h"
#include "play/scenario.h"

static const char plain[] = "0 weapon=rifle\n0.5 forward=300 fire\n1..2 pitch=-80..80\n";
static const char meaning[] = "0-0 weapon=rifle|0.5-0.5 forward=300|0.5-0.5 fire|1-2 pitch:-80:80|";

static const char *describe(const void *bytes, size_t size) {
  scenario read;
  bool parsed = scenario_parse(&read, "test.txt", bytes, size);
  const char *text = parsed ? "" : report_latest(MD25_ERROR);
  for (int i = 0; parsed && i < read.count; i++) {
    const scenario_change *change = &read.changes[i];
    const char *value = change->value ? FORMAT("=%s", change->value) : "";
    if (change->ramp) value = FORMAT(":%g:%g", change->from, change->to);
    text = FORMAT("%s%g-%g %s%s|", text, change->start, change->end, change->name, value);
  }
  scenario_free(&read);
  return text;
}

static const char *describe_text(const char *text) {
  return describe(text, strlen(text));
}

static void reads_text_as_people_save_it(void **state) {
  (void)state;
  static const char *const forms[] = {
      plain,
      "\xEF\xBB\xBF"
      "0 weapon=rifle\r\n0.5 forward=300 fire\r\n1..2 pitch=-80..80",
      "0 weapon=rifle\r0.5 forward=300 fire\r1..2 pitch=-80..80\r",
      "\n\t0\tweapon=rifle\t\n\n  .5\tforward=300\tfire\n1.0..2.0\tpitch=-80..+80\n",
      "0\xC2\xA0weapon=rifle\n0.5 forward=300\xE2\x80\xAF fire\n1..2 pitch=\xE2\x88\x92"
      "80..80",
      "# caf\xE9, in Latin-1\n0\xA0weapon=rifle\n0.5 forward=300 fire\n1..2 pitch=-80..80",
      "// title\n0 weapon=rifle# why\n0.5 forward=300 fire // now\n1..2 pitch=-80..80 #",
      "1..2 pitch=-80..80\n0.5 forward=300\n0 weapon=rifle\n0.5 fire\n",
      "0 weapon = \"rifle\"\n0.5, forward=300, fire;\n1 .. 2 pitch = -80 .. 80\n",
  };
  for (int i = 0; i < COUNT_OF(forms); i++) assert_string_equal(describe_text(forms[i]), meaning);
}

static void reads_utf16_in_both_orders_with_or_without_a_mark(void **state) {
  (void)state;
  for (size_t low = 0; low < 2; low++) {
    unsigned char wide[2 * sizeof plain] = {0};
    wide[low] = 0xFF;
    wide[1 - low] = 0xFE;
    for (size_t i = 0; plain[i]; i++) wide[2 + 2 * i + low] = (unsigned char)plain[i];
    assert_string_equal(describe(wide, sizeof wide), meaning);
    assert_string_equal(describe(wide + 2, sizeof wide - 2), meaning);
  }
}

static void may_be_empty(void **state) {
  (void)state;
  assert_string_equal(describe_text(""), "");
  assert_string_equal(describe_text("# nothing\n\n"), "");
}

static void quotes_keep_spaces_and_comment_marks(void **state) {
  (void)state;
  assert_string_equal(describe_text("0 say='a b # c' skin=\"\""), "0-0 say=a b # c|0-0 skin=|");
}

static void names_the_line_and_the_mistake(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"fire", "the time that starts a line must be a number, not \"fire\""},
      {"0,5 fire", "write decimals with a point"},
      {"nan fire", "not \"nan\""},
      {"1e999 fire", "not \"1e999\""},
      {"-1 fire", "times start at 0"},
      {"2..1 fire", "write 1..2"},
      {"1...2 fire", "a range has two dots"},
      {"1..", "the end time is missing"},
      {"1 pitch=0..9", "a ramp needs a range of time"},
      {"1..2 pitch=up..down", "the start of a ramp must be a number"},
      {"1..2 pitch=0..", "the end of a ramp is missing"},
      {"1 pitch=", "the value after \"=\" is missing"},
      {"1 pitch= yaw=3", "\"pitch\" has no value"},
      {"1 =3", "an input's name is missing"},
      {"1 forward 300", "\"300\" is not an input's name"},
      {"1 weapon=\"rifle", "a quote is never closed"},
      {"\x1B[2J fire", "not \"?[2J\""},
  };
  for (int i = 0; i < COUNT_OF(cases); i++) {
    const char *message = describe_text(FORMAT("# one\r\n\r0 fire\n%s\n", cases[i][0]));
    assert_contains(message, "test.txt:4: error: ");
    assert_contains(message, cases[i][1]);
  }
  assert_contains(describe_text(FORMAT("0 weapon=%0256d", 0)), "limit of 255 bytes");
  assert_contains(describe("IDP2\x08\0\0\0\x40", 9), "not a text file");
}

static void the_change_that_is_one_too_many_is_named(void **state) {
  (void)state;
  const size_t most = 4000000, size = 2 + 2 * most + 4;
  char *text = keep(allocate(size + 1, 1));
  for (size_t i = 0; i < size; i++) text[i] = i % 2 ? ' ' : 'a';
  text[0] = '0';
  memcpy(text + size - 4, "\n1 a", 5);
  assert_contains(describe(text, size), "test.txt:2: error: the scenario has more than the limit");
}

static void a_file_cut_anywhere_is_read_or_refused_once(void **state) {
  (void)state;
  for (size_t size = 0; size < sizeof plain; size++) {
    int errors = report_count(MD25_ERROR);
    scenario read;
    bool parsed = scenario_parse(&read, "cut.txt", keep(text_slice(plain, size)), size);
    scenario_free(&read);
    assert_int_equal(report_count(MD25_ERROR) - errors, !parsed);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(reads_text_as_people_save_it),
      TEST(reads_utf16_in_both_orders_with_or_without_a_mark),
      TEST(may_be_empty),
      TEST(quotes_keep_spaces_and_comment_marks),
      TEST(names_the_line_and_the_mistake),
      TEST(the_change_that_is_one_too_many_is_named),
      TEST(a_file_cut_anywhere_is_read_or_refused_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
