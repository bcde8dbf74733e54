// The workbench with no command line: drops on the program and on its window, and its buttons.
#define _XOPEN_SOURCE 700

#include "support/archives.h"
#include "support/box.h"
#include "support/test.h"
#include "support/window.h"
#include "workbench/open/contents.h"

#include <X11/Xlib.h>

static const char new_mod[] = "mousemove 30 35 click 1", edit_rules[] = "mousemove 100 35 click 1",
                  show_folder[] = "mousemove 170 35 click 1",
                  second_item[] = "mousemove 40 93 click 1",
                  discard_edits[] = "mousemove 250 59 click 1";

// ---- A file manager's side of a drop, by the XDND protocol -------------------------------------

typedef struct drag {
  Display *display;
  Window source, target;
} drag;

static Atom atom(drag from, const char *name) {
  return XInternAtom(from.display, name, False);
}

static void send_step(drag from, const char *name, long second, long third) {
  XEvent event = {.xclient = {.type = ClientMessage,
                              .window = from.target,
                              .message_type = atom(from, name),
                              .format = 32,
                              .data.l = {(long)from.source, second, third}}};
  XSendEvent(from.display, from.target, False, NoEventMask, &event);
}

static void hand_over(drag from, const XSelectionRequestEvent *asked, const char *list) {
  XChangeProperty(from.display, asked->requestor, asked->property, asked->target, 8,
                  PropModeReplace, (const unsigned char *)list, (int)strlen(list));
  XEvent reply = {.xselection = {.type = SelectionNotify,
                                 .requestor = asked->requestor,
                                 .selection = asked->selection,
                                 .target = asked->target,
                                 .property = asked->property}};
  XSendEvent(from.display, asked->requestor, False, NoEventMask, &reply);
}

// `name` is in the scratch folder, and is escaped as in a URL.
static void drop(const char *name) {
  drag from = {XOpenDisplay(NULL), 0, 0};
  assert_non_null(from.display);
  from.source =
      XCreateSimpleWindow(from.display, DefaultRootWindow(from.display), 0, 0, 1, 1, 0, 0, 0);
  from.target = strtoul(run_program("xdotool search --name ^md25:").out, NULL, 10);
  XSetSelectionOwner(from.display, atom(from, "XdndSelection"), from.source, CurrentTime);
  send_step(from, "XdndEnter", 5L << 24, (long)atom(from, "text/uri-list"));
  send_step(from, "XdndPosition", 0, 200L << 16 | 200);
  send_step(from, "XdndDrop", 0, CurrentTime);
  XEvent event = {0};
  while (event.type != ClientMessage || event.xclient.message_type != atom(from, "XdndFinished")) {
    XNextEvent(from.display, &event);
    if (event.type == SelectionRequest)
      hand_over(from, &event.xselectionrequest, FORMAT("file://%s/%s\r\n", scratch_folder(), name));
  }
  XCloseDisplay(from.display);
}

// ---- The tests ---------------------------------------------------------------------------------

// Each mock notes its name and its arguments in "calls", one to a line.
static void set_up_desktop(void) {
  static const char *path;
  if (!path) path = text_copy(getenv("PATH"));
  write_text("bin/mock", "#!/bin/sh\nprintf '%s\\n' \"${0##*/}\" \"$@\" >> \"$HOME/../calls\"\n"
                         "[ \"$1\" != query ] || echo plain.desktop\n");
  run_script("chmod +x bin/mock; mkdir -p 'my $home/Documents'\n"
             "for name in xdg-mime xdg-open gtk-launch; do ln -s mock bin/$name; done");
  setenv("PATH", FORMAT("%s/bin:%s", scratch_folder(), path), 1);
  setenv("HOME", FORMAT("%s/my $home", scratch_folder()), 1);
  unsetenv("XDG_DATA_HOME");
  unsetenv("MD25_EDITOR");
  write_sliding_box();
}

static const char *playing(const char *scene) {
  return FORMAT("return require('md25').rules { update = function(rig) rig.body:play('%s') end }",
                scene);
}

static bool shows_refusal(picture screen) {
  return count_hue(crop(screen, 0, 47, 340, 4), RED) > 1000;
}

static bool shows_greeting(picture screen) {
  return count_hue(crop(screen, 0, 47, 340, 4), BLUE) > 1000;
}

