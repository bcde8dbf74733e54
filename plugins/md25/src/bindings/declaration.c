#include "bindings/declaration.h"

#include "bindings/arguments.h"
#include "bindings/extends.h"
#include "bindings/input.h"
#include "bindings/rig/play.h"
#include "bindings/rig/rig.h"
#include "bindings/rig/scene_names.h"
#include "bindings/settings/settings.h"
#include "bindings/settings/unread_settings.h"
#include "bindings/state.h"
#include "bindings/timing.h"
#include "sandbox/modules.h"
#include "sandbox/proxies.h"
#include "sandbox/stdlib.h"

#include <math.h>
#include <string.h>

static const char *const rule_keys[] = {"before",   "extends", "input",  "machines", "needs",
                                        "settings", "state",   "update", "wants"};

// Its address is a key in the registry, for a table of where each set of rules was declared.
static const char origins_key = 0;

// ---- Checking ----------------------------------------------------------------------------------

// Pushes a field of the rules, which must be of the given type or absent. Returns whether it is
// there.
static bool push_section(lua_State *L, int rules, const char *name, int type) {
  lua_pushstring(L, name);
  int found = lua_rawget(L, rules);
  mdi_thaw(L, -1);
  if (found == type || found == LUA_TNIL) return found == type;
  mdi_raise(L, "%s must be a %s, not %s%s", name, lua_typename(L, type), lua_typename(L, found),
            strcmp(name, "extends") == 0 ? "; write extends = require \"player\"" : "");
}

typedef void entry_visitor(lua_State *L, const char *name);

// Calls `visit` for each entry of a section, by name, with its value on top of the stack.
static void visit_section(lua_State *L, int rules, const char *section, entry_visitor *visit) {
  int base = lua_gettop(L);
  int count = push_section(L, rules, section, LUA_TTABLE) ? mdi_push_sorted_keys(L, -1) : 0;
  for (int i = 1; i <= count; i++) {
    lua_settop(L, base + 2);
    if (lua_rawgeti(L, base + 2, i) != LUA_TSTRING) {
      mdi_raise(L, "%s takes names with values, as in %s = { name = ... }", section, section);
    }
    lua_pushvalue(L, -1);
    lua_rawget(L, base + 1);
    visit(L, lua_tostring(L, -2));
  }
  lua_settop(L, base);
}

static md25_value check_default(lua_State *L, const char *name) {
  if (strcmp(name, "time") == 0) mdi_raise(L, "input.time is always there; do not declare it");
  if (to_proxy(L, -1, PROXY_EVENT_DEFAULT)) return (md25_value){MD25_EVENT, 0, NULL};
  md25_value given;
  if (mdi_to_value(L, -1, &given) && isfinite(given.number)) return given;
  mdi_raise(L,
            "the input \"%s\" needs a default: a finite number, a boolean, a string or md25.event",
            name);
}

static void check_input(lua_State *L, const char *name) {
  check_default(L, name);
}

static void check_state(lua_State *L, const char *name) {
  mdi_check_plain(L, -1, name);
}

static void check_scene_list(lua_State *L, const char *section, const char *part_name) {
  bool valid = mdi_thaw(L, -1);
  for (lua_Integer i = 1; valid && i <= (lua_Integer)lua_rawlen(L, -1); i++) {
    valid = lua_rawgeti(L, -1, i) == LUA_TSTRING;
    lua_pop(L, 1);
  }
  if (!valid) mdi_raise(L, "%s.%s must be a list of scene names", section, part_name);
}

static void check_needed_list(lua_State *L, const char *part_name) {
  check_scene_list(L, "needs", part_name);
}

static void check_wanted_list(lua_State *L, const char *part_name) {
  check_scene_list(L, "wants", part_name);
}

