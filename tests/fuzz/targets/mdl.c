// Quake's MDL models, and the palette.
#include "support/mdl.h"
#include "exercise.h"

static void put_files(void) {
  put_blob("m.mdl", make_mdl("02", "020"));
  put_text("m.mdl_1_0.tga", "");
  put_palette(7);
}

static const fuzzed_file files[] = {{"m.mdl", use_model, NULL},
                                    {"gfx/palette.lmp", use_model, "m.mdl"}};

const fuzz_target mdl_target = {put_files, files, COUNT(files), NULL};
