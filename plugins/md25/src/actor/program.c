#include "actor/program.h"

#include "base/path.h"
#include "bindings/declaration.h"
#include "bindings/input.h"
#include "bindings/rig/rig.h"
#include "bindings/state.h"
#include "machine/merge.h"
#include "sandbox/modules.h"

typedef struct load_job {
  program *rules;
  const char *path; // NULL for the character's own
  override_list overrides;
} load_job;

static void push_module(lua_State *L, rule_name name) {
  sandbox *box = sandbox_of(L);
  place subject = box->subject;
  box->subject = name.named_at;
  if (!mdi_run_module(L, name.module)) {
    mdi_raise(L, "no rules \"%s\" beside the character or in scripts/anim/; check the name",
              name.module);
  }
  box->subject = subject;
}

// Replaces the rules on top of the stack with ones that extend the character's own, then those that
// are added to it, and last the rules replaced. Rules that have no use for its own are left alone.
static void include_added_rules(lua_State *L, const md25_character *character) {
  int count = character->added_rule_count;
  if (count == 0 || !lua_istable(L, -1) || !mdi_module_has_run(L, character->rules)) return;
  lua_newtable(L);
  lua_newtable(L);
  for (int i = 0; i <= count; i++) {
    rule_name name = i > 0 ? character->added_rules[i - 1]
                           : (rule_name){character->rules, character->rules_named_at};
    push_module(L, name);
    if (!lua_istable(L, -1)) {
      sandbox_of(L)->subject = name.named_at;
      mdi_raise(L, "\"%s\" returns no rules; end it with return md25.rules { ... }", name.module);
    }
    lua_rawseti(L, -2, i + 1);
  }
  lua_rotate(L, -3, -1);
  lua_rawseti(L, -2, count + 2);
  lua_setfield(L, -2, "extends");
}

// Pushes what the file returns.
static void run_rule_file(lua_State *L, const md25_character *character, const char *path) {
  const char *folder = character->rules_folder;
  if (path) folder = lua_pushlstring(L, path, (size_t)(mdi_file_name(path) - path));
  mdi_push_builtin_modules(L);
  // A mod's rules extend the character's own, which may require its other modules at any time.
  mdi_open_require(L, folder, path ? character->rules_folder : NULL);
  if (path && !mdi_run_file(L, path)) mdi_raise(L, "no such file; check the path of the rules");
  if (!path) push_module(L, (rule_name){character->rules, character->rules_named_at});
  include_added_rules(L, character);
}

static int load_rules(lua_State *L) {
  const load_job *job = lua_touserdata(L, 1);
  rules_context *context = &job->rules->context;
  context->mixer.character = context->character;
  context->mixer.host = context->box.host;
  context->mixer.work =
      mdi_keep_array(L, &context->memory, context->character->track_count, sizeof(mixer_track));
  run_rule_file(L, context->character, job->path);
  context->box.subject = (place){context->box.sources[0].path, 0};
  mdi_declare_rules(L);
  if (job->overrides.count > 0) mdi_list_settings(L, job->overrides);
  lua_newtable(L);
  mdi_declare_machines(L);
  lua_rawseti(L, -2, 1);
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.setting_functions);
  lua_rawseti(L, -2, 2);
  mdi_upvalue_check_begin(L, &job->rules->upvalues);
  // What follows is written on every tick, so it must be newer than all that the check covers.
  mdi_push_rig_proxy(L);
  context->refs.rig = luaL_ref(L, LUA_REGISTRYINDEX);
  mdi_push_input_proxy(L);
  context->refs.input = luaL_ref(L, LUA_REGISTRYINDEX);
  mdi_push_state_proxy(L);
  context->refs.state = luaL_ref(L, LUA_REGISTRYINDEX);
  lua_newtable(L);
  job->rules->states = luaL_ref(L, LUA_REGISTRYINDEX);
  return 0;
}

program *mdi_program_load(const md25_host *host, const md25_character *character, const char *path,
                          override_list overrides) {
  place subject = path ? (place){path, 0} : character->rules_named_at;
  program *rules = mdi_allocate(host, sizeof *rules);
  if (!rules) {
    mdi_report(host, MD25_ERROR, subject, "out of memory");
    return NULL;
  }
  rules_context *context = &rules->context;
  context->character = character;
  bool opened = mdi_sandbox_open(&context->box, host, subject);
  context->box.owner = context;
  if (opened &&
      mdi_sandbox_call(&context->box, load_rules, &(load_job){rules, path, overrides},
                       LOAD_BUDGET) &&
      !context->needs_unmet)
    return rules;
  mdi_program_free(rules);
  return NULL;
}

void mdi_program_free(program *rules) {
  if (!rules) return;
  const md25_host *host = rules->context.box.host;
  mdi_free(host, rules->upvalues.items);
  mdi_free(host, rules->context.setting_list.items);
  mdi_free_timeline(&rules->context.mixer.line, host);
  mdi_arena_free(&rules->context.memory, host);
  mdi_sandbox_close(&rules->context.box);
  mdi_free(host, rules);
}
