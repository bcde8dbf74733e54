// GLSL programs. Their sources are in shaders/, compiled in through "shader_sources.h".
#ifndef ENGINE_SHADER_H
#define ENGINE_SHADER_H

#include <epoxy/gl.h>

// `library` goes in front of the fragment source; "" for none. Returns 0 after reporting an error.
GLuint shader_build(const char *vertex, const char *library, const char *fragment);

// A uniform of the program in use. Setting one that it lacks does nothing.
GLint shader_uniform(const char *name);

#endif
