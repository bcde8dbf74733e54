#include "mixer/timeline.h"

#include <string.h>

// Returns an array with room for one more, or NULL.
static void *with_room(const md25_host *host, void *items, int count, int *capacity, size_t size) {
  if (count < *capacity) return items;
  int larger = count > 0 ? 2 * count : 8;
  void *moved = mdi_allocate(host, (size_t)larger * size);
  if (!moved) return NULL;
  if (count > 0) memcpy(moved, items, (size_t)count * size);
  mdi_free(host, items);
  *capacity = larger;
  return moved;
}

bool mdi_add_call(timeline *line, const md25_host *host, const timed_call *call) {
  timed_call *calls =
      with_room(host, line->calls, line->call_count, &line->call_capacity, sizeof *call);
  if (!calls) return false;
  line->calls = calls;
  calls[line->call_count++] = *call;
  return true;
}

bool mdi_add_change(timeline *line, const md25_host *host, const track_change *change) {
  track_change *changes =
      with_room(host, line->changes, line->change_count, &line->change_capacity, sizeof *change);
  if (!changes) return false;
  line->changes = changes;
  changes[line->change_count++] = *change;
  return true;
}

void mdi_free_timeline(timeline *line, const md25_host *host) {
  mdi_free(host, line->calls);
  mdi_free(host, line->changes);
}

moment mdi_next_cause(const timeline *line, moment after) {
  moment next = whole_tick().until;
  for (int i = 0; i < line->call_count; i++) {
    time_span holds = line->calls[i].holds;
    if (!comes_before(holds.from, holds.until)) continue;
    moment end = comes_before(after, holds.from) ? holds.from : holds.until;
    if (comes_before(after, end) && comes_before(end, next)) next = end;
  }
  return next;
}
