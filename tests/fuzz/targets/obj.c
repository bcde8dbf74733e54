// OBJ models, and their MTL files.
#include "exercise.h"

static void put_files(void) {
  put_text("m.obj",
           "# a roof\nmtllib m.mtl\no roof\nv 0 0 0\nv 8 0 0 1\r\nv 8 1e1 -.5\nv 0 8 \\\n0\n"
           "vt 0 0\nvt 1 0.5\nvn 0 0 1\ng 1\ns off\nf 1 2 3 4\nusemtl wood\n"
           "f 1/1 2/2 -1/-1\nusemtl tile\nf 1//1 3/2/1 4//-1\nl 1 2\n"
           "v 3 3 0\ns 2\nusemtl old oak #2\nf 1/1 2/2 5/1 3/2 4/1 5/2\nf 1 2\n");
  put_text("m.mtl",
           "newmtl old oak #2\nKd 1 1 1\nmap_Kd -s 2 2 -o .5 -clamp on \"maps\\../wood.png\"\n");
  put_text("wood.png", "");
}

static const fuzzed_file files[] = {{"m.obj", use_model, NULL}, {"m.mtl", use_model, "m.obj"}};

const fuzz_target obj_target = {put_files, files, COUNT(files), NULL};