static bool shows_no_refusal(picture screen) {
  return !shows_refusal(screen);
}

static void a_double_click_leads_to_a_mod_that_reloads(void **state) {
  (void)state;
  set_up_desktop();
  write_text("my $home/Documents/md25-mods/demo-1/rules.lua", "mine");
  write_text("players/demo/notes.txt", ""); // the working folder is of no account
  start_display();
  int viewer = start("build/md25", "view.log", "view.err");
  await_screen(shows_greeting);
  xdotool("search --name ^md25: windowfocus --sync");
  xdotool(edit_rules);
  const char *mod = FORMAT("%s/my $home/Documents/md25-mods/demo-2", scratch_folder());
  await_output(viewer, "calls", FORMAT("gtk-launch\nplain.desktop\n%s/rules.lua\n", mod));
  assert_contains(read_text("calls"), "xdg-mime\nquery\ndefault\ntext/plain\n");
  assert_string_equal(read_text("my $home/Documents/md25-mods/demo-1/rules.lua"), "mine");
  assert_true(exists(FORMAT("%s/players/demo/l_tris.md2.framegroups", mod)));

  const char *rules = FORMAT("%s/rules.lua", mod);
  write_text(rules, replaced(read_text(rules), "return md25", "print('saved') return md25"));
  await_output(viewer, "view.err", "print: saved");
  xdotool(show_folder);
  await_output(viewer, "calls", FORMAT("xdg-open\n%s\n", mod));
  xdotool("key Escape");
  assert_int_equal(finish(viewer), 0);
  assert_null(strstr(read_text("view.err"), "error"));
}

static void each_character_of_a_download_opens_and_can_be_modded(void **state) {
  (void)state;
  set_up_desktop();
  setenv("MD25_EDITOR", "bin/mock", 1);
  write_pk3("inner.pk3",
            ITEMS({"models/a.md2", NULL}, {"models/a.md2.framegroups", "0 1 9 1 first"},
                  {"models/b.md2", NULL}, {"models/b.md2.framegroups", "0 1 9 1 second"},
                  {"box.tga", NULL}));
  run_script("python3 -m zipfile -c download.zip inner.pk3; rm inner.pk3");
  int viewer = open_with_no_command("download.zip");
  await_scene("body", "first");
  repeat_until_scene(second_item, "body", "second");
  xdotool(new_mod);
  await_output(viewer, "view.log", "md25 pack");
  await_scene("body", "second");
  write_text("my $home/Documents/md25-mods/b-1/models/b.md2.framegroups", "1 1 9 1 modded");
  await_scene("body", "modded");
  xdotool(edit_rules);
  await_output(viewer, "calls",
               FORMAT("mock\n%s/Documents/md25-mods/b-1/rules.lua\n", getenv("HOME")));

  write_pk3("flat.zip", ITEMS({"tris.md2", NULL}, {"tris.md2.framegroups", "0 1 9 1 flat"}));
  drop("flat.zip");
  await_scene("body", "flat");
  assert_int_equal(close_view(), 0);
}

static void a_drop_that_fails_leaves_what_was_open(void **state) {
  (void)state;
  static const char *const refused[][2] = {{"box.tga", "cannot open an image"},
                                           {"bin", "no model or mod in it"},
                                           {"bad.md2", "bad.md2: error: "},
                                           {"bad.zip", "bad.zip: error: "},
                                           {"bad.lua", "bad.lua:1: error: "}};
  set_up_desktop();
  run_script("for ending in md2 zip lua; do echo = > bad.$ending; done");
  int viewer = open_with_no_command("box.md2");
  await_scene("body", "slide");
  write_text("my \xC3\xA9.lua", playing("rest"));
  drop("my%20%C3%A9.lua");
  await_scene("body", "rest");
  await_screen(shows_no_refusal);
  for (int i = 0; i < COUNT_OF(refused); i++) {
    drop(refused[i][0]);
    await_output(viewer, "view.err", refused[i][1]);
    await_screen(shows_refusal);
  }
  write_text("my \xC3\xA9.lua", playing("slide"));
  await_scene("body", "slide");
  assert_int_equal(close_view(), 0);
}

