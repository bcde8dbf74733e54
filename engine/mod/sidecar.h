// Writing a sidecar that gives a part the scenes that it has now.
#ifndef ENGINE_SIDECAR_H
#define ENGINE_SIDECAR_H

#include "files/input_file.h"
#include "mod/subject.h"

#include <stdio.h>

typedef struct sidecar {
  const subject *of;
  int part;
  input_file original; // it has no bytes if the scenes come from anything but a sidecar
} sidecar;

// Reads the original, which the copy will hide as soon as it is created. Returns false after
// reporting an error.
bool sidecar_open(sidecar *self, const subject *of, int part);
void sidecar_close(sidecar *self);

// An output_writer. Copies the original, or else drafts one.
bool sidecar_write(FILE *stream, void *user);

#endif
