// What an actor plays and why, and its state, for tools to show.
#include "actor/inspect_state.h"
#include "pose/fade.h"
#include "world/world.h"

static md25_slot_report report_slot(const sandbox *box, const scene_list *scenes, const slot *s,
                                    double time) {
  const md25_scene *playing = &scene_at(scenes, s->scene)->info;
  place chosen = mdi_place_of_origin(box, s->origin);
  return (md25_slot_report){.frame = s->scene,
                            .scene = playing,
                            .start = s->start,
                            .rate = s->rate,
                            .position = mdi_slot_position(s, playing, time),
                            .file = chosen.file,
                            .line = chosen.line};
}

static void begin_inspecting(actor_entry *entry) {
  if (!entry->actor->inspected) wake_entry(entry); // so that a tick records lines and decisions
  entry->actor->inspected = true;
}

const md25_part_report *md25_actor_inspect(md25_world *world, md25_actor id, int index,
                                           double time) {
  actor_entry *entry = entry_of(world, id);
  if (!entry || !md25_character_part(entry->actor->anim.character, index) ||
      !(fabs(time) <= LARGEST_NUMBER))
    return NULL;
  begin_inspecting(entry);
  const anim_state *anim = &entry->actor->anim;
  const part *p = &anim->character->parts[index];
  const track_info *info = &anim->character->tracks[p->track];
  const track *t = &anim->tracks[p->track];
  md25_part_report *report = &world->report;
  *report = (md25_part_report){.size = sizeof *report,
                               .leader = info->leader,
                               .aim = t->aim,
                               .model = p->models[anim->parts[index].model].name,
                               .skin = anim->character->skins[anim->parts[index].skin],
                               .hidden = anim->parts[index].hidden};
  time = actor_time(anim, time);
  double weights[MD25_SLOTS];
  mdi_slot_weights(t->slots, time, weights);
  for (int i = 0; i < MD25_SLOTS; i++) {
    report->slots[i] =
        report_slot(&entry->actor->program->context.box, &info->scenes, &t->slots[i], time);
    report->slots[i].start -= anim->clock_offset;
    report->slots[i].weight = weights[i];
  }
  return report;
}

const md25_machine_report *md25_actor_machine(md25_world *world, md25_actor id, int index) {
  actor_entry *entry = entry_of(world, id);
  if (!entry) return NULL;
  begin_inspecting(entry);
  actor *a = entry->actor;
  if (!a->traces) {
    wake_entry(entry);
    a->traces = mdi_traces_new(&a->program->context);
  }
  if (!a->traces) {
    report_no_memory(&world->host);
    return NULL;
  }
  return index >= 0 && index < a->traces->count ? &a->traces->items[index].report : NULL;
}

bool md25_actor_state_value(md25_world *world, md25_actor id, const char *key, md25_value *value) {
  const actor_entry *entry = entry_of(world, id);
  return entry && key && mdi_read_state(entry->actor, key, value);
}

bool md25_actor_state_text(md25_world *world, md25_actor id, char *text, int capacity) {
  const actor_entry *entry = entry_of(world, id);
  if (!text || capacity <= 0) return false;
  text[0] = '\0';
  if (entry) mdi_describe_state(entry->actor, text, (size_t)capacity);
  return entry != NULL;
}
