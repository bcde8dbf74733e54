// Actors, their inputs, their poses and their records.
#include "pose/bones.h"
#include "vertices/skinning.h"
#include "world/world.h"

#include <math.h>
#include <string.h>

// Returns the index of an empty seat, or -1.
static int take_entry(md25_world *world) {
  int index = world->first_free - 1;
  if (index >= 0) {
    world->first_free = world->entries[index].next_free;
    return index;
  }
  actor_entry *entries = mdi_grow(&world->host, world->entries, world->entry_count,
                                  &world->entry_capacity, sizeof *entries);
  if (!entries) return -1;
  world->entries = entries;
  entries[world->entry_count] = (actor_entry){0};
  return world->entry_count++;
}

md25_actor md25_actor_create(md25_world *world, md25_rules *rules, uint64_t seed) {
  if (!world || !rules) return (md25_actor){0, 0};
  if (rules->world != world) {
    mdi_report(&world->host, MD25_ERROR, rules->running->script.box.subject,
               "these rules belong to another world; load them in this one too");
    return (md25_actor){0, 0};
  }
  actor *created = mdi_actor_new(&rules->running->script, seed);
  int index = created ? take_entry(world) : -1;
  if (index < 0) {
    if (created) mdi_actor_delete(&rules->running->script, created);
    mdi_report_no_memory(&world->host);
    return (md25_actor){0, 0};
  }
  actor_entry *at = &world->entries[index];
  *at = (actor_entry){.due = -HUGE_VAL,
                      .first_step = NAN,
                      .actor = created,
                      .rules = rules,
                      .generation = at->generation % UINT32_MAX + 1};
  return (md25_actor){(uint32_t)index, at->generation};
}

bool md25_actor_destroy(md25_world *world, md25_actor id) {
  actor_entry *at = entry_of(world, id);
  if (!at) return false;
  mdi_actor_delete(script_in(at), at->actor);
  mdi_free(&world->host, at->sender);
  at->actor = NULL;
  at->due = HUGE_VAL;
  at->next_free = world->first_free;
  world->first_free = (int)id.index + 1;
  return true;
}

// ---- Inputs ------------------------------------------------------------------------------------

// NULL unless the actor's rules declare the input, as `type` or as something that stands in for it.
static input_value *value_of(md25_world *world, md25_actor id, md25_input input,
                             md25_value_type type) {
  const actor_entry *at = entry_of(world, id);
  int index = at && input.id < at->rules->running->id_count
                  ? at->rules->running->input_by_id[input.id]
                  : -1;
  if (index < 0) return NULL;
  md25_value_type declared = script_in(at)->inputs[index].type;
  return (declared == MD25_FLAG ? MD25_NUMBER : declared) == type ? &at->actor->inputs[index]
                                                                  : NULL;
}

static void note_change(md25_world *world, md25_actor id, const input_value *changed) {
  actor_entry *at = &world->entries[id.index];
  if (!(at->actor->rest.reads & input_bit((int)(changed - at->actor->inputs)))) return;
  at->actor->rest.stirred = true;
  wake(at);
}

bool md25_actor_set_number(md25_world *world, md25_actor id, md25_input input, double value) {
  input_value *to = isfinite(value) ? value_of(world, id, input, MD25_NUMBER) : NULL;
  if (!to) return false;
  if (!is_same_number(to->number, value)) note_change(world, id, to);
  *to = (input_value){.number = value, .count = 1};
  return true;
}

bool md25_actor_set_flag(md25_world *world, md25_actor id, md25_input input, bool value) {
  return md25_actor_set_number(world, id, input, value);
}

bool md25_actor_set_text(md25_world *world, md25_actor id, md25_input input, const char *value) {
  input_value *to = value ? value_of(world, id, input, MD25_TEXT) : NULL;
  if (!to || strlen(value) > MAX_INPUT_TEXT) return false;
  if (to->text && strcmp(to->text, value) == 0) return true;
  size_t size = strlen(value) + 1;
  char *copy = mdi_allocate(&world->host, size);
  if (!copy) {
    mdi_report_no_memory(&world->host);
    return false;
  }
  mdi_free(&world->host, to->text);
  to->text = memcpy(copy, value, size);
  note_change(world, id, to);
  return true;
}

bool md25_actor_signal(md25_world *world, md25_actor id, md25_input input, double time) {
  input_value *to = fabs(time) <= LARGEST_NUMBER ? value_of(world, id, input, MD25_EVENT) : NULL;
  if (!to) return false;
  to->count++;
  to->number = time;
  note_change(world, id, to);
  return true;
}

// ---- Posing ------------------------------------------------------------------------------------

bool md25_actor_pose(const md25_world *world, md25_actor id, double time, md25_view view,
                     md25_pose *pose) {
  const actor_entry *at = entry_of(world, id);
  pose->part_count = 0;
  return at && HAS_SIZE(&world->host, md25_pose, pose) &&
         mdi_make_pose(&at->actor->anim, time, view, pose);
}

int md25_part_vertices(const md25_part *posed, md25_vertex *vertices, int capacity) {
  const md25_mesh *mesh = posed->mesh;
  if (!vertices || capacity < mesh->vertex_count) return mesh->vertex_count;
  if (mesh->bone_count > 0) {
    md25_transform palette[MD25_MAX_BONES];
    md25_part_palette(posed, palette, MD25_MAX_BONES);
    mdi_skin_vertices(mdi_best_kernel(), mesh, palette, vertices);
  } else {
    mdi_blend_vertices(mdi_best_kernel(), mesh, posed->weights, posed->weight_count, vertices);
  }
  return mesh->vertex_count;
}

