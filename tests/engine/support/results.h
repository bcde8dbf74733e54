// Reading what the program writes: traces, OBJ files and pictures.
#ifndef TEST_RESULTS_H
#define TEST_RESULTS_H

#include <stdint.h>

enum { TIME, PART, SCENE, FRAME, FRAME2, LERPFRAC, X, Y, Z, YAW, POSES, TRACE_COLUMNS };

// One field of a part's row at a time, which must be in the trace.
const char *trace_field(const char *trace, double time, const char *part, int column);
double trace_number(const char *trace, double time, const char *part, int column);

typedef struct obj_corner {
  double position[3], texcoord[2], normal[3];
} obj_corner;

typedef struct obj {
  obj_corner (*triangles)[3];
  int count;
  double low[3], high[3]; // the box round every vertex
} obj;

obj read_obj(const char *path);

typedef struct picture {
  int width, height;
  uint8_t (*pixels)[4]; // red, green, blue and one unused
} picture;

picture read_png(const char *path);
picture crop(picture whole, int left, int top, int width, int height);

// Which channels of a pixel are strong. The floor and the backdrop are always GREY.
typedef enum hue { GREY, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN } hue;
hue hue_at(picture image, int x, int y);
int count_hue(picture image, hue wanted);

// How many pixels differ visibly between two pictures of one size.
int count_differences(picture a, picture b);

#endif
