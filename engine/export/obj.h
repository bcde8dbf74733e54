// One moment of a character as a Wavefront OBJ.
#ifndef ENGINE_EXPORT_OBJ_H
#define ENGINE_EXPORT_OBJ_H

#include <stdbool.h>
#include <stdio.h>

// An output_writer, whose `user` is a simulation. It writes the pose at the last step.
bool obj_write(FILE *stream, void *user);

#endif
