// An MD2 lists its triangles twice. The plugin and DarkPlaces read the plain list, but Quake 2
// draws the GL commands: strips and fans, which exporters often leave out or get wrong.
#ifndef ENGINE_GL_COMMANDS_H
#define ENGINE_GL_COMMANDS_H

#include "write/md2_writer.h"

// Whether commands draw exactly a model's triangles, with the same winding, and with texture
// coordinates within a texel. Returns how many words they take, with their closing 0, or else 0.
int gl_commands_check(const md2_writer *model, const uint8_t *words, int word_count);

#endif
