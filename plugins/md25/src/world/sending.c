// Encoding actors for the wire. wire/receiver.c is the other end.
#include "world/step_cues.h"

static bool start_sending(md25_world *world, md25_actor id, actor_entry *entry) {
  entry->sender = mdi_sender_new(&world->host, entry->actor->anim.character);
  if (entry->sender) mdi_send_early_cues(world, id, entry->sender);
  if (!entry->sender) report_no_memory(&world->host);
  return entry->sender != NULL;
}

int md25_actor_encode(md25_world *world, md25_actor id, md25_wire_mode mode, md25_view view,
                      double acknowledged, void *bytes, int capacity) {
  actor_entry *entry = entry_of(world, id);
  bool known_form = (mode == MD25_WIRE_FULL || mode == MD25_WIRE_CLASSIC) && is_view(view);
  if (!entry || !has_stepped(entry) || !known_form || !bytes || capacity < 0 || isnan(acknowledged))
    return -1;
  if (!entry->sender && !start_sending(world, id, entry)) return -1;
  if (!mdi_sender_capture(entry->sender, &world->host, &entry->actor->anim, world->now)) {
    report_no_memory(&world->host);
    return -1;
  }
  return mdi_sender_encode(entry->sender, (wire_form){mode, view}, acknowledged, bytes, capacity);
}
