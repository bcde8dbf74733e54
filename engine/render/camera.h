// A camera that orbits a point.
#ifndef ENGINE_CAMERA_H
#define ENGINE_CAMERA_H

#include "measure/geometry.h"

typedef struct camera {
  vec3s target;
  float yaw;      // degrees: at 0 it stands on +X and sees the character's front; at 90, its left
  float pitch;    // degrees above the target, short of 90 either way
  float distance; // from the target
  float field_of_view; // degrees from top to bottom; 0 for 30
} camera;

#define CAMERA_STEEPEST 89.0F

vec3s camera_eye(const camera *self);

// `aspect` is width over height. Nothing within `reach` of the target is cut off by the far plane.
mat4s camera_view_projection(const camera *self, float aspect, float reach);

// Takes (x, y, 1), with x and y from -1 to 1 across the screen, to the direction seen there.
mat3s camera_screen_to_ray(const camera *self, float aspect);

// Moves to the distance at which all the points fit the picture, with a margin.
void camera_fit(camera *self, const point_cloud *cloud, float aspect);

// The unit vector with this heading and elevation, in degrees.
vec3s direction_from_angles(float yaw, float elevation);

#endif
