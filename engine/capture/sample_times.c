#include "base/memory.h"
#include "base/report.h"
#include "capture/sample.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_FRAMES = 100000 };

// Returns false, having added an empty frame, if no snapshot has reached the receiver yet.
static bool add_moment(frame_list *frames, session *run, double time) {
  static const md25_pose nothing;
  bool seen = session_pose_actors(run, time) > 0;
  frames_add_moment(frames, seen ? &run->actors[0].pose : &nothing, time);
  return seen;
}

// The index of the earliest time that has no frame yet, which is one whose place is -1.
static int find_next(const double *times, const int *places, int count) {
  int next = -1;
  for (int i = 0; i < count; i++) {
    if (places[i] < 0 && (next < 0 || times[i] < times[next])) next = i;
  }
  return next;
}

bool sample_times(frame_list *frames, session *run, const double *times, int count) {
  for (int i = 0; i < count; i++) {
    if (!simulation_can_reach(run->hz, times[i])) return false;
  }
  frame_list by_time = {0}; // since time only runs forwards
  int *places = allocate((size_t)count, sizeof *places);
  for (int i = 0; i < count; i++) places[i] = -1;
  while (by_time.count < count) {
    int next = find_next(times, places, count);
    if (!session_run_to(run, times[next])) break;
    places[next] = by_time.count;
    if (add_moment(&by_time, run, times[next])) continue;
    report(MD25_WARNING, NULL, 0,
           "nothing has reached the receiver by %g seconds, so that picture is empty; try a later "
           "--at",
           times[next]);
  }
  bool whole = by_time.count == count;
  for (int i = 0; whole && i < count; i++) frames_move(&by_time, places[i], frames);
  frames_clear(&by_time);
  free(places);
  return whole;
}

bool sample_evenly(frame_list *frames, session *run, double seconds, int fps) {
  double count = fmax(1, ceil(seconds * fps - 1e-6));
  if (count > MOST_FRAMES) {
    return FAIL(
        NULL, 0,
        "%g seconds at %d a second is over the limit of %d pictures; lower --seconds or --fps",
        seconds, fps, MOST_FRAMES);
  }
  if (!simulation_can_reach(run->hz, (count - 1) / fps)) return false;
  for (int i = 0; i < (int)count; i++) {
    double time = (double)i / fps;
    if (!session_run_to(run, time)) return false;
    add_moment(frames, run, time);
  }
  return true;
}