static void check_rules(lua_State *L, int rules) {
  int base = lua_gettop(L);
  int count = mdi_push_sorted_keys(L, rules);
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, base + 1, i);
    mdi_check_key(L, -1, "key of the rules", rule_keys, COUNT_OF(rule_keys));
    lua_pop(L, 1);
  }
  push_section(L, rules, "before", LUA_TFUNCTION);
  push_section(L, rules, "extends", LUA_TTABLE);
  push_section(L, rules, "machines", LUA_TTABLE);
  push_section(L, rules, "update", LUA_TFUNCTION);
  visit_section(L, rules, "settings", mdi_check_setting);
  visit_section(L, rules, "input", check_input);
  visit_section(L, rules, "state", check_state);
  visit_section(L, rules, "needs", check_needed_list);
  visit_section(L, rules, "wants", check_wanted_list);
  lua_settop(L, base);
}

// ---- The module --------------------------------------------------------------------------------

static int make_rules(lua_State *L) {
  if (!lua_istable(L, 1)) mdi_raise(L, "md25.rules takes a table, as in md25.rules { ... }");
  lua_settop(L, 1);
  check_rules(L, 1);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &origins_key);
  lua_pushvalue(L, 1);
  lua_pushinteger(L, mdi_calling_source(L));
  lua_rawset(L, -3);
  lua_settop(L, 1);
  return 1;
}

void mdi_push_builtin_modules(lua_State *L) {
  static const luaL_Reg functions[] = {{"rules", make_rules},      {"cycle", mdi_cycle},
                                       {"latest", mdi_latest},     {"within", mdi_within},
                                       {"approach", mdi_approach}, {"wrap", mdi_wrap},
                                       {"clamp", mdi_clamp},       {NULL, NULL}};
  lua_newtable(L);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &origins_key);
  lua_newtable(L);
  luaL_newlib(L, functions);
  push_proxy(L, PROXY_EVENT_DEFAULT, 0);
  lua_setfield(L, -2, "event");
  mdi_push_character_proxy(L);
  lua_setfield(L, -2, "character");
  mdi_make_read_only(L, "md25 field", mdi_refuse_unknown_key);
  lua_setfield(L, -2, "md25");
}

// ---- Declaring ---------------------------------------------------------------------------------

static void declare_input(lua_State *L, const char *name) {
  rules_context *context = context_of(L);
  int index = find_input(context, name);
  if (index == MAX_INPUTS) mdi_raise(L, "over the limit of %d inputs; remove some", MAX_INPUTS);
  md25_value given = check_default(L, name);
  md25_input_info info = {sizeof info, name, given.type, given.number, given.text};
  info.name = mdi_keep_string(L, &context->memory, name);
  if (info.text) info.text = mdi_keep_string(L, &context->memory, info.text);
  context->inputs[index] = info;
  if (index == context->input_count) context->input_count++;
}

static void declare_state(lua_State *L, const char *name) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, context_of(L)->refs.state_defaults);
  mdi_push_copy(L, -2);
  lua_setfield(L, -2, name);
}

// The file in which the rules at index 1 were declared is at index 2. Each need that is not met is
// reported as it is found, so that one run names them all.
static void report_unmet(lua_State *L, const char *word, const char *message) {
  rules_context *context = context_of(L);
  place where = mdi_place_of_word(&context->box, (int)lua_tointeger(L, 2), word);
  if (context->needs_unmet++ < MAX_REPORTS)
    mdi_report(context->box.host, MD25_ERROR, where, "%s", message);
}

static void report_missing_part(lua_State *L, const char *name) {
  const md25_character *character = context_of(L)->character;
  suggestion nearest = {.wanted = name};
  for (int i = 0; i < character->part_count; i++)
    mdi_suggest(&nearest, character->parts[i].info.name);
  report_unmet(L, "needs",
               lua_pushfstring(L,
                               "these rules need a part \"%s\", which %s lacks, so they may be for "
                               "another character; %s",
                               name, character->path, mdi_advise(&nearest).text));
}

