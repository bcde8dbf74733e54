// What the steps of reading a glTF share. Each step returns false after an error.
#ifndef ENGINE_GLTF_READER_H
#define ENGINE_GLTF_READER_H

#include "gltf/gltf.h"
#include "gltf/reader/accessors.h"

// What has become of one of the file's nodes.
typedef struct node_place {
  int node;   // its index in the result, or -1 if it is left out
  bool shown; // it is in the default scene, and not just above or beside a joint
  int first_morph, morph_count;
} node_place;

// One of the file's materials, and where its image lies on a mesh.
typedef struct material_place {
  bool read;
  int material;        // its index in the result
  int texcoord_set;    // n in TEXCOORD_n
  float mapping[2][3]; // gives s and t from that set's (u, v, 1)
} material_place;

typedef struct gltf_reader {
  gltf *result;
  gltf_document document;
  gltf_accessors accessors;
  // These are by the file's indices.
  node_place *nodes;
  material_place *materials; // after the last is the one for primitives with none
  int *images;               // each one's index in the result plus 1, or 0 until it is read
} gltf_reader;

static inline vec3s gltf_direction(const float *in_file) {
  return (vec3s){{in_file[2], in_file[0], in_file[1]}};
}

static inline vec3s gltf_position(const float *in_file) {
  return glms_vec3_scale(gltf_direction(in_file), GLTF_UNITS_PER_METRE);
}

// Takes a matrix of the file, column by column, to our axes and units.
static inline mat4s gltf_matrix(const float *in_file) {
  return (mat4s){.col = {glms_vec4(gltf_direction(in_file + 8), 0),
                         glms_vec4(gltf_direction(in_file), 0),
                         glms_vec4(gltf_direction(in_file + 4), 0),
                         glms_vec4(gltf_position(in_file + 12), 1)}};
}

// A copy of an element's name, or of "", for the caller to free.
static inline char *gltf_copy_name(const element *named) {
  const char *name = element_string(named, "name", "");
  return text_copy(element_spend(named, strlen(name), 1) ? name : "");
}

#endif
