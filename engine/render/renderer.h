// Draws posed characters, lit and skinned, over a floor that takes their shadows.
#ifndef ENGINE_RENDERER_H
#define ENGINE_RENDERER_H

#include "render/camera.h"
#include "render/canvas.h"
#include "render/meshes.h"
#include "render/skins.h"

typedef struct renderer {
  const md25_api *api;
  batches actors, ghost; // of the picture that is being drawn
  GLuint part_program, shadow_program, flat_program, floor_program;
  GLuint shadow_map, shadow_framebuffer;
  int shadow_side;    // texels
  GLuint no_vertices; // the floor is made from vertex numbers alone
  mesh_cache meshes;
  skin_cache skins;
} renderer;

// One picture. The actor stays at the origin, where floats are finest, and the floor moves instead.
typedef struct render_view {
  const md25_pose *pose;
  sphere bounds;           // holds the pose
  const md25_pose *others; // more actors, whose matrices place them about the first
  int other_count;
  batches *crowd; // yet more, which cast no shadows; or NULL
  float spread;   // how far the farthest of `others` is from the origin
  camera camera;  // the sun keeps to its left, so that the side in view is always lit
  float size;     // the character's usual radius, which sets the scale of the floor
  float floor_height;
  double travelled[2];    // the actor's position over the floor
  const md25_pose *ghost; // a pose to show faintly where it differs from the first; or NULL
  bool wireframe;         // draw the triangles' edges too
  bool bare;              // draw plain clay in place of skins
} render_view;

// The search path must outlive the renderer. Returns false after reporting an error; free it either
// way.
bool renderer_init(renderer *self, const md25_api *api, const search_path *search, int shadow_side);
void renderer_free(renderer *self);

// Frees every mesh and skin, and takes skins from another search path from now on.
void renderer_set_search_path(renderer *self, const search_path *search);

// Frees a skin's texture, if there is one. It is decoded again when it is next drawn.
void renderer_forget_skin(renderer *self, const char *path);

// Fills and resolves the canvas. Returns false if a part could not be drawn, which has been
// reported.
bool renderer_draw(renderer *self, const render_view *picture, const canvas *target);

// What renderer_draw sees through. `aspect` is width over height.
mat4s renderer_view_projection(const render_view *picture, float aspect);

#endif
