#include "render/batches.h"

#include "base/memory.h"
#include "base/report.h"

#include <stdlib.h>
#include <string.h>

// part.vert assumes the same.
enum { INSTANCE_TEXELS = 4, COUNT_BITS = 5, WEIGHT_STEPS = 1 << 13 };

void batches_clear(batches *self) {
  self->count = self->blends.count = 0;
}

void batches_free(batches *self) {
  for (int i = 0; i < self->capacity; i++) free(self->items[i].instances.items);
  free(self->items);
  free(self->blends.items);
  if (self->instance_buffer) glDeleteBuffers(1, &self->instance_buffer);
  data_texture_free(&self->blend_texture);
  *self = (batches){0};
}

static texel *append(texel_list *list, int count) {
  if (list->count + count > list->capacity) {
    list->capacity = 2 * (list->count + count);
    list->items = reallocate(list->items, (size_t)list->capacity, sizeof(texel));
  }
  list->count += count;
  return list->items + list->count - count;
}

static batch *batch_for(batches *self, const md25_part *part) {
  for (batch *b = self->items; self->count > 0 && b < self->items + self->count; b++) {
    if (b->mesh == part->mesh && b->skins == part->skins) return b;
  }
  if (self->count == self->capacity) {
    self->items = grow_array(self->items, self->capacity, sizeof(batch));
    self->items[self->capacity++] = (batch){0};
  }
  batch *added = &self->items[self->count++];
  added->mesh = part->mesh;
  added->skins = part->skins;
  added->instance_count = added->instances.count = 0;
  return added;
}

// A texel for each pose: its scale times its weight in three floats, then a word with the pose's
// number above a 16-bit weight for the normals.
static void add_weights(texel_list *blends, const md25_part *part, float translation[3]) {
  texel *out = append(blends, part->weight_count);
  for (const md25_weight *w = part->weights; w < part->weights + part->weight_count; w++, out++) {
    const md25_stored_pose *pose = &part->mesh->poses[w->pose];
    for (int axis = 0; axis < 3; axis++) {
      out->numbers[axis] = pose->scale[axis] * w->weight;
      translation[axis] += pose->translate[axis] * w->weight;
    }
    out->bits[3] =
        (uint32_t)w->pose << 16 | (uint32_t)glm_clamp(w->weight * WEIGHT_STEPS, 1, UINT16_MAX);
  }
}

static void add_palette(texel_list *blends, const md25_api *api, const md25_part *part) {
  md25_transform palette[MD25_MAX_BONES];
  int count = api->part_palette(part, palette, MD25_MAX_BONES);
  memcpy(append(blends, 3 * count), palette, (size_t)count * sizeof *palette);
}

void batches_add(batches *self, const md25_api *api, const md25_pose *pose, vec3s offset) {
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    if (part->mesh->index_count == 0) continue;
    batch *to = batch_for(self, part);
    texel *instance = append(&to->instances, INSTANCE_TEXELS);
    to->instance_count++;
    for (int row = 0; row < 3; row++) {
      const float *m = part->matrix + row;
      instance[row] = (texel){{m[0], m[4], m[8], m[12] + offset.raw[row]}};
    }
    instance[3] = (texel){
        .bits = {[3] = (uint32_t)self->blends.count << COUNT_BITS | (uint32_t)part->weight_count}};
    if (part->mesh->bone_count > 0) {
      add_palette(&self->blends, api, part);
    } else {
      add_weights(&self->blends, part, instance[3].numbers);
    }
  }
}

static void upload_instances(batches *self) {
  const GLsizeiptr size = sizeof(texel);
  int total = 0;
  for (batch *b = self->items; b < self->items + self->count; b++) {
    b->first_texel = total;
    total += b->instances.count;
  }
  if (!self->instance_buffer) glGenBuffers(1, &self->instance_buffer);
  glBindBuffer(GL_ARRAY_BUFFER, self->instance_buffer);
  glBufferData(GL_ARRAY_BUFFER, total * size, NULL, GL_STREAM_DRAW);
  for (const batch *b = self->items; b < self->items + self->count; b++)
    glBufferSubData(GL_ARRAY_BUFFER, b->first_texel * size, b->instances.count * size,
                    b->instances.items);
}

bool batches_upload(batches *self) {
  const texel_list *blends = &self->blends;
  if (blends->count == 0) return true;
  if (blends->count >> (32 - COUNT_BITS) > 0 ||
      !data_texture_reserve(&self->blend_texture, COUNT_OF(blends->items->bits), blends->count))
    return FAIL(NULL, 0,
                "the graphics driver cannot hold so many poses at once; draw fewer actors");
  data_texture_write(&self->blend_texture, 0, blends->count, (const uint32_t *)blends->items);
  upload_instances(self);
  return true;
}
