// Types for lua-language-server: the general ones, narrowed to one character's parts and scenes.
#ifndef ENGINE_EDITOR_TYPES_H
#define ENGINE_EDITOR_TYPES_H

#include <stdbool.h>
#include <stdio.h>

// An output_writer, for a loaded_character. Its rules must be loaded.
bool editor_types_write(FILE *stream, void *user);

#endif
