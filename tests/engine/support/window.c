#define _XOPEN_SOURCE 700

#include "support/window.h"

#include "plugins/files/src/input_file.h"
#include "support/test.h"

#include <signal.h>

enum { PAUSE_MS = 25, PATIENCE_MS = 120000 };

static int viewer;
static size_t log_read; // how much of view.log has been waited for

static void pause_or_give_up(Uint64 since, const char *awaited) {
  if (SDL_GetTicks64() - since > PATIENCE_MS || (viewer && !is_running(viewer))) {
    fail_msg("never saw %s\n%.400s", awaited, read_text(viewer ? "view.err" : "xvfb.err"));
  }
  SDL_Delay(PAUSE_MS);
}

// Returns where the text ends. `meanwhile` is for xdotool, or NULL.
static size_t await_text(const char *path, size_t offset, const char *text, const char *meanwhile) {
  for (Uint64 since = SDL_GetTicks64();;) {
    const char *whole = exists(path) ? read_text(path) : "", *found = strstr(whole + offset, text);
    if (found) return (size_t)(found - whole) + strlen(text);
    if (meanwhile) xdotool(meanwhile);
    pause_or_give_up(since, text);
  }
}

void repeat_until_scene(const char *arguments, const char *part, const char *scene) {
  log_read = await_text("view.log", log_read, FORMAT("\t%s\t%s\n", part, scene), arguments);
}

void await_scene(const char *part, const char *scene) {
  repeat_until_scene(NULL, part, scene);
}

void xdotool(const char *arguments) {
  result ran = run_program(FORMAT("xdotool %s", arguments));
  if (ran.status != 0) fail_msg("xdotool %s: %s", arguments, ran.err);
}

void xdotool_in_one_frame(int process, const char *arguments) {
  kill(process, SIGSTOP);
  xdotool(arguments);
  kill(process, SIGCONT);
}

static void start_display_of(int width, int height) {
  viewer = 0;
  log_read = 0;
  start(
      FORMAT("Xvfb -displayfd 1 -nolisten tcp -noreset -fbdir . -screen 0 %dx%dx24", width, height),
      "xvfb.log", "xvfb.err");
  await_text("xvfb.log", 0, "\n", NULL);
  setenv("DISPLAY", FORMAT(":%ld", strtol(read_text("xvfb.log"), NULL, 10)), 1);
  setenv("SDL_VIDEODRIVER", "x11", 1);
  setenv("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1", 1); // or a click in the frame that gets focus is lost
  setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1); // keeps SDL off the desktop's services
  setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
}

void start_display(void) {
  start_display_of(SCREEN_WIDTH, SCREEN_HEIGHT);
}

int open_view(const char *arguments) {
  return open_view_of(arguments, SCREEN_WIDTH, SCREEN_HEIGHT);
}

static int open_window(const char *words, int width, int height) {
  start_display_of(width, height);
  viewer = start(FORMAT("build/md25 %s --log --size %dx%d", words, width, height), "view.log",
                 "view.err");
  await_text("view.log", 0, "time\tpart\tscene", NULL);
  xdotool("search --name ^md25: windowfocus --sync"); // there is no window manager to do it
  return viewer;
}

int open_view_of(const char *arguments, int width, int height) {
  return open_window(FORMAT("view %s", arguments), width, height);
}

int open_with_no_command(const char *paths) {
  return open_window(paths, SCREEN_WIDTH, SCREEN_HEIGHT);
}

int close_view(void) {
  assert_true(is_running(viewer));
  xdotool("key Escape");
  return finish(viewer);
}

// Xvfb keeps its screen in a file, in XWD's format: a header, a palette, then BGRX pixels.
static picture read_screen(void) {
  enum { PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT, SIZE = 4 * PIXELS };
  static uint8_t pixels[PIXELS][4];
  input_file file = input_file_read("Xvfb_screen0");
  assert_true(file.size > SIZE);
  assert_int_equal(SDL_ConvertPixels(SCREEN_WIDTH, SCREEN_HEIGHT, SDL_PIXELFORMAT_BGRA32,
                                     file.bytes + file.size - SIZE, 4 * SCREEN_WIDTH,
                                     SDL_PIXELFORMAT_RGBA32, pixels, 4 * SCREEN_WIDTH),
                   0);
  free(file.bytes);
  return (picture){SCREEN_WIDTH, SCREEN_HEIGHT, pixels};
}

picture await_screen(bool (*passes)(picture screen)) {
  for (Uint64 since = SDL_GetTicks64();;) {
    picture screen = read_screen();
    if (passes(screen)) return crop(screen, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
    pause_or_give_up(since, "the screen that was expected");
  }
}

picture viewport_of(picture screen) {
  return crop(screen, 0, 30, 340, 230);
}

bool shows_error(picture screen) {
  return count_hue(crop(screen, 0, SCREEN_HEIGHT - 20, SCREEN_WIDTH, 20), RED) > 8000;
}
