#include "bindings/rig/play.h"

#include "bindings/arguments.h"
#include "bindings/input.h"
#include "bindings/rig/move.h"
#include "bindings/rig/options.h"
#include "bindings/rig/scene_names.h"
#include "mixer/cues.h"

// A scene, in the first track that a call applies to.
typedef struct scene_choice {
  int track, scene;
  const char *name; // as the rules gave it; NULL for a number
} scene_choice;

static scene_choice find_in_any_track(lua_State *L, const char *name) {
  const md25_character *character = context_of(L)->character;
  scene_choice found = {0, -1, name};
  for (int t = 0; t < rig_track_count(character); t++) {
    const scene_list *scenes = &character->tracks[t].scenes;
    int number = mdi_resolve_scene(L, t, name);
    if (number >= 0 && scenes->items[number].info.whole) return (scene_choice){t, number, name};
    if (found.scene < 0) found = (scene_choice){t, number, name};
  }
  return found;
}

static scene_choice check_rig_choice(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TSTRING) {
    mdi_raise(L, "the rig takes a scene by name, as numbers differ between parts; this is %s",
              luaL_typename(L, index));
  }
  scene_choice found = find_in_any_track(L, lua_tostring(L, index));
  if (found.scene < 0) mdi_refuse_rig_scene(L, found.name);
  return found;
}

static inline scene_choice check_choice(lua_State *L, const part *self, int index) {
  if (!self && rig_track_count(context_of(L)->character) != 1) return check_rig_choice(L, index);
  int t = self ? self->track : 0;
  return (scene_choice){t, mdi_check_scene(L, index, t), to_string(L, index)};
}

static const md25_scene *scene_of(lua_State *L, scene_choice chosen) {
  return &scene_at(&context_of(L)->character->tracks[chosen.track].scenes, chosen.scene)->info;
}

// ---- Playing -----------------------------------------------------------------------------------

// `holds` is NULL for the whole tick.
static inline void submit_to_track(lua_State *L, scene_choice chosen, play_request *wanted,
                                   const time_span *holds) {
  rules_context *context = context_of(L);
  bool may_differ = chosen.name && prefix_count(context, chosen.track) > 0;
  wanted->scene = chosen.scene;
  wanted->unprefixed =
      1 + (may_differ ? mdi_find_plain_scene(L, chosen.track, chosen.name) : chosen.scene);
  mdi_mixer_play_within(&context->mixer, chosen.track, wanted, holds);
}

static void submit(lua_State *L, const part *self, scene_choice chosen, play_request *wanted,
                   const time_span *holds) {
  if (!wanted->origin) wanted->origin = origin_of_call(L);
  submit_to_track(L, chosen, wanted, holds);
  if (self || scene_of(L, chosen)->whole) return;
  while (++chosen.track < rig_track_count(context_of(L)->character)) {
    chosen.scene = mdi_resolve_scene(L, chosen.track, chosen.name);
    if (chosen.scene >= 0) submit_to_track(L, chosen, wanted, holds);
  }
}

void mdi_play_scene(lua_State *L, const part *self, int index, play_request wanted) {
  submit(L, self, check_choice(L, self, lua_absindex(L, index)), &wanted, NULL);
}

static int play(lua_State *L) {
  const part *self = check_self(L, "play");
  if (self) mdi_check_leads(L, self);
  scene_choice chosen = check_choice(L, self, 2);
  play_request wanted = {0};
  mdi_check_play_options(L, 3, &wanted);
  submit(L, self, chosen, &wanted, NULL);
  return 0;
}

// Which item of a list, from 1, the event's latest happening takes.
static lua_Integer variant_of(lua_State *L, int list, input_value event) {
  lua_Integer length = (lua_Integer)lua_rawlen(L, list);
  if (length == 0) mdi_raise(L, "the list of variants is empty; name at least one");
  return event.count > 0 ? (event.count - 1) % length + 1 : 1;
}

int mdi_cycle(lua_State *L) {
  if (!mdi_thaw(L, 1)) mdi_raise(L, "md25.cycle takes a list, then an event or a count");
  input_value event = lua_type(L, 2) == LUA_TNUMBER
                          ? (input_value){.count = (int64_t)mdi_check_number(L, 2, "the count")}
                          : mdi_check_event(L, 2);
  lua_rawgeti(L, 1, variant_of(L, 1, event));
  return 1;
}

