#include "wobble/low_rank.h"

#include <math.h>

static const double rounding_variance = 1.0 / 12; // in steps, squared

static double sum_products(const int16_t *a, const int16_t *b, int length) {
  enum { MOST_BLOCKS = 1024 }; // whose products of bytes an int32_t can hold
  int64_t total = 0;
  for (int left = length / BLOCK; left > 0; left -= MOST_BLOCKS) {
    int32_t sum = 0, count = (left < MOST_BLOCKS ? left : MOST_BLOCKS) * BLOCK;
    for (int i = 0; i < count; i++) sum += *a++ * *b++;
    total += sum;
  }
  return (double)total;
}

// The covariance of the points about the patch's centre, in units of the rounding's variance.
static void find_covariance(const point_list *points, const patch *members,
                            double covariance[PATCH_SIZE][PATCH_SIZE]) {
  int count = members->count;
  for (int i = 0; i < count; i++) {
    for (int j = 0; j <= i; j++) {
      double sum = sum_products(members->points[i]->coordinates, members->points[j]->coordinates,
                                points->length);
      covariance[i][j] = covariance[j][i] = sum / (points->varied * rounding_variance);
    }
  }
  double means[PATCH_SIZE] = {0}, mean = 0;
  for (int i = 0; i < count; i++) {
    for (int j = 0; j < count; j++) means[i] += covariance[i][j] / count;
    mean += means[i] / count;
  }
  for (int i = 0; i < count; i++) {
    for (int j = 0; j < count; j++) covariance[i][j] += mean - means[i] - means[j];
  }
}

// The matrix that takes the points' rounded coordinates to their likeliest true ones. It keeps the
// centre, and each shape that is stronger than rounding alone can make one (the Marchenko-Pastur
// limit), less the share of it that is rounding.
static void design_filter(const point_list *points, const patch *members,
                          float filter[PATCH_SIZE][PATCH_SIZE]) {
  double covariance[PATCH_SIZE][PATCH_SIZE] = {0};
  find_covariance(points, members, covariance);
  for (int i = 0; i < PATCH_SIZE; i++) covariance[i][i] += 1; // makes it positive definite
  float shapes[PATCH_SIZE][PATCH_SIZE], values[PATCH_SIZE];
  mdi_find_eigenvectors(covariance, shapes, values);

  float root_of_limit = 1 + sqrtf((float)members->count / (float)points->varied);
  for (int i = 0; i < PATCH_SIZE; i++) {
    for (int j = 0; j < PATCH_SIZE; j++) filter[i][j] = 1 / (float)members->count;
  }
  for (int k = 0; k < PATCH_SIZE; k++) {
    float strength = values[k] - 1;
    if (strength <= root_of_limit * root_of_limit) continue;
    float kept = (1 - 1 / strength) / values[k];
    for (int i = 0; i < PATCH_SIZE; i++) {
      for (int j = 0; j < PATCH_SIZE; j++) filter[i][j] += kept * shapes[k][i] * shapes[k][j];
    }
  }
}

static void add_shifts(const patch *members, float factors[PATCH_SIZE][PATCH_SIZE], int at) {
  // Counting from the first point keeps the numbers small, and so the sums precise.
  float block[PATCH_SIZE][BLOCK] = {0};
  const int16_t *origin = members->points[0]->coordinates + at;
  for (int j = 1; j < members->count; j++) {
    const int16_t *coordinates = members->points[j]->coordinates + at;
    for (int k = 0; k < BLOCK; k++) block[j][k] = (float)(coordinates[k] - origin[k]);
  }
  for (int i = 0; i < members->count; i++) {
    float *restrict shifts = members->points[i]->shifts + at;
    for (int j = 0; j < PATCH_SIZE; j += 4) {
      const float *f = &factors[i][j];
      for (int k = 0; k < BLOCK; k++) {
        shifts[k] += (f[0] * block[j][k] + f[1] * block[j + 1][k]) +
                     (f[2] * block[j + 2][k] + f[3] * block[j + 3][k]);
      }
    }
  }
}

void mdi_filter_patch(const point_list *points, const patch *members) {
  float filter[PATCH_SIZE][PATCH_SIZE];
  design_filter(points, members, filter);
  for (int i = 0; i < members->count; i++) {
    // The diagonal is the share of its own rounding that a point keeps. Where that is small, the
    // patch knows the point well.
    float weight = 1 / (filter[i][i] * filter[i][i]);
    members->points[i]->weight += weight;
    filter[i][i] -= 1; // so that it gives the shift, and not the place
    for (int j = 0; j < PATCH_SIZE; j++) filter[i][j] *= weight;
  }
  for (int at = 0; at < points->length; at += BLOCK) add_shifts(members, filter, at);
}
