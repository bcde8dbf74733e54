// Writes a glTF as an IQM, with the extensions in the plugin's formats/skeletal/iqm_extensions.h.
#ifndef ENGINE_GLTF_MODEL_IQM_WRITER_H
#define ENGINE_GLTF_MODEL_IQM_WRITER_H

#include "gltf/model/bones.h"
#include "gltf/model/surfaces.h"

enum { MOST_TAGS = 1024 };

typedef struct iqm_source {
  const gltf *file;
  const timing *times;
  const model_bones *bones;
  const model_surfaces *surfaces;
  bool by_vertex; // each pose's vertices are written, and the first nodes serve only as tags
} iqm_source;

buffer iqm_write(const iqm_source *source);

#endif
