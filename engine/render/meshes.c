#include "render/meshes.h"

#include "base/memory.h"
#include "base/report.h"
#include "plugins/files/src/path.h"
#include "render/shader.h"

#include <stdlib.h>

enum { VERTEX_WORDS = 2 };

static GLuint create_buffer(GLenum target, GLsizeiptr size, const void *contents) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, size, contents, GL_STATIC_DRAW);
  return buffer;
}

// Each half of a vertex is padded to a word, so that one fetch gets it all.
static void upload_pose(const gpu_mesh *gpu, const md25_mesh *mesh, const uint8_t *bytes, int place,
                        uint32_t *words) {
  for (int i = 0; i < VERTEX_WORDS * mesh->vertex_count; i++, bytes += 3)
    words[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16;
  data_texture_write(&gpu->poses, place * mesh->vertex_count, mesh->vertex_count, words);
}

// The fine bytes of all the poses, if there are any, follow the coarse ones.
static bool upload_poses(gpu_mesh *gpu, const md25_mesh *mesh) {
  int count = mesh->vertex_count * mesh->pose_count * (mesh->poses[0].fine ? 2 : 1);
  if (!data_texture_reserve(&gpu->poses, VERTEX_WORDS, count))
    return FAIL(path_for_display(mesh->path), 0, "the graphics driver has no memory for its poses");
  uint32_t *words = allocate((size_t)mesh->vertex_count, VERTEX_WORDS * sizeof *words);
  for (int i = 0; i < mesh->pose_count; i++) {
    const md25_stored_pose *pose = &mesh->poses[i];
    upload_pose(gpu, mesh, pose->bytes, i, words);
    if (pose->fine) upload_pose(gpu, mesh, pose->fine, mesh->pose_count + i, words);
  }
  free(words);
  return true;
}

static void upload_rigged(gpu_mesh *gpu, const md25_mesh *mesh) {
  enum { STRIDE = sizeof(md25_rigged_vertex) };
  gpu->rigged =
      create_buffer(GL_ARRAY_BUFFER, (GLsizeiptr)STRIDE * mesh->vertex_count, mesh->rigged);
  // NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes the offsets as pointers
  glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, STRIDE,
                        (void *)offsetof(md25_rigged_vertex, position));
  glVertexAttribPointer(2, 3, GL_FLOAT, GL_FALSE, STRIDE,
                        (void *)offsetof(md25_rigged_vertex, normal));
  glVertexAttribIPointer(3, 4, GL_UNSIGNED_BYTE, STRIDE,
                         (void *)offsetof(md25_rigged_vertex, bones));
  glVertexAttribPointer(4, 4, GL_UNSIGNED_BYTE, GL_TRUE, STRIDE,
                        (void *)offsetof(md25_rigged_vertex, weights));
  // NOLINTEND(performance-no-int-to-ptr)
  for (GLuint attribute = 1; attribute <= 4; attribute++) glEnableVertexAttribArray(attribute);
}

static gpu_mesh upload(const md25_mesh *mesh) {
  gpu_mesh gpu = {.id = mesh->id};
  if (mesh->bone_count == 0 && !upload_poses(&gpu, mesh)) return gpu;

  glGenVertexArrays(1, &gpu.vertex_array);
  glBindVertexArray(gpu.vertex_array);
  GLsizeiptr texcoords_size = (GLsizeiptr)sizeof(float[2]) * mesh->vertex_count;
  GLsizeiptr indices_size = (GLsizeiptr)sizeof *mesh->indices * mesh->index_count;
  gpu.indices = create_buffer(GL_ELEMENT_ARRAY_BUFFER, indices_size, mesh->indices);
  gpu.texcoords = create_buffer(GL_ARRAY_BUFFER, texcoords_size, mesh->texcoords);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
  glEnableVertexAttribArray(0);
  if (mesh->bone_count > 0) upload_rigged(&gpu, mesh);
  return gpu;
}

static const gpu_mesh *find(mesh_cache *cache, const md25_mesh *mesh) {
  for (int i = 0; i < cache->count; i++) {
    if (cache->meshes[i].id == mesh->id) return &cache->meshes[i];
  }
  cache->meshes = grow_array(cache->meshes, cache->count, sizeof *cache->meshes);
  cache->meshes[cache->count] = upload(mesh);
  return &cache->meshes[cache->count++];
}

static void point_at_instances(const batches *all, const batch *drawn) {
  enum { MATRIX = 5, TRANSLATION = 8, BLEND = 9, STRIDE = 4 * sizeof(texel) };
  uintptr_t first = (uintptr_t)drawn->first_texel * sizeof(texel);
  glBindBuffer(GL_ARRAY_BUFFER, all->instance_buffer);
  // NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes the offsets as pointers
  for (GLuint i = 0; i < 4; i++)
    glVertexAttribPointer(MATRIX + i, MATRIX + i == TRANSLATION ? 3 : 4, GL_FLOAT, GL_FALSE, STRIDE,
                          (void *)(first + i * sizeof(texel)));
  glVertexAttribIPointer(BLEND, 1, GL_UNSIGNED_INT, STRIDE,
                         (void *)(first + STRIDE - sizeof(uint32_t)));
  // NOLINTEND(performance-no-int-to-ptr)
  for (GLuint attribute = MATRIX; attribute <= BLEND; attribute++) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribDivisor(attribute, 1);
  }
}

bool mesh_cache_bind(mesh_cache *cache, const batches *all, const batch *drawn) {
  const md25_mesh *mesh = drawn->mesh;
  const gpu_mesh *gpu = find(cache, mesh);
  if (!gpu->vertex_array) return false;
  glBindVertexArray(gpu->vertex_array);
  glBindTexture(GL_TEXTURE_2D_ARRAY, gpu->poses.name);
  point_at_instances(all, drawn);
  glFrontFace(mesh->clockwise ? GL_CW : GL_CCW);
  glUniform1i(shader_uniform("skeletal"), mesh->bone_count > 0);
  glUniform1i(shader_uniform("vertex_count"), mesh->vertex_count);
  glUniform1i(shader_uniform("fine_start"),
              mesh->poses[0].fine ? mesh->pose_count * mesh->vertex_count : 0);
  return true;
}

void mesh_cache_free(mesh_cache *cache) {
  for (int i = 0; i < cache->count; i++) {
    gpu_mesh *gpu = &cache->meshes[i];
    const GLuint buffers[] = {gpu->texcoords, gpu->indices, gpu->rigged};
    glDeleteVertexArrays(1, &gpu->vertex_array);
    data_texture_free(&gpu->poses);
    glDeleteBuffers(COUNT_OF(buffers), buffers);
  }
  free(cache->meshes);
  *cache = (mesh_cache){0};
}
