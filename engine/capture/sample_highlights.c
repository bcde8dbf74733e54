// A run is cut into stretches wherever a scene starts or an input changes, and the middle frame of
// each is a highlight.
#include "base/report.h"
#include "capture/sample.h"
#include "trace/scene_starts.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 512 }; // frames kept of a stretch, whose middle is not known until it ends

static const double shortest_stretch = 0.045; // seconds; any less is only the start of a fade

typedef struct highlighter {
  session *run;
  starts *starts;
  int changes_seen; // how many of the scenario's changes have started
  int64_t began;    // the stretch's first tick
  frame_list stretch, chosen;
} highlighter;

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

static bool same_frame(const captured_frame *a, const captured_frame *b) {
  int same = 0;
  while (same < a->part_count && same < b->part_count &&
         same_part(&a->parts[same], &b->parts[same])) {
    same++;
  }
  return same == a->part_count && same == b->part_count;
}

static void keep_middle(highlighter *self) {
  if (self->stretch.count == 0) return;
  int middle = self->stretch.count / 2, count = self->chosen.count;
  if (count > 0 && same_frame(&self->chosen.items[count - 1], &self->stretch.items[middle])) return;
  frames_move(&self->stretch, middle, &self->chosen);
}

static bool something_happened(highlighter *self, const posed_actor *seen) {
  const scenario *played = self->run->scenario;
  int before = self->changes_seen;
  while (self->changes_seen < played->count &&
         played->changes[self->changes_seen].start <= self->run->now) {
    self->changes_seen++;
  }
  bool happened = self->changes_seen > before;
  for (int i = 0; i < seen->pose.part_count; i++) {
    happened |= starts_poll(self->starts, self->run, seen, &seen->pose.parts[i]);
  }
  return happened;
}

// `longest` is the most ticks in a stretch.
static void sample_tick(highlighter *self, int64_t longest) {
  session *run = self->run;
  if (session_pose_actors(run, run->now) == 0) return;
  int64_t length = run->ticks - self->began;
  if (something_happened(self, run->actors) || length >= longest) {
    if (length >= longest || (double)length / run->hz >= shortest_stretch) keep_middle(self);
    frames_clear(&self->stretch);
    self->began = run->ticks;
  }
  if ((run->ticks - self->began) % (longest / MOST_SAMPLES + 1) != 0) return;
  frames_add_moment(&self->stretch, &run->actors->pose, run->now);
}

static void thin_out(frame_list *all, frame_list *frames) {
  int count = SDL_min(all->count, MOST_HIGHLIGHTS);
  if (count < all->count) {
    report(MD25_WARNING, NULL, 0,
           "the sheet shows %d of %d moments; lower --seconds, or choose some with --at", count,
           all->count);
  }
  for (int64_t i = 0; i < count; i++) frames_move(all, (int)(i * all->count / count), frames);
}

bool sample_highlights(frame_list *frames, session *run, double seconds, int room) {
  if (!simulation_can_reach(run->hz, seconds)) return false;
  int64_t longest = (int64_t)(seconds * run->hz / LEAST_STRETCHES) + 1;
  highlighter self = {.run = run, .starts = starts_create()};
  bool going = true;
  while (going && session_next_time(run) <= seconds) {
    going = starts_tick(self.starts, run) && !session_failed(run);
    if (going) sample_tick(&self, longest);
    if (room < MOST_HIGHLIGHTS && self.chosen.count > room) break;
  }
  keep_middle(&self);
  if (going) thin_out(&self.chosen, frames);
  frames_clear(&self.stretch);
  frames_clear(&self.chosen);
  free(self.starts);
  return going && (frames->count > 0 ||
                   FAIL(NULL, 0, "nothing has reached the receiver by %g seconds", seconds));
}
