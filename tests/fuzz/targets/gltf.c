// glTF files: as text, as a .glb, compressed, and the buffers that they name.
#include "base/memory.h"
#include "exercise.h"
#include "gltf/posing.h"
#include "support/gltf_draft.h"

#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>

enum { MOST_CLIPS = 4 };

static void use_primitive(const gltf *file, const gltf_primitive *primitive, const gltf_pose *pose,
                          const mat4s *placed) {
  int count = primitive->vertex_count;
  vec3s *results = allocate(2 * (size_t)count, sizeof *results);
  gltf_place_vertices(file, primitive, pose, placed, results, results + count);
  for (int i = 0; i < count; i++) {
    const gltf_vertex *vertex = &primitive->vertices[i];
    assert_true(isfinite(glms_vec3_norm(results[i]) + vertex->texcoord[0] + vertex->texcoord[1]));
    assert_true(fabsf(glms_vec3_norm(results[count + i]) - 1) < 0.5F);
    assert_true(vertex->weights[0] >= 0.99F / GLTF_WEIGHTS && vertex->weights[0] <= 1);
  }
  for (int i = 0; i < primitive->index_count; i++)
    assert_in_range(primitive->indices[i], 0, count - 1);
  const gltf_material *material = &file->materials[primitive->material];
  touch_text(material->name);
  if (material->image >= 0)
    touch(file->images[material->image].bytes.bytes, file->images[material->image].bytes.size);
  free(results);
}

static void use_clip(const gltf *file, const gltf_clip *clip) {
  gltf_pose pose = gltf_pose_create(file);
  mat4s *placed = allocate((size_t)file->node_count, sizeof *placed);
  if (clip) gltf_clip_loops(file, clip);
  gltf_sample(file, clip, clip ? 0.3F * clip->start + 0.7F * clip->end : 0, &pose);
  gltf_place_nodes(file, &pose, placed);
  for (int i = 0; i < file->primitive_count; i++)
    use_primitive(file, &file->primitives[i], &pose, placed);
  free(placed);
  gltf_pose_free(&pose);
}

static bool use_gltf(const char *path) {
  gltf file;
  bool read = gltf_read(&file, &fuzz_host, NULL, path);
  assert_int_equal(error_count, !read);
  if (read) use_clip(&file, NULL);
  for (int i = 0; read && i < file.clip_count && i < MOST_CLIPS; i++)
    use_clip(&file, &file.clips[i]);
  gltf_free(&file);
  return read;
}

static const float square[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};

static void put_character(void) {
  static const char members[] =
      "'scene':0,'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0,'skin':0},{'children':[2],"
      "'matrix':[1,0,0,0,0,-1,0,0,0,0,1,0,0,0,0,1]},{'name':'a','mesh':0,'rotation':[0,1,0,0]}],"
      "'skins':[{'joints':[1],'inverseBindMatrices':5}],'meshes':[{'weights':[1],'primitives':[{"
      "'mode':5,'indices':1,'material':0,'targets':[{'POSITION':2}],'attributes':{'POSITION':0,"
      "'NORMAL':0,'COLOR_0':0,'TEXCOORD_0':3,'JOINTS_0':4,'WEIGHTS_0':4}}]}],"
      "'materials':[{'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorTexture':{'index':0,"
      "'extensions':{'KHR_texture_transform':{'scale':[2,2]}}}}}],'samplers':[{'wrapS':33071}],"
      "'textures':[{'source':0,'sampler':0}],'images':[{'uri':'data:;base64,QUJD'},{'bufferView':1}"
      "],"
      "'animations':[{'samplers':[{'input':6,'output':7},{'input':6,'output':8,"
      "'interpolation':'CUBICSPLINE'}],'channels':[{'sampler':0,'target':{'node':1,"
      "'path':'rotation'}},{'sampler':1,'target':{'node':0,'path':'weights'}}]}]";
  gltf_draft draft = {0};
  draft_floats(&draft, 3, square, sizeof square);
  draft_accessor(&draft, "\0\1\2\3", 4, "'componentType':5121,'type':'SCALAR','count':4");
  draft_accessor(
      &draft, square, 12,
      "'componentType':5120,'type':'VEC3','count':4,'normalized':true,'sparse':{'count':2,"
      "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':0}}");
  draft_accessor(&draft, square, 16, "'componentType':5123,'type':'VEC2','count':4");
  draft_accessor(&draft, (uint8_t[16]){0}, 16, "'componentType':5121,'type':'VEC4','count':4");
  DRAFT_FLOATS(&draft, 16, [0] = 1, [5] = 1, [10] = 1, [15] = 1);
  DRAFT_FLOATS(&draft, 1, 0, 1);
  DRAFT_FLOATS(&draft, 4, 0, 0, 0, 1, 1, 0, 0, 0);
  DRAFT_FLOATS(&draft, 1, 0, 0, 1, 1, 1, 0);
  char *json = draft_json(&draft, "a%2Ebin", members);
  buffer glb = draft_glb(&draft, members);
  put_text("a.gltf", json);
  put_bytes("a.bin", draft.binary.bytes, draft.binary.size);
  put_bytes("a.glb", glb.bytes, glb.size);
  free(json);
  free(glb.bytes);
  draft_free(&draft);
}

static void put_compressed(void) {
  uint8_t packed[512];
  size_t vertices = meshopt_encodeVertexBuffer(packed, 256, square, 4, 12);
  size_t indices = meshopt_encodeIndexBuffer(packed + vertices, 256, (unsigned[]){0, 1, 2}, 3);
  put_bytes("b.bin", packed, vertices + indices);
  char json[1024];
  snprintf(
      json, sizeof json,
      "{'asset':{'version':'2.0'},'extensionsRequired':['EXT_meshopt_compression'],'buffers':[{"
      "'uri':'b.bin'}],'bufferViews':[{'byteStride':12,'extensions':{'EXT_meshopt_compression':{"
      "'buffer':0,'byteLength':%zu,'byteStride':12,'count':4,'filter':'NONE'}}},{'extensions':{"
      "'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,'byteLength':%zu,'byteStride':2,"
      "'count':3,'mode':'TRIANGLES'}}}],'accessors':[{'bufferView':0,'componentType':5126,"
      "'type':'VEC3','count':4},{'bufferView':1,'componentType':5123,'type':'SCALAR','count':3}],"
      "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'indices':1,'attributes':{'POSITION':0}}]}]}",
      vertices, vertices, indices);
  put_text("b.gltf", draft_quotes(json));
}

static void put_files(void) {
  put_character();
  put_compressed();
}

static const fuzzed_file files[] = {{"a.gltf", use_gltf, NULL},
                                    {"a.bin", use_gltf, "a.gltf"},
                                    {"a.glb", use_gltf, NULL},
                                    {"b.gltf", use_gltf, NULL},
                                    {"b.bin", use_gltf, "b.gltf"}};

const fuzz_target gltf_target = {put_files, files, COUNT(files), NULL};
