// Small Quake MDL files, made to order.
#ifndef TEST_MDL_H
#define TEST_MDL_H

#include "models.h"

enum { WIDTH = 8, HEIGHT = 2, POINTS = 5 };
enum { MDL_SCALE = 8, MDL_SKINS = 48, MDL_WIDTH = 52, MDL_HEIGHT = 56, MDL_VERTICES = 60 };
enum { MDL_FRAMES = 68, MDL_HEADER_SIZE = 84 };

// `skins` and `frames` have a digit for each: 0 for a single one, or else the size of its group.
// A front and a back triangle share points 1, which is on the seam, and 2. None uses point 4.
blob make_mdl(const char *skins, const char *frames);

// With no skin, and the poses of make_named_md2.
blob make_named_mdl(const char *runs);

// Index I is (I, 255 - I, blue).
void put_palette(uint8_t blue);

#endif
