#include "formats/skeletal/iqm.h"

#include "base/path.h"
#include "formats/skeletal/iqm_extensions.h"
#include "formats/skeletal/skinned_mesh.h"

#include <math.h>

enum {
  HEADER_SIZE = 124,
  MESH_SIZE = 24,
  ARRAY_SIZE = 20,
  TRIANGLE_SIZE = 12,
  ANIMATION_SIZE = 20,
  MAX_CHANNELS = 10, // of a joint: translation, quaternion and scale
  LOOPS = 1,         // an animation's flag
  MAX_ARRAYS = 256,
  MAX_NAME_BYTES = 255,
};

typedef struct iqm {
  binary in;
  model *out;
  table text;
  int channels;   // version 1 has one fewer, as it leaves out the quaternion's w
  bool is_static; // it has no bones
} iqm;

// The header gives most tables as a count, then an offset.
static table table_at(const binary *in, int at, const char *what, int limit, int item_size) {
  int count = mdi_count_at(in, at, what, 0, limit);
  return mdi_find_table(in, field_at(in, at + 4), what, count, item_size);
}

// `field` holds an offset into the text, where 0 is the empty name even if there is no text.
static span name_at(const iqm *q, const uint8_t *field) {
  uint32_t offset = read_u32(field);
  if (offset > 0 && offset >= (uint32_t)q->text.count) {
    mdi_fail(q->in.load, q->in.where,
             "damaged: a name is at byte %u of a text of %d; export it again", offset,
             q->text.count);
  }
  int room = q->text.count - (int)offset;
  return name_in(q->text.bytes + offset, room < MAX_NAME_BYTES ? room : MAX_NAME_BYTES);
}

// ---- Bones -------------------------------------------------------------------------------------
// The format's "frames" are poses here, and its "poses", which tell how each bone's channels are
// packed, are tracks.

static joint joint_of(const iqm *q, const float c[MAX_CHANNELS]) {
  const float *scale = c + q->channels - 3;
  float w = q->channels == MAX_CHANNELS
                ? c[6]
                : -sqrtf(fmaxf(1 - c[3] * c[3] - c[4] * c[4] - c[5] * c[5], 0));
  return (joint){{c[0], c[1], c[2]}, {c[3], c[4], c[5], w}, {scale[0], scale[1], scale[2]}};
}

static void read_joints(const iqm *q, table joints, skeleton_arrays to) {
  for (int i = 0; i < joints.count; i++) {
    const uint8_t *record = item(joints, i);
    float channels[MAX_CHANNELS] = {0};
    for (int c = 0; c < q->channels; c++) channels[c] = read_f32(record + 8 + 4 * c);
    to.bones[i] = (md25_bone){mdi_keep_name(q->in.load, name_at(q, record)), read_i32(record + 4)};
    to.rest[i] = joint_of(q, channels);
  }
}

static bool varies(const uint8_t *track, int channel) {
  return read_u32(track + 4) >> channel & 1;
}

// Takes a 16-bit value from `*values` for each channel that varies.
static joint unpack_joint(const iqm *q, const uint8_t *track, const uint8_t **values) {
  float channels[MAX_CHANNELS] = {0};
  for (int c = 0; c < q->channels; c++) {
    channels[c] = read_f32(track + 8 + 4 * c);
    if (!varies(track, c)) continue;
    channels[c] += (float)read_u16(*values) * read_f32(track + 8 + 4 * (q->channels + c));
    *values += 2;
  }
  return joint_of(q, channels);
}

static void read_poses(const iqm *q, table tracks, joint *out) {
  const binary *in = &q->in;
  const md25_mesh *mesh = &q->out->mesh;
  int varying = 0;
  for (int i = 0; i < tracks.count * q->channels; i++)
    varying += varies(item(tracks, i / q->channels), i % q->channels);
  if (tracks.count != mesh->bone_count) {
    mdi_fail(
        in->load, in->where,
        "it has %d bones, but animates %d; export the mesh and its animations with one skeleton",
        mesh->bone_count, tracks.count);
  }
  if (varying != field_at(in, 96)) {
    mdi_fail(in->load, in->where,
             "damaged: its bones use %d channels, but its header counts %d; export it again",
             varying, field_at(in, 96));
  }
  const uint8_t *values =
      mdi_find_table(in, field_at(in, 100), "poses", mesh->pose_count, 2 * varying).bytes;
  for (int pose = 0; pose < mesh->pose_count; pose++) {
    for (int i = 0; i < tracks.count; i++) *out++ = unpack_joint(q, item(tracks, i), &values);
  }
}

