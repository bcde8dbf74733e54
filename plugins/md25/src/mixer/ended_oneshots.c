#include "mixer/ended_oneshots.h"

#include <string.h>

void mdi_init_ended(ended_list *list) {
  *list = (ended_list){.items = list->first, .capacity = COUNT_OF(list->first)};
}

void mdi_free_ended(ended_list *list, const md25_host *host) {
  if (list->items != list->first) mdi_free(host, list->items);
}

static bool make_room(ended_list *list, const md25_host *host) {
  if (list->count < list->capacity) return true;
  size_t size = (size_t)list->count * sizeof *list->items;
  ended_oneshot *items = mdi_allocate(host, 2 * size);
  if (!items) return false;
  memcpy(items, list->items, size);
  mdi_free_ended(list, host);
  list->items = items;
  list->capacity *= 2;
  return true;
}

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
  if (!item && !make_room(list, host)) return false;
  *(item ? item : &list->items[list->count++]) = playing;
  return true;
}
