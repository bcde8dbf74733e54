#include "base/report.h"
#include "capture/sample.h"
#include "trace/starts.h"

#include <stdlib.h>

enum {
  MOST_HIGHLIGHTS = 256,
  LEAST_STRETCHES = 12, // a run is cut at least this often, so that a long scene is seen to move
  MOST_SAMPLES = 512    // kept of one stretch, while its middle is not yet known
};

static const double shortest_stretch = 0.045; // seconds; any less is only the start of a fade

typedef struct cutter {
  session *run;
  starts *starts;
  int changes_seen; // of the scenario
  int64_t began;    // the stretch's first tick
  frame_list stretch, chosen;
} cutter;

static bool same_part(const md25_part *a, const md25_part *b) {
  if (a->mesh != b->mesh || a->scene != b->scene || a->weight_count != b->weight_count)
    return false;
  for (int i = 0; i < a->weight_count; i++) {
    const md25_weight *first = &a->weights[i], *second = &b->weights[i];
    if (first->pose != second->pose || first->weight != second->weight) return false;
  }
  for (int i = 0; i < 16; i++) {
    if (a->matrix[i] != b->matrix[i]) return false;
  }
  return a->skins == b->skins;
}

static bool same_take(const take *a, const take *b) {
  int same = 0;
  while (same < a->part_count && same < b->part_count &&
         same_part(&a->parts[same], &b->parts[same])) {
    same++;
  }
  return same == a->part_count && same == b->part_count;
}

static void keep_middle(cutter *self) {
  if (self->stretch.count == 0) return;
  int middle = self->stretch.count / 2, count = self->chosen.count;
  if (count > 0 && same_take(&self->chosen.takes[count - 1], &self->stretch.takes[middle])) return;
  frames_move(&self->stretch, middle, &self->chosen);
}

static bool something_happened(cutter *self, const posed_actor *seen) {
  const scenario *played = self->run->scenario;
  int before = self->changes_seen;
  while (self->changes_seen < played->count &&
         played->changes[self->changes_seen].start <= self->run->now) {
    self->changes_seen++;
  }
  bool happened = self->changes_seen > before;
  for (int i = 0; i < seen->pose.part_count; i++) {
    happened |= starts_take(self->starts, self->run, seen, &seen->pose.parts[i]);
  }
  return happened;
}

// `longest` is in ticks.
static void watch_tick(cutter *self, int64_t longest) {
  session *run = self->run;
  if (session_look(run, run->now) == 0) return;
  int64_t length = run->ticks - self->began;
  if (something_happened(self, run->actors) || length >= longest) {
    if (length >= longest || (double)length / run->hz >= shortest_stretch) keep_middle(self);
    frames_clear(&self->stretch);
    self->began = run->ticks;
  }
  if ((run->ticks - self->began) % (longest / MOST_SAMPLES + 1) != 0) return;
  frames_add_moment(&self->stretch, &run->actors->pose, run->now);
}

static void thin_out(frame_list *all, frame_list *film) {
  int count = SDL_min(all->count, MOST_HIGHLIGHTS);
  if (count < all->count) {
    report(MD25_WARNING, NULL, 0,
           "the sheet shows %d of %d moments; lower --seconds, or choose some with --at", count,
           all->count);
  }
  for (int64_t i = 0; i < count; i++) frames_move(all, (int)(i * all->count / count), film);
}

bool sample_highlights(frame_list *film, session *run, double seconds) {
  if (!simulation_can_reach(run->hz, seconds)) return false;
  int64_t longest = (int64_t)(seconds * run->hz / LEAST_STRETCHES) + 1;
  cutter self = {.run = run, .starts = starts_create()};
  bool going = true;
  while (going && session_next_time(run) <= seconds) {
    going = starts_tick(self.starts, run) && !session_failed(run);
    if (going) watch_tick(&self, longest);
  }
  keep_middle(&self);
  if (going) thin_out(&self.chosen, film);
  frames_clear(&self.stretch);
  frames_clear(&self.chosen);
  free(self.starts);
  return going && (film->count > 0 ||
                   FAIL(NULL, 0, "nothing has reached the receiver by %g seconds", seconds));
}
