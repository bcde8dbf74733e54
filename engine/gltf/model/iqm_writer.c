#include "gltf/model/iqm_writer.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/md25/src/formats/skeletal/iqm_extensions.h"
#include "write/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The places of the header's fields. Most tables have a count, and then an offset.
enum {
  VERSION = 16,
  FILE_SIZE = 20,
  TEXT = 28,
  MESHES = 36,
  ARRAY_COUNT = 44,
  VERTEX_COUNT = 48,
  TRIANGLES = 56,
  JOINTS = 68,
  TRACKS = 76,
  ANIMATIONS = 84,
  POSE_COUNT = 92,
  CHANNEL_COUNT = 96,
  EXTENSIONS = 116,
  HEADER_SIZE = 124
};

enum { CHANNELS = 10, LONGEST_NAME = 240 };

typedef struct writer {
  iqm_source from;
  buffer out, text;
  int bone_count, pose_count, vertex_count;
  gltf_pose pose;
} writer;

static void set_field(writer *self, size_t at, size_t value) {
  uint32_t little = SDL_SwapLE32((uint32_t)value);
  memcpy(self->out.bytes + at, &little, sizeof little);
}

static void begin_table(writer *self, size_t field, int count) {
  set_field(self, field, (size_t)count);
  set_field(self, field + 4, self->out.size);
}

static void write_floats(buffer *out, const float *values, int count) {
  for (int i = 0; i < count; i++) buffer_f32(out, values[i]);
}

// ---- Names -------------------------------------------------------------------------------------

static int32_t add_text(writer *self, const char *text) {
  int32_t offset = (int32_t)self->text.size;
  buffer_bytes(&self->text, text, strlen(text) + 1);
  return offset;
}

// Makes names that differ in any letter case. The first of each keeps it, and any that is
// `favoured` counts as first. An empty or repeated one gains its number, as in "clip_0" and
// "Walk_3". Returns their offsets in the text, for the caller to free.
static int32_t *add_names(writer *self, const char *const *names, const bool *favoured, int count,
                          const char *kind) {
  enum { FAVOURED, OTHERS, NUMBERED };
  int32_t *offsets = allocate((size_t)count + 1, sizeof *offsets);
  name_set taken = {0};
  for (int turn = FAVOURED; turn <= NUMBERED; turn++) {
    for (int i = 0; i < count; i++) {
      if (offsets[i] > 0 || (turn == FAVOURED && !(favoured && favoured[i]))) continue;
      char stem[LONGEST_NAME], name[LONGEST_NAME + 16];
      SDL_utf8strlcpy(stem, names[i], sizeof stem);
      if (*stem && name_claim(&taken, stem)) offsets[i] = add_text(self, stem);
      for (int number = i; turn == NUMBERED && offsets[i] == 0; number++) {
        SDL_snprintf(name, sizeof name, "%s_%d", *stem ? stem : kind, number);
        if (name_claim(&taken, name)) offsets[i] = add_text(self, name);
      }
    }
  }
  name_set_clear(&taken);
  return offsets;
}

// ---- Bones and poses ---------------------------------------------------------------------------

static void list_channels(const gltf_joint *joint, float channels[CHANNELS]) {
  memcpy(channels, joint->translation.raw, sizeof(vec3));
  memcpy(channels + 3, joint->rotation.raw, sizeof(versor));
  memcpy(channels + 7, joint->scale.raw, sizeof(vec3));
}

static void write_joints(writer *self) {
  const gltf *file = self->from.file;
  const char **names = allocate((size_t)self->bone_count + 1, sizeof *names);
  bool *is_bone = allocate((size_t)self->bone_count + 1, sizeof *is_bone);
  for (int i = 0; i < self->bone_count; i++) {
    names[i] = i < file->node_count ? file->nodes[i].name : "";
    is_bone[i] = i < file->node_count && file->nodes[i].is_bone;
  }
  int32_t *offsets = add_names(self, names, is_bone, self->bone_count, "node");
  begin_table(self, JOINTS, self->bone_count);
  for (int i = 0; i < self->bone_count; i++) {
    float channels[CHANNELS];
    list_channels(&self->from.bones->items[i].rest, channels);
    buffer_i32(&self->out, offsets[i]);
    buffer_i32(&self->out, self->from.bones->items[i].parent);
    write_floats(&self->out, channels, CHANNELS);
  }
  free(offsets);
  free(is_bone);
  free(names);
}

