#include "actor/tick.h"

#include "actor/memory_limit.h"
#include "bindings/input.h"
#include "bindings/rig/fields.h"
#include "bindings/state.h"
#include "machine/run.h"
#include "mixer/cues.h"

#include <math.h>

// ---- Cues --------------------------------------------------------------------------------------

typedef struct track_cues {
  cue_output to;
  const char *part_name;
} track_cues;

static void add_track_cue(void *user, const char *name, double time) {
  const track_cues *cues = user;
  cues->to.add(cues->to.user, name, cues->part_name, time);
}

static track_cues cues_of_track(const actor *a, int t, cue_output to) {
  const md25_character *character = a->anim.character;
  return (track_cues){to, character->parts[character->tracks[t].leader].info.name};
}

void mdi_skip_tick(actor *a, double now, cue_output cues) {
  for (int t = 0; t < a->anim.character->track_count; t++) {
    const track *same = &a->anim.tracks[t];
    track_cues to = cues_of_track(a, t, cues);
    mdi_find_cues(&(cue_search){&a->anim.character->tracks[t].scenes, same, same, a->last_tick, now,
                                add_track_cue, &to, a->last_tick, ENTRY_UNKNOWN});
  }
  a->happenings.count = 0;
  a->last_tick = now;
}

double mdi_next_tick_due(const actor *a, double now) {
  const md25_character *character = a->anim.character;
  double due = a->sleep.wake_time;
  for (int t = 0; due > now && t < character->track_count; t++)
    due = fmin(due, mdi_next_cue_time(&a->anim.tracks[t], &character->tracks[t].scenes, now));
  return due > now ? due : -HUGE_VAL;
}

// ---- Ticks -------------------------------------------------------------------------------------

typedef struct tick_job {
  actor *actor;
  bool track_reads;
  // What the tick found, to put back if it fails. The mixer keeps the tracks.
  part_state parts[MD25_MAX_PARTS];
  int control_count;
  md25_bone_control controls[MD25_MAX_CONTROLS]; // its own, until it has succeeded
} tick_job;

// Without the memory for them the tick goes untraced, and md25_actor_machine reports that.
static void begin_traces(actor *a) {
  if (!a->traces) a->traces = mdi_traces_new(&a->program->context);
  if (a->traces) mdi_traces_clear(a->traces);
}

static void begin_tick(tick_job *job, actor *a, double now, cue_output cues) {
  rules_context *context = &a->program->context;
  job->actor = a;
  a->unchanged = false;
  if (a->inspected) begin_traces(a);
  job->track_reads = mdi_sleep_before_tick(&a->sleep, a->program);
  for (int i = 0; i < context->character->part_count; i++) {
    job->parts[i] = a->anim.parts[i];
    a->anim.parts[i].written = 0;
  }
  if (a->anim.controls) {
    job->control_count = a->anim.controls->count;
    *a->anim.controls = (control_list){job->controls, 0};
  }
  context->tick = (running_tick){.anim = &a->anim,
                                 .inputs = a->inputs,
                                 .note_lines = a->inspected,
                                 .cues = cues,
                                 .cue_time = now,
                                 .happenings = &a->happenings};
  context->box.random = &a->random;
  context->box.had_effect = false;
  context->mixer.tracks = a->anim.tracks;
  context->mixer.ended = &a->ended;
  context->mixer.now = now;
  context->mixer.last = a->started ? a->last_tick : now;
  context->mixer.first_tick = !a->started;
  mdi_mixer_begin(&context->mixer);
}

static void give_first_state(lua_State *L, actor *a) {
  mdi_push_state(a);
  mdi_push_copy(L, -1);
  mdi_set_state(a);
  lua_pop(L, 1);
}

static int run_updates(lua_State *L) {
  enum { JOB = 1, STATE, UPDATES };
  const tick_job *job = lua_touserdata(L, JOB);
  actor *a = job->actor;
  rules_context *context = context_of(L);
  if (!a->state) give_first_state(L, a);
  mdi_push_state(a);
  lua_pushvalue(L, STATE);
  mdi_show_state(L);
  mdi_show_inputs(L, job->track_reads);
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.updates);
  machine_trace *trace = a->traces ? a->traces->items : NULL;
  for (int i = 1, type; (type = lua_rawgeti(L, UPDATES, i)) != LUA_TNIL; i++) {
    if (type == LUA_TLIGHTUSERDATA) {
      mdi_run_machine(L, lua_touserdata(L, -1), STATE, trace ? trace++ : NULL);
      lua_pop(L, 1);
      continue;
    }
    context->tick.may_have_changed_state = true;
    lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.rig);
    lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.input);
    lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.state);
    lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.settings);
    lua_call(L, 4, 0);
  }
  const char *failure = mdi_mixer_finish(&context->mixer);
  if (failure) mdi_raise(L, "%s", failure);
  const control_list *controls = a->anim.controls;
  if (controls && controls->count > 0 && !mdi_make_room_for_controls(a))
    mdi_raise(L, "out of memory");
  return 0;
}

static void keep_controls(const tick_job *job, control_list *controls) {
  controls->items = job->actor->control_room;
  for (int i = 0; i < controls->count; i++) controls->items[i] = job->controls[i];
}

static void finish_tick(const tick_job *job) {
  actor *a = job->actor;
  if (a->anim.controls) keep_controls(job, a->anim.controls);
  // A line that a reload has deleted must stop having its effect.
  if (a->reloaded) mdi_reset_unwritten(&a->anim, job->parts);
  a->started = true;
  a->happenings.count = 0;
  a->reloaded = false;
  if (!job->track_reads) return;
  mdi_push_state(a);
  mdi_fall_asleep_if_idle(&a->sleep, a->program, job->parts);
}

static void undo_tick(const tick_job *job) {
  actor *a = job->actor;
  rules_context *context = &a->program->context;
  mdi_mixer_undo(&context->mixer);
  memcpy(a->anim.parts, job->parts, (size_t)context->character->part_count * sizeof(part_state));
  if (a->anim.controls) *a->anim.controls = (control_list){a->control_room, job->control_count};
  mdi_wake(&a->sleep);
  if (context->box.exceeded == LIMIT_MEMORY && mdi_is_short_of_memory(a->program)) {
    mdi_halt_largest_actors(a->program);
  } else if (context->box.exceeded != LIMIT_NONE) {
    mdi_actor_halt(a);
  }
}

bool mdi_tick(actor *a, double now, cue_output cues) {
  if (a->halted) return false;
  rules_context *context = &a->program->context;
  tick_job job;
  begin_tick(&job, a, now, cues);
  bool succeeded = mdi_sandbox_tick(&context->box, run_updates, &job);
  if (succeeded) finish_tick(&job);
  if (!succeeded) undo_tick(&job);
  for (int t = 0; t < context->character->track_count && a->started; t++) {
    track_cues to = cues_of_track(a, t, cues);
    mdi_mixer_find_cues(&context->mixer, t, add_track_cue, &to);
  }
  a->last_tick = now;
  return succeeded;
}
