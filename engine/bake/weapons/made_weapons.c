#include "bake/weapons/made_weapons.h"

#include "bake/rig/limbs.h"
#include "bake/weapons/weapon_shape.h"
#include "base/memory.h"
#include "base/text.h"
#include "mesh/box.h"

#include <stdlib.h>

enum { BOX_VERTICES = 24, BOX_INDICES = 36 };

typedef struct design {
  const char *name;
  float colour[3]; // linear
  const box *boxes;
  int box_count;
  vec3s muzzle;
} design;

static const box gun_boxes[] = {{{{-0.45F, -0.3F, -1.1F}}, {{0.35F, 0.3F, 0.8F}}}, // the grip
                                {{{-1.3F, -0.45F, 0.7F}}, {{3.8F, 0.45F, 1.9F}}},  // the body
                                {{{3.8F, -0.25F, 1.15F}}, {{7.0F, 0.25F, 1.65F}}}, // the barrel
                                {{{2.8F, -0.25F, -0.6F}}, {{3.6F, 0.25F, 0.7F}}},  // the foregrip
                                {{{-0.6F, -0.15F, 1.9F}}, {{0.2F, 0.15F, 2.2F}}}}; // the sight
static const box grenade_boxes[] = {{{{-0.2F, -0.8F, -0.9F}}, {{1.4F, 0.8F, 1.1F}}},
                                    {{{0.3F, -0.3F, 1.1F}}, {{0.9F, 0.3F, 1.6F}}}};

static const design gun = {
    "gun", {0.3F, 0.31F, 0.34F}, gun_boxes, COUNT_OF(gun_boxes), {{7, 0, 1.4F}}};
static const design grenade = {
    "grenade", {0.08F, 0.14F, 0.04F}, grenade_boxes, COUNT_OF(grenade_boxes), {{1.4F, 0, 0}}};

// A big fist needs a thicker gun to be seen at all, but not one that is as much longer.
static vec3s size_for(const rig *body, body_side hand, mat4s grip) {
  vec3s bounds[2];
  bound_flesh(body, limb_last(&body->arms[hand]), glms_mat4_inv(grip), bounds);
  float usual = 0.034F * body->height;
  float half_width = fminf(bounds[1].y - bounds[0].y, bounds[1].z - bounds[0].z) / 2;
  float thickness = glm_clamp(half_width, usual, 2.2F * usual);
  return (vec3s){{sqrtf(thickness * usual), thickness, thickness}};
}

// Returns the bind that follows the new node.
static int add_node(gltf *file, const char *name, int parent) {
  file->nodes = reallocate(file->nodes, (size_t)file->node_count + 1, sizeof *file->nodes);
  file->nodes[file->node_count] =
      (gltf_node){.name = text_copy(name),
                  .parent = parent,
                  .in_file = -1,
                  .rest = {.scale = GLMS_VEC3_ONE_INIT, .rotation = GLMS_QUAT_IDENTITY_INIT}};
  file->binds = reallocate(file->binds, (size_t)file->bind_count + 1, sizeof *file->binds);
  file->binds[file->bind_count] = (gltf_bind){file->node_count++, GLMS_MAT4_IDENTITY_INIT};
  return file->bind_count++;
}

static int add_material(gltf *file, const design *plan) {
  size_t count = (size_t)file->material_count + 1;
  file->materials = reallocate(file->materials, count, sizeof *file->materials);
  file->materials[file->material_count] =
      (gltf_material){.name = text_copy(plan->name),
                      .colour = {plan->colour[0], plan->colour[1], plan->colour[2], 1},
                      .image = -1};
  return file->material_count++;
}

// Faces 0 to 2 look along the axes, and 3 to 5 against them.
static void add_face(gltf_primitive *mesh, const box *shape, int face, mat4s into_node, int bind) {
  int axis = face % 3, across = (axis + 1) % 3, up = (axis + 2) % 3;
  bool faces_back = face >= 3, is_mirrored = glms_mat4_det(into_node) < 0;
  static const int corners[2][6] = {{0, 1, 3, 0, 3, 2}, {0, 2, 1, 1, 2, 3}};
  for (int i = 0; i < 6; i++)
    mesh->indices[mesh->index_count++] = mesh->vertex_count + corners[faces_back != is_mirrored][i];

  vec3s normal = GLMS_VEC3_ZERO_INIT;
  normal.raw[axis] = faces_back ? -1 : 1;
  for (int i = 0; i < 4; i++) {
    vec3s point = shape->low;
    if (!faces_back) point.raw[axis] = shape->high.raw[axis];
    if (i & 1) point.raw[across] = shape->high.raw[across];
    if (i & 2) point.raw[up] = shape->high.raw[up];
    mesh->vertices[mesh->vertex_count++] =
        (gltf_vertex){.position = glms_mat4_mulv3(into_node, point, 1),
                      .normal = glms_vec3_normalize(glms_mat4_mulv3(into_node, normal, 0)),
                      .colour = {1, 1, 1, 1},
                      .binds = {bind},
                      .weights = {1}};
  }
}

static int add_prop(rig *body, gltf_primitive mesh) {
  gltf *file = body->file;
  size_t count = (size_t)file->primitive_count + 1;
  file->primitives = reallocate(file->primitives, count, sizeof *file->primitives);
  file->primitives[file->primitive_count] = mesh;
  body->is_prop = reallocate(body->is_prop, count, sizeof *body->is_prop);
  body->is_prop[file->primitive_count] = true;
  return file->primitive_count++;
}

static weapon make(rig *body, body_side hand, const design *plan) {
  gltf *file = body->file;
  int holder = limb_last(&body->arms[hand]);
  mat4s grip = grip_at_rest(body, hand);
  vec3s size = size_for(body, hand, grip);
  gltf_pose rest = gltf_pose_create(file);
  mat4s in_hand = glms_mat4_mul(glms_mat4_inv(node_matrix(file, &rest, holder)), grip);
  gltf_pose_free(&rest);

  int bind = add_node(file, plan->name, holder);
  gltf_primitive mesh = {.name = text_copy(plan->name),
                         .node = file->binds[bind].node,
                         .material = add_material(file, plan),
                         .vertices =
                             allocate((size_t)plan->box_count * BOX_VERTICES, sizeof(gltf_vertex)),
                         .indices = allocate((size_t)plan->box_count * BOX_INDICES, sizeof(int))};
  for (int i = 0; i < plan->box_count * 6; i++)
    add_face(&mesh, &plan->boxes[i / 6], i % 6, glms_scale(in_hand, size), bind);

  weapon made = {.primitives = allocate(1, sizeof(int)),
                 .primitive_count = 1,
                 .node = mesh.node,
                 .muzzle = glms_translate(in_hand, glms_vec3_mul(plan->muzzle, size)),
                 .length = (plan->muzzle.x + 1) * size.x,
                 .is_made = true};
  made.primitives[0] = add_prop(body, mesh);
  return made;
}

weapon make_gun(rig *body, body_side hand) {
  return make(body, hand, &gun);
}

weapon make_grenade(rig *body, body_side hand) {
  return make(body, hand, &grenade);
}
