#include "formats/sidecar/pose_runs.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { MAX_DIGITS = 18 };

// "run03" is the word "run" and the number 3.
typedef struct pose_name {
  span word;
  int64_t number; // -1 if it has none
  bool is_egoboo;
} pose_name;

static int skip_between(const char *name, int at, char lowest, char highest) {
  while (name[at] >= lowest && name[at] <= highest) at++;
  return at;
}

// Egoboo names a pose by two capitals for the action, a number, and any capitals for what happens
// then: "WB07F" has a footfall. Returns where the number ends, or 0 for any other kind of name.
static int end_of_egoboo_number(const char *name) {
  if (skip_between(name, 0, 'A', 'Z') != 2) return 0;
  int end = skip_between(name, 2, '0', '9');
  return end >= 4 && !name[skip_between(name, end, 'A', 'Z')] ? end : 0;
}

static pose_name split_name(const char *name, pose_naming naming) {
  int egoboo_end = naming == PLAIN_NAMES ? 0 : end_of_egoboo_number(name);
  int end = egoboo_end ? egoboo_end : (int)strlen(name), digits = end;
  while (digits > 0 && end - digits < MAX_DIGITS && is_digit(name[digits - 1])) digits--;
  pose_name split = {{name, digits}, digits < end ? 0 : -1, egoboo_end > 0};
  for (int i = digits; i < end; i++) split.number = split.number * 10 + (name[i] - '0');
  while (split.word.length > 0 && strchr(" ._-", name[split.word.length - 1])) split.word.length--;
  return split;
}

// A jump in the numbering starts a new run: pain104, pain201. Egoboo's numbers may be out of order.
static bool continues(const char *before, const char *name, pose_naming naming) {
  pose_name a = split_name(before, naming), b = split_name(name, naming);
  bool in_order = b.number == a.number || b.number == a.number + 1;
  bool in_action = a.is_egoboo && b.is_egoboo && b.number > 1 && b.number < 100;
  return a.word.length == b.word.length && (in_order || in_action) &&
         memcmp(before, name, (size_t)a.word.length) == 0;
}

int mdi_end_of_run(const md25_mesh *mesh, int first, pose_naming naming) {
  int end = first + 1;
  while (end < mesh->pose_count &&
         continues(mesh->poses[end - 1].name, mesh->poses[end].name, naming))
    end++;
  return end;
}

run_name mdi_name_run(const md25_stored_pose *first, pose_naming naming) {
  pose_name split = split_name(first->name, naming);
  span word = split.word.length > 0 ? split.word : (span){"poses", 5};
  run_name name;
  if (split.number >= 100 && split.number % 100 <= 1) { // a run from pain201 is named pain2
    snprintf(name.text, sizeof name.text, "%.*s%lld", word.length, word.start,
             (long long)split.number / 100);
  } else { // with no number to drop, the word alone would find the first pose and not the run
    snprintf(name.text, sizeof name.text, "%.*s%s", word.length, word.start,
             split.number < 0 ? "_all" : "");
  }
  return name;
}
