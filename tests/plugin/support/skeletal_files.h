// One small figure, in each skeletal format.
//
// In pose N of 3, the bone "hip" is at (N, 0, 10) and faces +Y. Its child "arm" is 4 units ahead of
// it, rolled by N quarter turns. "helper" moves no vertex. It stays at (7, 8, 9) as a second root,
// or in a PSK as the hip's child. The rest pose is pose 0.
//
// The mesh is a rectangle that faces up: (0 0 12) (0 6 12) (3 6 12) (3 0 12), with the texture
// coordinates x / 4 and y / 8. The first vertex follows the hip and the next two the arm. The last
// is three quarters the hip's, or in a ZYM wholly. Triangle 0 1 2 is "skin", and 0 2 3 is "cloth".
//
// "wave" is poses 0 and 1, and loops at 12 a second. "rest" is pose 2, at 5, and does not.
#ifndef TEST_SKELETAL_FILES_H
#define TEST_SKELETAL_FILES_H

#include "draft.h"

draft make_iqm(void);  // its meshes are called "top" and "bottom"
draft make_iqm1(void); // the same, in version 1
draft make_dpm(void);  // it and the ZYM are stored at twice the size, under a root of scale 0.5
draft make_zym(void);
draft make_psk(void);
draft make_psa(void);

// The IQM, with both of the extensions that carry a glTF.
draft make_extended_iqm(void);

#endif
