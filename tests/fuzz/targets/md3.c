// MD3 models.
#include "exercise.h"
#include "support/quake3.h"

static void put_files(void) {
  put_blob("m.md3", make_md3(2, "a=skin.tga b=", "tag_head turned"));
  put_text("skin.tga", "");
}

static const fuzzed_file files[] = {{"m.md3", use_model, NULL}};

const fuzz_target md3_target = {put_files, files, COUNT(files), NULL};
