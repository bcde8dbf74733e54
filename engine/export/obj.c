#include "export/obj.h"

#include "base/number.h"
#include "base/text.h"
#include "measure/geometry.h"
#include "play/simulation.h"

#include <stdlib.h>
#include <string.h>

// In OBJ a space ends a name, '#' starts a comment and '\' joins the next line on.
static void write_name(FILE *stream, const char *name) {
  char *safe = text_copy(name);
  for (char *at = strpbrk(safe, " #\\"); at; at = strpbrk(at, " #\\")) *at = '_';
  fputs("o ", stream);
  text_print(stream, safe);
  fputc('\n', stream);
  free(safe);
}

static void write_numbers(FILE *stream, const char *keyword, const float *numbers, int count) {
  fputs(keyword, stream);
  for (int i = 0; i < count; i++) {
    fputc(' ', stream);
    number_print(stream, numbers[i], 6);
  }
  fputc('\n', stream);
}

// OBJ's faces wind anticlockwise, and its vertices count from 1 through the whole file.
static void write_faces(FILE *stream, const md25_mesh *mesh, size_t first_vertex) {
  for (int i = 0; i < mesh->index_count; i += 3) {
    fputc('f', stream);
    for (int corner = 0; corner < 3; corner++) {
      size_t index = first_vertex + mesh->indices[i + (mesh->clockwise ? 2 - corner : corner)];
      fprintf(stream, " %zu/%zu/%zu", index, index, index);
    }
    fputc('\n', stream);
  }
}

static void write_vertices(FILE *stream, const md25_api *api, const md25_part *part) {
  int count = part->mesh->vertex_count;
  md25_vertex *vertices = geometry_part_vertices(api, part);
  for (int i = 0; i < count; i++) write_numbers(stream, "v", vertices[i].position, 3);
  for (int i = 0; i < count; i++) {
    const float *texcoord = &part->mesh->texcoords[2 * i];
    write_numbers(stream, "vt", (float[]){texcoord[0], 1 - texcoord[1]}, 2); // 0 is the bottom row
  }
  for (int i = 0; i < count; i++) write_numbers(stream, "vn", vertices[i].normal, 3);
  free(vertices);
}

bool obj_write(FILE *stream, void *user) {
  const simulation *run = user;
  md25_pose pose;
  simulation_pose(run, run->now, &pose);
  // The plugin's reader knows the axes by this line.
  fprintf(stream, "# md25, at %g seconds. +X is forward, +Y left and +Z up.\n", run->now);
  size_t first_vertex = 1;
  for (const md25_part *part = pose.parts; part < pose.parts + pose.part_count; part++) {
    if (part->mesh->vertex_count == 0) continue;
    write_name(stream, part->name);
    write_vertices(stream, run->api, part);
    write_faces(stream, part->mesh, first_vertex);
    first_vertex += (size_t)part->mesh->vertex_count;
  }
  return true;
}
