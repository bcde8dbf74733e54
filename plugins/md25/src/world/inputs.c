// What the host gives an actor: inputs, events and bone controls.
#include "actor/clock.h"
#include "world/world.h"

// The input's number in these rules, or -1.
static int declared_index(const md25_rules *rules, md25_input input) {
  uint32_t id = input.id - rules->world->first_id;
  return id < rules->program->id_count ? rules->program->input_by_id[id] : -1;
}

static void warn_if_undeclared(md25_world *world, const md25_rules *own, md25_input input) {
  named_input *named = &world->inputs[input.id - world->first_id];
  named->is_checked = true;
  if (named->reported) return;
  for (const md25_rules *rules = world->rules; rules; rules = rules->next) {
    if (declared_index(rules, input) >= 0) return;
  }
  named->reported = true;
  suggestion nearest = {.wanted = named->name};
  for (const md25_rules *rules = world->rules; rules; rules = rules->next) {
    const md25_input_info *info;
    for (int i = 0; (info = md25_rules_input(rules, i)); i++) mdi_suggest(&nearest, info->name);
  }
  place where = {own->program->context.box.subject.file, 0};
  if (nearest.close) {
    mdi_report(&world->host, MD25_WARNING, where,
               "the host sets the input \"%s\", which no rules declare; did it mean \"%s\"?",
               named->name, nearest.best);
  } else {
    mdi_report(&world->host, MD25_WARNING, where,
               "the host sets the input \"%s\", which no rules declare; add it to `input`%s%s",
               named->name, nearest.best ? ", or " : "",
               nearest.best ? mdi_advise(&nearest).text : "");
  }
}

// Another of the world's rules may take an input that this actor's do not, so that is no mistake.
static inline void warn_of_mistake(md25_world *world, const md25_rules *own, md25_input input) {
  uint32_t id = input.id - world->first_id;
  if (id < (uint32_t)world->input_count) {
    if (!world->inputs[id].is_checked) warn_if_undeclared(world, own, input);
  } else if (input.id != 0 && !world->reported_foreign_input) {
    world->reported_foreign_input = true;
    mdi_report(&world->host, MD25_WARNING, NO_FILE,
               "an input belongs to another world; look its name up in this one too");
  }
}

// The input's number in the actor's rules; -1 unless they declare it with that stored_type.
// `entry` may be NULL.
static inline int index_of(const actor_entry *entry, md25_input input, md25_value_type type) {
  if (!entry) return -1;
  const md25_rules *rules = entry->rules;
  int index = declared_index(rules, input);
  if (index < 0) warn_of_mistake(rules->world, rules, input);
  return index >= 0 && stored_type(&rules->program->context.inputs[index]) == type ? index : -1;
}

static void note_change(actor_entry *entry, int index, bool flips) {
  if (wake_for_input(&entry->actor->sleep, index, flips)) entry->due = -HUGE_VAL;
}

bool md25_actor_set_number(md25_world *world, md25_actor id, md25_input input, double value) {
  actor_entry *entry = entry_of(world, id);
  int index = index_of(entry, input, MD25_NUMBER);
  if (index < 0 || !isfinite(value)) return false;
  input_value *to = &entry->actor->inputs[index];
  if (!is_same_number(to->number, value))
    note_change(entry, index, (to->number != 0) != (value != 0));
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
  note_change(entry, index, false);
  return true;
}

bool md25_actor_signal(md25_world *world, md25_actor id, md25_input input, double time) {
  actor_entry *entry = entry_of(world, id);
  int index = index_of(entry, input, MD25_EVENT);
  if (index < 0 || !(fabs(time) <= LARGEST_NUMBER)) return false;
  if (!mdi_signal(entry->actor, index, time)) {
    report_no_memory(&world->host);
    return false;
  }
  entry->due = -HUGE_VAL; // awake or not, its clock must see the next step
  note_change(entry, index, false);
  return true;
}

bool md25_actor_control(md25_world *world, md25_actor id, const md25_bone_control *control) {
  actor_entry *entry = entry_of(world, id);
  if (!entry) return false;
  catch_up(entry, last_steps(world));
  entry->actor->unchanged = false;
  wake_entry(entry); // only a tick takes the control away again
  if (!control || !HAS_SIZE(&world->host, md25_bone_control, control)) return false;
  if (!mdi_make_room_for_controls(entry->actor)) {
    report_no_memory(&world->host);
    return false;
  }
  return mdi_add_control(&entry->actor->anim, *control);
}
