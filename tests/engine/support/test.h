// What every test of the program shares: a scratch folder, files in it, and running md25 there.
#ifndef TEST_H
#define TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/memory.h"
#include "base/text.h"
#include "scratch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A test that runs in an empty folder of its own, where "source", "build" and "assimp" lead to the
// source tree, the build folder and Debian's sample MD2s.
#define TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_scratch)

// Frees a block when the test ends. All that the helpers return is kept this way.
void *keep(void *block);
#define FORMAT(...) ((char *)keep(text_format(__VA_ARGS__)))

// Folders on the way are made.
void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
void copy_file(const char *from, const char *to);
void make_link(const char *target, const char *name);
char *read_text(const char *path);
bool exists(const char *path);

// The text with the first `old`, which must be there, replaced.
char *replaced(const char *text, const char *old, const char *new);
int count_of_text(const char *text, const char *part);

void check_contains(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_near(value, expected, within) assert_float_equal((value), (expected), (within))

// Starts a command line, split at spaces, with its output going to files. What is still running
// when the test ends is stopped.
int start(const char *command_line, const char *out_path, const char *err_path);
int finish(int process); // waits, and gives the exit status
bool is_running(int process);

// Sends a signal by its name, such as "TERM". After "STOP", waits until the process has stopped.
void send_signal(int process, const char *name);

// Waits until a file that a process is writing holds a text, and returns the whole file. It gives
// up only after a long while, or once the process has ended.
char *await_output(int process, const char *path, const char *text);

typedef struct result {
  int status;
  char *out, *err;
} result;

result run_program(const char *command_line);
result md25(const char *arguments);

// Runs shell commands, which must all succeed.
void run_script(const char *commands);

// Must succeed and say nothing on standard error. Returns standard output.
char *md25_ok(const char *arguments);

// Must exit with `status` and one line on standard error, which holds `message`.
void md25_fails(const char *arguments, int status, const char *message);

#endif
