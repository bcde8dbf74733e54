#include "split/waist_files.h"

#include "split/quake2_poses.h"
#include "split/scene_table.h"

#include <stdlib.h>

static void write_tag_header(buffer *file, int poses) {
  enum { VERSION = 1, TAGS = 1, NAME_AT = 32, NAME_SIZE = 64, POSES_AT = NAME_AT + NAME_SIZE };
  buffer_print(file, "JDP2");
  buffer_i32(file, VERSION);
  buffer_i32(file, TAGS);
  buffer_i32(file, poses);
  buffer_i32(file, NAME_AT);
  buffer_i32(file, POSES_AT);
  buffer_i32(file, POSES_AT + 48 * poses); // the end
  buffer_i32(file, POSES_AT + 64 * poses); // where it would be if the matrices were 4 x 4
  buffer_name(file, "tag_waist", NAME_SIZE);
}

buffer waist_tag_file(const aim_rig *rig) {
  pose_plans legs = scene_table_poses(HALF_LOWER, rig);
  buffer file = {0};
  write_tag_header(&file, legs.count);
  for (int i = 0; i < legs.count; i++) {
    const vec3s rows[] = {GLMS_XUP, GLMS_YUP, GLMS_ZUP,
                          anatomy_waist(rig->biped, legs.items[i].source)};
    for (int k = 0; k < 12; k++) buffer_f32(&file, rows[k / 3].raw[k % 3]);
  }
  free(legs.items);
  return file;
}

static void print_offset(buffer *text, const anatomy *biped, const char *what, int first, int end) {
  vec3s mean = GLMS_VEC3_ZERO_INIT;
  for (int pose = first; pose < end; pose++) {
    mean = glms_vec3_muladds(anatomy_waist(biped, pose), 1 / (float)(end - first), mean);
  }
  buffer_print(text, "\n// %s\n%+.2f\n%+.2f\n%+.2f\n", what, mean.x, mean.y, mean.z);
}

buffer waist_offset_file(const anatomy *biped) {
  buffer text = {0};
  buffer_print(&text, "// The torso's pivot: X, Y and Z. md25 reads l_tris.tag instead, if it is "
                      "there.\n");
  print_offset(&text, biped, "standing", CLASSIC_STAND, CLASSIC_RUN);
  print_offset(&text, biped, "running", CLASSIC_RUN, CLASSIC_ATTACK);
  print_offset(&text, biped, "crouching", CLASSIC_CROUCH, CLASSIC_CROUCH_ATTACK);
  return text;
}
