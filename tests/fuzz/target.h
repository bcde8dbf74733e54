// A fuzz target: sound files in the tests' host, of which each input replaces one.
//
// An input's first byte picks the file, 'a' for the first, and the rest is its contents. So the
// sound files are also the seeds. Kept inputs depend on their order: add new ones at the end.
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include "support/files.h"

typedef struct fuzzed_file {
  const char *path;
  bool (*use)(const char *subject); // reads it and uses the result; false if it was refused
  const char *subject;              // what to load so that the file is read; NULL for itself
} fuzzed_file;

// targets/NAME.c defines `const fuzz_target NAME_target`, and the build finds it.
typedef struct fuzz_target {
  void (*put_files)(void);
  const fuzzed_file *files;
  int file_count;
  void (*finish)(void); // frees what put_files loaded; may be NULL
} fuzz_target;

typedef struct named_target {
  const char *name;
  const fuzz_target *target;
} named_target;

extern const named_target fuzz_targets[];
extern const int fuzz_target_count;

// The tests' host, which also checks every path and message against md25.h, and counts errors.
extern md25_host fuzz_host;

// Only one target is open at a time.
void open_target(const fuzz_target *target);
void close_target(const fuzz_target *target);

// The input that leaves a file as it is. The caller frees its bytes.
blob seed_of(const fuzz_target *target, int file);

// Returns whether the file was accepted. Fails if the plugin keeps any memory.
bool run_input(const fuzz_target *target, const uint8_t *input, size_t size);

// For a reader that takes bytes: a copy with nothing after its end, for the caller to free.
blob exact_copy(const char *path);

// For one that takes a path: writes the file to the disk, and returns where, until the next call.
const char *copy_to_disk(const char *path);

#endif