// A file of animations alone has parents, but neither names nor a rest pose.
static void infer_joints(table tracks, skeleton_arrays to) {
  for (int i = 0; i < tracks.count; i++) {
    to.bones[i].parent = read_i32(item(tracks, i));
    to.rest[i] = to.poses[i];
  }
}

// An animation with no name takes the file's.
static scene read_animation(const iqm *q, const uint8_t *record) {
  span name = name_at(q, record);
  if (name.length == 0) name = mdi_stem(q->in.where.file);
  md25_scene info = {.name = mdi_keep_name(q->in.load, name),
                     .first = read_i32(record + 4),
                     .count = read_i32(record + 8),
                     .fps = read_f32(record + 12),
                     .loop = read_u32(record + 16) & LOOPS};
  return mdi_animation_scene(&q->in, &q->out->mesh, info);
}

static void read_animations(const iqm *q, md25_stored_pose *pose_names) {
  table animations = table_at(&q->in, 84, "animations", MAX_SCENES, ANIMATION_SIZE);
  scene *scenes = mdi_keep(q->in.load, animations.count, sizeof *scenes);
  for (int i = 0; i < animations.count; i++) {
    scenes[i] = read_animation(q, item(animations, i));
    mdi_name_poses(pose_names, &scenes[i].info);
  }
  q->out->scenes = scenes;
  q->out->scene_count = animations.count;
}

static void read_skeleton(iqm *q) {
  const binary *in = &q->in;
  uint32_t joint_count = (uint32_t)field_at(in, 68), track_count = (uint32_t)field_at(in, 76);
  uint32_t pose_count = track_count > 0 ? (uint32_t)field_at(in, 92) : 0;
  q->is_static = joint_count == 0 && pose_count == 0;
  if (q->is_static) {
    mdi_make_static(in, q->out);
    return;
  }
  skeleton_arrays arrays = mdi_begin_skeleton(
      in, q->out, joint_count > 0 ? joint_count : track_count, pose_count > 0 ? pose_count : 1);
  read_joints(q, table_at(in, 68, "joints", MAX_BONES_IN_FILE, 8 + 4 * q->channels), arrays);
  if (pose_count == 0) {
    mdi_use_rest_pose(q->out, arrays);
  } else {
    table tracks = table_at(in, 76, "animated bones", MAX_BONES_IN_FILE, 8 + 8 * q->channels);
    read_poses(q, tracks, arrays.poses);
    read_animations(q, arrays.pose_names);
    if (joint_count == 0) infer_joints(tracks, arrays);
  }
  mdi_finish_skeleton(in, q->out, arrays);
}

// ---- Vertices ----------------------------------------------------------------------------------

enum { POSITIONS, TEXCOORDS, NORMALS, TANGENTS, BONES, WEIGHTS };
enum { I8, U8, I16, U16, I32, U32, F16, F32, F64, FORMAT_COUNT };

typedef struct vertex_array {
  table vertices;
  int format, component_size;
  int components; // 0 if the file has no such array
} vertex_array;

