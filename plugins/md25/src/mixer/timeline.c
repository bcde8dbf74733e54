#include "mixer/timeline.h"

bool mdi_add_call(timeline *line, const md25_host *host, const timed_call *call) {
  timed_call *calls =
      mdi_grow(host, line->calls, line->call_count, &line->call_capacity, sizeof *call);
  if (!calls) return false;
  line->calls = calls;
  calls[line->call_count++] = *call;
  return true;
}

bool mdi_add_change(timeline *line, const md25_host *host, const track_change *change) {
  track_change *changes =
      mdi_grow(host, line->changes, line->change_count, &line->change_capacity, sizeof *change);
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