static void check_needs(lua_State *L, const char *part_name) {
  const md25_character *character = context_of(L)->character;
  int index = mdi_find_part(character, part_name), list = lua_gettop(L);
  mdi_thaw(L, list);
  if (index < 0) {
    if (!context_of(L)->needs_unmet) report_missing_part(L, part_name);
    return;
  }
  const scene_list *scenes = &character->tracks[character->parts[index].track].scenes;
  for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++, lua_settop(L, list)) {
    suggestion nearest = {.wanted = lua_tostring(L, -1)};
    if (mdi_find_scene(scenes, nearest.wanted) >= 0) continue;
    mdi_suggest_scenes(L, &nearest, scenes);
    const char *file = scenes->sidecar ? scenes->sidecar : "a .framegroups file beside its model";
    const char *advice = nearest.close
                             ? lua_pushfstring(L, "where the nearest name is \"%s\"", nearest.best)
                             : lua_pushfstring(L, "or %s", mdi_advise(&nearest).text);
    report_unmet(L, nearest.wanted,
                 lua_pushfstring(L, "these rules need the %s scene \"%s\"; add it to %s, %s",
                                 part_name, nearest.wanted, file, advice));
  }
}

static void declare_setting(lua_State *L, const char *name) {
  mdi_declare_setting(L, name, (int)lua_tointeger(L, 2));
}

static void add_update(lua_State *L, const char *key) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, context_of(L)->refs.updates);
  if (push_section(L, 1, key, LUA_TFUNCTION))
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

// The set of rules at index 1 holds the place of its machines, until machine/merge.c has read them.
static void add_machines(lua_State *L) {
  if (!push_section(L, 1, "machines", LUA_TTABLE)) return;
  lua_rawgeti(L, LUA_REGISTRYINDEX, context_of(L)->refs.updates);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

// These two take one set of rules.

static int declare_before(lua_State *L) {
  check_rules(L, 1); // again, as the table may have changed since md25.rules saw it
  add_update(L, "before");
  return 0;
}

static int declare(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &origins_key);
  lua_pushvalue(L, 1);
  lua_rawget(L, 2);
  lua_replace(L, 2);
  visit_section(L, 1, "input", declare_input);
  visit_section(L, 1, "state", declare_state);
  visit_section(L, 1, "settings", declare_setting);
  visit_section(L, 1, "needs", check_needs);
  add_machines(L);
  add_update(L, "update");
  return 0;
}

// Calls a function with each item of the list on top of the stack.
static void call_for_each(lua_State *L, lua_CFunction function) {
  for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, -1); i++) {
    lua_pushcfunction(L, function);
    lua_rawgeti(L, -2, i);
    lua_call(L, 1, 0);
  }
}

static int new_table_ref(lua_State *L) {
  lua_newtable(L);
  return luaL_ref(L, LUA_REGISTRYINDEX);
}

void mdi_declare_rules(lua_State *L) {
  rules_context *context = context_of(L);
  int rules = lua_gettop(L);
  if (!lua_istable(L, rules)) {
    mdi_raise(L, "the file returns no rules; end it with return md25.rules { ... }");
  }
  context->inputs = mdi_keep_array(L, &context->memory, MAX_INPUTS, sizeof *context->inputs);
  context->refs.state_defaults = new_table_ref(L);
  context->refs.updates = new_table_ref(L);
  context->refs.settings = new_table_ref(L);
  context->refs.setting_sources = new_table_ref(L);
  mdi_push_rule_sets(L, rules, BASES_LAST);
  call_for_each(L, declare_before);
  mdi_push_rule_sets(L, rules, BASES_FIRST);
  call_for_each(L, declare);
  context->refs.rule_sets = luaL_ref(L, LUA_REGISTRYINDEX);
  mdi_warn_of_unread_settings(L);
  mdi_seal_settings(L);
  lua_settop(L, rules - 1);
}
