// Small MD2 files, made to order.
#ifndef TEST_MODELS_H
#define TEST_MODELS_H

#include "files.h"

// Where things are in the model that make_md2 gives.
enum {
  AT_VERSION = 4,
  AT_SKIN_WIDTH = 8,
  AT_POSE_SIZE = 16,
  AT_SKIN_COUNT = 20,
  AT_VERTEX_COUNT = 24,
  AT_TEXCOORD_COUNT = 28,
  AT_TRIANGLE_COUNT = 32,
  AT_GL_COUNT = 36,
  AT_POSE_COUNT = 40,
  AT_SKINS_OFFSET = 44,
  AT_TEXCOORDS_OFFSET = 48,
  AT_TRIANGLES_OFFSET = 52,
  AT_POSES_OFFSET = 56,
  AT_GL_OFFSET = 60,
  AT_END_OFFSET = 64,
  AT_SKIN = 68,
  AT_TEXCOORDS = AT_SKIN + 64,
  AT_TRIANGLE = AT_TEXCOORDS + 3 * 4,
  AT_POSES = AT_TRIANGLE + 12,
  POSE_SIZE = 40 + 4 * 4,
};

// One triangle that faces up, (0 0 0) (0 10 0) (10 0 0), and a fourth vertex, (0 0 10), that it
// does not use. Pose N is moved N units along X, and has a name that suggests no run. Its skin is
// 8 x 4.
blob make_md2(int poses, const char *skin);

void set_int(blob file, int offset, int32_t value);
int32_t get_int(blob file, int offset);
void name_pose(blob file, int pose, const char *name);

// The same, with runs of named poses: "stand 2 run 1" gives stand1, stand2 and run1.
blob make_named_md2(const char *runs);

// Two tags over three poses. Tag N in pose P is at (P, N, 7).
blob make_tag_file(const char *second_name);

// An MD2.5 folder with the original 76 and 145 poses, offset.dat and skins, but no sidecars.
void put_split_character(const char *folder);

#endif
