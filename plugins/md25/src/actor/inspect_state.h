// An actor's state, for the host to read.
#ifndef MD25_ACTOR_INSPECT_STATE_H
#define MD25_ACTOR_INSPECT_STATE_H

#include "actor/actor.h"

// As md25_actor_state_value and md25_actor_state_text.
bool mdi_read_state(const actor *a, const char *key, md25_value *value);
void mdi_describe_state(const actor *a, char *text, size_t capacity);

#endif
