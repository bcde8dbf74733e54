// Cholesky's method writes the matrix as a sum of vectors, each times its own transpose. Turning
// two of those in their plane keeps the sum, so pairs are turned until all are at right angles:
// the one-sided Jacobi method.
#include "wobble/eigen.h"

#include <math.h>
#include <stdbool.h>

enum { MOST_SWEEPS = 20, LANES = 4 };

// Each step takes the largest diagonal entry that is left, which spares sweeps later.
static void factorize(double matrix[EIGEN_SIZE][EIGEN_SIZE],
                      float vectors[EIGEN_SIZE][EIGEN_SIZE]) {
  for (int k = 0; k < EIGEN_SIZE; k++) {
    int pivot = 0;
    for (int i = 1; i < EIGEN_SIZE; i++) {
      if (matrix[i][i] > matrix[pivot][pivot]) pivot = i;
    }
    double column[EIGEN_SIZE], scale = 1 / sqrt(matrix[pivot][pivot]);
    for (int i = 0; i < EIGEN_SIZE; i++) column[i] = matrix[pivot][i] * scale;
    for (int i = 0; i < EIGEN_SIZE; i++) {
      vectors[k][i] = (float)column[i];
      for (int j = 0; j < EIGEN_SIZE; j++) matrix[i][j] -= column[i] * column[j];
    }
  }
}

// The separate sums let a compiler use vectors without changing the result.
static float inner_product(const float *a, const float *b) {
  float sums[LANES] = {0};
  for (int i = 0; i < EIGEN_SIZE; i += LANES) {
    for (int lane = 0; lane < LANES; lane++) sums[lane] += a[i + lane] * b[i + lane];
  }
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

// Turns two vectors to a right angle, and updates their squared lengths. Returns false if they
// were at one already.
static bool square_up(float *restrict a, float *restrict b, float *a_squared, float *b_squared) {
  const float least_cosine = 2e-5F;
  float product = inner_product(a, b);
  if (product * product <= least_cosine * least_cosine * *a_squared * *b_squared) return false;
  float half_gap = (*b_squared - *a_squared) / 2;
  float tangent =
      product / (half_gap + copysignf(sqrtf(half_gap * half_gap + product * product), half_gap));
  float cosine = 1 / sqrtf(1 + tangent * tangent), sine = cosine * tangent;
  for (int i = 0; i < EIGEN_SIZE; i++) {
    float turned = cosine * a[i] - sine * b[i];
    b[i] = sine * a[i] + cosine * b[i];
    a[i] = turned;
  }
  *a_squared -= tangent * product;
  *b_squared += tangent * product;
  return true;
}

void mdi_find_eigenvectors(double matrix[EIGEN_SIZE][EIGEN_SIZE],
                           float vectors[EIGEN_SIZE][EIGEN_SIZE], float values[EIGEN_SIZE]) {
  factorize(matrix, vectors);
  bool turned = true;
  for (int sweep = 0;; sweep++) {
    for (int i = 0; i < EIGEN_SIZE; i++) values[i] = inner_product(vectors[i], vectors[i]);
    if (!turned || sweep == MOST_SWEEPS) return;
    turned = false;
    // Pairs with one sum share no vector, so the processor can work on several at once.
    for (int sum = 1; sum < 2 * EIGEN_SIZE - 2; sum++) {
      for (int i = sum < EIGEN_SIZE ? 0 : sum - EIGEN_SIZE + 1; 2 * i < sum; i++)
        turned |= square_up(vectors[i], vectors[sum - i], &values[i], &values[sum - i]);
    }
  }
}
