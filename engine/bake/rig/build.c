#include "bake/rig/build.h"

#include "bake/rig/hints.h"
#include "base/memory.h"
#include "mesh/triangle.h"

#include <math.h>
#include <stdlib.h>

static const float firm_hold = 0.25F; // of a vertex's weight

void bulk_add(bulk *self, vec3s at, float area) {
  if (area <= 0) return;
  if (self->area == 0) self->low = self->high = at;
  self->area += area;
  self->centre = glms_vec3_lerp(self->centre, at, area / self->area);
  self->low = glms_vec3_minv(self->low, at);
  self->high = glms_vec3_maxv(self->high, at);
}

int common_ancestor(const gltf *file, int a, int b) {
  while (a != b) {
    if (a > b) {
      a = file->nodes[a].parent;
    } else {
      b = file->nodes[b].parent;
    }
  }
  return a;
}

// A speck for each vertex, with a third of the area of each triangle that it is in.
static speck *place_specks(const gltf *file, const gltf_primitive *primitive, const gltf_pose *rest,
                           const mat4s *placed) {
  vec3s *positions = allocate((size_t)primitive->vertex_count + 1, sizeof *positions);
  speck *specks = allocate((size_t)primitive->vertex_count + 1, sizeof *specks);
  gltf_place_vertices(file, primitive, rest, placed, positions, NULL);
  for (int i = 0; i < primitive->vertex_count; i++) specks[i].at = positions[i];
  for (int i = 0; i + 2 < primitive->index_count; i += 3) {
    const int *corners = &primitive->indices[i];
    vec3s normal =
        triangle_normal(positions[corners[0]], positions[corners[1]], positions[corners[2]]);
    float area = glms_vec3_norm(normal) / 2;
    for (int k = 0; k < 3 && isfinite(area); k++) specks[corners[k]].area += area / 3;
  }
  free(positions);
  return specks;
}

static mat4s *place_at_rest(const gltf *file, gltf_pose *rest) {
  mat4s *placed = allocate((size_t)file->node_count + 1, sizeof *placed);
  *rest = gltf_pose_create(file);
  gltf_place_nodes(file, rest, placed);
  return placed;
}

bulk primitive_bulk(const gltf *file, const gltf_primitive *primitive) {
  gltf_pose rest;
  mat4s *placed = place_at_rest(file, &rest);
  speck *specks = place_specks(file, primitive, &rest, placed);
  bulk whole = {0};
  for (int i = 0; i < primitive->vertex_count; i++) bulk_add(&whole, specks[i].at, specks[i].area);
  free(specks);
  free(placed);
  gltf_pose_free(&rest);
  return whole;
}

// Whether a node is the one piece of a pivot: an empty parent, whose other children are joints. It
// is asked once every parent is marked as a joint.
static bool rides_on_pivot(const build *self, int node) {
  const gltf *file = self->file;
  int pivot = file->nodes[node].parent;
  if (pivot == NO_NODE) return false;
  for (int i = 0; i < file->primitive_count; i++) {
    int other = file->primitives[i].node;
    if (other == pivot) return false;
    if (other != node && file->nodes[other].parent == pivot && !self->nodes[other].is_joint)
      return false;
  }
  return true;
}

// Whether a rigid piece is the first that is named as a limb or as the head.
static bool starts_named_part(const build *self, int node) {
  int parent = self->file->nodes[node].parent;
  unsigned hints = self->nodes[node].hints,
           above = parent == NO_NODE ? 0 : self->nodes[parent].hints;
  return !(hints & (HINT_EXTRA | HINT_PROP)) &&
         (hints & ~above & (HINT_ARM | HINT_LEG | HINT_HEAD));
}

