// The eigenvectors of a small symmetric matrix.
#ifndef MD25_WOBBLE_EIGEN_H
#define MD25_WOBBLE_EIGEN_H

enum { EIGEN_SIZE = 24 };

// Each row of `vectors` becomes an eigenvector whose squared length is its eigenvalue, which also
// goes in `values`. They are in no order. The matrix must be positive definite, and is overwritten.
void mdi_find_eigenvectors(double matrix[EIGEN_SIZE][EIGEN_SIZE],
                           float vectors[EIGEN_SIZE][EIGEN_SIZE], float values[EIGEN_SIZE]);

#endif
