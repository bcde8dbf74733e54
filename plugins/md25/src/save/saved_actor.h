// An actor to bytes and back. docs/saving.md has the format.
#ifndef MD25_SAVE_SAVED_ACTOR_H
#define MD25_SAVE_SAVED_ACTOR_H

#include "actor/actor.h"

// As md25_actor_save.
int mdi_save_actor(actor *a, void *bytes, size_t capacity);

// Makes a new actor. Returns NULL after reporting an error.
actor *mdi_restore_actor(program *rules, const void *bytes, size_t size);

#endif
