#include "actor/sleep.h"

#include "base/hash.h"
#include "bindings/state.h"

#include <math.h>

// Tracking a tick's reads slows it, so a busy actor's are tracked only once in this many ticks.
enum { TRACKING_PERIOD = 32 };

// Hashing a state larger than this, in values and bytes of text, would cost more than sleep saves.
enum { MOST_HASHED = 1000000, VALUE_SIZE = 50 };

// ---- Waking ------------------------------------------------------------------------------------

// Another actor's tick may have changed a module-level variable that this one's rules read.
bool mdi_is_asleep(const sleep_state *sleep, program *rules, double now) {
  return now < sleep->wake_time && mdi_upvalues_unchanged(&rules->context.box, &rules->upvalues);
}

// ---- Hashing the state -------------------------------------------------------------------------

typedef struct state_hasher {
  lua_State *lua;
  int64_t room; // what is left of MOST_HASHED; negative once the hash is no guide to the state
} state_hasher;

// Allocates nothing. A table counts by its address too, since replacing it with an equal table that
// another key holds is a change. Writes inside a table are not checked, so it may hold anything,
// itself included.
static uint64_t hash_value(state_hasher *h, int index, int depth) {
  lua_State *L = h->lua;
  int type = lua_type(L, index);
  uint64_t bits = mdi_hash_identity(L, index);
  h->room -= VALUE_SIZE;
  if (type == LUA_TSTRING) {
    bits = mdi_hash_bytes((md25_file){lua_tostring(L, index), (size_t)lua_rawlen(L, index)});
    h->room -= (int64_t)lua_rawlen(L, index);
  }
  // A function's upvalues may be changing, and so may an event that has been kept.
  if (type == LUA_TFUNCTION || type == LUA_TUSERDATA) h->room = -1;
  if (type != LUA_TTABLE) return bits;

  if (depth > MAX_STATE_DEPTH || !lua_checkstack(L, 4)) h->room = -1;
  int top = lua_gettop(L);
  if (h->room >= 0 && depth > 0 && lua_getmetatable(L, index)) h->room = -1; // it may change too
  for (lua_pushnil(L); h->room >= 0 && lua_next(L, index); lua_pop(L, 1))
    bits += scramble(hash_value(h, top + 1, depth + 1) + 3 * hash_value(h, top + 2, depth + 1));
  lua_settop(L, top);
  return scramble(bits);
}

// Of the state on top of the stack; 0 if it is too large or too odd to tell from another.
static uint64_t hash_state(lua_State *L) {
  state_hasher h = {L, MOST_HASHED};
  uint64_t hash = hash_value(&h, lua_gettop(L), 0);
  return h.room < 0 ? 0 : hash | 1;
}

// ---- Falling asleep ----------------------------------------------------------------------------

bool mdi_sleep_before_tick(sleep_state *sleep, program *rules) {
  bool busy = (sleep->input_changed || sleep->uses_time) && sleep->untracked_ticks > 0;
  sleep->untracked_ticks = busy ? sleep->untracked_ticks - 1 : TRACKING_PERIOD - 1;
  sleep->input_changed = false;
  sleep->wake_time = -HUGE_VAL;
  // If the actor may fall asleep after this tick, another actor's change to a module-level variable
  // must be seen now, before this tick can undo it.
  if (busy || (sleep->state_hash && !mdi_upvalues_unchanged(&rules->context.box, &rules->upvalues)))
    sleep->state_hash = 0;
  upvalues_may_change(&rules->upvalues);
  return !busy;
}

static bool changed_a_field(const anim_state *anim, const part_state *before) {
  for (int i = 0; i < anim->character->part_count; i++) {
    if (!mdi_same_fields(&anim->parts[i], &before[i])) return true;
  }
  return false;
}

void mdi_fall_asleep_if_idle(sleep_state *sleep, program *rules, const part_state *before) {
  rules_context *context = &rules->context;
  const mixer *m = &context->mixer;
  bool same_slots = !mdi_mixer_has_changed(m);
  sleep->inputs_read = context->tick.inputs_read;
  sleep->inputs_tested = context->tick.inputs_tested;
  sleep->uses_time = same_slots && m->valid_until <= m->now;
  bool idle = same_slots && !sleep->uses_time && !context->box.had_effect &&
              !rules->upvalues.untrusted && !changed_a_field(context->tick.anim, before);

  uint64_t last_hash = sleep->state_hash;
  bool needs_hash = context->tick.may_have_changed_state;
  sleep->state_hash = idle && needs_hash ? hash_state(context->box.lua) : 0;
  lua_pop(context->box.lua, 1);
  bool same_state = !needs_hash || (sleep->state_hash && sleep->state_hash == last_hash);
  if (idle && same_state && mdi_upvalues_unchanged(&context->box, &rules->upvalues))
    sleep->wake_time = m->valid_until;
}
