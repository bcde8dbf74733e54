// Draws md25's poses with OpenGL 3.3, and caches their skins. Copy this file and gl_painter.c into
// your game. They need libepoxy and SDL2_image, and the same current context for every call.
#ifndef EXAMPLES_GL_PAINTER_H
#define EXAMPLES_GL_PAINTER_H

#include <md25/md25.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gl_painter gl_painter;

// Skins are read through `host`, which must outlive the painter. Returns NULL after logging why.
gl_painter *gl_painter_create(const md25_host *host);
void gl_painter_destroy(gl_painter *self); // NULL is ignored

// `camera` is the projection times the view, column-major. First-person parts are drawn about
// `eye`, and the rest about `origin`, the actor's position. It leaves depth tests and culling on.
void gl_painter_draw(gl_painter *self, const md25_pose *pose, const float origin[3],
                     const float camera[16], const float eye[3]);

// Call it for each file that has changed. A skin that came from it is read again when next drawn.
void gl_painter_forget(gl_painter *self, const char *path);

#ifdef __cplusplus
}
#endif

#endif
