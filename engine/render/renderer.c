#include "render/renderer.h"

#include "render/display.h"
#include "render/shader.h"
#include "shader_sources.h"

#include <stdlib.h>
#include <string.h>

enum { SKIN_UNIT, POSE_UNIT, BLEND_UNIT, SHADOW_UNIT };

typedef struct sun {
  vec3s direction; // towards it
  mat4s view_projection;
  float blur_scale; // keeps a shadow's edge as wide, however much the map covers
} sun;

static void create_shadow_map(renderer *self) {
  glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT); // the map stays bound to this unit
  glGenTextures(1, &self->shadow_map);
  glBindTexture(GL_TEXTURE_2D, self->shadow_map);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, self->shadow_side, self->shadow_side, 0,
               GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

  glGenFramebuffers(1, &self->shadow_framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_framebuffer);
  glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, self->shadow_map, 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
}

bool renderer_init(renderer *self, const md25_api *api, const search_path *search,
                   int shadow_side) {
  *self = (renderer){.api = api, .skins = {.search = search}};
  self->shadow_side = SDL_min(shadow_side, display_limit(GL_MAX_TEXTURE_SIZE));
  create_shadow_map(self);

  glGenVertexArrays(1, &self->no_vertices);
  self->part_program = shader_build(part_vert, light_frag, part_frag);
  if (self->part_program) self->shadow_program = shader_build(part_vert, "", shadow_frag);
  if (self->shadow_program) self->flat_program = shader_build(part_vert, "", flat_frag);
  if (self->flat_program) self->floor_program = shader_build(floor_vert, light_frag, floor_frag);
  return self->floor_program != 0;
}

void renderer_free(renderer *self) {
  batches_free(&self->actors);
  batches_free(&self->ghost);
  mesh_cache_free(&self->meshes);
  skin_cache_free(&self->skins);
  glDeleteProgram(self->part_program);
  glDeleteProgram(self->shadow_program);
  glDeleteProgram(self->flat_program);
  glDeleteProgram(self->floor_program);
  glDeleteFramebuffers(1, &self->shadow_framebuffer);
  glDeleteTextures(1, &self->shadow_map);
  glDeleteVertexArrays(1, &self->no_vertices);
}

void renderer_set_search_path(renderer *self, const search_path *search) {
  mesh_cache_free(&self->meshes);
  skin_cache_free(&self->skins);
  self->skins.search = search;
}

void renderer_forget_skin(renderer *self, const char *path) {
  skin_cache *cache = &self->skins;
  for (gpu_skin *skin = cache->skins; skin < cache->skins + cache->count; skin++) {
    if (strcmp(skin->path, path) != 0) continue;
    glDeleteTextures(1, &skin->texture);
    free(skin->path);
    *skin = cache->skins[--cache->count];
    return;
  }
}

static sun place_sun(const render_view *picture) {
  sun light = {.direction = direction_from_angles(picture->camera.yaw - 55, 50)};
  // Shadows coarsen as they cover more ground, so those of far actors are given up.
  float covered = picture->bounds.radius + fminf(picture->spread, 6 * picture->size);
  float reach = covered * 1.1F; // leaves a clear border for the blur to read
  light.blur_scale = picture->bounds.radius / covered;
  vec3s towards = glms_vec3_negate(light.direction);
  light.view_projection = glms_mat4_mul(glms_ortho(-reach, reach, -reach, reach, -reach, reach),
                                        glms_look(picture->bounds.centre, towards, GLMS_ZUP));
  return light;
}

static void set_matrix(const char *name, const mat4s *matrix) {
  glUniformMatrix4fv(shader_uniform(name), 1, GL_FALSE, (const GLfloat *)matrix);
}

// Sets what light.frag needs.
static void use_lit(GLuint program, const render_view *picture, const sun *light) {
  vec3s eye = camera_eye(&picture->camera);
  glUseProgram(program);
  glUniform3fv(shader_uniform("eye"), 1, eye.raw);
  glUniform3fv(shader_uniform("to_sun"), 1, light->direction.raw);
  glUniform1f(shader_uniform("scene_radius"), picture->size);
  glUniform1f(shader_uniform("blur_scale"), light->blur_scale);
  glUniform1i(shader_uniform("shadow_map"), SHADOW_UNIT);
  set_matrix("world_to_shadow", &light->view_projection);
}

