// What the host gives an actor: inputs, events and bone controls.
#include "actor/clock.h"
#include "world/world.h"

// The input's number in the actor's rules; -1 unless they declare it with that stored_type.
// `entry` may be NULL.
static int index_of(const actor_entry *entry, md25_input input, md25_value_type type) {
  const program *rules = entry ? entry->rules->program : NULL;
  int index = rules && input.id < rules->id_count ? rules->input_by_id[input.id] : -1;
  return index >= 0 && stored_type(&rules->context.inputs[index]) == type ? index : -1;
}

static void note_change(actor_entry *entry, int index) {
  if (mdi_wake_for_input(&entry->actor->sleep, index)) entry->due = -HUGE_VAL;
}

bool md25_actor_set_number(md25_world *world, md25_actor id, md25_input input, double value) {
  actor_entry *entry = entry_of(world, id);
  int index = index_of(entry, input, MD25_NUMBER);
  if (index < 0 || !isfinite(value)) return false;
  input_value *to = &entry->actor->inputs[index];
  if (!is_same_number(to->number, value)) note_change(entry, index);
  *to = (input_value){.number = value, .count = 1};
  return true;
}

bool md25_actor_set_flag(md25_world *world, md25_actor id, md25_input input, bool value) {
  return md25_actor_set_number(world, id, input, value);
}

bool md25_actor_set_text(md25_world *world, md25_actor id, md25_input input, const char *value) {
  actor_entry *entry = entry_of(world, id);
  int index = index_of(entry, input, MD25_TEXT);
  if (index < 0 || !value || strlen(value) > MAX_INPUT_TEXT) return false;
  input_value *to = &entry->actor->inputs[index];
  if (to->text && strcmp(to->text, value) == 0) return true;
  char *copy = mdi_copy_text(&world->host, value);
  if (!copy) {
    report_no_memory(&world->host);
    return false;
  }
  mdi_free(&world->host, to->text);
  to->text = copy;
  note_change(entry, index);
  return true;
}

bool md25_actor_signal(md25_world *world, md25_actor id, md25_input input, double time) {
  actor_entry *entry = entry_of(world, id);
  int index = index_of(entry, input, MD25_EVENT);
  if (index < 0 || !(fabs(time) <= LARGEST_NUMBER)) return false;
  mdi_signal(entry->actor, index, time);
  entry->due = -HUGE_VAL; // awake or not, its clock must see the next step
  note_change(entry, index);
  return true;
}

bool md25_actor_control(md25_world *world, md25_actor id, const md25_bone_control *control) {
  actor_entry *entry = entry_of(world, id);
  if (entry) wake_entry(entry); // only a tick takes the control away again
  return entry && control && HAS_SIZE(&world->host, md25_bone_control, control) &&
         mdi_add_control(&entry->actor->anim, *control);
}
