#include "edit/text_merge.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
  SAME_LINE = 250,      // the score for pairing equal lines; any others get at most 101
  MOST_SCORES = 1 << 24 // beyond this many, lines are paired in order
};

typedef struct lines {
  char *text;
  piece *items; // without their line ends; then one more, past the end of the text
  int count;
} lines;

static lines split_lines(const sidecar_text *source) {
  lines self = {.text = text_copy(source->decoded)};
  int length = (int)strlen(self.text);
  for (int at = 0;; self.count++) {
    self.items = grow_array(self.items, self.count, sizeof *self.items);
    int end = at < length ? at + (int)strcspn(self.text + at, "\n") : at;
    self.items[self.count] = (piece){at, end};
    if (at >= length) return self;
    self.text[end] = '\0';
    at = end + 1;
  }
}

static const char *line_at(const lines *self, int index) {
  return self->text + self->items[index].start;
}

static void lines_free(lines *self) {
  free(self->text);
  free(self->items);
}

// ---- Pairing -----------------------------------------------------------------------------------

// How likely it is that one line became the other, going by what their starts and ends share.
static int likeness(const char *a, const char *b) {
  size_t a_length = strlen(a), b_length = strlen(b), most = SDL_min(a_length, b_length);
  size_t start = 0, end = 0;
  while (start < most && a[start] == b[start]) start++;
  if (start == a_length && start == b_length) return SAME_LINE;
  while (start + end < most && a[a_length - 1 - end] == b[b_length - 1 - end]) end++;
  return 1 + (int)(100 * (start + end) / SDL_max(a_length, b_length));
}

// Pairs `rows` lines of `base` with `columns` of `side`, both from `first`, for the best score.
static void pair_changed(const lines *base, const lines *side, int first, int rows, int columns,
                         int *pairs) {
  size_t stride = (size_t)columns + 1;
  if ((size_t)rows + 1 > MOST_SCORES / stride) {
    for (int i = 0; i < SDL_min(rows, columns); i++) pairs[first + i] = first + i;
    return;
  }
  int *best = allocate(((size_t)rows + 1) * stride, sizeof *best); // for all from there on
  for (int i = rows - 1; i >= 0; i--) {
    int *row = best + (size_t)i * stride, *below = row + stride;
    for (int j = columns - 1; j >= 0; j--) {
      int paired = below[j + 1] + likeness(line_at(base, first + i), line_at(side, first + j));
      row[j] = SDL_max(paired, SDL_max(below[j], row[j + 1]));
    }
  }
  for (int i = 0, j = 0; i < rows && j < columns;) {
    const int *row = best + (size_t)i * stride, *below = row + stride;
    if (row[j] == below[j + 1] + likeness(line_at(base, first + i), line_at(side, first + j))) {
      pairs[first + i++] = first + j++;
    } else if (row[j] == below[j]) {
      i++;
    } else {
      j++;
    }
  }
  free(best);
}

// For each line of `base`, the line of `side` that it became, or -1; and then the count of those.
static int *pair_lines(const lines *base, const lines *side) {
  int *pairs = allocate((size_t)base->count + 1, sizeof *pairs);
  int first = 0, rows = base->count, columns = side->count;
  for (int i = 0; i < rows; i++) pairs[i] = -1;
  pairs[rows] = columns;
  for (; first < SDL_min(rows, columns) && strcmp(line_at(base, first), line_at(side, first)) == 0;
       first++)
    pairs[first] = first;
  while (first < SDL_min(rows, columns) &&
         strcmp(line_at(base, rows - 1), line_at(side, columns - 1)) == 0)
    pairs[--rows] = --columns;
  pair_changed(base, side, first, rows - first, columns - first, pairs);
  return pairs;
}

// ---- Merging -----------------------------------------------------------------------------------

typedef struct merge {
  lines base, ours, theirs;
  int *in_ours, *in_theirs; // from pair_lines
  sidecar_text *result; // is changed from the end backwards, so that `theirs` still places lines
  int conflict;
} merge;

// What a line of the base became, or else the next one that was not removed.
static int next_paired(const int *pairs, int line) {
  while (pairs[line] < 0) line++;
  return pairs[line];
}

// The first of the lines that were inserted before one of the base's.
static int first_inserted(const int *pairs, int line) {
  while (line > 0 && pairs[line - 1] < 0) line--;
  return line > 0 ? pairs[line - 1] + 1 : 0;
}

// Ours go after theirs, whose numbers a game may know already.
static void insert_before(merge *self, int line) {
  int place = next_paired(self->in_theirs, line);
  char *inserted = NULL;
  for (int i = first_inserted(self->in_ours, line); i < self->in_ours[line]; i++) {
    const char *ours = line_at(&self->ours, i);
    int twin = first_inserted(self->in_theirs, line);
    while (twin < place && strcmp(line_at(&self->theirs, twin), ours) != 0) twin++;
    if (twin < place) continue;
    char *longer = inserted ? text_format("%s\n%s", inserted, ours) : text_copy(ours);
    free(inserted);
    inserted = longer;
  }
  if (inserted) sidecar_text_insert_lines(self->result, self->theirs.items[place].start, inserted);
  free(inserted);
}

// NULL stands for a line that was removed.
static bool same_line(const char *a, const char *b) {
  return a && b ? strcmp(a, b) == 0 : a == b;
}

static void keep_both(merge *self, int line, const char *ours) {
  int place = next_paired(self->in_theirs, line);
  self->conflict = place + 1;
  if (!ours) return;
  char *remark = text_format("// the workbench had: %s", ours);
  place += self->in_theirs[line] >= 0;
  sidecar_text_insert_lines(self->result, self->theirs.items[place].start, remark);
  free(remark);
}

static void merge_line(merge *self, int line) {
  int own = self->in_ours[line], other = self->in_theirs[line];
  const char *base = line_at(&self->base, line), *ours = own < 0 ? NULL : line_at(&self->ours, own),
             *theirs = other < 0 ? NULL : line_at(&self->theirs, other);
  if (same_line(ours, base) || same_line(ours, theirs)) return;
  if (!same_line(theirs, base)) {
    keep_both(self, line, ours);
  } else if (ours) {
    sidecar_text_splice(self->result, self->theirs.items[other], ours);
  } else {
    sidecar_text_remove_line(self->result, self->theirs.items[other]);
  }
}

int text_merge(const sidecar_text *base, const sidecar_text *ours, sidecar_text *theirs) {
  if (sidecar_text_equal(base, theirs)) {
    sidecar_text_free(theirs);
    *theirs = sidecar_text_copy(ours);
    return 0;
  }
  merge self = {.base = split_lines(base),
                .ours = split_lines(ours),
                .theirs = split_lines(theirs),
                .result = theirs};
  self.in_ours = pair_lines(&self.base, &self.ours);
  self.in_theirs = pair_lines(&self.base, &self.theirs);
  for (int line = self.base.count; line >= 0; line--) {
    if (line < self.base.count) merge_line(&self, line);
    insert_before(&self, line);
  }
  free(self.in_ours);
  free(self.in_theirs);
  lines_free(&self.base);
  lines_free(&self.ours);
  lines_free(&self.theirs);
  return self.conflict;
}