int md25_part_palette(const md25_part *posed, md25_transform *palette, int capacity) {
  int count = posed->mesh->bone_count;
  if (count == 0 || !palette || capacity < count) return count;
  const model *m = model_of(posed->mesh);
  transform placed[MD25_MAX_BONES];
  mdi_bones_of_part(posed, placed);
  for (int i = 0; i < count; i++) placed[i] = mdi_compose(&placed[i], &m->skeleton.unbinds[i]);
  memcpy(palette, placed, (size_t)count * sizeof *placed);
  return count;
}

bool md25_part_attachment(const md25_part *posed, const char *name, float matrix[16]) {
  transform placement = mdi_from_matrix(posed->matrix), mount;
  if (!mdi_locate(model_of(posed->mesh), name, posed->weights, posed->weight_count, posed->bones,
                  &mount))
    return false;
  transform placed = mdi_compose(&placement, &mount);
  mdi_to_matrix(&placed, matrix);
  return true;
}

bool md25_actor_control(md25_world *world, md25_actor id, const md25_bone_control *control) {
  actor_entry *at = entry_of(world, id);
  if (at) wake(at); // so that the next step takes it away
  return at && control && HAS_SIZE(&world->host, md25_bone_control, control) &&
         mdi_add_control(&at->actor->anim, *control);
}

// ---- Inspecting --------------------------------------------------------------------------------

static md25_slot_report report_slot(const script *rules, const scene_list *scenes, const slot *s,
                                    double time) {
  const md25_scene *playing = &scene_at(scenes, s->scene)->info;
  place chosen = mdi_place_of_origin(&rules->box, s->origin);
  return (md25_slot_report){.frame = s->scene,
                            .scene = playing,
                            .start = s->start,
                            .rate = s->rate,
                            .position = mdi_slot_position(s, playing, time),
                            .file = chosen.file,
                            .line = chosen.line};
}

const md25_part_report *md25_actor_inspect(md25_world *world, md25_actor id, int index,
                                           double time) {
  actor_entry *at = entry_of(world, id);
  if (!at || !md25_character_part(script_in(at)->character, index) ||
      !(fabs(time) <= LARGEST_NUMBER))
    return NULL;
  if (!at->actor->inspected) wake(at);
  at->actor->inspected = true;
  const anim_state *f = &at->actor->anim;
  const part *p = &f->character->parts[index];
  const track_info *info = &f->character->tracks[p->track];
  const track *t = &f->tracks[p->track];
  md25_part_report *report = &world->report;
  *report = (md25_part_report){.size = sizeof *report,
                               .leader = info->leader,
                               .aim = t->aim,
                               .model = p->models[f->parts[index].model].name,
                               .skin = f->character->skins[f->parts[index].skin],
                               .hidden = f->parts[index].hidden};
  double weights[MD25_SLOTS];
  mdi_slot_weights(t, time, weights);
  for (int i = 0; i < MD25_SLOTS; i++) {
    report->slots[i] = report_slot(script_in(at), &info->scenes, &t->slots[i], time);
    report->slots[i].weight = weights[i];
  }
  return report;
}

bool md25_actor_state_value(md25_world *world, md25_actor id, const char *key, md25_value *value) {
  const actor_entry *at = entry_of(world, id);
  return at && key && mdi_read_state(script_in(at), at->actor, key, value);
}

bool md25_actor_state_text(md25_world *world, md25_actor id, char *text, int capacity) {
  const actor_entry *at = entry_of(world, id);
  if (!text || capacity <= 0) return false;
  text[0] = '\0';
  if (at) mdi_describe_state(script_in(at), at->actor, text, (size_t)capacity);
  return at != NULL;
}

// ---- The wire ----------------------------------------------------------------------------------

static void note_own_cues(sender *to, md25_actor id, const cue_record *records, int count) {
  for (int i = 0; i < count; i++) {
    md25_cue cue = records[i].cue;
    if (!cue.part) cue.name = records[i].name;
    if (cue.actor.index == id.index && cue.actor.generation == id.generation)
      mdi_sender_note_cue(to, &cue);
  }
}

static bool start_sending(md25_world *world, md25_actor id, actor_entry *at) {
  at->sender = mdi_sender_new(&world->host, at->actor->anim.character);
  if (!at->sender) {
    mdi_report_no_memory(&world->host);
    return false;
  }
  note_own_cues(at->sender, id, world->early_cues, world->early_count);
  note_own_cues(at->sender, id, world->cues, world->cue_count);
  return true;
}

int md25_actor_encode(md25_world *world, md25_actor id, md25_wire_mode mode, md25_view view,
                      double acknowledged, void *bytes, int capacity) {
  actor_entry *at = entry_of(world, id);
  bool known_mode = (mode == MD25_WIRE_FULL || mode == MD25_WIRE_CLASSIC) && is_view(view);
  if (!at || !has_stepped(at) || !known_mode || !bytes || capacity < 0 || isnan(acknowledged))
    return -1;
  if (!at->sender && !start_sending(world, id, at)) return -1;
  mdi_sender_capture(at->sender, &at->actor->anim, world->now);
  return mdi_sender_encode(at->sender, (wire_form){mode, view}, acknowledged, bytes, capacity);
}
