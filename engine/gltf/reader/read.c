// gltf_read and gltf_free.
#include "gltf/reader/animations.h"
#include "gltf/reader/container.h"
#include "gltf/reader/meshes.h"
#include "gltf/reader/nodes.h"

#include <stdlib.h>

static void free_reader(gltf_reader *reader) {
  gltf_accessors_free(&reader->accessors);
  json_decref(reader->document.root);
  name_set_clear(&reader->document.warnings);
  free(reader->nodes);
  free(reader->materials);
  free(reader->images);
}

bool gltf_read(gltf *self, const md25_host *host, const struct search_path *search,
               const char *path) {
  *self = (gltf){.path = text_copy(path), .placement = GLMS_MAT4_IDENTITY_INIT};
  gltf_reader reader = {.result = self, .document = {.host = host, .search = search, .path = path}};
  gltf_document *document = reader.accessors.views.document = &reader.document;
  md25_file file = {0};
  md25_file_status status = host->read_file(host->user, path, &file);
  if (status != MD25_FILE_READ)
    return document_fail(document, 0,
                         status == MD25_FILE_MISSING ? "no such file" : "cannot read it");
  bool read = gltf_open_container(document, file) && gltf_read_nodes(&reader) &&
              gltf_read_meshes(&reader) && gltf_read_animations(&reader);
  free_reader(&reader);
  if (host->release_file) host->release_file(host->user, &file);
  return read;
}

static void free_primitive(gltf_primitive *primitive) {
  for (int i = 0; i < primitive->morph_count; i++) {
    free(primitive->morphs[i].positions);
    free(primitive->morphs[i].normals);
    free(primitive->morphs[i].name);
  }
  free(primitive->name);
  free(primitive->sidecar);
  free(primitive->vertices);
  free(primitive->indices);
  free(primitive->morphs);
}

static void free_clip(gltf_clip *clip) {
  for (int i = 0; i < clip->channel_count; i++) {
    free(clip->channels[i].times);
    free(clip->channels[i].values);
  }
  free(clip->name);
  free(clip->channels);
}

void gltf_free(gltf *self) {
  for (int i = 0; i < self->node_count; i++) free(self->nodes[i].name);
  for (int i = 0; i < self->primitive_count; i++) free_primitive(&self->primitives[i]);
  for (int i = 0; i < self->material_count; i++) free(self->materials[i].name);
  for (int i = 0; i < self->clip_count; i++) free_clip(&self->clips[i]);
  for (int i = 0; i < self->image_count; i++) {
    free(self->images[i].name);
    free(self->images[i].bytes.bytes);
  }
  free(self->path);
  free(self->animation_lines);
  free(self->nodes);
  free(self->binds);
  free(self->primitives);
  free(self->materials);
  free(self->images);
  free(self->clips);
  free(self->morph_weights);
  *self = (gltf){0};
}
