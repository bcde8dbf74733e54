#include "rules/script.h"

#include "base/hash.h"
#include "base/path.h"
#include "rules/bindings.h"
#include "rules/modules.h"

#include <string.h>

enum { BYTES_AN_ACTOR = 4096 }; // what each actor adds to the memory that its rules may use

// ---- Loading -----------------------------------------------------------------------------------

static void run_rule_file(lua_State *L, const script *s, const char *path) {
  const char *folder = s->character->rules_folder;
  if (path) folder = lua_pushlstring(L, path, (size_t)(mdi_file_name(path) - path));
  mdi_push_builtin_modules(L);
  mdi_open_require(L, folder);
  if (path && !mdi_run_file(L, path)) mdi_raise(L, "no such file; check the path of the rules");
  if (!path && !mdi_run_module(L, s->character->rules)) {
    mdi_raise(L, "no rules \"%s\" beside the character or in scripts/anim/; check the name",
              s->character->rules);
  }
}

static int load_rules(lua_State *L) {
  script *s = script_of(L);
  run_rule_file(L, s, lua_touserdata(L, 1));
  s->box.subject = (place){s->box.sources[0].path, 0};
  mdi_adopt_rules(L);
  lua_newtable(L);
  s->prefix_lists = luaL_ref(L, LUA_REGISTRYINDEX);
  mdi_push_rig_proxy(L);
  s->rig_proxy = luaL_ref(L, LUA_REGISTRYINDEX);
  mdi_push_input_proxy(L);
  s->input_proxy = luaL_ref(L, LUA_REGISTRYINDEX);
  mdi_push_state_proxy(L);
  s->state_proxy = luaL_ref(L, LUA_REGISTRYINDEX);
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->updates);
  mdi_watch_begin(L, &s->watch);
  return 0;
}

bool mdi_script_open(script *s, const md25_host *host, const md25_character *character,
                     const char *path) {
  *s = (script){.character = character, .mixer.character = character};
  place subject = path ? (place){path, 0} : character->rules_named_at;
  if (!mdi_sandbox_open(&s->box, host, subject)) return false;
  s->box.owner = s;
  s->mixer.lanes =
      mdi_arena_allocate(&s->memory, host, (size_t)character->track_count * sizeof(mixer_lane));
  if (s->mixer.lanes) {
    return mdi_sandbox_call(&s->box, load_rules, (void *)path, LOAD_BUDGET) && !s->needs_unmet;
  }
  mdi_report(host, MD25_ERROR, subject, "out of memory");
  return false;
}

void mdi_script_close(script *s) {
  mdi_free(s->box.host, s->watch.items);
  mdi_arena_free(&s->memory, s->box.host);
  mdi_sandbox_close(&s->box);
}

// ---- Actors ------------------------------------------------------------------------------------

actor *mdi_actor_new(script *s, uint64_t seed) {
  const md25_character *character = s->character;
  size_t tracks = (size_t)character->track_count * sizeof(track);
  size_t parts = (size_t)character->part_count * sizeof(part_state);
  size_t inputs = (size_t)s->input_count * sizeof(input_value);
  size_t controls = character->has_bones ? sizeof(control_list) : 0;
  actor *a = mdi_allocate(s->box.host, sizeof *a + tracks + parts + inputs + controls);
  if (!a) return NULL;
  a->figure.character = character;
  a->figure.tracks = (track *)(a + 1);
  a->figure.parts = (part_state *)(a->figure.tracks + character->track_count);
  a->inputs = (input_value *)(a->figure.parts + character->part_count);
  if (controls > 0) a->figure.controls = (control_list *)(a->inputs + s->input_count);
  a->random = scramble(seed);
  a->state = LUA_NOREF;
  mdi_reset_figure(&a->figure);
  for (int i = 0; i < s->input_count; i++) {
    a->inputs[i].number = s->inputs[i].type == MD25_EVENT ? LONG_AGO : s->inputs[i].number;
  }
  if (++s->actor_count > s->most_actors) {
    s->most_actors++;
    s->box.bytes_allowed += BYTES_AN_ACTOR;
  }
  return a;
}

