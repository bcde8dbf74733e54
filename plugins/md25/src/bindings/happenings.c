#include "bindings/happenings.h"

#include <math.h>
#include <string.h>

static bool make_room(happening_list *list, const md25_host *host) {
  if (list->count < (list->more ? list->capacity : COUNT_OF(list->first))) return true;
  size_t size = (size_t)list->count * sizeof(happening);
  happening *more = mdi_allocate(host, 2 * size);
  if (!more) return false;
  memcpy(more, happenings_in(list), size);
  mdi_free(host, list->more);
  list->more = more;
  list->capacity = 2 * list->count;
  return true;
}

// The time of an event's oldest fresh happening is in its second item.
static void keep_within_limit(happening_list *list, int input) {
  happening *items = happenings_in(list);
  int count = 0, second = 0;
  for (int i = 0; i < list->count; i++) {
    if (items[i].input == input && ++count == 2) second = i;
  }
  if (count < MAX_HAPPENINGS) return;
  list->count--;
  memmove(&items[second], &items[second + 1], (size_t)(list->count - second) * sizeof *items);
}

bool mdi_add_happening(happening_list *list, const md25_host *host, happening added) {
  keep_within_limit(list, added.input);
  if (!make_room(list, host)) return false;
  happenings_in(list)[list->count++] = added;
  return true;
}

int mdi_times_of_event(happening_list *list, int input, double latest,
                       double times[1 + MAX_HAPPENINGS]) {
  const happening *items = happenings_in(list);
  int fresh = 0;
  for (int i = 0; i < list->count; i++) {
    if (items[i].input == input) times[fresh++] = items[i].replaced;
  }
  times[fresh] = latest;
  for (int i = fresh - 1; i > 0; i--) times[i] = fmin(times[i], times[i + 1]);
  return fresh;
}