// By pose, then by bone, then by channel. The caller frees them.
static float *sample_channels(writer *self) {
  static const gltf_joint in_place = {{{0}}, {{1, 1, 1}}, {{0, 0, 0, 1}}};
  const gltf *file = self->from.file;
  float *values =
      allocate((size_t)self->pose_count * (size_t)self->bone_count + 1, CHANNELS * sizeof(float));
  float *next = values;
  for (int pose = 0; pose < self->pose_count; pose++) {
    timing_sample(self->from.times, file, pose, &self->pose);
    for (int i = 0; i < self->bone_count; i++, next += CHANNELS)
      list_channels(i < file->node_count ? &self->pose.joints[i] : &in_place, next);
  }
  return values;
}

// A channel that varies is stored in 16 bits, as so many steps from its lowest value.
static void write_poses(writer *self) {
  int width = self->bone_count * CHANNELS, varying = 0;
  float *values = sample_channels(self), *end = values + (size_t)self->pose_count * (size_t)width;
  float *lows = allocate(2 * (size_t)width + 1, sizeof *lows), *steps = lows + width;
  memcpy(lows, values, (size_t)width * sizeof *lows);
  for (const float *row = values; row < end; row += width) {
    for (int i = 0; i < width; i++) lows[i] = glm_min(lows[i], row[i]);
  }
  for (const float *row = values; row < end; row += width) {
    for (int i = 0; i < width; i++) steps[i] = glm_max((row[i] - lows[i]) / UINT16_MAX, steps[i]);
  }
  begin_table(self, TRACKS, self->bone_count);
  for (int bone = 0; bone < self->bone_count; bone++) {
    int32_t mask = 0;
    for (int i = 0; i < CHANNELS; i++) {
      mask |= (steps[bone * CHANNELS + i] > 0) << i;
      varying += mask >> i;
    }
    buffer_i32(&self->out, self->from.bones->items[bone].parent);
    buffer_i32(&self->out, mask);
    write_floats(&self->out, lows + bone * CHANNELS, CHANNELS);
    write_floats(&self->out, steps + bone * CHANNELS, CHANNELS);
  }
  set_field(self, POSE_COUNT, (size_t)self->pose_count);
  begin_table(self, CHANNEL_COUNT, varying);
  for (const float *row = values; row < end; row += width) {
    for (int i = 0; i < width; i++) {
      if (steps[i] > 0)
        buffer_i16(&self->out, (int)fminf((row[i] - lows[i]) / steps[i] + 0.5F, UINT16_MAX));
    }
  }
  free(lows);
  free(values);
}

static void write_animations(writer *self) {
  const timing *times = self->from.times;
  const char **names = allocate((size_t)times->clip_count, sizeof *names);
  for (int i = 0; i < times->clip_count; i++)
    names[i] = times->clips[i].clip ? times->clips[i].clip->name : "base";
  int32_t *offsets = add_names(self, names, NULL, times->clip_count, "clip");
  begin_table(self, ANIMATIONS, times->clip_count);
  for (int i = 0, first = 0; i < times->clip_count; i++) {
    const timed_clip *timed = &times->clips[i];
    buffer_i32(&self->out, offsets[i]);
    buffer_i32(&self->out, first);
    buffer_i32(&self->out, timed_clip_pose_count(timed));
    buffer_f32(&self->out, timed_clip_rate(timed));
    buffer_i32(&self->out, timed->loops || !timed->clip);
    first += timed_clip_pose_count(timed);
  }
  free(offsets);
  free(names);
}

// ---- The mesh ----------------------------------------------------------------------------------

