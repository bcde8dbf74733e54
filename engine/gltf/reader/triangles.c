#include "gltf/reader/triangles.h"

#include <stdlib.h>

enum { TRIANGLE_LIST = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

// Where a corner of a triangle is in the primitive's run of indices.
static int corner_place(size_t mode, int triangle, int corner) {
  if (mode == TRIANGLE_LIST) return 3 * triangle + corner;
  if (mode == TRIANGLE_FAN) return corner == 2 ? 0 : triangle + 1 + corner;
  return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

static bool keep_used_vertices(const element *source, used_vertices *used,
                               gltf_primitive *primitive) {
  int *numbers = element_allocate(source, (size_t)used->in_file, sizeof *numbers);
  used->places = element_allocate(source, (size_t)used->in_file, sizeof *used->places);
  if (numbers && used->places) {
    for (int i = 0; i < primitive->index_count; i++) numbers[primitive->indices[i]] = 1;
    for (int i = 0; i < used->in_file; i++) {
      if (!numbers[i]) continue;
      numbers[i] = primitive->vertex_count;
      used->places[primitive->vertex_count++] = i;
    }
    for (int i = 0; i < primitive->index_count; i++)
      primitive->indices[i] = numbers[primitive->indices[i]];
  }
  free(numbers);
  return !source->document->failed;
}

bool gltf_read_triangles(gltf_reader *reader, const element *source, used_vertices *used,
                         gltf_primitive *primitive) {
  size_t mode = element_size(source, "mode", TRIANGLE_LIST);
  if (mode > TRIANGLE_FAN) return element_fail(source, "mode", "cannot be %zu", mode);
  if (mode < TRIANGLE_LIST) {
    element_warn(source, "its points or lines are left out; only faces are read");
    return true;
  }
  accessor run = {.count = used->in_file};
  if (element_has(source, "indices") &&
      !accessor_open(&reader->accessors, source, "indices", ACCESSOR_SCALAR, &run))
    return false;
  if (mode == TRIANGLE_LIST && run.count % 3)
    element_warn(source, "its %d corners do not make whole triangles, so the last is left out",
                 run.count);
  int count = mode == TRIANGLE_LIST ? run.count / 3 : SDL_max(run.count - 2, 0);
  primitive->indices = element_allocate(source, (size_t)count, 3 * sizeof(int));
  if (!primitive->indices) return false;
  for (int i = 0; i < count; i++) {
    int *corners = &primitive->indices[primitive->index_count];
    for (int j = 0; j < 3; j++) {
      int place = corner_place(mode, i, j);
      corners[j] = run.bytes ? accessor_index(&run, place, used->in_file) : place;
      if (corners[j] < 0) return false;
    }
    // Strips are joined by triangles that repeat a vertex.
    bool is_join = corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
    if (mode == TRIANGLE_LIST || !is_join) primitive->index_count += 3;
  }
  return keep_used_vertices(source, used, primitive);
}
