// Putting an MD2 right for an engine that is stricter than the plugin. Its vertices keep their
// numbers, since attachments count them, and its poses keep their bytes.
#ifndef ENGINE_MD2_REWRITE_H
#define ENGINE_MD2_REWRITE_H

#include "write/md2_writer.h"

// An MD2 as the plugin reads it. It points into the file's bytes, which must outlast it.
typedef struct md2_contents {
  md2_skins skins; // the first 32 names, and the size as it is written, which may be 0 or less
  int skin_count;  // all that it lists
  int vertex_count, texcoord_count, triangle_count, pose_count;
  float *texcoords; // s and t, from 0 to 1 across the skin; there is at least one pair
  md2_triangle *triangles;
  const uint8_t *poses;
  int pose_size;      // in bytes, padding included
  buffer gl_commands; // empty unless they draw the triangles, and so are worth keeping

  // The header's counts and offsets are as a strict engine needs them: there are texture
  // coordinates for every corner, poses have no padding, and the stated end fits the file.
  bool well_formed;
} md2_contents;

// Returns false if the bytes are no MD2 that the plugin would load. Free the contents either way.
bool md2_read(md2_contents *self, const void *bytes, size_t size);
void md2_contents_free(md2_contents *self);

// The same model with sound GL commands, at least one triangle, and other skins. A width or height
// of 0 keeps the model's own. With another, its texture coordinates go to the nearest texel.
buffer md2_rewrite(const md2_contents *self, const md2_skins *skins);

#endif