// A joint is a bone, a node that a clip moves, or a node that either hangs from. Where a file has
// no bones, so is a piece that is named as a part, or with no clips any piece; but not a pivot's.
// With no mesh, every node serves.
static void mark_joints(build *self) {
  const gltf *file = self->file;
  for (int i = 0; i < file->clip_count; i++) {
    for (int k = 0; k < file->clips[i].channel_count; k++) {
      const gltf_channel *channel = &file->clips[i].channels[k];
      if (channel->path != GLTF_MORPHS) self->nodes[channel->target].is_joint = true;
    }
  }
  bool has_bones = false;
  for (int i = 0; i < file->node_count; i++) has_bones |= file->nodes[i].is_bone;
  for (int i = file->node_count - 1; i >= 0; i--) {
    int parent = file->nodes[i].parent;
    build_node *node = &self->nodes[i];
    node->is_joint |= file->nodes[i].is_bone;
    node->is_joint |= !self->has_mesh;
    if (parent != NO_NODE) self->nodes[parent].is_joint |= node->is_joint || !has_bones;
  }
  if (has_bones) return;
  bool *serves = allocate((size_t)file->node_count + 1, sizeof *serves);
  for (int i = 0; i < file->node_count; i++)
    serves[i] = (file->clip_count == 0 || starts_named_part(self, i)) && !rides_on_pivot(self, i);
  for (int i = 0; i < file->node_count; i++) self->nodes[i].is_joint |= serves[i];
  free(serves);
}

static void add_speck(build *self, speck added) {
  while (!self->nodes[added.joint].is_joint && self->file->nodes[added.joint].parent != NO_NODE)
    added.joint = self->file->nodes[added.joint].parent;
  if (added.area <= 0) return;
  self->specks = grow_array(self->specks, self->speck_count, sizeof *self->specks);
  self->specks[self->speck_count++] = added;
  bulk_add(&self->whole, added.at, added.area);
  bulk_add(&self->nodes[added.joint].own, added.at, added.area);
  for (int i = added.joint; i != NO_NODE; i = self->file->nodes[i].parent) {
    build_node *node = &self->nodes[i];
    bulk_add(&node->all, added.at, added.area);
    node->reach = fmaxf(node->reach, glms_vec3_distance(node->origin, added.at));
  }
}

static void add_primitive(build *self, const gltf_primitive *primitive, const gltf_pose *rest,
                          const mat4s *placed) {
  speck *specks = place_specks(self->file, primitive, rest, placed);
  for (int i = 0; i < primitive->vertex_count; i++) {
    const gltf_vertex *vertex = &primitive->vertices[i];
    for (int k = 0; k < GLTF_WEIGHTS && (k == 0 || vertex->weights[k] >= firm_hold); k++) {
      add_speck(self, (speck){specks[i].at, specks[i].area * vertex->weights[k],
                              self->file->binds[vertex->binds[k]].node});
    }
  }
  free(specks);
}

build build_measure(const gltf *file, const bool *left_out) {
  build self = {.file = file,
                .nodes = allocate((size_t)file->node_count + 1, sizeof *self.nodes),
                .has_mesh = file->primitive_count > 0};
  gltf_pose rest;
  mat4s *placed = place_at_rest(file, &rest);
  for (int i = file->node_count - 1; i >= 0; i--) {
    build_node *node = &self.nodes[i];
    node->origin = glms_vec3(placed[i].col[3]);
    node->hints = name_hints(file->nodes[i].name);
    node->all_hints |= node->hints;
    if (file->nodes[i].parent != NO_NODE)
      self.nodes[file->nodes[i].parent].all_hints |= node->all_hints;
  }
  mark_joints(&self);
  for (int i = 0; i < file->primitive_count; i++) {
    if (!left_out || !left_out[i]) add_primitive(&self, &file->primitives[i], &rest, placed);
  }
  for (int i = 0; !self.has_mesh && i < file->node_count; i++) {
    // A root is wherever its maker left it, and says nothing of the body.
    if (file->nodes[i].parent != NO_NODE) add_speck(&self, (speck){self.nodes[i].origin, 1, i});
  }
  for (int i = 0; i < file->node_count; i++) {
    build_node *node = &self.nodes[i];
    if ((node->hints & HINT_CONTROL) && (!self.has_mesh || node->own.area == 0))
      node->hints |= HINT_EXTRA;
  }
  self.height = self.whole.high.z - self.whole.low.z;
  free(placed);
  gltf_pose_free(&rest);
  return self;
}

void build_free(build *self) {
  free(self->nodes);
  free(self->specks);
  *self = (build){0};
}
