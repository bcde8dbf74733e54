#include "commands/window/requests.h"

#include "base/report.h"
#include "base/text.h"
#include "commands/window/modding.h"
#include "plugins/files/src/path.h"
#include "workbench/open/unpack.h"

#include <stdlib.h>

static void tell(window *self, char *text) {
  file_bar_set_note(&self->bar, NOTE_NEWS, text);
}

// ---- Drops -------------------------------------------------------------------------------------

static bool open_content(window *self, const content *item) {
  content ready;
  bool opened = unpack_if_needed(item, &ready) &&
                window_switch(self, (stage_choice){ready.path, ready.game, NULL});
  content_free(&ready);
  return opened;
}

static bool open_item(window *self, int index) {
  if (!open_content(self, &self->bar.list.items[index])) return false;
  self->bar.opened = index;
  return true;
}

static const char *find_rules(const name_set *dropped) {
  for (int i = 0; i < dropped->count; i++) {
    const char *path = dropped->names[i];
    if (file_type_by_name(path) == FILE_LUA && !file_describes_character(path)) return path;
  }
  return NULL;
}

static bool run_rules(window *self, const char *dropped) {
  char *path = path_on_disk(dropped);
  stage_choice choice = self->open->choice;
  choice.rules = path;
  bool opened = window_switch(self, choice);
  if (opened) tell(self, text_format("Running %s. Save it, and the change shows here.", dropped));
  free(path);
  return opened;
}

static bool refuse_drop(const name_set *dropped, bool cut_short) {
  if (dropped->count == 0)
    return FAIL(NULL, 0, "that is no file on this computer; save or unpack it, and drop it again");
  const char *path = dropped->names[0];
  file_type type = file_type_by_name(path);
  if (cut_short) return FAIL(path, 0, "this is too large to look through; drop a folder in it");
  if (type == FILE_ARCHIVE || system_path_kind(path) == PATH_FOLDER)
    return FAIL(path, 0, "there is no model or mod in it");
  return FAIL(path, 0,
              "md25 cannot open %s; drop a model, a folder, a mod, a .lua of rules, or a .zip, "
              ".pk3 or .pak",
              type == FILE_OTHER ? "this kind of file" : file_type_describe(type));
}

// Of several characters, the first is opened and the rest are listed. Skins and the like that come
// along with something to open are passed over.
static bool open_drop(window *self) {
  const name_set *dropped = &self->bar.dropped;
  const char *rules = find_rules(dropped);
  int errors = report_count(MD25_ERROR);
  contents found = contents_of(dropped);
  if (found.count == 0) {
    if (report_count(MD25_ERROR) != errors) return false;
    return rules ? run_rules(self, rules) : refuse_drop(dropped, found.cut_short);
  }
  if (found.count == 1) {
    bool opened = open_content(self, found.items);
    contents_free(&found);
    if (!opened) return false;
    file_bar_set_list(&self->bar, (contents){0});
  } else {
    file_bar_set_list(&self->bar, found);
    if (!open_item(self, 0)) return false;
  }
  return !rules || run_rules(self, rules);
}

// ---- Buttons -----------------------------------------------------------------------------------

static bool start_mod(window *self) {
  char *folder = modding_start(self->open, self->init);
  bool started = folder && window_switch(self, (stage_choice){.character = folder});
  if (started) {
    self->bar.shows_list = false;
    tell(self, text_format("Your new mod is in %s. Click Edit rules to change it. Another day, "
                           "drop that folder here to open it again.",
                           folder));
  }
  free(folder);
  return started;
}

// Whether the rules are the character's own, with no mod over them.
static bool needs_a_mod(const window *self) {
  return !self->open->chosen.mod && !self->open->choice.rules;
}

static bool edit_rules(window *self) {
  bool is_new = needs_a_mod(self);
  char *file = !is_new || start_mod(self) ? modding_edit_rules(self->open) : NULL;
  if (!file) return false;
  tell(self, text_format("%sOpening %s in your editor. Save it, and the change shows here.",
                         is_new ? "You have a new mod. " : "", file));
  free(file);
  return true;
}

static bool show_folder(window *self) {
  char *folder = modding_show_folder(self->open);
  if (!folder) return false;
  tell(self, text_format("Opening %s in your file manager.", folder));
  free(folder);
  return true;
}

// ---- Answering ---------------------------------------------------------------------------------

static void tell_of_error(window *self) {
  static const char sourceless[] = "md25: error: ";
  const char *error = report_latest(MD25_ERROR);
  if (text_starts_with(error, sourceless)) error += sizeof sourceless - 1;
  const char *advice = self->broken ? "This mod will open once it is mended, with Edit rules or "
                                      "Show folder: "
                                    : "";
  file_bar_set_note(&self->bar, NOTE_ERROR, text_format("%s%s", advice, error));
}

// The note stays, since it says what to mend.
static bool answer_for_broken_mod(window *self, file_request request) {
  if (!self->broken || (request != REQUEST_EDIT_RULES && request != REQUEST_SHOW_FOLDER))
    return false;
  report_listen(NULL, NULL);
  char *path =
      (request == REQUEST_EDIT_RULES ? modding_edit_rules : modding_show_folder)(self->broken);
  live_session_listen(&self->open->live);
  if (!path) tell_of_error(self);
  free(path);
  return true;
}

static void watch_broken_mod(window *self) {
  if (!self->bar.note) {
    window_forget_broken(self);
  } else if (self->bar.request == REQUEST_NOTHING && reloader_begin(&self->broken->live.files)) {
    self->bar.request = REQUEST_RETRY;
  }
}

static bool would_lose_edits(const window *self, file_request request) {
  bool stays =
      request == REQUEST_SHOW_FOLDER || (request == REQUEST_EDIT_RULES && !needs_a_mod(self));
  return !stays && !self->bar.discards_edits && panel_table_unsaved(&self->bench->screen.panels);
}

static void carry_out(window *self, file_request request) {
  file_bar *bar = &self->bar;
  int errors = report_count(MD25_ERROR);
  if (request != REQUEST_RETRY) window_forget_broken(self);
  report_listen(NULL, NULL); // these errors are not the open character's
  if (request == REQUEST_DROP) open_drop(self);
  if (request == REQUEST_ITEM) open_item(self, bar->picked);
  if (request == REQUEST_RETRY && window_switch(self, self->broken->choice)) bar->opened = -1;
  if (request == REQUEST_NEW_MOD) start_mod(self);
  if (request == REQUEST_EDIT_RULES) edit_rules(self);
  if (request == REQUEST_SHOW_FOLDER) show_folder(self);
  live_session_listen(&self->open->live);
  if (report_count(MD25_ERROR) == errors) return;
  live_session_withdraw_error(&self->open->live);
  tell_of_error(self);
}

void requests_answer(window *self) {
  file_bar *bar = &self->bar;
  if (self->broken) watch_broken_mod(self);
  file_request request = bar->request;
  bar->request = REQUEST_NOTHING;
  if (request == REQUEST_NOTHING || answer_for_broken_mod(self, request)) return;
  tell(self, NULL);
  if (would_lose_edits(self, request)) {
    file_bar_set_note(bar, NOTE_ERROR,
                      text_copy("The scene editor has unsaved edits. Save them there with Ctrl+S "
                                "and try again, or discard them."));
    bar->held = request;
  } else {
    carry_out(self, request);
  }
  bar->discards_edits = false;
}
