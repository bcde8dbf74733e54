// What an output may replace, and how it does so.
#define _XOPEN_SOURCE 700

#include "support/archives.h"
#include "support/box.h"
#include "support/test.h"

#include "files/output_file.h"

#include <sys/stat.h>
#include <unistd.h>

static void assert_spared(const char *command, const char *file, const char *reason) {
  copy_file(file, "before");
  md25_fails(FORMAT("%s -o %s", command, file), 1, reason);
  assert_int_equal(run_program(FORMAT("cmp before %s", file)).status, 0);
}

static void no_input_is_replaced_by_any_name(void **state) {
  (void)state;
  write_sliding_box();
  write_text("in.txt", "0");
  md25_ok("export box.md2 -o mesh.obj");
  md25_ok("init mod box.md2");
  run_script("ln -s mesh.obj soft.obj; ln in.txt hard.txt; cp box.md2 box.dat");
  static const char *const cases[][2] = {{"export mesh.obj", "./mod/../mesh.obj"},
                                         {"export mesh.obj", "soft.obj"},
                                         {"export box.md2 --input in.txt", "hard.txt"},
                                         {"export box.md2", "box.md2.framegroups"},
                                         {"types box.dat", "box.dat"},
                                         {"types mod", "mod/rules.lua"},
                                         {"types mod", "mod/scenario.txt"},
                                         {"export mod", "mod/md25-mod.txt"}};
  for (int i = 0; i < COUNT_OF(cases); i++) assert_spared(cases[i][0], cases[i][1], "inputs");
}

static void no_skin_is_replaced_whether_or_not_it_is_worn(void **state) {
  (void)state;
  md25_ok("render --size 8x8 -o red.png");
  copy_file("red.png", "blue.png");
  copy_file("red.png", "plain.png");
  write_box("knight.md2", "red.pcx");
  write_box("plain.md2", "");
  assert_spared("render knight.md2 --size 8x8", "red.png", "inputs");
  assert_spared("render knight.md2 --size 8x8 --skin blue", "red.png", "inputs");
  assert_spared("export knight.md2", "red.png", "inputs");
  assert_spared("render plain.md2 --size 8x8", "plain.png", "inputs");
  assert_spared("render plain.md2 --size 8x8 --animate --seconds 0.1", "plain.png", "inputs");
}

static void no_file_is_replaced_by_one_of_another_type(void **state) {
  (void)state;
  write_sliding_box();
  write_rules("", "");
  write_pk3("pack.pk3", ITEMS({"box.md2", NULL}));
  copy_file("box.md2", "disguised.png");
  assert_spared("export", "box.md2", "this is a model, and an OBJ model would replace it");
  assert_spared("export", "box.tga", "this is an image");
  assert_spared("export --game pack.pk3", "pack.pk3", "this is an archive");
  assert_spared("types", "rules.lua", "this is a Lua script");
  assert_spared("render", "disguised.png", "this is a model");
}

static void a_command_replaces_its_own_output(void **state) {
  (void)state;
  write_sliding_box();
  md25_ok("init mod box.md2");
  for (int run = 0; run < 2; run++) {
    md25_ok("export mod -o mod/odd.obj");
    md25_ok("types mod -o mod/types/md25.lua");
    md25_ok("render box.md2 --size 8x8 -o slide.png"); // a scene's name, in the model's folder
  }
}

// The link stands in for /dev/stdout, which a fault here could replace.
static void a_descriptor_is_written_to(void **state) {
  (void)state;
  run_script("ln -s /dev/fd/1 out; echo kept > log\n"
             "build/md25 types -o out >> log\n"
             "build/md25 types -o /dev/fd/7 7>> log\n"
             "{ echo first; build/md25 types -o out; echo last; } > framed\n"
             "build/md25 types -o out | cat > piped; test -L out");
  const char *types = md25_ok("types");
  assert_string_equal(read_text("log"), FORMAT("kept\n%s%s", types, types));
  assert_string_equal(read_text("framed"), FORMAT("first\n%slast\n", types));
  assert_string_equal(read_text("piped"), types);
}

static unsigned mode_of(const char *path) {
  struct stat status;
  assert_int_equal(stat(path, &status), 0);
  return status.st_mode & 0777;
}

static void the_mode_stays_and_any_legal_name_works(void **state) {
  (void)state;
  write_sliding_box();
  static const unsigned modes[] = {0600, 0666, 0750};
  for (int i = 0; i < COUNT_OF(modes); i++) {
    const char *name = FORMAT("%0*d.obj", 245 + 3 * i, 0); // 249 to 255 bytes
    md25_ok(FORMAT("export box.md2 -o %s", name));
    assert_int_equal(chmod(name, modes[i]), 0);
    md25_ok(FORMAT("export box.md2 -o %s", name));
    assert_int_equal(mode_of(name), modes[i]);
  }
}

static void a_link_stays_a_link(void **state) {
  (void)state;
  run_script("mkdir far; ln -s real.obj far/middle.obj; ln -s far/middle.obj link.obj\n"
             "build/md25 export -o link.obj; build/md25 export -o link.obj\n"
             "test -L link.obj; test -L far/middle.obj; ln -s loop loop");
  assert_contains(read_text("far/real.obj"), "\no legs\n");
  md25_fails("export -o loop", 1, "loop: error: cannot write it");
}

static off_t size_at_sync;
static char *contents_at_sync;

// Takes the C library's place in this program.
int fsync(int descriptor) { // NOLINT(readability-inconsistent-declaration-parameter-name)
  struct stat status;
  size_at_sync = fstat(descriptor, &status) == 0 ? status.st_size : -1;
  contents_at_sync = read_text("out.obj");
  return 0;
}

static bool write_word(FILE *stream, void *user) {
  return fputs(user, stream) >= 0;
}

static void the_whole_file_is_synced_before_it_takes_its_name(void **state) {
  (void)state;
  write_text("out.obj", "earlier");
  assert_true(output_file_write("out.obj", write_word, "later"));
  assert_int_equal(size_at_sync, strlen("later"));
  assert_string_equal(contents_at_sync, "earlier");
  assert_string_equal(read_text("out.obj"), "later");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(no_input_is_replaced_by_any_name),
      TEST(no_skin_is_replaced_whether_or_not_it_is_worn),
      TEST(no_file_is_replaced_by_one_of_another_type),
      TEST(a_command_replaces_its_own_output),
      TEST(a_descriptor_is_written_to),
      TEST(the_mode_stays_and_any_legal_name_works),
      TEST(a_link_stays_a_link),
      TEST(the_whole_file_is_synced_before_it_takes_its_name),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
