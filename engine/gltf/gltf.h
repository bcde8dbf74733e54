// A glTF 2.0 file, decoded and checked: every index is in range, and every number is finite.
//
// Space is Quake's, at 32 units a metre, with the file's origin: a glTF's (x, y, z) is (y, z, x)
// here. Front faces are anticlockwise in the rest pose, under mirrored nodes too.
#ifndef ENGINE_GLTF_H
#define ENGINE_GLTF_H

#include "write/bundle.h"

#include <cglm/struct.h>
#include <md25/md25.h>

enum { GLTF_UNITS_PER_METRE = 32, GLTF_WEIGHTS = 8 };

// `export` leaves two sidecars' text in meshes' extras: a mesh's own, whose poses are its morph
// targets, and one with a line for each animation. A target's name is its pose's, and perhaps this
// mark and a number.
#define GLTF_SIDECAR_KEY "md25_sidecar"
#define GLTF_ANIMATIONS_KEY "md25_animations"
#define GLTF_POSE_NUMBER_MARK " #"

// A node relative to its parent: scaled, then turned, then moved.
typedef struct gltf_joint {
  vec3s translation, scale;
  versors rotation; // of unit length
} gltf_joint;

// Every node of the default scene is one of these, whether it is a bone or not.
typedef struct gltf_node {
  char *name;   // never NULL, but it may be empty, and it may repeat
  int parent;   // comes before its children; -1 for a root
  int in_file;  // its index in the file
  bool is_bone; // some skin lists it
  gltf_joint rest;
} gltf_node;

// What a vertex can follow. A rigid mesh has one: its node, with the identity.
typedef struct gltf_bind {
  int node;
  mat4s inverse; // from the mesh's space to the node's
} gltf_bind;

typedef struct gltf_vertex {
  vec3s position, normal; // in the mesh's space. A normal that the file lacks is worked out
  float texcoord[2];      // for the material's image, with its transform applied; t runs down
  float colour[4];        // linear; white if the file has none
  int binds[GLTF_WEIGHTS];
  float weights[GLTF_WEIGHTS]; // the largest first. They add up to 1
} gltf_vertex;

// What one morph target adds to each vertex of a primitive, at a weight of 1.
typedef struct gltf_morph {
  vec3s *positions, *normals; // either may be NULL
  char *name;                 // NULL unless its mesh has a sidecar
} gltf_morph;

// Triangles of one material, as one node shows them. A mesh that two nodes use is here twice.
// There is at least one triangle, and only the vertices that they use, in the file's order.
typedef struct gltf_primitive {
  char *name;    // its mesh's, or ""
  char *sidecar; // its mesh's GLTF_SIDECAR_KEY, or NULL
  int node, material;
  bool skinned;
  gltf_vertex *vertices;
  int *indices;
  gltf_morph *morphs;
  int vertex_count, index_count, morph_count;
  int first_morph; // where its morphs' weights start in a pose
} gltf_primitive;

typedef struct gltf_image {
  char *name;   // for messages and for image_decode: its URI, or a made-up file name
  buffer bytes; // not yet decoded; empty if it is missing, which has been warned of
} gltf_image;

typedef enum gltf_wrap { GLTF_REPEAT, GLTF_CLAMP, GLTF_MIRROR } gltf_wrap;
typedef enum gltf_alpha { GLTF_OPAQUE, GLTF_MASK, GLTF_BLEND } gltf_alpha;

// Primitives with no material in the file share a white one.
typedef struct gltf_material {
  char *name;
  float colour[4]; // linear; it multiplies the image
  int image;       // the base colour's, or -1
  gltf_wrap wrap[2];
  bool nearest; // its texels are meant to show as squares
  gltf_alpha alpha;
  float cutoff;
  bool two_sided;
} gltf_material;

typedef enum gltf_path { GLTF_TRANSLATION, GLTF_ROTATION, GLTF_SCALE, GLTF_MORPHS } gltf_path;
typedef enum gltf_interpolation { GLTF_STEP, GLTF_LINEAR, GLTF_CUBIC } gltf_interpolation;

typedef struct gltf_channel {
  gltf_path path;
  gltf_interpolation interpolation;
  int target; // a node, or for GLTF_MORPHS the place of its first weight in a pose
  int width;  // numbers in a value
  int key_count;
  float *times;  // seconds on the file's clock, never falling
  float *values; // a cubic key has three: the tangent in, the value, and the tangent out
} gltf_channel;

typedef struct gltf_clip {
  char *name;       // never NULL, but it may be empty, and it may repeat
  float start, end; // its first and last keys
  gltf_channel *channels;
  int channel_count;
} gltf_clip;

typedef struct gltf {
  char *path;            // for messages
  char *animation_lines; // some mesh's GLTF_ANIMATIONS_KEY, or NULL
  gltf_node *nodes;
  gltf_bind *binds;
  gltf_primitive *primitives; // there may be none, in a file of clips to borrow
  gltf_material *materials;   // only those that primitives use
  gltf_image *images;         // only those that the materials use
  gltf_clip *clips;           // in the file's order
  float *morph_weights;       // at rest
  int node_count, bind_count, primitive_count, material_count, image_count, clip_count, morph_count;
  mat4s placement; // lies above every root. It is read as the identity, for the caller to change
} gltf;

struct search_path;

// Reads a .glb or a .gltf, and the files beside it that it names, with the host's `read_file`.
// Returns false after reporting an error to the host. Free it either way.
// `search` is where the host finds its files, so that links can be checked; NULL if none is on
// disk.
bool gltf_read(gltf *self, const md25_host *host, const struct search_path *search,
               const char *path);
void gltf_free(gltf *self);

#endif
