#include "mixer/ended_oneshots.h"

static ended_oneshot *find_scene(const ended_list *list, ended_oneshot playing) {
  for (int i = 0; i < list->count; i++) {
    ended_oneshot *item = &list->items[i];
    if (item->scene == playing.scene && item->track == playing.track) return item;
  }
  return NULL;
}

bool mdi_has_ended(const ended_list *list, ended_oneshot playing, double now) {
  const ended_oneshot *item = find_scene(list, playing);
  return item && playing.start <= item->start && item->start <= now;
}

bool mdi_note_ended(ended_list *list, const md25_host *host, ended_oneshot playing, double now) {
  if (mdi_has_ended(list, playing, now)) return true;
  ended_oneshot *item = find_scene(list, playing);
  if (!item) {
    ended_oneshot *items = mdi_grow(host, list->items, list->count, &list->capacity, sizeof *items);
    if (!items) return false;
    list->items = items;
    item = &items[list->count++];
  }
  *item = playing;
  return true;
}