// A surface takes its node's name, which is its object's in Blender.
static void write_meshes(writer *self) {
  const gltf *file = self->from.file;
  const char **names = allocate((size_t)file->primitive_count + 1, sizeof *names);
  for (int i = 0; i < file->primitive_count; i++) {
    names[i] = file->nodes[file->primitives[i].node].name;
    if (!*names[i]) names[i] = file->primitives[i].name;
  }
  int32_t *offsets = add_names(self, names, NULL, file->primitive_count, "mesh");
  begin_table(self, MESHES, file->primitive_count);
  for (int i = 0, vertex = 0, triangle = 0; i < file->primitive_count; i++) {
    int vertices = self->from.surfaces->items[i].vertex_count;
    int triangles = file->primitives[i].index_count / 3;
    const int32_t fields[] = {offsets[i], 0, vertex, vertices, triangle, triangles};
    for (int k = 0; k < COUNT_OF(fields); k++) buffer_i32(&self->out, fields[k]);
    vertex += vertices;
    triangle += triangles;
  }
  free(offsets);
  free(names);
}

// An IQM's front faces are clockwise.
static void write_triangles(writer *self) {
  const gltf *file = self->from.file;
  int total = 0;
  for (int i = 0; i < file->primitive_count; i++) total += file->primitives[i].index_count / 3;
  begin_table(self, TRIANGLES, total);
  for (int i = 0, first = 0; i < file->primitive_count; i++) {
    const model_surface *surface = &self->from.surfaces->items[i];
    for (int k = 0; k < file->primitives[i].index_count; k++)
      buffer_i32(&self->out, first + surface->indices[k + 2 - 2 * (k % 3)]);
    first += surface->vertex_count;
  }
}

enum { POSITIONS, TEXCOORDS, NORMALS, BONES, WEIGHTS, ARRAY_KINDS };

static void add_vertices(writer *self, int primitive, buffer arrays[ARRAY_KINDS]) {
  const model_surface *surface = &self->from.surfaces->items[primitive];
  bound_vertex *bound = bones_bind(self->from.bones, self->from.file, primitive, &self->pose);
  for (int i = 0; i < surface->vertex_count; i++) {
    const bound_vertex *vertex = &bound[surface->vertices[i].source];
    write_floats(&arrays[POSITIONS], vertex->position.raw, 3);
    write_floats(&arrays[TEXCOORDS], surface->vertices[i].texcoord, 2);
    write_floats(&arrays[NORMALS], vertex->normal.raw, 3);
    for (int k = 0; k < IQM_WEIGHTS; k++)
      buffer_i32(&arrays[BONES], self->from.by_vertex ? 0 : vertex->bones[k]);
    buffer_bytes(&arrays[WEIGHTS], vertex->weights, IQM_WEIGHTS);
  }
  self->vertex_count += surface->vertex_count;
  free(bound);
}

static void write_vertices(writer *self) {
  enum { U8 = 1, I32 = 4, F32 = 7, RECORD_SIZE = 20 };
  // The format's number for each array, its flags, and the type and count of its components.
  static const int32_t forms[ARRAY_KINDS][4] = {
      {0, 0, F32, 3}, {1, 0, F32, 2}, {2, 0, F32, 3}, {4, 0, I32, 4}, {5, 0, U8, 4}};
  buffer arrays[ARRAY_KINDS] = {{0}};
  timing_sample(self->from.times, self->from.file, 0, &self->pose);
  for (int i = 0; i < self->from.surfaces->count; i++) add_vertices(self, i, arrays);
  set_field(self, ARRAY_COUNT, ARRAY_KINDS);
  begin_table(self, VERTEX_COUNT, self->vertex_count);
  size_t offset = self->out.size + (size_t)ARRAY_KINDS * RECORD_SIZE;
  for (int i = 0; i < ARRAY_KINDS; i++) {
    for (int k = 0; k < 4; k++) buffer_i32(&self->out, forms[i][k]);
    buffer_i32(&self->out, (int32_t)offset);
    offset += arrays[i].size;
  }
  for (int i = 0; i < ARRAY_KINDS; i++) {
    if (arrays[i].bytes) buffer_bytes(&self->out, arrays[i].bytes, arrays[i].size);
    free(arrays[i].bytes);
  }
}

// ---- Extensions --------------------------------------------------------------------------------

