// An attachment at a point that was clicked on a posed character.
#ifndef ENGINE_PLACED_ATTACHMENT_H
#define ENGINE_PLACED_ATTACHMENT_H

#include <cglm/struct.h>
#include <md25/plugin.h>

// A plain value, which holds through a reload. A zeroed one has not been placed.
typedef struct placed_attachment {
  char name[32];
  char model[1024]; // the plugin's path of the model that it is on
  char part[64];    // the one that was clicked
  int carrier;      // the bone that it rides if the model is skeletal, or else the triangle
  char bone[256];   // that bone's name; or empty
  vec3s offset;     // in the carrier's space
  vec3s angles;     // degrees of yaw, pitch and roll, in that space
} placed_attachment;

// Puts it where a ray has hit a pose, with the axes that the part has in that pose. It keeps its
// name, or gets one. Returns false, and changes nothing, if it cannot go there.
bool attachment_place(placed_attachment *self, const md25_api *api, const md25_pose *pose,
                      const md25_hit *hit);

// The triangle, offset and angles that best follow one of a mesh's attachments through its first
// `pose_count` poses. The mesh has no bones, and some triangles. The rest is left zeroed.
placed_attachment attachment_imitate(const md25_api *api, const md25_mesh *mesh, const char *name,
                                     int pose_count);

// Finds what md25_part_attachment would, once it is in character.lua. Returns false if the
// pose does not show its model.
bool attachment_locate(const placed_attachment *self, const md25_api *api, const md25_pose *pose,
                       mat4s *matrix);

#endif
