#include "bake/one_model/probes.h"

#include "base/memory.h"

#include <stdlib.h>

enum { WANTED_PROBES = 400, LEAST_IN_PRIMITIVE = 4 };

static gltf_primitive take_sample(const gltf_primitive *whole, int count) {
  gltf_primitive sample = *whole;
  sample.vertex_count = count;
  sample.vertices = allocate((size_t)count + 1, sizeof *sample.vertices);
  sample.morphs = allocate((size_t)whole->morph_count + 1, sizeof *sample.morphs);
  for (int m = 0; m < whole->morph_count; m++) {
    if (whole->morphs[m].positions)
      sample.morphs[m].positions = allocate((size_t)count + 1, sizeof(vec3s));
  }
  for (int i = 0; i < count; i++) {
    int64_t source = (int64_t)i * whole->vertex_count / count;
    sample.vertices[i] = whole->vertices[source];
    for (int m = 0; m < whole->morph_count; m++) {
      if (whole->morphs[m].positions)
        sample.morphs[m].positions[i] = whole->morphs[m].positions[source];
    }
  }
  return sample;
}

probes probes_create(const gltf *file) {
  probes self = {.file = file,
                 .samples = allocate((size_t)file->primitive_count, sizeof(gltf_primitive)),
                 .pose = gltf_pose_create(file),
                 .placed = allocate((size_t)file->node_count, sizeof(mat4s))};
  int64_t total = 1;
  for (int i = 0; i < file->primitive_count; i++) total += file->primitives[i].vertex_count;
  for (int i = 0; i < file->primitive_count; i++) {
    int vertices = file->primitives[i].vertex_count;
    int share = (int)((int64_t)WANTED_PROBES * vertices / total) + LEAST_IN_PRIMITIVE;
    self.samples[i] = take_sample(&file->primitives[i], SDL_min(share, vertices));
    self.count += self.samples[i].vertex_count;
  }
  return self;
}

void probes_free(probes *self) {
  for (int i = 0; i < self->file->primitive_count; i++) {
    gltf_primitive *sample = &self->samples[i];
    for (int m = 0; m < sample->morph_count; m++) free(sample->morphs[m].positions);
    free(sample->morphs);
    free(sample->vertices);
  }
  free(self->samples);
  free(self->placed);
  gltf_pose_free(&self->pose);
}

void probes_place(probes *self, const gltf_clip *clip, float time, vec3s *points) {
  gltf_sample(self->file, clip, clip->start + time, &self->pose);
  gltf_place_nodes(self->file, &self->pose, self->placed);
  for (int i = 0; i < self->file->primitive_count; i++) {
    gltf_place_vertices(self->file, &self->samples[i], &self->pose, self->placed, points, NULL);
    points += self->samples[i].vertex_count;
  }
}