static void write_skins(writer *self) {
  const model_surfaces *all = self->from.surfaces;
  const gltf *file = self->from.file;
  for (int i = 0; i < all->count; i++) {
    const gltf_material *material = &file->materials[file->primitives[i].material];
    buffer_i32(&self->out, all->items[i].skin);
    buffer_i32(&self->out, (material->alpha == GLTF_OPAQUE ? IQM_OPAQUE : 0) |
                               (material->two_sided ? IQM_TWO_SIDED : 0));
  }
  buffer_i32(&self->out, all->skin_count);
  for (int i = 0; i < all->skin_count; i++) {
    const SDL_Surface *skin = all->skins[i];
    buffer_i32(&self->out, skin->w);
    buffer_i32(&self->out, skin->h);
    buffer_bytes(&self->out, skin->pixels, 4 * (size_t)skin->w * (size_t)skin->h);
  }
}

static void write_posed_surface(writer *self, int number, const mat4s *placed) {
  const gltf_primitive *primitive = &self->from.file->primitives[number];
  const model_surface *surface = &self->from.surfaces->items[number];
  vec3s *positions = allocate(2 * (size_t)primitive->vertex_count + 1, sizeof *positions);
  vec3s *normals = positions + primitive->vertex_count;
  gltf_place_vertices(self->from.file, primitive, &self->pose, placed, positions, normals);
  for (int i = 0; i < surface->vertex_count; i++) {
    int source = surface->vertices[i].source;
    struct {
      float position[3];
      uint8_t normal[4];
    } record = {0};
    for (int k = 0; k < 3; k++) {
      record.position[k] = SDL_SwapFloatLE(positions[source].raw[k]);
      record.normal[k] = (uint8_t)(fminf(fmaxf(normals[source].raw[k], -1), 1) * 127 + 128.5F);
    }
    buffer_bytes(&self->out, &record, sizeof record);
  }
  free(positions);
}

static void write_posed_vertices(writer *self) {
  const gltf *file = self->from.file;
  mat4s *placed = allocate((size_t)file->node_count + 1, sizeof *placed);
  for (int pose = 0; pose < self->pose_count; pose++) {
    timing_sample(self->from.times, file, pose, &self->pose);
    gltf_place_nodes(file, &self->pose, placed);
    for (int i = 0; i < file->primitive_count; i++) write_posed_surface(self, i, placed);
  }
  free(placed);
}

// Extensions are a linked list. Returns the offset of this one's record.
static int32_t write_extension(writer *self, const char *name, void (*write)(writer *),
                               int32_t next) {
  int32_t start = (int32_t)self->out.size;
  write(self);
  int32_t end = (int32_t)self->out.size;
  const int32_t fields[] = {add_text(self, name), end - start, start, next};
  for (int i = 0; i < COUNT_OF(fields); i++) buffer_i32(&self->out, fields[i]);
  return end;
}

// The plugin refuses a small file whose poses decode to a great deal, as bones that hold still do.
static void pad(writer *self) {
  size_t least =
      (size_t)self->bone_count * (size_t)self->pose_count * CHANNELS * sizeof(float) / 256;
  while (self->out.size < least) buffer_i32(&self->out, 0);
}

buffer iqm_write(const iqm_source *source) {
  writer self = {.from = *source,
                 .bone_count = source->by_vertex ? SDL_min(source->file->node_count, MOST_TAGS)
                                                 : source->bones->count,
                 .pose_count = timing_pose_count(source->times),
                 .pose = gltf_pose_create(source->file)};
  buffer_name(&self.out, "INTERQUAKEMODEL", HEADER_SIZE);
  set_field(&self, VERSION, 2);
  add_text(&self, "");
  write_joints(&self);
  write_animations(&self);
  write_meshes(&self);
  write_triangles(&self);
  write_vertices(&self);
  write_poses(&self);
  int32_t first = write_extension(&self, IQM_SKINS, write_skins, 0);
  if (source->by_vertex) first = write_extension(&self, IQM_VERTICES, write_posed_vertices, first);
  set_field(&self, EXTENSIONS, 1 + source->by_vertex);
  set_field(&self, EXTENSIONS + 4, (size_t)first);
  begin_table(&self, TEXT, (int)self.text.size);
  buffer_bytes(&self.out, self.text.bytes, self.text.size);
  pad(&self);
  set_field(&self, FILE_SIZE, self.out.size);
  gltf_pose_free(&self.pose);
  free(self.text.bytes);
  return self.out;
}