// Every variant is checked, so that a misspelt name shows before its turn comes.
static scene_choice check_variants(lua_State *L, const part *self, input_value event) {
  if (!mdi_thaw(L, 2)) return check_choice(L, self, 2);
  lua_Integer turn = variant_of(L, 2, event), length = (lua_Integer)lua_rawlen(L, 2);
  mdi_charge(L, 4 * (double)length);
  scene_choice chosen = {0};
  for (lua_Integer i = 1; i <= length; i++) {
    lua_rawgeti(L, 2, i);
    scene_choice variant = check_choice(L, self, lua_gettop(L));
    if (i == turn) chosen = variant;
    lua_pop(L, 1);
  }
  return chosen;
}

// Each happening plays until the next, from the one that the tick found. Returns whether the latest
// is running.
static bool play_happenings(lua_State *L, const part *self, input_value event, scene_choice latest,
                            play_request *wanted) {
  mixer *m = &context_of(L)->mixer;
  double times[1 + MAX_HAPPENINGS];
  int fresh = mdi_check_event_times(L, 3, event, times);
  bool is_input = to_proxy(L, 3, PROXY_EVENT) != NULL;
  time_span holds = {{-HUGE_VAL, 0}, {-HUGE_VAL, 0}};
  for (int i = 0; i <= fresh; i++) {
    input_value one = {.count = event.count - (fresh - i)};
    if (one.count <= 0) continue;
    scene_choice chosen = i == fresh ? latest : check_variants(L, self, one);
    wanted->start = times[i];
    wanted->scene = chosen.scene;
    moment last_end = holds.until;
    holds =
        mdi_mixer_oneshot_span(m, chosen.track, wanted, i > 0 && (is_input || times[i] > m->last));
    holds.from = moment_after(last_end, holds.from.time);
    moment next = i < fresh ? end_of_span(holds.from, fmin(times[i + 1], m->now)) : holds.until;
    if (comes_before(next, holds.until)) holds.until = next;
    if (comes_before(holds.from, holds.until)) submit(L, self, chosen, wanted, &holds);
  }
  return holds.until.time == HUGE_VAL;
}

static int oneshot(lua_State *L) {
  const part *self = check_self(L, "oneshot");
  if (self) mdi_check_leads(L, self);
  input_value event = mdi_check_event(L, 3);
  scene_choice latest = check_variants(L, self, event);
  play_request wanted = {.timed = true, .once = true};
  mdi_check_play_options(L, 4, &wanted);
  if (context_of(L)->mixer.ended->count > 64) mdi_charge(L, context_of(L)->mixer.ended->count);
  lua_pushboolean(L, play_happenings(L, self, event, latest, &wanted));
  return 1;
}

// ---- Asking ------------------------------------------------------------------------------------

static int has(lua_State *L) {
  const part *self = check_self(L, "has");
  const char *name = to_string(L, 2);
  double number;
  if (name) {
    int found = self ? mdi_resolve_scene(L, self->track, name) : find_in_any_track(L, name).scene;
    lua_pushboolean(L, found >= 0);
  } else if (self && to_number(L, 2, &number)) {
    int count = context_of(L)->character->tracks[self->track].scenes.count;
    lua_pushboolean(L, number >= 0 && number < count);
  } else {
    mdi_raise(L, "has takes the name of a scene, not %s", luaL_typename(L, 2));
  }
  return 1;
}

static int duration(lua_State *L) {
  const md25_scene *s = scene_of(L, check_choice(L, check_self(L, "duration"), 2));
  lua_pushnumber(L, s->count / (double)s->fps);
  return 1;
}

static int cue(lua_State *L) {
  enum { CUE_COST = 4000 }; // so a tick can raise some 250
  const rules_context *context = context_of(L);
  check_self(L, "cue");
  if (lua_type(L, 2) != LUA_TSTRING || lua_rawlen(L, 2) < 1 || lua_rawlen(L, 2) > MAX_CUE_NAME) {
    mdi_raise(L, "cue takes a name of 1 to %d bytes, as in rig:cue(\"splash\")", MAX_CUE_NAME);
  }
  mdi_charge(L, CUE_COST);
  sandbox_of(L)->had_effect = true;
  double time =
      lua_isnoneornil(L, 3) ? context->tick.cue_time : mdi_check_number(L, 3, "a cue's time");
  context->tick.cues.add(context->tick.cues.user, lua_tostring(L, 2), NULL,
                         time < context->mixer.now ? time : context->mixer.now);
  return 0;
}

void mdi_add_part_methods(lua_State *L) {
  static const luaL_Reg methods[] = {{"play", play}, {"oneshot", oneshot},   {"move", mdi_move},
                                     {"has", has},   {"duration", duration}, {NULL, NULL}};
  luaL_setfuncs(L, methods, 0);
}

void mdi_add_rig_methods(lua_State *L) {
  mdi_add_part_methods(L);
  lua_pushcfunction(L, cue);
  lua_setfield(L, -2, "cue");
}
