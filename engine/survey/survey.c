#include "survey/survey.h"

#include "base/progress.h"
#include "base/report.h"
#include "base/system.h"
#include "base/system_workers.h"
#include "base/text.h"
#include "files/image.h"
#include "files/output_file.h"
#include "plugins/files/src/path.h"
#include "survey/judge.h"
#include "survey/sheet.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SECONDS = 120 }; // of processor time, for one character

// What a worker hands back, besides its pictures.
typedef struct work_report {
  verdict judged;
  bool is_judged;
  char drawing_error[300];
} work_report;

// A run of candidates that share a sheet.
typedef struct batch {
  const survey_setup *setup;
  int first, count;
  work_report *reports; // in memory that the workers share
  SDL_Surface *sheet;   // whose pixels are too; or NULL
} batch;

// ---- In a worker -------------------------------------------------------------------------------

typedef struct first_error {
  char text[300];
} first_error;

// Warnings are `check`'s to list.
static bool note_error(void *user, const md25_message *message) {
  first_error *noted = user;
  if (message->severity == MD25_ERROR && !*noted->text)
    SDL_utf8strlcpy(noted->text, message->text, sizeof noted->text);
  return false;
}

// What follows a semicolon in an error is advice.
static void fail_with_error(outcome *result, const char *prefix, first_error *noted) {
  char *reason = text_format("%s%.*s", prefix, (int)strcspn(noted->text, ";"), noted->text);
  outcome_fail(result, reason, "%s", "");
  free(reason);
  *noted->text = '\0';
}

static bool open_split(performer *split, const survey_setup *setup, const candidate *player,
                       const char *scratch) {
  char *folder = path_join(scratch, "split");
  bool opened = setup->split(setup->host, player->path, folder) &&
                performer_open(split, setup->host, folder, setup->sheet_folder != NULL);
  free(folder);
  return opened;
}

static void judge_and_draw(const batch *self, int index, const char *scratch) {
  const survey_setup *setup = self->setup;
  const candidate *subject = &setup->found->items[self->first + index];
  search_path *search = &setup->host->search;
  work_report *done = &self->reports[index];
  outcome *tests = done->judged.tests;
  first_error noted = {0};
  report_listen(note_error, &noted);
  int roots = search->count;
  if (subject->archive) host_add_named_games(setup->host, (const char *[]){subject->archive}, 1);
  int added = search->count - roots;
  host_add_game_around(setup->host, subject->path);

  performer original, split = {0};
  sheet_row row = {.name = subject->name, .judged = &done->judged};
  if (performer_open(&original, setup->host, subject->path, self->sheet != NULL)) {
    row.original = &original;
    judge_character(&original, subject->kind, &done->judged);
  } else {
    outcome_fail(&tests[TEST_PLAYS], "it does not load", "%s", noted.text);
    outcome_fail(&tests[TEST_AIMS], "it does not load", "%s", noted.text);
  }
  *noted.text = '\0';
  if (row.original && subject->kind == QUAKE2_PLAYER) {
    if (open_split(&split, setup, subject, scratch)) {
      row.split = &split;
      judge_split(&original, &split, &done->judged);
    } else {
      fail_with_error(&tests[TEST_AIMS], "", &noted);
    }
  }
  done->is_judged = true;

  *noted.text = '\0';
  if (self->sheet && !sheet_draw_row(setup->host, &row, self->sheet, index * ROW_HEIGHT))
    SDL_strlcpy(done->drawing_error, noted.text, sizeof done->drawing_error);
  performer_close(&split);
  performer_close(&original);
  search_path_truncate(search, search->count - added);
  report_listen(NULL, NULL);
}

// The next candidate must not find this one's game beneath it.
static void work_on_candidate(void *user, int index, const char *scratch) {
  const batch *self = user;
  search_path *search = &self->setup->host->search;
  char *base = search->has_base ? text_copy(search_path_base(search)) : NULL;
  judge_and_draw(self, index, scratch);
  report_listen(note_error, &(first_error){0}); // its damaged packs have been reported once
  search_path_set_base(search, base);
  report_listen(NULL, NULL);
  free(base);
}

// ---- In the survey's own process ---------------------------------------------------------------

static char *sheet_path(const survey_setup *setup, int number) {
  return text_format("%s/sheet-%03d.png", setup->sheet_folder, number);
}

static bool save_sheet(const batch *self) {
  for (int i = 0; i < self->count; i++) {
    const char *error = self->reports[i].drawing_error;
    if (*error) return FAIL(NULL, 0, "%s", error);
  }
  char *path = sheet_path(self->setup, self->first / ROWS_A_SHEET + 1);
  bool saved = output_file_check(path, FILE_IMAGE, &self->setup->host->search) &&
               image_save_png(path, self->sheet);
  free(path);
  return saved;
}

static void collect_verdicts(const batch *self, verdict *verdicts) {
  for (int i = 0; i < self->count; i++) {
    verdict *judged = &verdicts[self->first + i];
    *judged = self->reports[i].judged;
    for (int test = 0; !self->reports[i].is_judged && test < TEST_COUNT; test++) {
      if (judged->tests[test].result == UNTRIED)
        outcome_fail(&judged->tests[test], "md25 crashed or took too long", "%s", "");
    }
  }
}

static void show_progress(void *user, int done) {
  const batch *self = user;
  progress_show("judging", self->first + done, self->setup->found->count);
}

static bool run_batch(batch *self, verdict *verdicts) {
  size_t reports_size = (size_t)self->count * sizeof *self->reports;
  int height = self->setup->sheet_folder ? self->count * ROW_HEIGHT : 0;
  size_t size = reports_size + (size_t)height * SHEET_WIDTH * 3;
  self->reports = workers_share(size);
  if (!self->reports) return false;
  if (height > 0) {
    self->sheet =
        SDL_CreateRGBSurfaceWithFormatFrom(self->reports + self->count, SHEET_WIDTH, height, 24,
                                           SHEET_WIDTH * 3, SDL_PIXELFORMAT_RGB24);
  }
  worker_jobs jobs = {.count = self->count,
                      .most_seconds = MOST_SECONDS,
                      .work = work_on_candidate,
                      .progress = show_progress,
                      .user = self};
  bool done = workers_run(&jobs) && (!self->sheet || save_sheet(self));
  collect_verdicts(self, verdicts);
  SDL_FreeSurface(self->sheet);
  workers_unshare(self->reports, size);
  return done;
}

// Those of an earlier, longer survey would pass for this one's.
static void remove_later_sheets(const survey_setup *setup) {
  bool removed = true;
  for (int number = (setup->found->count - 1) / ROWS_A_SHEET + 2; removed; number++) {
    char *path = sheet_path(setup, number);
    removed = file_type_on_disk(path) == FILE_IMAGE && system_remove(path);
    free(path);
  }
}

bool survey_run(const survey_setup *setup, verdict *verdicts) {
  int count = setup->found->count, batch_size = setup->sheet_folder ? ROWS_A_SHEET : count;
  bool going = true;
  for (int first = 0; going && first < count; first += batch_size) {
    batch next = {.setup = setup, .first = first, .count = SDL_min(batch_size, count - first)};
    going = run_batch(&next, verdicts);
  }
  progress_clear();
  if (going && setup->sheet_folder) remove_later_sheets(setup);
  return going;
}
