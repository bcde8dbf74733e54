// One model file, decoded.
#ifndef MD25_MODEL_MODEL_H
#define MD25_MODEL_MODEL_H

#include "model/embedded.h"
#include "model/scene.h"
#include "model/skeleton.h"

enum { VERTEX_BYTES = 6, MAX_DECODED_MIB = 256 };

// A tag, or a frame made of three vertices, that another part can be attached to.
typedef struct attachment {
  const char *name;
  const transform *poses; // one for each pose
  bool is_tag; // after blending, each axis is scaled to unit length; otherwise they are squared up
  struct attachment *next;
} attachment;

// An attachment that rides a bone.
typedef struct bone_socket {
  const char *name;
  int bone;
  transform offset; // in the bone's space
  struct bone_socket *next;
} bone_socket;

// What the file says of a surface.
typedef struct surface_names {
  const char *name;
  const char *const *skins;
  int skin_count;
} surface_names;

typedef struct model {
  md25_mesh mesh; // first, so that the pointer which hosts hold leads back here

  // For each vertex as the file numbers them, its place in a stored pose. Vertices that no triangle
  // uses are stored after mesh.vertex_count, since attachments may be made of them. NULL if the
  // numbers are the same.
  const int *stored_vertex;
  int file_vertex_count, stored_count;

  const surface_names *surfaces;
  int skin_width, skin_height;    // in pixels, as an MD2's header says; else 0
  bool uses_shaders;              // its images are opaque unless a shader says otherwise
  bool images_from_game_root;     // in a game, its images are never sought beside it
  const embedded_skins *embedded; // NULL unless it is an MDL
  const md25_skin *own_skins;     // for each surface, if it was a glTF; otherwise NULL
  attachment *attachments;
  bone_socket *sockets;
  const scene *scenes; // the file's own, used if it has no sidecar; without any, pose names serve
  int scene_count;
  // Bounds: for each bone, of its vertices in its own space; or for each pose, if poses have 16
  // bits to an axis. NULL for poses of bytes, whose scale gives their bounds.
  const md25_box *boxes;
  // A skeletal model's vertices as they were read. They are in scratch memory, so only a load may
  // use them.
  const struct raw_vertex *raw_vertices;
  skeleton skeleton; // if mesh.bone_count is above 0
  int root_bone;     // the deepest bone that every vertex hangs from
} model;

static inline const model *model_of(const md25_mesh *mesh) {
  return (const model *)mesh;
}

static inline void pack_normal(vec3 normal, uint8_t bytes[3]) {
  bytes[0] = (uint8_t)(normal.x * 127 + 128.5F);
  bytes[1] = (uint8_t)(normal.y * 127 + 128.5F);
  bytes[2] = (uint8_t)(normal.z * 127 + 128.5F);
}

// An empty model of a file, whose front faces are clockwise. The path must be kept.
model *mdi_begin_model(loader *load, const char *path, md25_file file);

// For sorting triangles by surface. Takes surfaces whose indices have been counted, gives each its
// first index, and empties it again to be filled.
void mdi_lay_out_surfaces(md25_surface *surfaces, int count);

vec3 mdi_vertex_position(const md25_stored_pose *pose, int vertex);

// NULL if there is none of that name, in any letter case, with or without "tag_" before it.
const attachment *mdi_find_attachment(const model *from, const char *name);

const bone_socket *mdi_find_socket(const model *from, const char *name);

static inline bool has_attachment(const model *m, const char *name) {
  return mdi_find_bone(&m->mesh, name) >= 0 || mdi_find_attachment(m, name) ||
         mdi_find_socket(m, name);
}

// Adds an attachment after the others, and returns its poses to fill in.
transform *mdi_add_attachment(loader *load, model *to, const char *name, bool is_tag);

// Makes an attachment of three of the file's vertices: its origin, one behind it and one above it.
void mdi_attach_to_vertices(loader *load, model *to, const char *name, const int vertices[3],
                            place asked_at);

// These make an attachment that is at `offset` from one of the mesh's triangles, or from a bone.
void mdi_attach_to_triangle(loader *load, model *to, const char *name, int triangle,
                            const transform *offset, place asked_at);
void mdi_attach_to_bone(loader *load, model *to, const char *name, const char *bone,
                        const transform *offset, place asked_at);

#endif
