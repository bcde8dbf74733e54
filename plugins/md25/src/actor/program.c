#include "actor/program.h"

#include "base/hash.h"
#include "base/path.h"
#include "bindings/bindings.h"
#include "sandbox/modules.h"

#include <math.h>
#include <string.h>

enum { BYTES_AN_ACTOR = 4096 }; // what each actor adds to the memory that its rules may use

// ---- Loading -----------------------------------------------------------------------------------

static void run_rule_file(lua_State *L, const script *s, const char *path) {
  const char *folder = s->character->rules_folder;
  if (path) folder = lua_pushlstring(L, path, (size_t)(mdi_file_name(path) - path));
  mdi_push_builtin_modules(L);
  // A mod's rules extend the character's own, which may require its other modules at any time.
  mdi_open_require(L, folder, path ? s->character->rules_folder : NULL);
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

input_value mdi_default_input(const md25_input_info *info) {
  return (input_value){.number = info->type == MD25_EVENT ? LONG_AGO : info->number};
}

actor *mdi_actor_new(script *s, uint64_t seed) {
  const md25_character *character = s->character;
  size_t tracks = (size_t)character->track_count * sizeof(track);
  size_t parts = (size_t)character->part_count * sizeof(part_state);
  size_t inputs = (size_t)s->input_count * sizeof(input_value);
  size_t controls = character->has_bones ? sizeof(control_list) : 0;
  actor *a = mdi_allocate(s->box.host, sizeof *a + tracks + parts + inputs + controls);
  if (!a) return NULL;
  a->anim.character = character;
  a->anim.tracks = (track *)(a + 1);
  a->anim.parts = (part_state *)(a->anim.tracks + character->track_count);
  a->inputs = (input_value *)(a->anim.parts + character->part_count);
  if (controls > 0) a->anim.controls = (control_list *)(a->inputs + s->input_count);
  a->random = scramble(seed);
  a->state = LUA_NOREF;
  a->rest.until = -HUGE_VAL;
  mdi_reset_anim_state(&a->anim);
  for (int i = 0; i < s->input_count; i++) a->inputs[i] = mdi_default_input(&s->inputs[i]);
  if (++s->actor_count > s->most_actors) {
    s->most_actors++;
    s->box.bytes_allowed += BYTES_AN_ACTOR;
  }
  return a;
}

void mdi_drop_state(script *s, actor *a) {
  if (a->state != LUA_NOREF) mdi_show_state(s, s->state_defaults);
  luaL_unref(s->box.lua, LUA_REGISTRYINDEX, a->state);
  a->state = LUA_NOREF;
}

void mdi_actor_delete(script *s, actor *a) {
  mdi_drop_state(s, a);
  for (int i = 0; i < s->input_count; i++) {
    if (s->inputs[i].type == MD25_TEXT) mdi_free(s->box.host, a->inputs[i].text);
  }
  mdi_free(s->box.host, a);
  s->actor_count--;
}
