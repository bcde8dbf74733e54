// One model file, decoded.
#ifndef MD25_MODEL_MODEL_H
#define MD25_MODEL_MODEL_H

#include "base/loader.h"
#include "base/transform.h"

enum { VERTEX_BYTES = 6, MAX_DECODED_MIB = 256 };

// A named place on a model.
typedef struct attachment {
  const char *name;
  const transform *poses; // one for each pose, to be blended and then squared up
  const struct attachment *next;
} attachment;

typedef struct model {
  md25_mesh mesh; // first, so that the pointer which hosts hold leads back here

  // For each vertex as the file numbers them, its place in a stored pose. Vertices that no triangle
  // uses are stored after mesh.vertex_count, since attachments may be made of them.
  const int *stored_vertex;
  int file_vertex_count, stored_count;

  const char *const *skin_names; // as the file gives them
  int skin_name_count;
  const attachment *attachments;
} model;

static inline const model *model_of(const md25_mesh *mesh) {
  return (const model *)mesh;
}

vec3 mdi_vertex_position(const md25_stored_pose *pose, int vertex);

// NULL if there is none of that name, in any letter case.
const attachment *mdi_find_attachment(const model *from, const char *name);

// Makes an attachment of three of the file's vertices: its origin, one behind it and one above it.
void mdi_attach_to_vertices(loader *load, model *to, const char *name, const int vertices[3],
                            place asked_at);

#endif
