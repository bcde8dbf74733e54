// The files library when memory runs out, and over hours of polling. The linker sends its
// allocations and its clock through here.
#define _XOPEN_SOURCE 700

#include "support/archives.h"
#include "support/test.h"

#include <md25/files.h>

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <time.h>

static bool counting;            // the library is the one that is running
static long allocations, blocks; // asked for so far, and not yet freed
static long failing;             // the number of the allocation that fails, or 0
static bool stays_short;         // those after it fail too, until the call returns
static int complaints;           // of memory, since the last call of `worked`
static time_t skipped;           // seconds that the clocks are ahead

static bool fails(void) {
  if (!counting) return false;
  bool failed = ++allocations == failing;
  if (failed && stays_short) failing++;
  if (failed) errno = ENOMEM;
  return failed;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size) {
  if (fails()) return NULL;
  blocks += counting;
  return __real_calloc(count, size);
}

void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
void *__wrap_realloc(void *block, size_t size) {
  if (fails()) return NULL;
  blocks += counting && !block;
  return __real_realloc(block, size);
}

void __real_free(void *block), __wrap_free(void *block);
void __wrap_free(void *block) {
  blocks -= counting && block;
  __real_free(block);
}

typedef FILE *file_opener(const char *path, const char *mode);
file_opener __real_fopen64, __wrap_fopen64;
FILE *__wrap_fopen64(const char *path, const char *mode) {
  return fails() ? NULL : __real_fopen64(path, mode);
}

DIR *__real_opendir(const char *path), *__wrap_opendir(const char *path);
DIR *__wrap_opendir(const char *path) {
  return fails() ? NULL : __real_opendir(path);
}

typedef int clock_reader(clockid_t clock, struct timespec *time);
clock_reader __real_clock_gettime, __wrap_clock_gettime;
int __wrap_clock_gettime(clockid_t clock, struct timespec *time) {
  int status = __real_clock_gettime(clock, time);
  if (counting) time->tv_sec += skipped;
  return status;
}
// NOLINTEND(bugprone-reserved-identifier)

// ---- Calls, each of which must be right or else complain ---------------------------------------

static void note_complaint(void *user, const md25_message *message) {
  (void)user;
  assert_string_equal(message->text, "out of memory");
  complaints++;
}

// Returns false if the last call complained of memory, of which there is now enough.
static bool worked(void) {
  bool complained = complaints > 0;
  if (complained) failing = 0;
  complaints = 0;
  return !complained;
}

static md25_files *create(void) {
  md25_files_options options = {.size = sizeof options, .report = note_complaint};
  md25_files *files = md25_files_create(&options);
  assert_int_equal(files != NULL, worked());
  return files ? files : create();
}

static void add(md25_files *files, const char *path) {
  bool added = md25_files_add(files, path);
  assert_int_equal(added, worked());
  if (!added) assert_true(md25_files_add(files, path));
}

static void check_file(md25_files *files, const char *path, md25_file_status expected,
                       const char *text) {
  const md25_host *host = md25_files_host(files);
  md25_file file = {0};
  md25_file_status status = host->read_file(host->user, path, &file);
  if (!worked()) {
    assert_int_equal(status, MD25_FILE_UNREADABLE);
    status = host->read_file(host->user, path, &file);
  }
  assert_int_equal(status, expected);
  if (status != MD25_FILE_READ) return;
  assert_int_equal(file.size, strlen(text));
  assert_memory_equal(file.bytes, text, file.size);
  host->release_file(host->user, &file);
}

static void count_name(void *count, const char *name) {
  (void)name;
  ++*(int *)count;
}

static void check_folder(md25_files *files, const char *folder, int expected) {
  const md25_host *host = md25_files_host(files);
  int count = 0;
  host->list_folder(host->user, folder, count_name, &count);
  if (!worked()) host->list_folder(host->user, folder, count_name, &count);
  assert_int_equal(count, expected);
}

static bool poll_later(md25_files *files) {
  skipped += 10;
  bool changed = md25_files_changed(files);
  assert_true(worked() || !changed);
  return changed;
}

static void await_change(md25_files *files, const char *path) {
  for (int polls = 0; polls < 6; polls++) {
    const char *changed = NULL;
    for (int i = 0, any = poll_later(files); any && (changed = md25_files_changed_path(files, i));
         i++) {
      if (strcmp(changed, path) == 0) return;
    }
  }
  fail_msg("%s never changed", path);
}

// ---- Tests -------------------------------------------------------------------------------------

