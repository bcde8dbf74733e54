// An anim_state as a saved actor holds it. Everything goes by name, so that it outlasts edits to
// the character. docs/saving.md has the format.
#ifndef MD25_SAVE_SAVED_ANIM_STATE_H
#define MD25_SAVE_SAVED_ANIM_STATE_H

#include "base/byte_stream.h"
#include "pose/anim_state.h"

void mdi_save_anim_state(byte_stream *to, const anim_state *anim);

typedef struct restored {
  int parts; // how many of the saved ones the character has
  const char *lost_kind,
      *lost_name; // the first thing that it lacks, or NULL; points into the stream
} restored;

// `version` is the save's. `anim` must have just been reset.
restored mdi_restore_anim_state(byte_stream *from, int version, anim_state *anim);

#endif
