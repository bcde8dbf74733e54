// Types for lua-language-server: the general ones, narrowed to one character's parts and scenes.
#ifndef ENGINE_ANNOTATIONS_H
#define ENGINE_ANNOTATIONS_H

#include <stdbool.h>
#include <stdio.h>

// An output_writer, for a subject. Its rules must be loaded.
bool annotations_write(FILE *stream, void *user);

#endif
