#include "puppet.h"

#include "puppet_skeleton.h"
#include "test.h"

#include <jansson.h>

enum { SIDES = 8, KEYS = 19, FLOATS = 5126, BYTES = 5121 };

// Triangles with corners of their own.
typedef struct soup {
  buffer positions, joints, weights;
  int count;
} soup;

typedef struct maker {
  puppet_skeleton skeleton;
  mat4s to_file, armature; // from the skeleton's space to the file's; the node above the bones
  versors axes[PUPPET_MOST_BONES];
  buffer bytes;
  json_t *views, *accessors;
} maker;

static json_t *numbers(const float *values, int count) {
  json_t *array = json_array();
  for (int i = 0; i < count; i++) json_array_append_new(array, json_real(values[i]));
  return array;
}

// Adds an accessor of floats or of bytes, with its bounds if they are floats.
static int add_accessor(maker *self, const void *data, int count, int width, int component) {
  const char *type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : FORMAT("VEC%d", width);
  int size = count * width * (component == FLOATS ? 4 : 1);
  int index = (int)json_array_size(self->accessors);
  json_array_append_new(self->views, json_pack("{sisisi}", "buffer", 0, "byteOffset",
                                               (int)self->bytes.size, "byteLength", size));
  buffer_bytes(&self->bytes, data, (size_t)size);
  json_t *accessor = json_pack("{sisisiss}", "bufferView", index, "componentType", component,
                               "count", count, "type", type);
  if (component == FLOATS && width <= 3) {
    const float *values = data;
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < count * width; i++) {
      low[i % width] = fminf(low[i % width], values[i]);
      high[i % width] = fmaxf(high[i % width], values[i]);
    }
    json_object_set_new(accessor, "min", numbers(low, width));
    json_object_set_new(accessor, "max", numbers(high, width));
  }
  json_array_append_new(self->accessors, accessor);
  return index;
}

// ---- Bones -------------------------------------------------------------------------------------

