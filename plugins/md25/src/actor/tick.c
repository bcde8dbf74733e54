// One tick of one actor's rules.
#include "bindings/bindings.h"

#include <math.h>

// What a tick can change besides its tracks, which the mixer looks after.
typedef struct undo {
  int part_count;
  part_state parts[MD25_MAX_PARTS];
  control_list controls;
} undo;

static int run_updates(lua_State *L) {
  const script *s = script_of(L);
  mdi_enter_state(L);
  mdi_show_inputs(L, *(const bool *)lua_touserdata(L, 1));
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->updates);
  for (int i = 1; lua_rawgeti(L, 2, i) != LUA_TNIL; i++) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, s->rig_proxy);
    lua_rawgeti(L, LUA_REGISTRYINDEX, s->input_proxy);
    lua_rawgeti(L, LUA_REGISTRYINDEX, s->state_proxy);
    lua_call(L, 3, 0);
  }
  return 0;
}

// ---- Cues --------------------------------------------------------------------------------------

typedef struct cue_relay {
  const script *to;
  const char *part_name;
} cue_relay;

static void relay_cue(void *context, const char *name, double time) {
  const cue_relay *relay = context;
  relay->to->take_cue(relay->to->cue_context, name, relay->part_name, time);
}

static void find_cues(const script *s, int t, cue_search search) {
  const track_info *info = &s->character->tracks[t];
  search.scenes = &info->scenes;
  search.found = relay_cue;
  search.context = &(cue_relay){s, s->character->parts[info->leader].info.name};
  mdi_find_cues(&search);
}

void mdi_script_coast(script *s, actor *a, double now) {
  for (int t = 0; t < s->character->track_count; t++) {
    const track *playing = &a->anim.tracks[t];
    find_cues(s, t,
              (cue_search){.before = playing, .after = playing, .last = a->last_tick, .now = now});
  }
}

double mdi_next_cue_time(const actor *a, double now) {
  const md25_character *character = a->anim.character;
  double earliest = HUGE_VAL;
  for (int t = 0; t < character->track_count; t++)
    earliest =
        fmin(earliest, mdi_earliest_cue(&a->anim.tracks[t], &character->tracks[t].scenes, now));
  return earliest;
}

// ---- Ticks -------------------------------------------------------------------------------------

static void begin_tick(script *s, actor *a, double now, undo *before) {
  anim_state *f = &a->anim;
  before->part_count = s->character->part_count;
  for (int i = 0; i < before->part_count; i++) {
    before->parts[i] = f->parts[i];
    f->parts[i].written = 0;
  }
  if (f->controls) {
    before->controls = *f->controls;
    f->controls->count = 0;
  }
  s->current = a;
  s->prefixed = 0;
  s->box.random = &a->random;
  s->box.had_effect = false;
  s->mixer.tracks = f->tracks;
  s->mixer.now = now;
  s->mixer.last = a->started ? a->last_tick : now;
  s->mixer.first_tick = !a->started;
  mdi_mixer_begin(&s->mixer);
}

static bool is_same_part(const part_state *a, const part_state *b) {
  return is_same_number(a->yaw, b->yaw) && is_same_number(a->pitch, b->pitch) &&
         is_same_number(a->roll, b->roll) && a->model == b->model && a->skin == b->skin &&
         a->hidden == b->hidden;
}

static void consider_resting(script *s, actor *a, const undo *before) {
  rest *r = &a->rest;
  r->restless = s->mixer.settled_until <= s->mixer.now && !mdi_mixer_has_changed(&s->mixer);
  bool calm = s->mixer.settled_until > s->mixer.now && !s->box.had_effect && !s->watch.found &&
              !mdi_mixer_has_changed(&s->mixer);
  for (int i = 0; i < before->part_count && calm; i++)
    calm = is_same_part(&a->anim.parts[i], &before->parts[i]);
  uint64_t was = r->state_hash;
  r->state_hash = 0;
  if (!calm) return;
  lua_rawgeti(s->box.lua, LUA_REGISTRYINDEX, a->state);
  r->state_hash = mdi_hash_state(s->box.lua);
  if (r->state_hash == was && !s->box.had_effect) r->until = s->mixer.settled_until;
}

static void undo_tick(script *s, actor *a, const undo *before) {
  mdi_mixer_undo(&s->mixer);
  memcpy(a->anim.parts, before->parts, (size_t)before->part_count * sizeof(part_state));
  if (a->anim.controls) *a->anim.controls = before->controls;
  if (s->box.exceeded == LIMIT_NONE) return;
  s->crowded = s->box.exceeded == LIMIT_MEMORY && mdi_is_short_of_memory(s);
  if (s->crowded) return;
  mdi_halt(s, a);
}

bool mdi_script_tick(script *s, actor *a, double now) {
  if (a->halted) return false;
  undo before;
  begin_tick(s, a, now, &before);
  bool noting = mdi_begin_noting(&a->rest);
  bool succeeded = mdi_sandbox_call(&s->box, run_updates, &noting, TICK_BUDGET);
  a->rest.until = -HUGE_VAL;
  if (succeeded) {
    mdi_mixer_settle(&s->mixer);
    // A line that has been deleted must stop having its effect.
    if (a->reloaded) mdi_reset_unwritten(&a->anim, before.parts);
    a->started = true;
    a->reloaded = false;
  } else {
    undo_tick(s, a, &before);
  }
  if (succeeded && noting) consider_resting(s, a, &before);
  if (!succeeded || !noting) a->rest.state_hash = 0;
  const mixer *m = &s->mixer;
  for (int t = 0; t < s->character->track_count && a->started; t++) {
    find_cues(s, t,
              (cue_search){.before = m->first_tick ? NULL : &m->lanes[t].before,
                           .after = &m->tracks[t],
                           .last = m->last,
                           .now = now});
  }
  a->last_tick = now;
  return succeeded;
}