static void write_files(void) {
  write_text("art/k.md2", "IDP2 wears coat.tga");
  write_text("art/coat.tga", "coat");
  write_text("art/photo.png", "private");
  write_pak("game/0.pak", ITEMS({"a.lua", "beneath"}));
  write_pk3("spare/1.pk3", ITEMS({"a.lua", "newer"}));
  write_text("mod/md25-mod.txt", "character = character/k.md2\nfolder = ../art\ngame = ../game");
  write_text("spare/md25-mod.txt", "character = other\ngame = ../game\nrules = a.lua");
  write_text("zipped/m/md25-mod.txt", "character = ./c\nrules = r.lua");
  write_pak("zipped/m/in.pak", ITEMS({"r.lua", "inner"}));
  run_script("cd zipped && python3 -m zipfile -c ../m.zip m");
}

static void swap_manifests(void) {
  assert_int_equal(rename("mod/md25-mod.txt", "was") |
                       rename("spare/md25-mod.txt", "mod/md25-mod.txt") |
                       rename("was", "spare/md25-mod.txt"),
                   0);
}

static void use_a_mod(void) {
  md25_files *files = create();
  add(files, "mod");
  check_file(files, "character/K.md2", MD25_FILE_READ, "IDP2 wears coat.tga");
  check_file(files, "character/coat.tga", MD25_FILE_READ, "coat");
  check_file(files, "character/photo.png", MD25_FILE_UNREADABLE, "");
  check_file(files, "nothing", MD25_FILE_MISSING, "");
  check_folder(files, "character", 3);
  const char *place = md25_files_place(files, "a.lua");
  assert_string_equal(place, worked() ? "mod/../game/0.pak/a.lua" : "");
  md25_files_destroy(files);
}

static void use_a_packed_mod(void) {
  md25_files *files = create();
  add(files, "game");
  add(files, "m.zip");
  assert_string_equal(md25_files_character(files), "./m.zip/m/c");
  check_file(files, md25_files_rules(files), MD25_FILE_READ, "inner");
  check_file(files, "a.lua", MD25_FILE_READ, "beneath");
  md25_files_destroy(files);
}

static void follow_changes(md25_files *files) {
  check_file(files, "a.lua", MD25_FILE_READ, "beneath");
  assert_int_equal(rename("spare/1.pk3", "game/1.pk3"), 0);
  await_change(files, "a.lua");
  check_file(files, "a.lua", MD25_FILE_READ, "newer");
  assert_int_equal(rename("game/1.pk3", "spare/1.pk3"), 0);
  await_change(files, "a.lua");
  for (int i = 0; i < 2; i++) {
    swap_manifests();
    await_change(files, "./mod/md25-mod.txt");
    assert_string_equal(md25_files_character(files), i == 0 ? "other" : "character/k.md2");
  }
}

static void use_a_changing_mod(void) {
  md25_files *files = create();
  add(files, "mod");
  follow_changes(files);
  md25_files_destroy(files);
}

static void fail_each_allocation(void (*use)(void)) {
  write_files();
  for (int lasting = 0; lasting < 2; lasting++) {
    long number = 0;
    do {
      allocations = blocks = 0;
      failing = ++number;
      stays_short = lasting;
      counting = true;
      use();
      counting = false;
      assert_int_equal(blocks, 0);
    } while (allocations >= number);
    assert_true(number > 50);
    print_message("%ld allocations\n", allocations);
  }
}

static void a_mod_survives_each_failure(void **state) {
  (void)state;
  fail_each_allocation(use_a_mod);
}

static void a_packed_mod_survives_each_failure(void **state) {
  (void)state;
  fail_each_allocation(use_a_packed_mod);
}

static void no_change_is_lost_to_a_failure(void **state) {
  (void)state;
  fail_each_allocation(use_a_changing_mod);
}

static void hours_of_polls_and_changes_keep_no_memory(void **state) {
  (void)state;
  write_files();
  failing = 0;
  counting = true;
  md25_files *files = create();
  add(files, "m.zip");
  add(files, "mod");
  check_folder(files, "character", 3);
  follow_changes(files);
  long settled = blocks;
  for (int round = 0; round < 100; round++) {
    for (int i = 0; i < 20; i++) assert_false(poll_later(files));
    follow_changes(files);
    assert_int_equal(blocks, settled);
  }
  md25_files_destroy(files);
  counting = false;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_mod_survives_each_failure),
      TEST(a_packed_mod_survives_each_failure),
      TEST(no_change_is_lost_to_a_failure),
      TEST(hours_of_polls_and_changes_keep_no_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
