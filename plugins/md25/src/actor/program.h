// A program is one loading of a rule file for one character. Its actors share its Lua state.
#ifndef MD25_ACTOR_PROGRAM_H
#define MD25_ACTOR_PROGRAM_H

#include "bindings/settings/setting_list.h"
#include "sandbox/upvalue_check.h"

typedef struct program {
  upvalue_check upvalues;
  rules_context context;
  struct actor *actors; // a list, through actor.next
  int actor_count;
  int most_actors;      // that there have been at once; each has raised the limit on memory
  int states;           // in the Lua registry: a list of the actors' state tables
  int state_count;      // the length of that list
  int first_free_state; // a place in it that no actor uses, which holds the next such place; or 0
  int *input_by_id;     // the world's to set: for each of its inputs, the number here, or -1
  uint32_t id_count;
  int ticks_to_save_check; // save/savable_state.c's
} program;

// Loads `path`, or the character's own rules if it is NULL. Returns NULL after reporting an error.
program *mdi_program_load(const md25_host *host, const md25_character *character, const char *path,
                          override_list overrides);

// Delete its actors first. NULL is ignored.
void mdi_program_free(program *rules);

#endif
