// The wrapper's work from the module's start to its stop: one map, with one run of the renderer.
#ifndef QUAKE3_SESSION_H
#define QUAKE3_SESSION_H

#include "engine.h"

typedef struct session session;

// Call it before the real module starts, so that its models are known. NULL if memory runs out.
session *session_open(void);
void session_close(session *self); // NULL is ignored

// Loads the mod, once the real module has loaded the map. Frames before that are left alone.
void session_load(session *self);

// Reloads what has been saved, and steps the actors. `time` is in milliseconds.
void session_begin_frame(session *self, int time, bool in_demo);

// Makes a call of the real module's, or holds it back.
intptr_t session_relay(session *self, intptr_t number, const intptr_t arguments[CALL_ARGUMENTS]);

void session_describe(session *self);

#endif
