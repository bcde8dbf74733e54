#include "bake/rig/held.h"

#include "bake/rig/build.h"
#include "bake/rig/hints.h"
#include "bake/rig/limbs.h"
#include "bake/rig/roles.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const char props_key[] = "props";

// The nearest node that all of a primitive follows.
static int carrier_of(const gltf *file, const gltf_primitive *primitive) {
  if (!primitive->skinned || primitive->vertex_count == 0) return primitive->node;
  int carrier = file->binds[primitive->vertices[0].binds[0]].node;
  for (int i = 1; i < primitive->vertex_count; i++)
    carrier = common_ancestor(file, carrier, file->binds[primitive->vertices[i].binds[0]].node);
  return carrier;
}

static bool is_named_as_prop(const gltf *file, const gltf_primitive *primitive) {
  int carrier = carrier_of(file, primitive);
  unsigned hints = name_hints(primitive->name) | name_hints(file->nodes[primitive->node].name);
  if (carrier != NO_NODE) hints |= name_hints(file->nodes[carrier].name);
  return hints & HINT_PROP;
}

// Whether skinned meshes span most of the character, where a robot may have only skinned hands.
static bool is_mostly_skinned(const gltf *file) {
  float areas[2] = {0};
  for (int i = 0; i < file->primitive_count; i++)
    areas[file->primitives[i].skinned] += primitive_bulk(file, &file->primitives[i]).area;
  return areas[true] > 0.5F * areas[false];
}

bool *find_trappings(const gltf *file) {
  bool *trappings = allocate((size_t)file->primitive_count + 1, sizeof *trappings);
  bool skinned = is_mostly_skinned(file);
  for (int i = 0; i < file->primitive_count; i++) {
    const gltf_primitive *primitive = &file->primitives[i];
    // A whole character may be named for its weapon.
    trappings[i] = !primitive->skinned && (skinned || is_named_as_prop(file, primitive));
  }
  return trappings;
}

// What one node shows. A mesh of several materials is held, or not, as a whole.
typedef struct piece {
  int carrier;
  bool skinned, named_as_prop;
  float size;
} piece;

static piece piece_of(const gltf *file, int node) {
  piece whole = {0};
  bulk box = {0};
  for (int i = 0, count = 0; i < file->primitive_count; i++) {
    const gltf_primitive *primitive = &file->primitives[i];
    if (primitive->node != node) continue;
    int carrier = carrier_of(file, primitive);
    whole.carrier = count++ == 0 ? carrier : common_ancestor(file, whole.carrier, carrier);
    whole.skinned |= primitive->skinned;
    whole.named_as_prop |= is_named_as_prop(file, primitive);
    bulk own = primitive_bulk(file, primitive);
    bulk_add(&box, own.low, own.area);
    bulk_add(&box, own.high, own.area);
  }
  whole.size = glms_vec3_max(glms_vec3_sub(box.high, box.low));
  return whole;
}

// A piece on a hand may be the hand itself, a glove or a finger.
static bool holds(const rig *self, const rig_limb *arm, const piece *thing, bool body_is_skinned) {
  const gltf *file = self->file;
  int last = limb_last(arm);
  if (thing->named_as_prop && !thing->skinned)
    return node_hangs_from(file, thing->carrier, arm->lower == NO_NODE ? last : arm->lower);
  if (!node_hangs_from(file, thing->carrier, last)) return false;
  if (thing->named_as_prop || (body_is_skinned && !thing->skinned)) return true;
  if (arm->end == NO_NODE || (thing->carrier == last && !thing->skinned)) return false;
  gltf_pose rest = gltf_pose_create(file);
  float arm_length = limb_length(file, &rest, arm);
  gltf_pose_free(&rest);
  return thing->size > 0.9F * arm_length;
}

static void mark_node(rig *self, int node) {
  for (int i = 0; i < self->file->primitive_count; i++)
    self->is_prop[i] |= self->file->primitives[i].node == node;
}

static bool shows_mesh(const gltf *file, int node) {
  for (int i = 0; i < file->primitive_count; i++) {
    if (file->primitives[i].node == node) return true;
  }
  return false;
}

static void guess_props(rig *self, recipe *choices) {
  bool skinned = is_mostly_skinned(self->file);
  buffer list = {0};
  for (int node = 0; node < self->file->node_count; node++) {
    if (!shows_mesh(self->file, node)) continue;
    piece thing = piece_of(self->file, node);
    if (!holds(self, &self->arms[SIDE_LEFT], &thing, skinned) &&
        !holds(self, &self->arms[SIDE_RIGHT], &thing, skinned))
      continue;
    mark_node(self, node);
    char *label = node_label(self->file, node);
    buffer_print(&list, "%s%s", list.size > 0 ? ", " : "", label);
    free(label);
  }
  if (list.size == 0) buffer_print(&list, "none");
  recipe_guess(choices, props_key,
               "The meshes that are no part of the body, such as what the hands hold, with commas "
               "between them.",
               "%.*s", (int)list.size, (const char *)list.bytes);
  free(list.bytes);
}

static bool take_prop(rig *self, const recipe *choices, const char *label) {
  int node;
  if (!node_from_label(self->file, choices, props_key, label, &node)) return false;
  mark_node(self, node);
  return shows_mesh(self->file, node) ||
         recipe_refuse(choices, props_key, "\"%s\" has no mesh; name the node that has", label);
}

bool find_props(rig *self, recipe *choices) {
  self->is_prop = allocate((size_t)self->file->primitive_count + 1, sizeof *self->is_prop);
  const char *list = recipe_choice(choices, props_key);
  if (!list) guess_props(self, choices);
  if (!list || strcmp(list, "none") == 0) return true;
  bool taken = true;
  while (taken && *(list += strspn(list, ", "))) {
    size_t length = strcspn(list, ",");
    while (list[length - 1] == ' ') length--;
    char *label = text_slice(list, length);
    taken = take_prop(self, choices, label);
    free(label);
    list += length;
  }
  return taken;
}
