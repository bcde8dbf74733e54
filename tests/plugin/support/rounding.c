#include "rounding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

motion make_motion(int vertex_count, int pose_count) {
  size_t count = (size_t)vertex_count * (size_t)pose_count;
  return (motion){vertex_count, pose_count, calloc(count, sizeof(float[3]))};
}

// Fills in three floats of scale, then three of translation.
static void fit_grid(motion truth, int pose, int first, int count, float grid[6]) {
  for (int axis = 0; axis < 3; axis++) {
    float low = INFINITY, high = -INFINITY;
    for (int i = first; i < first + count; i++) {
      low = fminf(low, position_in(truth, pose, i)[axis]);
      high = fmaxf(high, position_in(truth, pose, i)[axis]);
    }
    grid[axis] = (high - low) / 255;
    grid[3 + axis] = low;
  }
}

static void round_vertex(const float position[3], const float grid[6], uint8_t bytes[4]) {
  for (int axis = 0; axis < 3; axis++) {
    if (grid[axis] > 0)
      bytes[axis] = (uint8_t)lroundf((position[axis] - grid[3 + axis]) / grid[axis]);
  }
  bytes[3] = 5; // the normal
}

blob round_to_md2(motion truth, int first, int count, bool shared_grid) {
  enum { HEADER = 68, POSE_HEADER = 40 };
  int triangles = (count + 2) / 3, pose_size = POSE_HEADER + 4 * count;
  int at_poses = HEADER + 12 * triangles, size = at_poses + truth.pose_count * pose_size;
  blob file = {calloc((size_t)size + 1, 1), (size_t)size};
  const int32_t header[] = {
      0x32504449,       8,      8,      8,      pose_size, 0,    count, 0, triangles, 0,
      truth.pose_count, HEADER, HEADER, HEADER, at_poses,  size, size};
  for (int i = 0; i < COUNT(header); i++) set_int(file, 4 * i, header[i]);
  for (int i = 0; i < 3 * triangles; i++) {
    uint16_t vertex = (uint16_t)(i % count);
    memcpy(file.bytes + HEADER + i / 3 * 12 + i % 3 * 2, &vertex, sizeof vertex);
  }
  for (int pose = 0; pose < truth.pose_count; pose++) {
    uint8_t *at = file.bytes + at_poses + pose * pose_size;
    float grid[6];
    fit_grid(truth, pose, shared_grid ? 0 : first, shared_grid ? truth.vertex_count : count, grid);
    memcpy(at, grid, sizeof grid);
    memcpy(at + sizeof grid, "pose", sizeof "pose");
    for (int i = 0; i < count; i++)
      round_vertex(position_in(truth, pose, first + i), grid, at + POSE_HEADER + 4 * i);
  }
  return file;
}

md25_character *load_steady(const char *path, bool steady) {
  md25_character_options options = {.size = sizeof options, .no_skins = true, .steady = steady};
  md25_character *loaded = md25_character_load(&test_host, path, &options);
  if (!loaded) fail_msg("%s", messages);
  return loaded;
}

motion motion_of_part(const md25_character *character, int part) {
  const md25_mesh *mesh = md25_character_part(character, part)->mesh;
  motion found = make_motion(mesh->vertex_count, mesh->pose_count);
  md25_vertex *vertices = calloc((size_t)mesh->vertex_count, sizeof *vertices);
  for (int pose = 0; pose < mesh->pose_count; pose++) {
    md25_part still = {.mesh = mesh, .weight_count = 1, .weights = {{pose, 1}}};
    md25_part_vertices(&still, vertices, mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count; i++)
      memcpy(position_in(found, pose, i), vertices[i].position, sizeof(float[3]));
  }
  free(vertices);
  return found;
}

motion round_and_load(motion truth, bool steady) {
  put_blob("rounded.md2", round_to_md2(truth, 0, truth.vertex_count, false));
  md25_character *loaded = load_steady("rounded.md2", steady);
  motion found = motion_of_part(loaded, 0);
  md25_character_free(loaded);
  return found;
}

double rms_error(motion a, motion b) {
  assert_true(a.vertex_count == b.vertex_count && a.pose_count == b.pose_count);
  int count = a.vertex_count * a.pose_count;
  double sum = 0;
  for (int i = 0; i < 3 * count; i++)
    sum += pow(a.positions[i / 3][i % 3] - b.positions[i / 3][i % 3], 2);
  return sqrt(sum / count);
}