// Which surfaces to draw. Additive ones cast no shadow, and go on top of all the solid ones.
typedef enum surface_kinds { SOLID = 1, ADDITIVE = 2 } surface_kinds;

static bool is_among(const md25_skin *skin, int kinds) {
  return !skin->hidden && kinds & (skin->additive ? ADDITIVE : SOLID);
}

static bool draw_batch(renderer *self, const batches *all, const batch *drawn, int kinds) {
  const md25_mesh *mesh = drawn->mesh;
  int first = 0;
  while (first < mesh->surface_count && !is_among(&drawn->skins[first], kinds)) first++;
  if (first == mesh->surface_count) return true;
  glActiveTexture(GL_TEXTURE0 + POSE_UNIT);
  if (!mesh_cache_bind(&self->meshes, all, drawn)) return false;
  glActiveTexture(GL_TEXTURE0 + SKIN_UNIT);
  for (int i = first; i < mesh->surface_count; i++) {
    if (!is_among(&drawn->skins[i], kinds)) continue;
    uintptr_t offset = (uintptr_t)mesh->surfaces[i].first_index * sizeof *mesh->indices;
    skin_cache_bind(&self->skins, &drawn->skins[i]);
    glUniform1i(shader_uniform("opaque"), drawn->skins[i].opaque);
    glUniform1i(shader_uniform("two_sided"), drawn->skins[i].two_sided);
    bool shows_backs = drawn->skins[i].two_sided && glIsEnabled(GL_CULL_FACE);
    if (shows_backs) glDisable(GL_CULL_FACE);
    glDrawElementsInstanced(
        GL_TRIANGLES, mesh->surfaces[i].index_count, GL_UNSIGNED_INT,
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        (const void *)offset, drawn->instance_count);
    if (shows_backs) glEnable(GL_CULL_FACE);
  }
  return true;
}

static bool draw_batches(renderer *self, const batches *all, int kinds) {
  glActiveTexture(GL_TEXTURE0 + BLEND_UNIT);
  glBindTexture(GL_TEXTURE_2D_ARRAY, all->blend_texture.name);
  glActiveTexture(GL_TEXTURE0 + SKIN_UNIT);
  bool drawn = true;
  for (int i = 0; i < all->count; i++)
    drawn = draw_batch(self, all, &all->items[i], kinds) && drawn;
  return drawn;
}

// Sets what part.vert needs.
static void use_view(const mat4s *view_projection) {
  glUniform1i(shader_uniform("skin"), SKIN_UNIT);
  glUniform1i(shader_uniform("poses"), POSE_UNIT);
  glUniform1i(shader_uniform("blends"), BLEND_UNIT);
  set_matrix("view_projection", view_projection);
}

static bool draw_actors(renderer *self, const batches *crowd, const mat4s *view_projection) {
  use_view(view_projection);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  bool drawn =
      draw_batches(self, &self->actors, SOLID) && (!crowd || draw_batches(self, crowd, SOLID));
  glDisable(GL_DEPTH_TEST);
  return drawn;
}

// Follows draw_actors, with the part's program still in use.
static bool draw_additive(renderer *self, const batches *crowd) {
  glUniform1i(shader_uniform("additive"), true);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
  bool drawn = draw_batches(self, &self->actors, ADDITIVE) &&
               (!crowd || draw_batches(self, crowd, ADDITIVE));
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_LESS);
  glDisable(GL_DEPTH_TEST);
  glUniform1i(shader_uniform("additive"), false);
  return drawn;
}

static bool gather(renderer *self, const render_view *picture) {
  batches_clear(&self->actors);
  batches_clear(&self->ghost);
  batches_add(&self->actors, self->api, picture->pose, GLMS_VEC3_ZERO);
  for (int i = 0; i < picture->other_count; i++)
    batches_add(&self->actors, self->api, &picture->others[i], GLMS_VEC3_ZERO);
  if (picture->ghost) batches_add(&self->ghost, self->api, picture->ghost, GLMS_VEC3_ZERO);
  return batches_upload(&self->actors) && batches_upload(&self->ghost) &&
         (!picture->crowd || batches_upload(picture->crowd));
}

