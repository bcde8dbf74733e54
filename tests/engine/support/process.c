#define _XOPEN_SOURCE 700

#include "support/process.h"
#include "support/test.h"

#include "plugins/files/src/input_file.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

enum { MOST_WORDS = 64, MOST_PROCESSES = 8 };
static pid_t running[MOST_PROCESSES];
static int running_count;

int start(const char *command_line, const char *out_path, const char *err_path) {
  char *line = keep(text_copy(command_line));
  char *words[MOST_WORDS + 1] = {strtok(line, " ")};
  for (int i = 1; i < MOST_WORDS && words[i - 1]; i++) words[i] = strtok(NULL, " ");

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 1, out_path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  posix_spawn_file_actions_addopen(&files, 2, err_path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  assert_true(running_count < MOST_PROCESSES);
  pid_t process = 0;
  int problem = posix_spawnp(&process, line, &files, NULL, words, environ);
  posix_spawn_file_actions_destroy(&files);
  if (problem) fail_msg("cannot start %s: %s", words[0], strerror(problem));
  running[running_count++] = process;
  return process;
}

bool is_running(int process) {
  siginfo_t ended = {0};
  return waitid(P_PID, (id_t)process, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && !ended.si_pid;
}

void send_signal(int process, const char *name) {
  static const struct {
    const char *name;
    int number;
  } signals[] = {{"INT", SIGINT}, {"TERM", SIGTERM}, {"KILL", SIGKILL},
                 {"HUP", SIGHUP}, {"STOP", SIGSTOP}, {"CONT", SIGCONT}};
  int number = -1;
  for (int i = 0; i < COUNT_OF(signals); i++) {
    if (strcmp(signals[i].name, name) == 0) number = signals[i].number;
  }
  assert_int_equal(kill(process, number), 0);
  siginfo_t stopped;
  if (number == SIGSTOP) waitid(P_PID, (id_t)process, &stopped, WSTOPPED | WEXITED | WNOWAIT);
}

char *await_output(int process, const char *path, const char *text) {
  enum { PAUSE_MS = 50, MOST_PAUSES = 1200 };
  for (int pauses = 0;; pauses++) {
    bool hopeless = pauses == MOST_PAUSES || !is_running(process);
    input_file file = input_file_read(path);
    char *whole = file.bytes ? text_slice(file.bytes, file.size) : text_copy("");
    free(file.bytes);
    if (strstr(whole, text)) return keep(whole);
    if (hopeless) fail_msg("never saw \"%s\" in %s:\n%.600s", text, path, (char *)keep(whole));
    free(whole);
    SDL_Delay(PAUSE_MS);
  }
}

int finish(int process) {
  int status = 0, others = 0;
  waitpid(process, &status, 0);
  for (int i = 0; i < running_count; i++) {
    if (running[i] != process) running[others++] = running[i];
  }
  running_count = others;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void stop_all_processes(void) {
  while (running_count > 0) {
    kill(running[running_count - 1], SIGTERM);
    kill(running[running_count - 1], SIGCONT);
    finish(running[running_count - 1]);
  }
}

result run_program(const char *command_line) {
  int status = finish(start(command_line, "stdout.log", "stderr.log"));
  return (result){status, read_text("stdout.log"), read_text("stderr.log")};
}

void run_script(const char *commands) {
  write_text("step.sh", commands);
  result ran = run_program("sh -e step.sh");
  if (ran.status != 0) fail_msg("%s\n%d: %.900s", commands, ran.status, ran.err);
}

result md25(const char *arguments) {
  return run_program(FORMAT("build/md25 %s", arguments));
}

// A note, such as of a guess, is no complaint.
static result md25_without_notes(const char *arguments) {
  result ran = md25(arguments);
  for (char *note; (note = strstr(ran.err, "md25: note: "));) {
    const char *next = strchr(note, '\n') + 1;
    memmove(note, next, strlen(next) + 1);
  }
  return ran;
}

char *md25_ok(const char *arguments) {
  result ran = md25_without_notes(arguments);
  if (ran.status != 0 || *ran.err) fail_msg("md25 %s: %d: %.900s", arguments, ran.status, ran.err);
  return ran.out;
}

void md25_fails(const char *arguments, int status, const char *message) {
  result ran = md25_without_notes(arguments);
  if (ran.status != status || count_of_text(ran.err, "\n") != 1) {
    fail_msg("md25 %s: %d: %.900s", arguments, ran.status, ran.err);
  }
  assert_contains(ran.err, message);
}
