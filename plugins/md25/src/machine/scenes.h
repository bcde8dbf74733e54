// The scenes of a machine's states: checking them, playing them, and timing their ends and cues.
#ifndef MD25_MACHINE_SCENES_H
#define MD25_MACHINE_SCENES_H

#include "machine/progress.h"

// Raises an error unless the value on top of the stack is a scene that the machine can play.
void mdi_check_state_scene(lua_State *L, const machine *m);

// Raises an error unless each state in a transition's `from` reaches its at_cue. With no `from`,
// one state is enough.
void mdi_check_at_cue(lua_State *L, const machine *m, const transition *t);

// Asks the mixer for the state's scene, if it has one.
void mdi_play_visit(lua_State *L, const machine *m, visit v);

// When the `after` of a state that has one takes over, and when a transition's `at` is reached;
// infinite if never.
double mdi_end_of_visit(lua_State *L, const machine *m, visit v);
double mdi_time_of_at(lua_State *L, const machine *m, visit v, const transition *t);

#endif
