#include "wobble/steady.h"

#include "base/hash.h"
#include "model/bounds.h"
#include "wobble/low_rank.h"

#include <string.h>

// A steadied pose keeps its bytes, and starts half a step lower. So this fine byte changes nothing.
enum { UNMOVED = 128 };

// The points that one pose rounds to the same place. They move as one.
typedef struct cell {
  uint32_t place; // its three bytes
  int count;      // of points; 0 if this entry of the table is free
  float shift[3]; // the sum of theirs, in steps
  bool pinned;
} cell;

typedef struct steadier {
  point_list points;
  bool *pinned; // for each point
  cell *cells;  // a hash table, for one pose at a time
  int cell_count;
  cell **cell_of;           // for each point
  uint8_t (*fine_bytes)[3]; // likewise
} steadier;

static cell *find_cell(const steadier *s, const int16_t bytes[3]) {
  uint32_t wanted = (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16);
  uint32_t mask = (uint32_t)s->cell_count - 1, at = (uint32_t)scramble(wanted) & mask;
  while (s->cells[at].count > 0 && s->cells[at].place != wanted) at = (at + 1) & mask;
  s->cells[at].place = wanted;
  return &s->cells[at];
}

static void fill_cells(const steadier *s, int pose) {
  memset(s->cells, 0, (size_t)s->cell_count * sizeof *s->cells);
  for (int i = 0; i < s->points.count; i++) {
    const point *p = &s->points.items[i];
    cell *c = s->cell_of[i] = find_cell(s, p->coordinates + 3 * pose);
    c->count++;
    c->pinned |= s->pinned[i];
    for (int axis = 0; axis < 3; axis++) c->shift[axis] += p->shifts[3 * pose + axis] / p->weight;
  }
}

// A coordinate stays within its step, and within the span of the pose's 256.
static uint8_t fine_byte(int byte, float shift) {
  float least = byte == 0 ? UNMOVED : 1, most = byte == UINT8_MAX ? UNMOVED : UINT8_MAX;
  float fine = UNMOVED + 256 * shift;
  fine = fine > least ? fine : least;
  fine = fine < most ? fine : most;
  return (uint8_t)(fine + 0.5F);
}

static void find_fine_bytes(const steadier *s, int pose) {
  fill_cells(s, pose);
  for (int i = 0; i < s->points.count; i++) {
    const cell *c = s->cell_of[i];
    const int16_t *bytes = s->points.items[i].coordinates + 3 * pose;
    float share = c->pinned ? 0 : 1 / (float)c->count;
    for (int axis = 0; axis < 3; axis++)
      s->fine_bytes[i][axis] = fine_byte(bytes[axis], c->shift[axis] * share);
  }
}

// The spans of the poses of bytes still bound the vertices.
static void keep_bounds(loader *load, model *m) {
  md25_box *boxes = mdi_keep(load, m->mesh.pose_count, sizeof *boxes);
  for (int pose = 0; pose < m->mesh.pose_count; pose++) boxes[pose] = mdi_pose_box(m, pose);
  m->boxes = boxes;
}

static void store_poses(loader *load, const steadier *s, model *m) {
  size_t pose_size = (size_t)m->stored_count * VERTEX_BYTES;
  uint8_t *fine = mdi_keep(load, m->mesh.pose_count, pose_size);
  md25_stored_pose *poses = mdi_keep(load, m->mesh.pose_count, sizeof *poses);
  for (int pose = 0; pose < m->mesh.pose_count; pose++, fine += pose_size) {
    find_fine_bytes(s, pose);
    for (int i = 0; i < m->stored_count; i++)
      memcpy(fine + i * VERTEX_BYTES, s->fine_bytes[s->points.point_of[i]], 3);
    poses[pose] = m->mesh.poses[pose];
    poses[pose].fine = fine;
    for (int axis = 0; axis < 3; axis++) poses[pose].translate[axis] -= poses[pose].scale[axis] / 2;
    m->mesh.id = scramble(m->mesh.id) + mdi_hash_bytes((md25_file){fine, pose_size});
  }
  m->mesh.poses = poses;
}

void mdi_steady_model(loader *load, model *m, const bool *pinned) {
  steadier s = {.points = mdi_find_points(load, m), .cell_count = 4};
  int count = s.points.count;
  if (count == 1) return; // it has no shape to learn from
  patch_list patches = mdi_find_patches(load, m, &s.points);
  for (int i = 0; i < patches.count; i++) mdi_filter_patch(&s.points, &patches.items[i]);

  s.pinned = mdi_scratch(load, count, sizeof *s.pinned);
  for (int i = 0; i < m->mesh.vertex_count; i++) s.pinned[s.points.point_of[i]] |= pinned[i];
  while (s.cell_count < 2 * count) s.cell_count *= 2;
  s.cells = mdi_scratch(load, s.cell_count, sizeof *s.cells);
  s.cell_of = mdi_scratch(load, count, sizeof(cell *));
  s.fine_bytes = mdi_scratch(load, count, sizeof *s.fine_bytes);
  keep_bounds(load, m);
  store_poses(load, &s, m);
}
