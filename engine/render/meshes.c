#include "render/meshes.h"

#include "base/memory.h"
#include "base/report.h"
#include "files/path.h"
#include "render/shader.h"

#include <stdlib.h>

enum { VERTEX_BYTES = 6, VERTEX_TEXELS = 3 };

static GLuint create_buffer(GLenum target, GLsizeiptr size, const void *contents) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, size, contents, GL_STATIC_DRAW);
  return buffer;
}

// The fine bytes of all the poses, if there are any, follow the coarse ones.
static int layers_of(const md25_mesh *mesh) {
  return mesh->poses[0].fine ? 2 : 1;
}

static void upload_poses(gpu_mesh *gpu, const md25_mesh *mesh) {
  GLsizeiptr pose_size = (GLsizeiptr)mesh->vertex_count * VERTEX_BYTES;
  GLsizeiptr layer_size = pose_size * mesh->pose_count;
  gpu->poses = create_buffer(GL_TEXTURE_BUFFER, layer_size * layers_of(mesh), NULL);
  for (int i = 0; i < mesh->pose_count; i++) {
    glBufferSubData(GL_TEXTURE_BUFFER, pose_size * i, pose_size, mesh->poses[i].bytes);
    if (!mesh->poses[i].fine) continue;
    glBufferSubData(GL_TEXTURE_BUFFER, layer_size + pose_size * i, pose_size, mesh->poses[i].fine);
  }
  glGenTextures(1, &gpu->pose_texture);
  glBindTexture(GL_TEXTURE_BUFFER, gpu->pose_texture);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RG8UI, gpu->poses);
}

// A skeletal mesh keeps its vertices in `poses`, and its texture shows its palette of bones.
static void upload_rigged(gpu_mesh *gpu, const md25_mesh *mesh) {
  enum { STRIDE = sizeof(md25_rigged_vertex) };
  gpu->poses =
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
  gpu->palette =
      create_buffer(GL_TEXTURE_BUFFER, (GLsizeiptr)sizeof(md25_transform) * mesh->bone_count, NULL);
  glGenTextures(1, &gpu->pose_texture);
  glBindTexture(GL_TEXTURE_BUFFER, gpu->pose_texture);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, gpu->palette);
}

static gpu_mesh upload(const md25_mesh *mesh) {
  gpu_mesh gpu = {.id = mesh->id};
  GLint most_texels = 0;
  glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
  if (mesh->bone_count == 0 && (int64_t)mesh->vertex_count * mesh->pose_count * layers_of(mesh) >
                                   most_texels / VERTEX_TEXELS) {
    report(MD25_ERROR, path_for_display(mesh->path), 0,
           "its poses hold more than the graphics driver's limit of %d vertices",
           most_texels / VERTEX_TEXELS);
    return gpu;
  }

  glGenVertexArrays(1, &gpu.vertex_array);
  glBindVertexArray(gpu.vertex_array);
  GLsizeiptr texcoords_size = (GLsizeiptr)sizeof(float[2]) * mesh->vertex_count;
  GLsizeiptr indices_size = (GLsizeiptr)sizeof *mesh->indices * mesh->index_count;
  gpu.indices = create_buffer(GL_ELEMENT_ARRAY_BUFFER, indices_size, mesh->indices);
  gpu.texcoords = create_buffer(GL_ARRAY_BUFFER, texcoords_size, mesh->texcoords);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
  glEnableVertexAttribArray(0);
  (mesh->bone_count > 0 ? upload_rigged : upload_poses)(&gpu, mesh);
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

static void set_blend(const md25_part *part) {
  GLint starts[MD25_MAX_WEIGHTS] = {0};
  GLfloat scales[MD25_MAX_WEIGHTS][4] = {{0}}, translation[3] = {0};
  for (int i = 0; i < part->weight_count; i++) {
    md25_weight blend = part->weights[i];
    const md25_stored_pose *pose = &part->mesh->poses[blend.pose];
    starts[i] = blend.pose * part->mesh->vertex_count * VERTEX_TEXELS;
    scales[i][3] = blend.weight;
    for (int axis = 0; axis < 3; axis++) {
      scales[i][axis] = pose->scale[axis] * blend.weight;
      translation[axis] += pose->translate[axis] * blend.weight;
    }
  }
  int layer = part->mesh->pose_count * part->mesh->vertex_count * VERTEX_TEXELS;
  glUniform1i(shader_uniform("fine_start"), layer * (layers_of(part->mesh) - 1));
  glUniform1i(shader_uniform("pose_count"), part->weight_count);
  glUniform1iv(shader_uniform("pose_starts"), MD25_MAX_WEIGHTS, starts);
  glUniform4fv(shader_uniform("pose_scales"), MD25_MAX_WEIGHTS, (const GLfloat *)scales);
  glUniform3fv(shader_uniform("translation"), 1, translation);
}

static void set_palette(const md25_api *api, const gpu_mesh *gpu, const md25_part *part) {
  md25_transform palette[MD25_MAX_BONES];
  int count = api->part_palette(part, palette, MD25_MAX_BONES);
  glBindBuffer(GL_TEXTURE_BUFFER, gpu->palette);
  glBufferSubData(GL_TEXTURE_BUFFER, 0, (GLsizeiptr)sizeof *palette * count, palette);
}

bool mesh_cache_bind(mesh_cache *cache, const md25_part *part) {
  const gpu_mesh *gpu = find(cache, part->mesh);
  if (!gpu->vertex_array) return false;
  glBindVertexArray(gpu->vertex_array);
  glBindTexture(GL_TEXTURE_BUFFER, gpu->pose_texture);
  glFrontFace(part->mesh->clockwise ? GL_CW : GL_CCW);
  glUniformMatrix4fv(shader_uniform("model"), 1, GL_FALSE, part->matrix);
  glUniform1i(shader_uniform("skeletal"), gpu->palette != 0);
  if (gpu->palette) set_palette(cache->api, gpu, part);
  if (!gpu->palette) set_blend(part);
  return true;
}

void mesh_cache_free(mesh_cache *cache) {
  for (int i = 0; i < cache->count; i++) {
    const gpu_mesh *gpu = &cache->meshes[i];
    const GLuint buffers[] = {gpu->texcoords, gpu->indices, gpu->poses, gpu->palette};
    glDeleteVertexArrays(1, &gpu->vertex_array);
    glDeleteTextures(1, &gpu->pose_texture);
    glDeleteBuffers(COUNT_OF(buffers), buffers);
  }
  free(cache->meshes);
  *cache = (mesh_cache){.api = cache->api};
}
