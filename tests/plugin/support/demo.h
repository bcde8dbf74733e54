// The demo character on the fixture: measures of its shape, and random play.
#ifndef TEST_DEMO_H
#define TEST_DEMO_H

#include "fixture.h"

enum { MAX_VERTICES = 4096 };

typedef struct point {
  double x, y, z;
} point;

void start_demo(void); // under its own rules, at time 0

// Returns how many there are.
int place_vertices(const md25_part *part, point out[MAX_VERTICES]);

// How far apart two poses' vertices are at most; infinite unless they show the same models.
double pose_difference(const md25_pose *a, const md25_pose *b);

// Finds the vertices of the legs and of the torso that meet. Call it while the demo stands.
void find_ring(void);

// How far apart those are, in a pose that `source` gives, such as posed_at.
typedef const md25_part *part_source(const char *name, double time);
double waist_gap(part_source *source, double time, bool twisted);

// Perhaps changes one input.
void act_at_random(bool twisted);

#endif
