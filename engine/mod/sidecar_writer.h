// Writing a sidecar that gives a part the scenes that it has now.
#ifndef ENGINE_SIDECAR_WRITER_H
#define ENGINE_SIDECAR_WRITER_H

#include "mod/loaded_character.h"
#include "plugins/files/src/input_file.h"

#include <stdio.h>

typedef struct sidecar_writer {
  const loaded_character *loaded;
  int part;
  input_file original;      // it has no bytes if the scenes come from anything but a sidecar
  const char *lost_setting; // one in the original that a sidecar cannot say, or NULL
} sidecar_writer;

// Reads the original, which the copy will hide as soon as it is created. Returns false after
// reporting an error.
bool sidecar_writer_open(sidecar_writer *self, const loaded_character *loaded, int part);
void sidecar_writer_close(sidecar_writer *self);

// Reports any lost setting.
void sidecar_writer_warn(const sidecar_writer *self);

// An output_writer. Copies the original, or else drafts one.
bool sidecar_writer_write(FILE *stream, void *user);

// A scene's or a cue's name, with '_' for the quotes and backslashes that a sidecar has no way to
// escape. The caller frees it.
char *sidecar_writable_name(const char *wanted);

// Whether a scene's name needs no quotes.
bool sidecar_name_is_bare(const char *name);

#endif