static void a_mod_with_a_mistake_can_be_edited_and_opens_once_mended(void **state) {
  (void)state;
  set_up_desktop();
  setenv("MD25_EDITOR", "bin/mock", 1);
  write_text("trap/md25-mod.txt", "character = ../box.md2\nrules = letter.docm");
  write_text("trap/letter.docm", "=");
  write_text("mod/md25-mod.txt", "character = ../box.md2\nrules = rules.lua");
  write_text("mod/rules.lua", "=");
  int viewer = open_with_no_command("trap");
  await_screen(shows_refusal);
  xdotool(edit_rules);
  await_output(viewer, "view.err", "only a .lua file");
  xdotool("key F7");
  await_output(viewer, "my $home/Documents/recording.txt", "\n");

  drop("mod");
  await_output(viewer, "view.err", "rules.lua:1: error: ");
  xdotool(edit_rules);
  await_output(viewer, "calls", "rules.lua\n");
  assert_string_equal(read_text("calls"), FORMAT("mock\n%s/mod/rules.lua\n", scratch_folder()));
  write_text("mod/rules.lua", "return require 'helper'");
  await_output(viewer, "view.err", "helper");
  write_text("mod/helper.lua", playing("rest"));
  await_scene("body", "rest");
  await_screen(shows_no_refusal);
  xdotool("key F7");
  await_output(viewer, "mod/recording.txt", "\n");
  assert_int_equal(close_view(), 0);
  assert_false(exists("recording.txt"));
}

static void a_drop_waits_for_unsaved_edits(void **state) {
  (void)state;
  set_up_desktop();
  write_box("other.md2", "box.tga");
  write_text("other.md2.framegroups", "0 1 9 1 other");
  int viewer = open_with_no_command("box.md2");
  await_scene("body", "slide");
  const char *rename = "key F2 Return type --args 1 %s key Return";
  xdotool(replaced(rename, "%s", "kept"));
  drop("other.md2");
  await_screen(shows_refusal);
  xdotool("key ctrl+s");
  await_output(viewer, "box.md2.framegroups", "kept");
  drop("other.md2");
  await_scene("body", "other");

  xdotool(replaced(rename, "%s", "lost"));
  drop("box.md2");
  await_screen(shows_refusal);
  xdotool(discard_edits);
  await_output(viewer, "view.log", "kept\n");
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("other.md2.framegroups"), "0 1 9 1 other");
  assert_string_equal(read_text("view.err"), ""); // so nothing was set aside
}

static void a_game_lists_players_first_and_each_once(void **state) {
  (void)state;
  write_sliding_box();
  write_pak("game/pak0.pak", ITEMS({"models/weapons/gun.md2", NULL}, {"players/a/tris.md2", NULL},
                                   {"players/a/weapon.md2", NULL}));
  write_pk3("game/pak1.pk3", ITEMS({"players/a/tris.md2", NULL}, {"__MACOSX/._crate.md2", NULL}));
  write_text("game/crate.GLB", "");
  write_text("game/mine/md25-mod.txt", "");
  make_link(".", "game/self");
  name_set dropped = {0};
  name_set_add(&dropped, "game/pak1.pk3");
  contents found = contents_of(&dropped);
  assert_int_equal(found.count, 1);
  assert_string_equal(found.items[0].game, "./game/pak1.pk3");
  contents_free(&found);

  name_set_clear(&dropped);
  name_set_add(&dropped, "game");
  found = contents_of(&dropped);
  const char *listed = "";
  for (const content *item = found.items; item < found.items + found.count; item++)
    listed = FORMAT("%s%s in %s\n", listed, item->path, item->game ? item->game : "place");
  assert_string_equal(listed, "players/a in ./game\n./game/mine in place\n"
                              "./game/crate.GLB in place\nmodels/weapons/gun.md2 in ./game\n");
  contents_free(&found);
  name_set_clear(&dropped);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_game_lists_players_first_and_each_once),
      TEST(a_double_click_leads_to_a_mod_that_reloads),
      TEST(each_character_of_a_download_opens_and_can_be_modded),
      TEST(a_drop_that_fails_leaves_what_was_open),
      TEST(a_mod_with_a_mistake_can_be_edited_and_opens_once_mended),
      TEST(a_drop_waits_for_unsaved_edits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
