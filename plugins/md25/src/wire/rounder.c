#include "wire/rounder.h"

#include <string.h>

size_t mdi_rounder_size(const md25_character *character) {
  return (size_t)character->track_count * sizeof(track) +
         (size_t)character->part_count * sizeof(part_state);
}

rounder mdi_rounder_in(void *memory, const md25_character *character) {
  rounder r = {.tracks = memory};
  r.parts = (void *)(r.tracks + character->track_count);
  reset_rounder(&r);
  return r;
}

// Copies an item, and returns whether that changed it. Padding that differs only costs time.
static bool update(void *seen, const void *item, size_t size) {
  if (memcmp(seen, item, size) == 0) return false;
  memcpy(seen, item, size);
  return true;
}

static void round_track(rounder *r, const anim_state *anim, int index, double now,
                        wire_track *out) {
  const track_info *info = &anim->character->tracks[index];
  track on_host_clock = anim->tracks[index];
  for (int i = 0; i < MD25_SLOTS; i++) {
    on_host_clock.slots[i].start -= anim->clock_offset;
    on_host_clock.slots[i].fade_start -= anim->clock_offset;
  }
  *out = mdi_round_track(&on_host_clock, info, now);
  r->good_until = fmin(r->good_until, mdi_track_rounds_alike_until(&on_host_clock, info, now));
}

void mdi_round_anim_state(rounder *r, const anim_state *anim, double now, snapshot *rounded) {
  bool all = !rounds_as_before(r, now) || anim->clock_offset != r->clock_offset;
  if (all) r->good_until = HUGE_VAL;
  r->good_from = now;
  r->clock_offset = anim->clock_offset;
  for (int t = 0; t < anim->character->track_count; t++) {
    if (update(&r->tracks[t], &anim->tracks[t], sizeof(track)) || all)
      round_track(r, anim, t, now, &rounded->tracks[t]);
  }
  for (int i = 0; i < anim->character->part_count; i++) {
    if (update(&r->parts[i], &anim->parts[i], sizeof(part_state)) || all)
      rounded->parts[i] = mdi_round_part(anim, i);
  }
  if (!anim->controls) return;
  *rounded->controls = (wire_controls){.count = anim->controls->count};
  for (int i = 0; i < anim->controls->count; i++)
    rounded->controls->items[i] = mdi_round_control(&anim->controls->items[i]);
}
