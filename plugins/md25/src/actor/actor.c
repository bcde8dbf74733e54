#include "actor/actor.h"

#include "base/hash.h"
#include "bindings/input.h"
#include "bindings/state.h"

#include <math.h>

enum { BYTES_AN_ACTOR = 4096 }; // what each actor adds to the memory that its program may use

static size_t size_of_arrays(const md25_character *character) {
  return (size_t)character->track_count * sizeof(track) +
         (size_t)character->part_count * sizeof(part_state) +
         (character->has_bones ? sizeof(control_list) : 0);
}

static anim_state lay_out_arrays(const md25_character *character, void *memory) {
  anim_state anim = {.character = character, .tracks = memory};
  anim.parts = (part_state *)(anim.tracks + character->track_count);
  if (character->has_bones) anim.controls = (control_list *)(anim.parts + character->part_count);
  return anim;
}

// One block, which holds the actor and then its arrays.
static actor *allocate_actor(const rules_context *context) {
  size_t inputs = (size_t)context->input_count * sizeof(input_value);
  size_t arrays = size_of_arrays(context->character);
  actor *a = mdi_allocate(context->box.host, sizeof *a + inputs + 2 * arrays);
  if (!a) return NULL;
  char *memory = (char *)a->inputs + inputs;
  a->anim = lay_out_arrays(context->character, memory);
  a->previous_anim = lay_out_arrays(context->character, memory + arrays);
  return a;
}

actor *mdi_actor_new(program *rules, uint64_t seed) {
  rules_context *context = &rules->context;
  actor *a = allocate_actor(context);
  if (!a) {
    mdi_report(context->box.host, MD25_ERROR, context->box.subject, "out of memory");
    return NULL;
  }
  a->program = rules;
  a->random = scramble(seed);
  mdi_wake(&a->sleep);
  mdi_reset_anim_state(&a->anim);
  mdi_reset_anim_state(&a->previous_anim);
  a->previous_tick = HUGE_VAL;
  mdi_init_ended(&a->ended);
  for (int i = 0; i < context->input_count; i++)
    a->inputs[i] = mdi_default_input(&context->inputs[i]);

  a->next = rules->actors;
  if (a->next) a->next->previous = a;
  rules->actors = a;
  if (++rules->actor_count > rules->most_actors) {
    rules->most_actors++;
    context->box.bytes_allowed += BYTES_AN_ACTOR;
  }
  return a;
}

bool mdi_make_room_for_controls(actor *a) {
  if (a->control_room || !a->anim.controls) return true;
  a->control_room =
      mdi_allocate(a->program->context.box.host, sizeof *a->control_room * 2 * MD25_MAX_CONTROLS);
  if (!a->control_room) return false;
  a->anim.controls->items = a->control_room;
  a->previous_anim.controls->items = a->control_room + MD25_MAX_CONTROLS;
  return true;
}

// ---- The state table ---------------------------------------------------------------------------

void mdi_push_state(const actor *a) {
  lua_State *L = a->program->context.box.lua;
  if (!a->state) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, a->program->context.refs.state_defaults);
    return;
  }
  lua_rawgeti(L, LUA_REGISTRYINDEX, a->program->states);
  lua_rawgeti(L, -1, a->state);
  lua_replace(L, -2);
}

void mdi_set_state(actor *a) {
  program *rules = a->program;
  lua_State *L = rules->context.box.lua;
  int index = rules->first_free_state ? rules->first_free_state : rules->state_count + 1;
  lua_rawgeti(L, LUA_REGISTRYINDEX, rules->states);
  lua_rawgeti(L, -1, index);
  lua_pushvalue(L, -3);
  lua_rawseti(L, -3, index);
  rules->first_free_state = (int)lua_tointeger(L, -1);
  if (index > rules->state_count) rules->state_count = index;
  a->state = index;
  lua_pop(L, 3);
}

// This runs outside any protected call, so it must not allocate, as luaL_unref may.
static void free_state(actor *a) {
  program *rules = a->program;
  lua_State *L = rules->context.box.lua;
  if (!a->state) return;
  lua_rawgeti(L, LUA_REGISTRYINDEX, rules->states);
  lua_pushinteger(L, rules->first_free_state);
  lua_rawseti(L, -2, a->state);
  lua_pop(L, 1);
  rules->first_free_state = a->state;
  a->state = 0;
  mdi_push_state(a); // the defaults, so that `state` no longer holds on to the actor's table
  mdi_show_state(L);
}

// ---- Ending ------------------------------------------------------------------------------------

void mdi_actor_halt(actor *a) {
  a->halted = true;
  if (a->traces) mdi_traces_clear(a->traces);
  mdi_wake(&a->sleep);
  free_state(a);
}

void mdi_actor_delete(actor *a) {
  const rules_context *context = &a->program->context;
  free_state(a);
  for (int i = 0; i < context->input_count; i++) {
    if (context->inputs[i].type == MD25_TEXT) mdi_free(context->box.host, a->inputs[i].text);
  }
  *(a->previous ? &a->previous->next : &a->program->actors) = a->next;
  if (a->next) a->next->previous = a->previous;
  a->program->actor_count--;
  mdi_traces_free(a->traces, context->box.host);
  mdi_free(context->box.host, a->control_room);
  mdi_free(context->box.host, a->happenings.more);
  mdi_free_ended(&a->ended, context->box.host);
  mdi_free(context->box.host, a);
}
