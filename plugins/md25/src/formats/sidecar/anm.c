#include "formats/sidecar/anm.h"

#include "formats/common/tokenizer.h"

#include <math.h>

#define ROW "name first last fps"

scene_list mdi_read_anm(loader *load, const char *path, md25_file file, int pose_count) {
  tokenizer t = mdi_tokenize(load, path, file);
  scene *scenes = NULL;
  int count = 0;
  for (span name; mdi_next_token(&t, &name);) {
    if (count == MAX_SCENES)
      mdi_fail(load, t.where, "over the limit of %d scenes; remove some", MAX_SCENES);
    md25_scene s = {
        .name = mdi_keep_name(load, name), .loop = true, .rows = 1, .line = t.where.line};
    s.first = (int)mdi_take_number(&t, "first pose", ROW);
    s.count = (int)mdi_take_number(&t, "last pose", ROW) - s.first + 1;
    s.fps = (float)fmax(mdi_take_number(&t, "rate", ROW), 0.01); // as in the game, 0 all but holds
    if (s.count < 1) mdi_fail(load, t.where, "the last pose comes before the first; write " ROW);
    mdi_clamp_scene(load, t.where, &s, pose_count, false);
    scenes = mdi_extend(load, scenes, count, sizeof *scenes);
    scenes[count++] = (scene){.info = s};
  }
  return mdi_keep_scenes(load, scenes, count, path);
}
