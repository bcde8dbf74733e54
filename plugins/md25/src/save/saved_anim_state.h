// An actor's anim_state and ended one-shots, as a save holds them. Everything goes by name, so that
// it outlasts edits to the character. docs/saving.md has the format.
#ifndef MD25_SAVE_SAVED_ANIM_STATE_H
#define MD25_SAVE_SAVED_ANIM_STATE_H

#include "actor/actor.h"
#include "base/byte_stream.h"

void mdi_save_anim_state(byte_stream *to, const anim_state *anim, ended_list *ended);

typedef struct restored {
  int parts; // how many of the saved ones the character has
  const char *lost_kind,
      *lost_name; // the first thing that it lacks, or NULL; points into the stream
  bool out_of_memory;
} restored;

// `version` is the save's. The actor must be new, and `anim` is one of its two.
restored mdi_restore_anim_state(byte_stream *from, int version, actor *a, anim_state *anim);

#endif