static void drop_state(script *s, actor *a) {
  luaL_unref(s->box.lua, LUA_REGISTRYINDEX, a->state);
  a->state = LUA_NOREF;
}

void mdi_actor_delete(script *s, actor *a) {
  drop_state(s, a);
  for (int i = 0; i < s->input_count; i++) {
    if (s->inputs[i].type == MD25_TEXT) mdi_free(s->box.host, a->inputs[i].text);
  }
  mdi_free(s->box.host, a);
  s->actor_count--;
}

// ---- Ticks -------------------------------------------------------------------------------------

static int run_updates(lua_State *L) {
  const script *s = script_of(L);
  mdi_enter_state(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->updates);
  int updates = lua_gettop(L);
  for (int i = 1; lua_rawgeti(L, updates, i) != LUA_TNIL; i++) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, s->rig_proxy);
    lua_rawgeti(L, LUA_REGISTRYINDEX, s->input_proxy);
    lua_rawgeti(L, LUA_REGISTRYINDEX, s->state_proxy);
    lua_call(L, 3, 0);
  }
  return 0;
}

typedef struct cue_relay {
  const script *to;
  const char *part_name;
} cue_relay;

static void relay_cue(void *context, const char *name, double time) {
  const cue_relay *relay = context;
  relay->to->take_cue(relay->to->cue_context, name, relay->part_name, time);
}

static void find_cues(const script *s) {
  const mixer *m = &s->mixer;
  for (int t = 0; t < s->character->track_count; t++) {
    const track_info *info = &s->character->tracks[t];
    cue_relay relay = {s, s->character->parts[info->leader].info.name};
    mdi_find_cues(&(cue_search){&info->scenes, m->first_tick ? NULL : &m->lanes[t].before,
                                &m->tracks[t], m->last, m->now, relay_cue, &relay});
  }
}

bool mdi_script_tick(script *s, actor *a, double now) {
  if (a->halted) return false;
  part_state parts_before[MD25_MAX_PARTS];
  size_t parts_size = (size_t)s->character->part_count * sizeof(part_state);
  memcpy(parts_before, a->figure.parts, parts_size);
  for (int i = 0; i < s->character->part_count; i++) a->figure.parts[i].written = 0;
  control_list controls_before;
  if (a->figure.controls) {
    controls_before = *a->figure.controls;
    a->figure.controls->count = 0;
  }
  s->current = a;
  s->prefixed = 0;
  s->box.random = &a->random;
  s->mixer.tracks = a->figure.tracks;
  s->mixer.now = now;
  s->mixer.last = a->started ? a->last_tick : now;
  s->mixer.first_tick = !a->started;
  mdi_mixer_begin(&s->mixer);

  bool succeeded = mdi_sandbox_call(&s->box, run_updates, NULL, TICK_BUDGET);
  if (succeeded) {
    mdi_mixer_settle(&s->mixer);
    // A line that has been deleted must stop having its effect.
    if (a->reloaded) mdi_reset_unwritten(&a->figure, parts_before);
    a->started = true;
    a->reloaded = false;
  } else {
    mdi_mixer_undo(&s->mixer);
    memcpy(a->figure.parts, parts_before, parts_size);
    if (a->figure.controls) *a->figure.controls = controls_before;
    a->halted = s->box.exceeded != LIMIT_NONE;
  }
  if (a->halted) {
    // Its state may be what filled the memory that the other actors share.
    drop_state(s, a);
    if (s->box.exceeded == LIMIT_MEMORY) lua_gc(s->box.lua, LUA_GCCOLLECT);
  }
  if (a->started) find_cues(s);
  a->last_tick = now;
  return succeeded;
}