static void draw_shadow_map(renderer *self, const sun *light) {
  glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_framebuffer);
  glViewport(0, 0, self->shadow_side, self->shadow_side);
  glUseProgram(self->shadow_program);
  draw_actors(self, NULL, &light->view_projection);
}

static void draw_floor(const renderer *self, const render_view *picture, const sun *light,
                       float aspect) {
  float tile = exp2f(roundf(log2f(picture->size / 2))); // 16 units for a Quake player
  mat3s screen_to_ray = camera_screen_to_ray(&picture->camera, aspect);
  vec3s centre = picture->bounds.centre;
  use_lit(self->floor_program, picture, light);
  glUniformMatrix3fv(shader_uniform("screen_to_ray"), 1, GL_FALSE, (const GLfloat *)&screen_to_ray);
  glUniform3f(shader_uniform("floor_centre"), centre.x, centre.y, picture->floor_height);
  glUniform1f(shader_uniform("tile_size"), tile);
  glUniform2f(shader_uniform("floor_scroll"), (float)fmod(picture->travelled[0] / tile, 2),
              (float)fmod(picture->travelled[1] / tile, 2));
  glBindVertexArray(self->no_vertices);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_wires(renderer *self) {
  glUniform4f(shader_uniform("tint"), 0.1F, 0.85F, 0.35F, 0.8F);
  glUniform1f(shader_uniform("hollowness"), 0);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  draw_batches(self, &self->actors, SOLID | ADDITIVE);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

// A depth-only pass goes first, so that only the ghost's nearest surface shows. Its polygon offset
// is larger than the actor's, so that it is hidden where the two agree.
static void draw_ghost(renderer *self) {
  glUniform4f(shader_uniform("tint"), 0.35F, 0.95F, 1, 0.8F);
  glUniform1f(shader_uniform("hollowness"), 0.6F);
  glPolygonOffset(2, 8);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  draw_batches(self, &self->ghost, SOLID);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  draw_batches(self, &self->ghost, SOLID);
}

static void draw_aids(renderer *self, const render_view *picture, const mat4s *view_projection) {
  glUseProgram(self->flat_program);
  glUniform3fv(shader_uniform("eye"), 1, camera_eye(&picture->camera).raw);
  use_view(view_projection);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  if (picture->wireframe) draw_wires(self);
  if (picture->ghost) draw_ghost(self);
  glDisable(GL_BLEND);
  glDepthFunc(GL_LESS);
  glDisable(GL_DEPTH_TEST);
}

mat4s renderer_view_projection(const render_view *picture, float aspect) {
  float off_centre = glms_vec3_distance(picture->bounds.centre, picture->camera.target);
  float reach = 2 * (picture->bounds.radius + off_centre) + picture->spread;
  if (picture->ghost) reach += 2 * picture->size;
  return camera_view_projection(&picture->camera, aspect, reach);
}

bool renderer_draw(renderer *self, const render_view *picture, const canvas *target) {
  float aspect = (float)target->width / (float)target->height;
  mat4s view_projection = renderer_view_projection(picture, aspect);
  sun light = place_sun(picture);

  if (!gather(self, picture)) return false;
  draw_shadow_map(self, &light);
  canvas_bind(target);
  draw_floor(self, picture, &light, aspect);
  use_lit(self->part_program, picture, &light);
  glUniform1i(shader_uniform("bare"), picture->bare);
  glEnable(GL_CULL_FACE);
  bool aided = picture->wireframe || picture->ghost;
  if (aided) glEnable(GL_POLYGON_OFFSET_FILL); // so that wires lie in front of their triangles
  glPolygonOffset(1, 2);
  bool drawn =
      draw_actors(self, picture->crowd, &view_projection) && draw_additive(self, picture->crowd);
  if (aided) draw_aids(self, picture, &view_projection);
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_CULL_FACE);
  canvas_resolve(target);
  return drawn;
}
