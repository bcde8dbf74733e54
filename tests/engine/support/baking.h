// What the tests of md25 bake share.
#ifndef TEST_BAKING_H
#define TEST_BAKING_H

#include "support/results.h"

// Runs "md25 bake" with these arguments, which must succeed with no warning. Returns its notes.
char *bake_ok(const char *arguments);

// Exports a character under a scenario's text, at a time.
obj export_at(const char *character, const char *scenario, double time);

// Links "corpus" to the folder that MD25_CORPUS names, and skips the test if that has no glTFs.
void link_gltf_corpus(void);

#endif
