#include "pose/stride.h"

#include "pose/fade.h"

#include <math.h>

// A scene with a lead-in starts this many cycles past it, so that it can go backwards too.
enum { CYCLES_PAST_LEAD_IN = 1024 };

static int start_of_cycle(const scene *s) {
  return s->cue_count > 0 ? s->cues[0].pose : s->info.lead_in;
}

slot mdi_in_phase(const slot *leader, const scene_list *scenes, int scene_number, double time) {
  const scene *from = scene_at(scenes, leader->scene), *to = scene_at(scenes, scene_number);
  double position = mdi_slot_position(leader, &from->info, time);
  double phase = (position - start_of_cycle(from)) / cycle_poses(&from->info);
  double cycles = phase + (start_of_cycle(to) - to->info.lead_in) / (double)cycle_poses(&to->info);
  cycles = cycles - floor(cycles) + (to->info.lead_in > 0 ? CYCLES_PAST_LEAD_IN : 0);
  double rate = leader->rate * cycle_seconds(&to->info) / cycle_seconds(&from->info);
  return (slot){.scene = scene_number,
                .moves = true,
                .origin = leader->origin,
                .start = time,
                .pos = to->info.lead_in + cycles * cycle_poses(&to->info),
                .rate = fmax(-LARGEST_NUMBER, fmin(rate, LARGEST_NUMBER))};
}

// The first spare slot that is not fading out, or MD25_SLOTS.
static int free_slot(const track *t, double time) {
  int index = 1;
  while (index < MD25_SLOTS && !fade_has_ended(&t->slots[index], time) &&
         t->slots[index].weight != 0)
    index++;
  return index;
}

bool mdi_has_room_for_partner(const track *t, double time) {
  return free_slot(t, time) < MD25_SLOTS;
}

void mdi_set_partner(track *t, const scene_list *scenes, int scene_number, double share,
                     double time) {
  if (share <= 0) {
    end_partnership(t);
    return;
  }
  for (int i = free_slot(t, time); i > 1; i--) t->slots[i] = t->slots[i - 1];
  t->slots[1] = mdi_in_phase(t->slots, scenes, scene_number, t->slots[0].start);
  t->slots[1].weight = share;
}
