#include "trace/scene_starts.h"

#include "base/memory.h"

#include <math.h>

starts *starts_create(void) {
  return allocate(1, sizeof(starts));
}

// Only rules that run here, with no link between, can be asked about their slots.
static bool inspect(const session *run, int part, double time, md25_slot_report *slot) {
  if (!run->local || run->simulated_link) return false;
  const md25_part_report *report =
      run->api->actor_inspect(run->local->world, run->local->actor, part, time);
  if (report) *slot = report->slots[0];
  return report != NULL;
}

// A change of rate moves a slot's start time too, but is no restart: the position stays as it was.
static bool is_restart(const md25_slot_report *before, const md25_slot_report *after) {
  if (after->frame != before->frame) return true;
  if (after->start == before->start || fabs(after->position - before->position) < 1e-6)
    return false;
  double held = fmax(0, fmin(before->position, before->scene->count - 1));
  return after->rate == before->rate || fabs(after->position - held) > 1e-6;
}

bool starts_tick(starts *self, session *run) {
  part_history *own = self->parts[0];
  double time = session_next_time(run);
  int count = 0;
  while (count < MD25_MAX_PARTS && inspect(run, count, time, &own[count].before)) count++;
  if (!session_tick(run)) return false;
  for (int i = 0; i < count; i++) {
    md25_slot_report after;
    own[i].restarted |= inspect(run, i, time, &after) && is_restart(&own[i].before, &after);
  }
  return true;
}

// A receiver has no slots to inspect, so there a restart shows only as a scene fading in over
// itself.
static bool fades_in_again(const part_history *last, const md25_part *part) {
  return part->frames[1] == part->frames[0] && part->slot_weights[0] < last->weight - 0.01F;
}

bool starts_poll(starts *self, const session *run, const posed_actor *seen, const md25_part *part) {
  part_history *last = &self->parts[seen->slot][part->index];
  bool received = run->simulated_link || run->client;
  bool started = !last->seen || last->frame != part->frames[0] || last->restarted ||
                 (received && fades_in_again(last, part));
  *last = (part_history){.seen = true, .frame = part->frames[0], .weight = part->slot_weights[0]};
  return started;
}