static void choose_spaces(maker *self) {
  const puppet_style *style = &self->skeleton.style;
  mat4s y_up = {{{0, 0, 1, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}};
  self->to_file = glms_rotate_z(style->z_up ? glms_mat4_identity() : y_up,
                                GLM_PI_2f * (float)style->quarter_turns);
  self->armature = glms_mat4_identity();
  if (style->centimetres)
    self->armature = glms_scale_uni(glms_rotate_x(self->armature, GLM_PI_2f), 0.01F);
  if (style->mirrored_root) self->armature = glms_scale(self->armature, (vec3s){{-1, 1, 1}});
  unsigned seed = style->axes_seed;
  for (int i = 0; i < self->skeleton.count; i++) {
    self->axes[i] = glms_quat_identity();
    for (int k = 0; k < 4 && style->axes_seed; k++)
      self->axes[i].raw[k] = puppet_random(&seed) - 0.5F;
    self->axes[i] = glms_quat_normalize(self->axes[i]);
  }
}

// Where a bone is in the file's space, after a move from its T-pose.
static mat4s place_bone(const maker *self, int bone, mat4s move) {
  mat4s placed =
      glms_translate(glms_mat4_mul(self->to_file, move), self->skeleton.bones[bone].head);
  return glms_mat4_mul(glms_quat_rotate(placed, self->axes[bone]), self->armature);
}

static int parent_in_file(const maker *self, int bone) {
  const int *roles = self->skeleton.roles.nodes;
  const puppet_bone *hung = &self->skeleton.bones[bone];
  if (self->skeleton.style.biped && hung->side != 0) {
    if (hung->parent == roles[ROLE_HIPS]) return roles[ROLE_WAIST];
    if (hung->parent == roles[ROLE_CHEST]) return roles[ROLE_NECK];
  }
  return hung->loose ? 0 : hung->parent;
}

static gltf_joint joint_of(const maker *self, int bone, const mat4s *moves) {
  int parent = parent_in_file(self, bone);
  mat4s above = parent == NO_NODE ? self->armature : place_bone(self, parent, moves[parent]);
  mat4s local = glms_mat4_mul(glms_mat4_inv(above), place_bone(self, bone, moves[bone]));
  return (gltf_joint){.translation = glms_vec3(local.col[3]),
                      .rotation = glms_quat_normalize(glms_mat4_quat(local))};
}

static const char *name_of(const maker *self, int index) {
  const puppet_bone *bone = &self->skeleton.bones[index];
  switch (self->skeleton.style.names) {
  case NAMES_PLAIN:
    return FORMAT("%s%s", bone->name, (const char *[]){".R", "", ".L"}[bone->side + 1]);
  case NAMES_MIXAMO:
    return FORMAT("mixamorig:%s%s", (const char *[]){"Right", "", "Left"}[bone->side + 1],
                  bone->mixamo_name);
  case NAMES_NONSENSE:
    return FORMAT("Knöchel, #%d", index / 2);
  default:
    return "";
  }
}

static void add_child(json_t *nodes, int parent, int child) {
  json_t *node = json_array_get(nodes, (size_t)parent);
  if (!json_object_get(node, "children")) json_object_set_new(node, "children", json_array());
  json_array_append_new(json_object_get(node, "children"), json_integer(child));
}

// The bones, and then the armature.
static json_t *make_nodes(const maker *self) {
  mat4s moves[PUPPET_MOST_BONES];
  puppet_skeleton_pose(&self->skeleton, PUPPET_REST, 0, moves);
  json_t *nodes = json_array();
  for (int i = 0; i < self->skeleton.count; i++) {
    gltf_joint joint = joint_of(self, i, moves);
    json_array_append_new(nodes, json_pack("{sssoso}", "name", name_of(self, i), "translation",
                                           numbers(joint.translation.raw, 3), "rotation",
                                           numbers(joint.rotation.raw, 4)));
    if (i > 0) add_child(nodes, parent_in_file(self, i), i);
  }
  float matrix[16];
  memcpy(matrix, self->armature.raw, sizeof matrix);
  json_array_append_new(nodes, json_pack("{sssos[i]}", "name", "Armature", "matrix",
                                         numbers(matrix, 16), "children", 0));
  return nodes;
}

static json_t *make_skin(maker *self) {
  mat4s inverses[PUPPET_MOST_BONES];
  json_t *joints = json_array();
  for (int i = 0; i < self->skeleton.count; i++) {
    inverses[i] = glms_mat4_inv(place_bone(self, i, glms_mat4_identity()));
    inverses[i].m33 = 1;
    json_array_append_new(joints, json_integer(i));
  }
  return json_pack("{sosi}", "joints", joints, "inverseBindMatrices",
                   add_accessor(self, inverses, self->skeleton.count, 16, FLOATS));
}

static void add_channel(json_t *clip, int node, const char *path, int times, int values) {
  json_t *samplers = json_object_get(clip, "samplers");
  json_array_append_new(json_object_get(clip, "channels"),
                        json_pack("{sis{siss}}", "sampler", (int)json_array_size(samplers),
                                  "target", "node", node, "path", path));
  json_array_append_new(samplers, json_pack("{sisi}", "input", times, "output", values));
}

static json_t *make_clip(maker *self, int index) {
  static mat4s moves[KEYS][PUPPET_MOST_BONES];
  float times[KEYS];
  for (int key = 0; key < KEYS; key++) {
    times[key] = puppet_clips[index].seconds * (float)key / (KEYS - 1);
    puppet_skeleton_pose(&self->skeleton, index, (float)key / (KEYS - 1), moves[key]);
  }
  json_t *clip = json_pack("{sss[]s[]}", "name", puppet_clips[index].name, "samplers", "channels");
  int input = add_accessor(self, times, KEYS, 1, FLOATS);
  for (int bone = 1; bone < self->skeleton.count; bone++) {
    vec3s translations[KEYS];
    versors rotations[KEYS];
    for (int key = 0; key < KEYS; key++) {
      gltf_joint joint = joint_of(self, bone, moves[key]);
      translations[key] = joint.translation;
      rotations[key] = joint.rotation;
    }
    add_channel(clip, bone, "rotation", input, add_accessor(self, rotations, KEYS, 4, FLOATS));
    if (bone == 1 || parent_in_file(self, bone) != self->skeleton.bones[bone].parent)
      add_channel(clip, bone, "translation", input,
                  add_accessor(self, translations, KEYS, 3, FLOATS));
  }
  return clip;
}

// ---- Meshes ------------------------------------------------------------------------------------

// A circle about a tube, held equally by two bones.
typedef struct ring {
  vec3s centre;
  float radius;
  unsigned char joints[4];
} ring;

static void add_corner(soup *mesh, mat4s space, const ring *circle, vec3s along, int corner) {
  vec3s first = glms_vec3_normalize(
      glms_vec3_cross(along, fabsf(along.y) > 0.9F ? (vec3s){{1, 0, 0}} : (vec3s){{0, 1, 0}}));
  vec3s out = glms_vec3_rotate(first, 2 * GLM_PIf * (float)(corner % SIDES) / SIDES, along);
  vec3s at = glms_mat4_mulv3(
      space, glms_vec3_add(circle->centre, glms_vec3_scale(out, circle->radius)), 1);
  bool shared = circle->joints[1] != 0;
  float weights[4] = {shared ? 0.5F : 1, shared ? 0.5F : 0};
  buffer_bytes(&mesh->positions, &at, sizeof at);
  buffer_bytes(&mesh->joints, circle->joints, sizeof circle->joints);
  buffer_bytes(&mesh->weights, weights, sizeof weights);
  mesh->count++;
}

// A ring with no radius closes the tube.
static void add_band(soup *mesh, mat4s space, const ring *from, const ring *to, vec3s along) {
  for (int i = 0; i < SIDES; i++) {
    if (from->radius > 0) {
      add_corner(mesh, space, from, along, i);
      add_corner(mesh, space, from, along, i + 1);
      add_corner(mesh, space, to, along, i + 1);
    }
    if (to->radius > 0) {
      add_corner(mesh, space, from, along, i);
      add_corner(mesh, space, to, along, i + 1);
      add_corner(mesh, space, to, along, i);
    }
  }
}

static vec3s direction_of(const puppet_bone *bone) {
  return glms_vec3_normalize(glms_vec3_sub(bone->tail, bone->head));
}

// Whether a bone's tube runs on from its parent's.
static bool runs_on(const puppet_skeleton *skeleton, int index) {
  const puppet_bone *bone = &skeleton->bones[index], *parent = &skeleton->bones[bone->parent];
  return index == bone->parent + 1 && parent->radius > 0 &&
         glms_vec3_distance(bone->head, parent->tail) < 1e-4F &&
         glms_vec3_dot(direction_of(bone), direction_of(parent)) > 0.999F;
}

static void add_tube(soup *mesh, const maker *self, int index) {
  const puppet_skeleton *skeleton = &self->skeleton;
  const puppet_bone *bone = &skeleton->bones[index];
  unsigned char own = (unsigned char)index;
  ring rings[] = {{bone->head, 0, {own}},
                  {bone->head, bone->radius, {own}},
                  {glms_vec3_center(bone->head, bone->tail), bone->radius, {own}},
                  {bone->tail, bone->radius, {own}},
                  {bone->tail, 0, {own}}};
  int first = runs_on(skeleton, index);
  int last = index + 1 < skeleton->count && runs_on(skeleton, index + 1) ? 3 : 4;
  if (first == 1)
    rings[1] = (ring){bone[-1].tail, fminf(bone->radius, bone[-1].radius), {own - 1, own}};
  if (last == 3) rings[3] = (ring){bone->tail, fminf(bone->radius, bone[1].radius), {own, own + 1}};
  for (int i = first; i < last; i++)
    add_band(mesh, self->to_file, &rings[i], &rings[i + 1], direction_of(bone));
}

// Takes over the triangles.
static json_t *make_mesh(maker *self, soup *mesh, bool skinned) {
  json_t *attributes = json_pack("{si}", "POSITION",
                                 add_accessor(self, mesh->positions.bytes, mesh->count, 3, FLOATS));
  if (skinned) {
    int joints = add_accessor(self, mesh->joints.bytes, mesh->count, 4, BYTES);
    int weights = add_accessor(self, mesh->weights.bytes, mesh->count, 4, FLOATS);
    json_object_set_new(attributes, "JOINTS_0", json_integer(joints));
    json_object_set_new(attributes, "WEIGHTS_0", json_integer(weights));
  }
  free(mesh->positions.bytes);
  free(mesh->joints.bytes);
  free(mesh->weights.bytes);
  return json_pack("{s[{sosi}]}", "primitives", "attributes", attributes, "material", 0);
}

// A barrel that runs on from the arm, beside the thumb.
static json_t *make_gun(maker *self, int hand) {
  soup gun = {0};
  vec3s along = direction_of(&self->skeleton.bones[hand]);
  vec3s butt = glms_vec3_add(self->skeleton.bones[hand].head, (vec3s){{0.06F, 0, 0}});
  vec3s muzzle = glms_vec3_add(butt, glms_vec3_scale(along, 0.5F));
  ring rings[] = {{butt, 0, {0}}, {butt, 0.04F, {0}}, {muzzle, 0.02F, {0}}, {muzzle, 0, {0}}};
  mat4s space =
      glms_mat4_mul(glms_mat4_inv(place_bone(self, hand, glms_mat4_identity())), self->to_file);
  for (int i = 0; i < 3; i++) add_band(&gun, space, &rings[i], &rings[i + 1], along);
  return make_mesh(self, &gun, false);
}

static void add_meshes(maker *self, json_t *root, json_t *nodes, json_t *scene) {
  soup body = {0};
  for (int i = 1; i < self->skeleton.count; i++) {
    if (self->skeleton.bones[i].radius > 0) add_tube(&body, self, i);
  }
  json_t *meshes = json_pack("[o]", make_mesh(self, &body, true));
  json_array_append_new(scene, json_integer((int)json_array_size(nodes)));
  json_array_append_new(nodes, json_pack("{sssisi}", "name", "Body", "mesh", 0, "skin", 0));
  if (self->skeleton.style.gun) {
    int hand = self->skeleton.roles.nodes[limb_role(FIRST_ARM + SIDE_RIGHT, LIMB_END)];
    json_array_append_new(meshes, make_gun(self, hand));
    add_child(nodes, hand, (int)json_array_size(nodes));
    json_array_append_new(nodes, json_pack("{sssi}", "name", "Held", "mesh", 1));
  }
  json_object_set_new(root, "meshes", meshes);
  json_object_set_new(
      root, "materials",
      json_pack("[{s{s[ffff]}}]", "pbrMetallicRoughness", "baseColorFactor", 0.6, 0.3, 0.1, 1.0));
}

bone_roles puppet_write(const char *name, puppet_style style) {
  maker self = {.views = json_array(), .accessors = json_array()};
  puppet_skeleton_make(&self.skeleton, style);
  choose_spaces(&self);
  json_t *nodes = make_nodes(&self), *scene = json_pack("[i]", self.skeleton.count);
  json_t *root = json_pack("{s{ss}sis[{so}]sos[o]soso}", "asset", "version", "2.0", "scene", 0,
                           "scenes", "nodes", scene, "nodes", nodes, "skins", make_skin(&self),
                           "bufferViews", self.views, "accessors", self.accessors);
  if (!style.no_mesh) add_meshes(&self, root, nodes, scene);
  if (!style.no_clips) json_object_set_new(root, "animations", json_array());
  for (int i = 0; i < PUPPET_CLIPS && !style.no_clips; i++)
    json_array_append_new(json_object_get(root, "animations"), make_clip(&self, i));

  const char *bin = FORMAT("%s.bin", name);
  json_object_set_new(root, "buffers",
                      json_pack("[{sssi}]", "uri", bin, "byteLength", (int)self.bytes.size));
  write_bytes(bin, self.bytes.bytes, self.bytes.size);
  write_text(FORMAT("%s.gltf", name), keep(json_dumps(root, JSON_COMPACT)));
  free(self.bytes.bytes);
  json_decref(root);
  return self.skeleton.roles;
}
