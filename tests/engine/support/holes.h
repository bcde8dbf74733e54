// How much of a figure's inside can be seen.
#ifndef TEST_HOLES_H
#define TEST_HOLES_H

#include "support/mannequin.h"

// Looks at the body from afar, at a yaw and an elevation in degrees. Returns the area, in square
// units, over which the nearest thing is the back of a triangle, within `radius` of `centre`.
double back_face_area(const mannequin *split, const posed_parts *posed, vec3s centre, float radius,
                      float yaw, float elevation);

#endif
