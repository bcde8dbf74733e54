// Four times the files must cost md25 check about four times the work. The linker sends the calls
// that do the work through here, to be counted.
#define _XOPEN_SOURCE 700

#include "commands/commands.h"
#include "support/archives.h"
#include "support/box.h"
#include "support/test.h"

#include <unistd.h>

static long work; // lookups, files read, and names listed

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
path_kind __real_system_path_kind(const char *path), __wrap_system_path_kind(const char *path);
path_kind __wrap_system_path_kind(const char *path) {
  work++;
  return __real_system_path_kind(path);
}

typedef path_kind archive_lookup(const archive *self, const char *name);
archive_lookup __real_archive_kind, __wrap_archive_kind;
path_kind __wrap_archive_kind(const archive *self, const char *name) {
  work++;
  return __real_archive_kind(self, name);
}

typedef bool disk_listing(const char *path, name_set *names);
disk_listing __real_system_list_folder, __wrap_system_list_folder;
bool __wrap_system_list_folder(const char *path, name_set *names) {
  bool listed = __real_system_list_folder(path, names);
  work += names->count;
  return listed;
}

// The plugin is given each name in the result.
typedef const name_set *listing(const search_path *search, const char *folder, name_set *scratch);
listing __real_search_path_files, __wrap_search_path_files;
const name_set *__wrap_search_path_files(const search_path *search, const char *folder,
                                         name_set *scratch) {
  const name_set *files = __real_search_path_files(search, folder, scratch);
  work += files->count;
  return files;
}
// NOLINTEND(bugprone-reserved-identifier)

// Writes the files numbered `i` into `top`, and returns the operand for them.
typedef const char *file_writer(const char *top, int i);

static const char *in_own_folder(const char *top, int i) {
  write_box(FORMAT("%s/models/%d/box.md2", top, i), "box.tga");
  copy_file("box.tga", FORMAT("%s/models/%d/box.tga", top, i));
  return FORMAT("%s/models/%d/box.md2", top, i);
}

static const char *in_one_folder(const char *top, int i) {
  write_box(FORMAT("%s/%d.md2", top, i), FORMAT("skin%d.tga", i));
  write_text(FORMAT("%s/%d.md2.framegroups", top, i), "0 1");
  copy_file("box.tga", FORMAT("%s/skin%d.tga", top, i));
  return FORMAT("%s/%d.md2", top, i);
}

static const char *with_a_shader(const char *top, int i) {
  write_box(FORMAT("%s/models/%d/box.md2", top, i), FORMAT("shaders/%d", i));
  write_text(FORMAT("%s/scripts/%d.shader", top, i),
             FORMAT("shaders/%d { { map textures/box.tga } }", i));
  copy_file("box.tga", FORMAT("%s/textures/box.tga", top));
  return FORMAT("%s/models/%d", top, i);
}

static const char *beside_an_archive(const char *top, int i) {
  if (i % 2) return in_one_folder(top, i);
  write_pk3(FORMAT("%s/%d.pk3", top, i), ITEMS({"box.md2", NULL}, {"box.tga", NULL}));
  return FORMAT("%s/%d.pk3", top, i);
}

static const char *as_a_mod(const char *top, int i) {
  in_own_folder(top, i);
  write_text(FORMAT("%s/models/%d/md25-mod.txt", top, i), "character = ./box.md2");
  return FORMAT("%s/models/%d", top, i);
}

// `game` may be NULL.
static long work_of_check(const char **operands, int count, const char *game) {
  options chosen = {.given[OPTION_STRICT] = true, .operands = operands, .operand_count = count};
  host owner;
  assert_true(host_open(&owner, &game, game != NULL));
  fflush(stdout);
  int usual_output = dup(STDOUT_FILENO);
  assert_non_null(freopen("listing.log", "w", stdout));
  work = 0;
  exit_status status = check_command.run(&owner, &chosen);
  fflush(stdout);
  dup2(usual_output, STDOUT_FILENO);
  close(usual_output);
  host_close(&owner);
  assert_int_equal(status, EXIT_OK);
  return work;
}

static void assert_linear(file_writer *write) {
  enum { FEW = 50, MANY = 4 * FEW };
  long named[2], walked[2];
  write_sliding_box();
  for (int i = 0; i < 2; i++) {
    const char *top = i == 0 ? "few" : "many", *operands[MANY];
    int count = i == 0 ? FEW : MANY;
    for (int k = 0; k < count; k++) operands[k] = write(top, k);
    named[i] = work_of_check(operands, count, NULL);
    assert_int_equal(count_of_text(read_text("listing.log"), ": 4 poses"), count);
    walked[i] = work_of_check(&top, 1, write == with_a_shader ? top : NULL);
  }
  assert_in_range(named[1], 2 * named[0], 9 * named[0] / 2);
  assert_in_range(walked[1], 2 * walked[0], 9 * walked[0] / 2);
}

static void models_in_their_own_folders(void **state) {
  (void)state;
  assert_linear(in_own_folder);
}

static void models_sidecars_and_skins_in_one_folder(void **state) {
  (void)state;
  assert_linear(in_one_folder);
}

static void models_with_a_shader_file_each(void **state) {
  (void)state;
  assert_linear(with_a_shader);
}

static void models_among_archives(void **state) {
  (void)state;
  assert_linear(beside_an_archive);
}

static void mods(void **state) {
  (void)state;
  assert_linear(as_a_mod);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(models_in_their_own_folders),
      TEST(models_sidecars_and_skins_in_one_folder),
      TEST(models_with_a_shader_file_each),
      TEST(models_among_archives),
      TEST(mods),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