static vertex_array find_array(const binary *in, int type, const char *what, int least) {
  static const int sizes[FORMAT_COUNT] = {1, 1, 2, 2, 4, 4, 2, 4, 8};
  int vertex_count = mdi_count_at(in, 48, "vertices", 0, MAX_SKELETAL_VERTICES);
  int count = mdi_count_at(in, 44, "vertex arrays", 0, MAX_ARRAYS);
  table arrays = mdi_find_table(in, field_at(in, 52), "vertex arrays", count, ARRAY_SIZE);
  for (int i = 0; i < count; i++) {
    const uint8_t *record = item(arrays, i);
    if (read_i32(record) != type) continue;
    int format = read_i32(record + 8), components = read_i32(record + 12);
    if (format < 0 || format >= FORMAT_COUNT || components < least || components > 16) {
      mdi_fail(in->load, in->where,
               "damaged: its %s have %d components of format %d; export it again", what, components,
               format);
    }
    table vertices =
        mdi_find_table(in, read_i32(record + 16), what, vertex_count, components * sizes[format]);
    return (vertex_array){vertices, format, sizes[format], components};
  }
  if (type == POSITIONS && vertex_count > 0)
    mdi_fail(in->load, in->where, "its vertices have no positions; export it again");
  return (vertex_array){0};
}

// A float of the IEEE kind, from its fields. The result is infinite if it is too large.
static float assemble_float(bool negative, int exponent, int bias, double fraction) {
  double size = exponent == 0 ? ldexp(fraction, 1 - bias) : ldexp(1 + fraction, exponent - bias);
  float value = exponent > 2 * bias || size > 1e38 ? INFINITY : (float)size;
  return negative ? -value : value;
}

static float read_f16(const uint8_t *b) {
  int bits = read_u16(b);
  return assemble_float(bits >> 15, bits >> 10 & 31, 15, (bits & 1023) / 1024.0);
}

static float read_f64(const uint8_t *b) {
  int top = read_u16(b + 6);
  double fraction = ldexp(read_u32(b + 4) & 0xFFFFF, -20) + ldexp(read_u32(b), -52);
  return assemble_float(top >> 15, top >> 4 & 2047, 1023, fraction);
}

// 0 if the array has no such component.
static float component(const vertex_array *array, int vertex, int index) {
  if (index >= array->components) return 0;
  const uint8_t *b = item(array->vertices, vertex) + index * array->component_size;
  switch (array->format) {
  case I8:
    return (float)((b[0] ^ 0x80) - 0x80);
  case U8:
    return b[0];
  case I16:
    return (float)read_i16(b);
  case U16:
    return (float)read_u16(b);
  case I32:
    return (float)read_i32(b);
  case U32:
    return (float)read_u32(b);
  case F16:
    return read_f16(b);
  case F32:
    return read_f32(b);
  default:
    return read_f64(b);
  }
}

// An integer stands for its share of the largest that its format holds, unless it numbers a bone.
static float coordinate(const vertex_array *array, int vertex, int index) {
  static const float largest[] = {INT8_MAX,   UINT8_MAX,        INT16_MAX,
                                  UINT16_MAX, (float)INT32_MAX, (float)UINT32_MAX};
  float value = component(array, vertex, index);
  return array->format < F16 ? fmaxf(value / largest[array->format], -1) : value;
}

static vec3 vector_in(const vertex_array *array, int vertex) {
  return (vec3){coordinate(array, vertex, 0), coordinate(array, vertex, 1),
                coordinate(array, vertex, 2)};
}

// Weights need no scaling, whatever their format, since only their proportions count.
static void read_weights(const iqm *q, raw_vertex *vertices) {
  vertex_array bones = find_array(&q->in, BONES, "bone numbers", 1);
  vertex_array weights = find_array(&q->in, WEIGHTS, "weights", 1);
  for (int i = 0; i < bones.vertices.count; i++) {
    for (int j = 0; j < bones.components; j++) {
      float bone = component(&bones, i, j);
      float weight = weights.components > 0 ? component(&weights, i, j) : (float)(j == 0);
      mdi_add_influence(&q->in, &q->out->mesh, &vertices[i],
                        fabsf(bone) < 1e18F ? (int64_t)bone : -1, weight);
    }
  }
}

static void read_vertices(const iqm *q, const vertex_array *positions, mesh_arrays to) {
  vertex_array texcoords = find_array(&q->in, TEXCOORDS, "texture coordinates", 2);
  vertex_array normals = find_array(&q->in, NORMALS, "normals", 3);
  for (int i = 0; i < positions->vertices.count; i++) {
    to.vertices[i].position = vector_in(positions, i);
    to.vertices[i].normal = vector_in(&normals, i);
    for (int j = 0; j < 2; j++) to.texcoords[2 * i + j] = coordinate(&texcoords, i, j);
  }
  if (!q->is_static) read_weights(q, to.vertices);
}

