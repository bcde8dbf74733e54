#include "machine/scenes.h"

#include "bindings/arguments.h"
#include "bindings/rig/play.h"
#include "bindings/rig/scene_names.h"
#include "sandbox/stdlib.h"

#include <math.h>

static const scene_list *scenes_of(lua_State *L, int track_index) {
  return &context_of(L)->character->tracks[track_index].scenes;
}

// What one of a state's variants stands for on a track, under its prefixes; or NULL.
static const scene *find_variant(lua_State *L, int track_index, int variant) {
  bool is_name = lua_rawgeti(L, LUA_REGISTRYINDEX, variant) == LUA_TSTRING;
  int number =
      is_name ? mdi_resolve_scene(L, track_index, lua_tostring(L, -1)) : (int)lua_tonumber(L, -1);
  lua_pop(L, 1);
  return number >= 0 ? scene_at(scenes_of(L, track_index), number) : NULL;
}

// ---- Timing ------------------------------------------------------------------------------------

// How many poses a state plays before it first passes a cue. Backwards, a scene that loops starts
// from its first pose, and any other from its last.
static int poses_before(const machine_state *s, const md25_scene *playing, int pose) {
  if (s->rate >= 0) return pose;
  if (s->once || !playing->loop) return playing->count - 1 - pose;
  return pose > 0 ? playing->count - pose : 0;
}

static double seconds_for(const machine_state *s, const md25_scene *playing, int poses) {
  if (poses == 0) return 0;
  return s->rate == 0 ? HUGE_VAL : poses / (playing->fps * fabs(s->rate));
}

// Until the first of that name on any of the machine's parts; infinite if none comes.
static double seconds_to_cue(lua_State *L, const machine *m, visit v, const char *cue) {
  const machine_state *s = &m->states[v.state];
  track_range tracks = tracks_of(L, m->part);
  double earliest = HUGE_VAL;
  for (int t = tracks.first; t < tracks.end && s->variant_count > 0; t++) {
    const scene *found = find_variant(L, t, s->variants[v.variant]);
    mdi_charge(L, found ? 1 + found->cue_count : 1);
    for (int i = 0; found && i < found->cue_count; i++) {
      int pose = found->cues[i].pose;
      if (pose >= found->info.count || strcmp(found->cues[i].name, cue) != 0) continue;
      earliest = fmin(earliest, seconds_for(s, &found->info, poses_before(s, &found->info, pose)));
    }
  }
  return earliest;
}

double mdi_time_of_at(lua_State *L, const machine *m, visit v, const transition *t) {
  return v.since + (t->at_cue ? seconds_to_cue(L, m, v, t->at_cue) : t->at_seconds);
}

// Where the parts' scenes differ in length, the first part's counts, as for rig:duration.
double mdi_end_of_visit(lua_State *L, const machine *m, visit v) {
  const machine_state *s = &m->states[v.state];
  if (s->timeout >= 0) return v.since + s->timeout + v.luck * s->spread;
  track_range tracks = tracks_of(L, m->part);
  for (int t = tracks.first; t < tracks.end && s->variant_count > 0; t++) {
    const scene *found = find_variant(L, t, s->variants[v.variant]);
    if (found) return v.since + seconds_for(s, &found->info, found->info.count);
  }
  return v.since;
}

// ---- Playing -----------------------------------------------------------------------------------

void mdi_play_visit(lua_State *L, const machine *m, visit v) {
  const machine_state *s = &m->states[v.state];
  if (s->variant_count == 0) return;
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->variants[v.variant]);
  mdi_play_scene(L, m->part, lua_gettop(L),
                 (play_request){.timed = true,
                                .once = s->once,
                                .origin = s->origin,
                                .start = v.since,
                                .rate = s->rate,
                                .fade_length = s->fade_length});
  lua_pop(L, 1);
}

// ---- Checking ----------------------------------------------------------------------------------

static void check_scene_number(lua_State *L, track_range tracks) {
  if (tracks.end - tracks.first > 1)
    mdi_raise(L, "scene numbers differ between parts; give a name, or give the machine a part");
  int count = scenes_of(L, tracks.first)->count;
  double number = mdi_check_number(L, -1, "a scene");
  if (number < 0 || number >= count)
    mdi_raise(L, "there is no scene %s, but only 0 to %d", mdi_push_text(L, -1), count - 1);
}

void mdi_check_state_scene(lua_State *L, const machine *m) {
  track_range tracks = tracks_of(L, m->part);
  if (m->part) mdi_check_leads(L, m->part);
  if (lua_type(L, -1) == LUA_TNUMBER) {
    check_scene_number(L, tracks);
  } else if (m->part || lua_type(L, -1) != LUA_TSTRING) {
    mdi_check_scene(L, lua_gettop(L), tracks.first);
  } else {
    const char *name = lua_tostring(L, -1);
    for (int t = 0; t < tracks.end; t++) {
      if (mdi_resolve_scene(L, t, name) >= 0) return;
    }
    mdi_refuse_rig_scene(L, name);
  }
}

static void suggest_cues(lua_State *L, const machine *m, int variant, suggestion *nearest) {
  track_range tracks = tracks_of(L, m->part);
  for (int t = tracks.first; t < tracks.end; t++) {
    const scene *found = find_variant(L, t, variant);
    for (int i = 0; found && i < found->cue_count; i++) {
      mdi_charge(L, 10);
      mdi_suggest(nearest, found->cues[i].name);
    }
  }
}

static _Noreturn void refuse_variant(lua_State *L, const machine *m, visit v, const char *cue) {
  const machine_state *s = &m->states[v.state];
  suggestion nearest = {.wanted = cue};
  suggest_cues(L, m, s->variants[v.variant], &nearest);
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->variants[v.variant]);
  const char *scene_name = mdi_push_text(L, -1);
  if (!nearest.best)
    mdi_raise(L, "unknown cue \"%s\"; add it to the scene \"%s\" with @cue", cue, scene_name);
  if (strcmp(nearest.best, cue) == 0)
    mdi_raise(L, "the state \"%s\" never reaches the cue \"%s\"; check its rate", s->name, cue);
  mdi_raise(L, "unknown cue \"%s\" in the scene \"%s\"; %s", cue, scene_name,
            mdi_advise(&nearest).text);
}

static void check_state_reaches(lua_State *L, const machine *m, int state, const char *cue) {
  const machine_state *s = &m->states[state];
  if (s->variant_count == 0)
    mdi_raise(L, "the state \"%s\" has no scene, and so no cue \"%s\"; give it one", s->name, cue);
  for (visit v = {.state = state}; v.variant < s->variant_count; v.variant++) {
    if (isinf(seconds_to_cue(L, m, v, cue))) refuse_variant(L, m, v, cue);
  }
}

void mdi_check_at_cue(lua_State *L, const machine *m, const transition *t) {
  for (int i = 0; i < t->from_count; i++) check_state_reaches(L, m, t->from[i], t->at_cue);
  if (t->from) return;
  suggestion nearest = {.wanted = t->at_cue};
  for (visit v = {0}; v.state < m->state_count; v.state++) {
    const machine_state *s = &m->states[v.state];
    mdi_charge(L, 1);
    for (v.variant = 0; v.variant < s->variant_count && leaves(t, v.state); v.variant++) {
      if (!isinf(seconds_to_cue(L, m, v, t->at_cue))) return;
      suggest_cues(L, m, s->variants[v.variant], &nearest);
    }
  }
  mdi_raise_unknown(L, "cue", &nearest);
}
