// MD2 models, and their .tag files.
#include "exercise.h"
#include "support/models.h"

static void put_files(void) {
  blob named = make_md2(4, "models/a/skin.pcx");
  for (int i = 0; i < 4; i++) name_pose(named, i, text_of("pain%d0%d", 1 + i / 2, 1 + i % 2));
  put_blob("m.md2", named);
  put_text("models/a/skin.pcx", "");
  put_blob("tagged.md2", make_md2(3, NULL));
  put_blob("tagged.tag", make_tag_file("tag_muzzle"));
}

static const fuzzed_file files[] = {{"m.md2", use_model, NULL},
                                    {"tagged.tag", use_model, "tagged.md2"}};

const fuzz_target md2_target = {put_files, files, COUNT(files), NULL};
