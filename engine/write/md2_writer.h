// Writing an MD2, a pose at a time.
#ifndef ENGINE_MD2_WRITER_H
#define ENGINE_MD2_WRITER_H

#include "write/bundle.h"

#include <cglm/struct.h>
#include <md25/md25.h>

// Clockwise from outside.
typedef struct md2_triangle {
  int vertices[3], texcoords[3];
} md2_triangle;

typedef struct md2_vertex {
  vec3s position, normal;
} md2_vertex;

// Quake 2's limits. The plugin and DarkPlaces take more.
enum {
  MD2_MAX_VERTICES = 2048,
  MD2_MAX_TRIANGLES = 4096,
  MD2_MAX_POSES = 512, // the format's, which Yamagi Quake II does not enforce
  MD2_MAX_SKINS = 32,
  MD2_MAX_SKIN_HEIGHT = 480,
  MD2_SKIN_NAME_SIZE = 64 // with the closing zero. Any other path has the same limit
};

// What a header says of skins.
typedef struct md2_skins {
  char names[MD2_MAX_SKINS][MD2_SKIN_NAME_SIZE]; // paths from the game's top, the default first
  int count;
  int width, height; // 0 is the least at which no texture coordinate is rounded
} md2_skins;

// Returns false, and adds nothing, if the list is full or the path is too long.
bool md2_skins_add(md2_skins *skins, const char *path);

// Set all but `poses` and `pose_count`, which start at zero.
typedef struct md2_writer {
  md2_skins skins;
  const float *texcoords; // s and t, as in md25_mesh
  const md2_triangle *triangles;
  int texcoord_count, triangle_count, vertex_count;
  bool texel_centres; // GL commands add half a texel, as those of Quake 2's own models do
  buffer gl_commands; // borrowed; if it is empty, they are made from the triangles
  buffer poses;
  int pose_count;
} md2_writer;

enum { MD2_LAST_STEP = 255 };

// The finest grid that spans some vertices, of which there is at least one.
md25_stored_pose md2_fit_grid(const md2_vertex *vertices, int count);

// Positions are rounded to 256 steps on each axis: those of `grid`, which must span them, or with
// no grid the finest that do.
void md2_add_pose(md2_writer *self, const char *name, const md2_vertex *vertices,
                  const md25_stored_pose *grid);

// Returns the file, and frees the poses. No engine takes a model with no triangles, so one of those
// gets a triangle with no area. It needs a vertex for that.
buffer md2_finish(md2_writer *self);

#endif
