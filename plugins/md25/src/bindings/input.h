// `input` and its events. Rules read them from plain tables, which are brought up to date for each
// actor in turn, since a call into C for every read would take most of a tick.
#ifndef MD25_BINDINGS_INPUT_H
#define MD25_BINDINGS_INPUT_H

#include "bindings/context.h"

input_value mdi_default_input(const md25_input_info *info);

void mdi_push_input_proxy(lua_State *L);

// Makes `input` show the running actor's. With `track_reads`, each read goes through C, and is
// recorded in tick.inputs_read or, for input.time, in mixer.valid_until.
void mdi_show_inputs(lua_State *L, bool track_reads);

// An input event, or a rule's own table with a count and a time.
input_value mdi_check_event(lua_State *L, int index);

// Gives the times of the event that mdi_check_event found, as mdi_times_of_event does. A rule's own
// table may list its latest happenings in `times`.
int mdi_check_event_times(lua_State *L, int index, input_value event,
                          double times[1 + MAX_HAPPENINGS]);

// The times of an event's happenings since the last tick that succeeded, oldest first. Returns how
// many there are. It counts as a read of that input.
int mdi_fresh_times(rules_context *context, int input_index, double times[MAX_HAPPENINGS]);

// md25.latest(input, names)
int mdi_latest(lua_State *L);

#endif
