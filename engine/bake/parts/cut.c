#include "bake/parts/cut.h"

#include "bake/parts/waistline.h"
#include "bake/rig/limbs.h"
#include "base/memory.h"

#include <stdlib.h>

void triangle_list_add(triangle_list *self, flat_triangle added) {
  self->items = grow_array(self->items, self->count, sizeof added);
  self->items[self->count++] = added;
}

// Sets the flag of a node, and of each that hangs from it. NO_NODE sets none.
static void flag_branch(const gltf *file, int node, bool *flags) {
  for (int i = 0; i < file->node_count; i++) flags[i] |= node_hangs_from(file, i, node);
}

float weight_on(const flat_mesh *mesh, int vertex, const bool *flags) {
  const gltf_vertex *source = flat_mesh_source(mesh, vertex);
  float sum = 0;
  for (int i = 0; i < GLTF_WEIGHTS && source->weights[i] > 0; i++) {
    if (flags[mesh->file->binds[source->binds[i]].node]) sum += source->weights[i];
  }
  return fminf(sum, 1);
}

// A flag for each node.
typedef struct branches {
  bool *upper, *arms, *head;
} branches;

// Each bone is named, since in some rigs a hand or a head does not hang from the spine.
static branches find_branches(const rig *body) {
  const gltf *file = body->file;
  size_t count = (size_t)file->node_count;
  branches found = {allocate(count, sizeof(bool)), allocate(count, sizeof(bool)),
                    allocate(count, sizeof(bool))};
  for (const rig_limb *arm = body->arms; arm < body->arms + 2; arm++) {
    const int bones[] = {arm->upper, arm->lower, arm->end};
    for (int i = 0; i < COUNT_OF(bones); i++) flag_branch(file, bones[i], found.arms);
  }
  flag_branch(file, body->head != NO_NODE ? body->head : body->neck, found.head);
  flag_branch(file, body->neck, found.upper);
  for (int i = 0; i < body->spine_count; i++) flag_branch(file, body->spine[i], found.upper);
  for (int i = 0; i < file->node_count; i++) found.upper[i] |= found.arms[i] || found.head[i];
  return found;
}

static bool is_mostly_on(const flat_mesh *mesh, const flat_triangle *triangle, const bool *flags) {
  float sum = 0;
  for (int k = 0; k < 3; k++) sum += weight_on(mesh, triangle->vertices[k], flags);
  return sum > 1.5F;
}

// For a head with no bone of its own: it is whatever lies clear above the shoulders.
static void cut_head_by_height(body_cut *self, const gltf_pose *rest, const bool *arms) {
  const rig *body = self->body;
  if (body->arms[SIDE_LEFT].upper == NO_NODE) return;
  float chin = node_position(body->file, rest, body->arms[SIDE_LEFT].upper).z + body->height / 20;
  triangle_list all = self->parts[CUT_TORSO];
  self->parts[CUT_TORSO] = (triangle_list){0};
  for (int t = 0; t < all.count; t++) {
    bool above = !is_mostly_on(self->mesh, &all.items[t], arms);
    for (int k = 0; k < 3; k++) above &= self->rest[all.items[t].vertices[k]].z > chin;
    triangle_list_add(&self->parts[above ? CUT_HEAD : CUT_TORSO], all.items[t]);
  }
  free(all.items);
}

static void share_out(body_cut *self, const gltf_pose *rest) {
  const flat_mesh *mesh = self->mesh;
  branches hung = find_branches(self->body);
  float *upper = allocate((size_t)mesh->vertex_count, sizeof *upper);
  for (int i = 0; i < mesh->vertex_count; i++) upper[i] = weight_on(mesh, i, hung.upper);
  float level = node_position(mesh->file, rest, self->body->spine[0]).z;
  bool *above = waistline_find(mesh, self->rest, upper, level, self->body->height);
  for (int t = 0; t < mesh->triangle_count; t++) {
    const flat_triangle *triangle = &mesh->triangles[t];
    if (self->body->is_prop[triangle->primitive]) continue;
    cut_part part = above[t] ? CUT_TORSO : CUT_LEGS;
    if (above[t] && is_mostly_on(mesh, triangle, hung.head)) part = CUT_HEAD;
    triangle_list_add(&self->parts[part], *triangle);
  }
  if (self->parts[CUT_HEAD].count == 0) cut_head_by_height(self, rest, hung.arms);
  free(upper);
  free(above);
  free(hung.upper);
  free(hung.arms);
  free(hung.head);
}

static void find_seams(body_cut *self) {
  const flat_mesh *mesh = self->mesh;
  unsigned *users = allocate((size_t)mesh->vertex_count, sizeof *users); // a bit for each part
  for (cut_part part = 0; part < CUT_PARTS; part++) {
    const triangle_list *list = &self->parts[part];
    for (int i = 0; i < 3 * list->count; i++)
      users[mesh->vertices[list->items[i / 3].vertices[i % 3]].point] |= 1U << part;
  }
  for (int i = 0; i < mesh->vertex_count; i++) {
    self->on_seam[i] = users[i] & (users[i] - 1);
    self->on_waist[i] = self->on_seam[i] && (users[i] & 1U << CUT_LEGS);
  }
  free(users);
}

body_cut body_cut_create(const rig *body, const flat_mesh *mesh) {
  size_t count = (size_t)mesh->vertex_count;
  body_cut self = {.body = body,
                   .mesh = mesh,
                   .rest = allocate(count, sizeof(vec3s)),
                   .on_waist = allocate(count, sizeof(bool)),
                   .on_seam = allocate(count, sizeof(bool))};
  gltf_pose rest = gltf_pose_create(body->file);
  mat4s *placed = allocate((size_t)body->file->node_count, sizeof *placed);
  gltf_place_nodes(body->file, &rest, placed);
  flat_mesh_pose(mesh, &rest, placed, self.rest, NULL);
  share_out(&self, &rest);
  find_seams(&self);
  free(placed);
  gltf_pose_free(&rest);
  return self;
}

void body_cut_free(body_cut *self) {
  for (cut_part part = 0; part < CUT_PARTS; part++) free(self->parts[part].items);
  free(self->rest);
  free(self->on_waist);
  free(self->on_seam);
}
