#include "render/camera.h"

static float radians_seen(const camera *self) {
  return glm_rad(self->field_of_view > 0 ? self->field_of_view : 30);
}

vec3s direction_from_angles(float yaw, float elevation) {
  float level = cosf(glm_rad(elevation));
  return (vec3s){
      {level * cosf(glm_rad(yaw)), level * sinf(glm_rad(yaw)), sinf(glm_rad(elevation))}};
}

vec3s camera_eye(const camera *self) {
  vec3s back = direction_from_angles(self->yaw, self->pitch);
  return glms_vec3_add(self->target, glms_vec3_scale(back, self->distance));
}

mat4s camera_view_projection(const camera *self, float aspect, float reach) {
  float nearest = fmaxf(self->distance - reach, self->distance / 100);
  mat4s projection = glms_perspective(radians_seen(self), aspect, nearest, self->distance + reach);
  return glms_mat4_mul(projection, glms_lookat(camera_eye(self), self->target, GLMS_ZUP));
}

mat3s camera_screen_to_ray(const camera *self, float aspect) {
  float spread = tanf(radians_seen(self) / 2);
  mat3s axes;
  axes.col[0] = glms_vec3_scale(direction_from_angles(self->yaw + 90, 0), spread * aspect);
  axes.col[1] = glms_vec3_scale(direction_from_angles(self->yaw, self->pitch + 90), spread);
  axes.col[2] = glms_vec3_negate(direction_from_angles(self->yaw, self->pitch));
  return axes;
}

void camera_fit(camera *self, const point_cloud *cloud, float aspect) {
  const float filled = 0.84F; // of the way from the picture's middle to its edge
  mat3s ray_to_screen = glms_mat3_inv(camera_screen_to_ray(self, aspect));
  self->distance = geometry_cloud_bounds(cloud).radius * 1.5F;
  for (size_t i = 0; i < cloud->count; i++) {
    vec3s seen = glms_mat3_mulv(ray_to_screen, glms_vec3_sub(cloud->points[i], self->target));
    float needed = fmaxf(fabsf(seen.x), fabsf(seen.y)) / filled - seen.z;
    self->distance = fmaxf(self->distance, needed);
  }
}