// ---- Meshes ------------------------------------------------------------------------------------

// How many of the file's triangles the meshes use.
static int count_triangles(const binary *in, table meshes, int stored) {
  int total = 0;
  for (int i = 0; i < meshes.count; i++) {
    int first = read_i32(item(meshes, i) + 16), count = read_i32(item(meshes, i) + 20);
    if (first < 0 || count < 0 || count > stored - first || count > stored - total) {
      mdi_fail(in->load, in->where,
               "damaged: mesh %d has %d triangles from triangle %d, which overlap or run past the "
               "file's %d; export it again",
               i, count, first, stored);
    }
    total += count;
  }
  return total;
}

static void read_meshes(const iqm *q) {
  const binary *in = &q->in;
  table meshes = table_at(in, 36, "meshes", MAX_SKELETAL_SURFACES, MESH_SIZE);
  table triangles = table_at(in, 56, "triangles", MAX_TRIANGLES, TRIANGLE_SIZE);
  vertex_array positions = find_array(in, POSITIONS, "positions", 3);
  mesh_arrays arrays = mdi_begin_mesh(in, q->out, positions.vertices.count,
                                      count_triangles(in, meshes, triangles.count), meshes.count);
  for (int i = 0, index = 0; i < meshes.count; i++) {
    const uint8_t *mesh = item(meshes, i), *corners = item(triangles, read_i32(mesh + 16));
    arrays.names[i] = mdi_name_surface(in->load, name_at(q, mesh), name_at(q, mesh + 4));
    arrays.surfaces[i] = (md25_surface){index, 3 * read_i32(mesh + 20)};
    for (int j = 0; j < arrays.surfaces[i].index_count; j++)
      arrays.indices[index++] = read_u32(corners + 4 * j);
  }
  read_vertices(q, &positions, arrays);
  mdi_weigh_stray_vertices(in, &q->out->mesh, arrays.vertices);
  mdi_finish_mesh(in, q->out, arrays);
}

// ---- Extensions --------------------------------------------------------------------------------

// The offset of an extension's data, or 0. Other tools' lists are not trusted to be sound.
static int64_t find_extension(const iqm *q, const char *name) {
  enum { EXTENSION_SIZE = 16, MOST_SOUGHT = 2 };
  int64_t at = (uint32_t)field_at(&q->in, 120);
  for (int i = 0; i < field_at(&q->in, 116) && i < MOST_SOUGHT; i++) {
    if (at + EXTENSION_SIZE > (int64_t)q->in.file.size) return 0;
    const uint8_t *record = (const uint8_t *)q->in.file.bytes + at;
    if (read_u32(record) < (uint32_t)q->text.count && mdi_span_is(name_at(q, record), name))
      return read_u32(record + 8);
    at = read_u32(record + 12);
  }
  return 0;
}

model *mdi_read_iqm(loader *load, const char *path, md25_file file) {
  iqm q = {.in = {load, {path, 0}, file, HEADER_SIZE}};
  mdi_check_magic(&q.in, IQM_MAGIC, "an IQM model");
  int version = field_at(&q.in, 16);
  if (version != 1) mdi_check_version(&q.in, version, 2, "an IQM model");
  q.channels = MAX_CHANNELS - (version == 1);
  q.out = mdi_begin_model(load, path, file);
  q.text = table_at(&q.in, 28, "bytes of text", INT32_MAX, 1);
  read_skeleton(&q);
  read_meshes(&q);
  int64_t skins = find_extension(&q, IQM_SKINS), vertices = find_extension(&q, IQM_VERTICES);
  if (skins > 0) mdi_read_iqm_skins(&q.in, skins, q.out);
  if (vertices > 0) mdi_read_iqm_vertices(&q.in, vertices, q.out);
  return q.out;
}
