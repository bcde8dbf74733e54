#include "support/walker.h"

#include "support/box.h"
#include "support/test.h"
#include "write/md2_writer.h"

enum { CUBES = 3, CORNERS = 8, TRIANGLES = 12 };

// Planted for the first half of the cycle, and swung forward through the air in the second.
static vec3s foot_at(int phase, float side) {
  float along = phase <= 8 ? 8 - 2 * (float)phase : 2 * (float)phase - 24;
  float lift = phase <= 8 ? 0 : 5 * sinf((float)(phase - 8) * GLM_PIf / 8);
  return (vec3s){{along, side, lift - 22}};
}

static void place_cubes(int pose, vec3s middles[CUBES]) {
  middles[0] = (vec3s){{0, 0, 0}};
  middles[1] = foot_at(4, 6);
  middles[2] = foot_at(4, -6);
  if (pose < WALKER_WALK) {
    middles[0].z = sinf((float)pose * GLM_PIf / 4);
  } else if (pose < WALKER_ATTACK) {
    middles[0].x = 8;
    middles[1] = foot_at(pose - WALKER_WALK, 6);
    middles[2] = foot_at((pose - WALKER_WALK + 8) % 16, -6);
  } else if (pose < WALKER_DEATH) {
    middles[0] = (vec3s){{2 * (float)(pose - WALKER_ATTACK) - 12, 0, 14}};
  } else {
    middles[0] = (vec3s){{-20, 0, -2 * (float)(pose - WALKER_DEATH)}};
  }
}

static void add_pose(md2_writer *writer, int pose) {
  vec3s middles[CUBES];
  md2_vertex vertices[CUBES * CORNERS];
  place_cubes(pose, middles);
  for (int i = 0; i < CUBES * CORNERS; i++) {
    vec3s out = {{i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}};
    vertices[i] = (md2_vertex){glms_vec3_muladds(out, i < CORNERS ? 10 : 2, middles[i / CORNERS]),
                               glms_vec3_normalize(out)};
  }
  md2_add_pose(writer, FORMAT("frame%d", pose), vertices, NULL);
}

void write_walker(void) {
  static const int faces[][4] = {{5, 7, 3, 1}, {6, 4, 0, 2}, {7, 6, 2, 3},
                                 {4, 5, 1, 0}, {4, 6, 7, 5}, {1, 3, 2, 0}};
  md2_triangle triangles[CUBES * TRIANGLES] = {0};
  for (int i = 0; i < CUBES * TRIANGLES; i++) {
    const int *face = faces[i % TRIANGLES / 2];
    for (int k = 0; k < 3; k++)
      triangles[i].vertices[k] = i / TRIANGLES * CORNERS + face[k ? k + i % 2 : 0];
  }
  md2_writer writer = {.texcoords = (const float[]){0.5F, 0.5F},
                       .triangles = triangles,
                       .texcoord_count = 1,
                       .triangle_count = CUBES * TRIANGLES,
                       .vertex_count = CUBES * CORNERS};
  md2_skins_add(&writer.skins, "walker.tga");
  for (int pose = 0; pose < WALKER_POSES; pose++) add_pose(&writer, pose);
  buffer file = md2_finish(&writer);
  write_bytes("walker.md2", keep(file.bytes), file.size);
  write_tga("walker.tga", 1, 1, (unsigned[]){0x0000FF});
}
