// A model simple enough to work out by hand.
#ifndef TEST_BOX_H
#define TEST_BOX_H

// Writes a cube of side 10 in four poses. Pose N has a corner at (10 N, 0, 0) and lies on the
// positive side of it. Each face shows the whole skin; on the +X face it is upright.
void write_box(const char *path, const char *skin);

// Writes box.md2 with a white skin and two scenes: "slide" (all four poses at 10 a second, not
// looping) and "rest" (pose 0).
void write_sliding_box(void);

// Writes rules.lua from the contents of its `input` table and the body of its `update`, which
// starts on line 3.
void write_rules(const char *inputs, const char *update);

// Writes an uncompressed 24-bit TGA. `pixels` are 0xRRGGBB, from the top left.
void write_tga(const char *path, int width, int height, const unsigned *pixels);

#endif
