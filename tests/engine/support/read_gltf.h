// Reading a glTF from disk, as the program does, and keeping what is said of it.
#ifndef TEST_READ_GLTF_H
#define TEST_READ_GLTF_H

#include "gltf/gltf.h"

typedef struct gltf_reading {
  gltf file; // for the caller to free, unless there was an error
  int errors, warnings;
  char said[8192]; // a line for each message: "file:line: text"
} gltf_reading;

// The result lasts until the test ends.
gltf_reading *try_gltf(const char *path);

// Fails the test if anything is said.
gltf read_clean_gltf(const char *path);

#endif
