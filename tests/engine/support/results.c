#include "support/results.h"

#include "support/test.h"

#include <SDL_image.h>

const char *trace_field(const char *trace, double time, const char *part, int column) {
  const char *start_of_row = FORMAT("\n%.6f\t%s\t", time, part);
  assert_contains(trace, start_of_row);
  const char *field = strstr(trace, start_of_row) + 1;
  for (int i = 0; i < column; i++) field += strcspn(field, "\t") + 1;
  return keep(text_slice(field, strcspn(field, "\t\n")));
}

double trace_number(const char *trace, double time, const char *part, int column) {
  return strtod(trace_field(trace, time, part, column), NULL);
}

// The numbers of every line that starts with a keyword, `width` to a line.
static double *read_numbers(const char *text, const char *keyword, int width, int *lines) {
  const char *start_of_line = FORMAT("\n%s ", keyword);
  *lines = count_of_text(text, start_of_line);
  double *numbers = keep(allocate((size_t)*lines, (size_t)width * sizeof *numbers));
  for (int i = 0; i < *lines * width; i++) {
    while (i % width == 0 && strncmp(text, start_of_line, strlen(start_of_line)) != 0) text++;
    char *end = NULL;
    numbers[i] = strtod(text + (i % width ? 1 : strlen(start_of_line)), &end);
    text = end;
  }
  return numbers;
}

static void copy_item(double *to, const double *list, int count, int width, double number) {
  assert_in_range((int)number, 1, count);
  memcpy(to, list + ((int)number - 1) * width, (size_t)width * sizeof *to);
}

obj read_obj(const char *path) {
  const char *text = read_text(path);
  obj mesh = {.low = {INFINITY, INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY, -INFINITY}};
  int position_count = 0, texcoord_count = 0, normal_count = 0;
  const double *positions = read_numbers(text, "v", 3, &position_count);
  const double *texcoords = read_numbers(text, "vt", 2, &texcoord_count);
  const double *normals = read_numbers(text, "vn", 3, &normal_count);
  const double *faces = read_numbers(text, "f", 9, &mesh.count);

  mesh.triangles = keep(allocate((size_t)mesh.count, sizeof *mesh.triangles));
  for (int i = 0; i < 3 * mesh.count; i++) {
    obj_corner *corner = &mesh.triangles[i / 3][i % 3];
    copy_item(corner->position, positions, position_count, 3, faces[3 * i]);
    copy_item(corner->texcoord, texcoords, texcoord_count, 2, faces[3 * i + 1]);
    copy_item(corner->normal, normals, normal_count, 3, faces[3 * i + 2]);
  }
  for (int i = 0; i < 3 * position_count; i++) {
    mesh.low[i % 3] = fmin(mesh.low[i % 3], positions[i]);
    mesh.high[i % 3] = fmax(mesh.high[i % 3], positions[i]);
  }
  return mesh;
}

picture read_png(const char *path) {
  SDL_Surface *file = IMG_Load(path);
  assert_non_null(file);
  picture image = {file->w, file->h, keep(allocate((size_t)file->w * (size_t)file->h, 4))};
  assert_int_equal(SDL_ConvertPixels(file->w, file->h, file->format->format, file->pixels,
                                     file->pitch, SDL_PIXELFORMAT_RGBA32, image.pixels,
                                     4 * file->w),
                   0);
  SDL_FreeSurface(file);
  return image;
}

picture crop(picture whole, int left, int top, int width, int height) {
  assert_true(left + width <= whole.width && top + height <= whole.height);
  picture part = {width, height, keep(allocate((size_t)width * (size_t)height, 4))};
  for (int y = 0; y < height; y++) {
    memcpy(part.pixels[y * width], whole.pixels[(top + y) * whole.width + left], 4 * (size_t)width);
  }
  return part;
}

hue hue_at(picture image, int x, int y) {
  const uint8_t *pixel = image.pixels[y * image.width + x];
  int most = SDL_max(SDL_max(pixel[0], pixel[1]), pixel[2]);
  int least = SDL_min(SDL_min(pixel[0], pixel[1]), pixel[2]);
  if (most - least < 45) return GREY;
  int middle = (most + least) / 2;
  return (hue)((pixel[0] > middle) | (pixel[1] > middle) << 1 | (pixel[2] > middle) << 2);
}

int count_hue(picture image, hue wanted) {
  int count = 0;
  for (int y = 0; y < image.height; y++) {
    for (int x = 0; x < image.width; x++) count += hue_at(image, x, y) == wanted;
  }
  return count;
}

int count_differences(picture a, picture b) {
  assert_true(a.width == b.width && a.height == b.height);
  int count = 0;
  for (int i = 0; i < a.width * a.height; i++) {
    const uint8_t *p = a.pixels[i], *q = b.pixels[i];
    count += abs(p[0] - q[0]) + abs(p[1] - q[1]) + abs(p[2] - q[2]) > 30;
  }
  return count;
}
