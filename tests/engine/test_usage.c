// The command line, and input that no command can use.
#define _XOPEN_SOURCE 700

#include "support/box.h"
#include "support/test.h"

static const char *const commands[] = {"view",  "trace", "render", "export", "scenes",
                                       "check", "serve", "init",   "types"};

static void explains_itself(void **state) {
  (void)state;
  const char *help = md25_ok("--help");
  for (int i = 0; i < COUNT_OF(commands); i++) {
    assert_contains(help, FORMAT("\n  %s ", commands[i]));
    const char *details = md25_ok(FORMAT("%s --help", commands[i]));
    assert_contains(details, FORMAT("usage: md25 %s ", commands[i]));
    assert_contains(details, "--game DIR");
  }
  assert_contains(md25_ok("--version"), "md25 0.");

  setenv("SDL_VIDEODRIVER", "dummy", 1); // with a display, it would open the demo
  result bare = md25("");
  assert_int_equal(bare.status, 2);
  assert_string_equal(bare.err, help);
}

static void bad_usage_is_status_2(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"gone.md2", "gone.md2: error: there is no such file, folder or command"},
      {"trcae", "did you mean trace?"},
      {"trace --second 1", "did you mean --seconds?"},
      {"scenes a.md2 --rules a.lua", "scenes has no option --rules"},
      {"trace a b", "\"b\" is one word too many"},
      {"trace --hz", "--hz needs a number"},
      {"trace --input --cues", "--input needs a file's name"},
      {"trace --hz 0", "not \"0\""},
      {"trace --hz=nan", "not \"nan\""},
      {"trace --seconds -1", "not \"-1\""},
      {"trace --cues=1", "--cues takes no value"},
      {"scenes", "usage: md25 scenes MODEL"},
      {"check", "usage: md25 check PATH..."},
      {"export --at 1", "-o FILE.glb|FILE.obj"},
      {"export -o a.obj --at 1,2", "one time"},
      {"render -o a.gif", "should end in .png"},
      {"render -o a.png --at 1,,2", "not \"1,,2\""},
      {"render -o a.png --size 100", "such as 800x600"},
      {"render -o a.png --size 8192x8192 --at 0,1", "over the limit"},
      {"render -o a.png --columns 1.5", "a whole number"},
      {"render -o a.apng", "add --animate"},
      {"render -o a.png --fps 10", "add --animate"},
      {"render -o a.png --animate --fps 0", "a whole number from 1 to 100"},
      {"render -o a.png --seconds 1", "for a still, give --at"},
      {"render -o a.png --at 1 --sheet", "--at cannot go with --sheet"},
      {"render -o a.png --scenes --input a.txt", "--input cannot go with --scenes"},
      {"trace --cues --changes", "--cues cannot go with --changes"},
      {"init", "usage: md25 init DIR [CHARACTER]"},
      {"view --camera 0,90", "pitch from -89 to 89"},
      {"trace --wire delta", "--wire needs classic or full"},
      {"trace --latency 100", "--latency is for a simulated link; add --wire"},
      {"render -o a.png --seed 2", "--seed is for a simulated link"},
      {"view --snapshots 10", "--snapshots is for a simulated link"},
      {"trace --wire full --loss 20", "a share from 0 to 1"},
      {"trace --wire full --jitter -1", "milliseconds from 0 to 10000"},
      {"trace --wire full --snapshots 0", "a number from 1 to 1000"},
      {"trace --wire full --seed 1.5", "a whole number"},
      {"trace --connect 127.0.0.1", "a host and a port"},
      {"trace --connect 127.0.0.1:65536", "a host and a port"},
      {"trace --connect 127.0.0.1:1 --wire full", "--wire cannot go with --connect"},
      {"view --connect 127.0.0.1:1 --rules minimal", "--rules cannot go with --connect"},
      {"trace --timeout 9", "add --connect"},
      {"serve --listen 127.0.0.1:80", "with no port"},
      {"serve --bots 33", "from 0 to 32"},
      {"serve --hz 0.5", "--hz must be at least 1"},
      {"serve --loss 0.1", "serve has no option --loss"},
  };
  for (int i = 0; i < COUNT_OF(cases); i++) md25_fails(cases[i][0], 2, cases[i][1]);
}

static void every_command_refuses_a_bad_model_in_one_line(void **state) {
  (void)state;
  write_text("cut.md2", "IDP2\x08");
  write_text("pak0.pk3", "PK\x03\x04");
  for (int i = 0; i < COUNT_OF(commands); i++) {
    bool writes = strcmp(commands[i], "render") == 0 || strcmp(commands[i], "export") == 0;
    const char *begun = FORMAT("%s%s", commands[i], writes ? " -o out.png" : "");
    if (strcmp(commands[i], "init") == 0) begun = "init out.png";
    md25_fails(FORMAT("%s cut.md2", begun), 1, "cut.md2: error: ");
    md25_fails(FORMAT("%s gone.md2", begun), 1, "gone.md2: error: there is no such");
    md25_fails(FORMAT("%s pak0.pk3", begun), 1, "pak0.pk3: error: this ");
    assert_false(exists("out.png"));
  }
}

static void refuses_what_it_cannot_read(void **state) {
  (void)state;
  write_text("pak0.pak", "PACK");
  md25_fails("trace --game pak0.pak", 1, "pak0.pak: error: this archive is left out");
  md25_fails("trace --game nowhere", 1, "nowhere: error: there is no such folder");
  md25_fails("trace --input gone.txt", 1, "gone.txt: error: there is no such scenario");
  md25_fails("trace --input source", 1, "it is a folder");
  md25_fails("trace --rules gone.lua", 1, "gone.lua: error: there is no such rules file");
  md25_fails("trace --seconds 1e12", 1, "the limit of 10000000 ticks");

  assert_int_equal(run_program("truncate -s 257M huge.md2").status, 0);
  md25_fails("scenes huge.md2", 1, "huge.md2: error: cannot read it: it is larger than the limit");
  assert_int_equal(run_program("mkfifo pipe.md2").status, 0);
  md25_fails("scenes pipe.md2", 1, "not an ordinary file");
}

static void needs_the_plugin_beside_it(void **state) {
  (void)state;
  assert_int_equal(run_program("cp build/md25 md25").status, 0);
  result alone = run_program("./md25 trace");
  assert_int_equal(alone.status, 1);
  assert_contains(alone.err, "cannot load the plugin");

  write_sliding_box();
  copy_file("build/libmd25.so", "libmd25.so");
  assert_int_equal(run_program("./md25 trace box.md2").status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(explains_itself),
      TEST(bad_usage_is_status_2),
      TEST(every_command_refuses_a_bad_model_in_one_line),
      TEST(refuses_what_it_cannot_read),
      TEST(needs_the_plugin_beside_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
