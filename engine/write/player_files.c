#include "write/player_files.h"

#include "base/report.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>

static const char *const headings[] = {
    [HALF_LOWER] =
        "// The legs. Each line is a scene:  first count fps loop name\n"
        "// Poses count from 0. A scene's number is its place in the file, so add new ones at the "
        "end.\n"
        "//\n"
        "//   @whole        the torso plays it too: keep its count, fps and loop the same in both "
        "sidecars\n"
        "//   @offset N     without l_tris.tag, the torso sits at the Nth set of offset.dat\n"
        "//   @speed N      at its own rate, the feet do not slide at N units a second\n"
        "//   @cue N NAME   tells the game when the scene reaches its pose N, from 0\n",
    [HALF_UPPER] = "// The torso, which the head and weapons follow. Each line is a scene:  first "
                   "count fps loop name\n"
                   "// Poses count from 0. A scene's number is its place in the file, so add new "
                   "ones at the end.\n"
                   "//\n"
                   "//   @aim N        N rows, from 80 degrees up to 80 down and `count` poses "
                   "apart; `first` is level\n"
                   "//   @whole        the legs play it too: keep its count, fps and loop the same "
                   "in both sidecars\n"
                   "//   @cue N NAME   tells the game when the scene reaches its pose N, from 0\n"};

const char *player_sidecar_heading(half which) {
  return headings[which];
}

void player_print_scene(buffer *sidecar, const scene_line *scene, buffer notes) {
  bool annotated = scene->whole || scene->rows > 1 || notes.size > 0;
  buffer_print(sidecar, "%-4d %-2d %g %d ", scene->first + scene->rows / 2 * scene->count,
               scene->count, scene->fps, scene->loops);
  buffer_print(sidecar, annotated ? "%-14s //" : "%s", scene->name);
  if (scene->whole) buffer_print(sidecar, " @whole");
  if (scene->rows > 1) buffer_print(sidecar, " @aim %d", scene->rows);
  buffer_bytes(sidecar, notes.bytes, notes.size);
  buffer_print(sidecar, "\n");
  free(notes.bytes);
}

static void write_tag_header(buffer *file, const char *tag, int poses) {
  enum { VERSION = 1, TAGS = 1, NAME_AT = 32, NAME_SIZE = 64, POSES_AT = NAME_AT + NAME_SIZE };
  buffer_print(file, "JDP2");
  buffer_i32(file, VERSION);
  buffer_i32(file, TAGS);
  buffer_i32(file, poses);
  buffer_i32(file, NAME_AT);
  buffer_i32(file, POSES_AT);
  buffer_i32(file, POSES_AT + 48 * poses); // the end
  buffer_i32(file, POSES_AT + 64 * poses); // where it would be if the matrices were 4 x 4
  buffer_name(file, tag, NAME_SIZE);
}

buffer player_tag_file(const char *tag, const mat4s *places, int pose_count) {
  buffer file = {0};
  write_tag_header(&file, tag, pose_count);
  for (int i = 0; i < pose_count; i++) {
    for (int k = 0; k < 12; k++) buffer_f32(&file, places[i].raw[k / 3][k % 3]);
  }
  return file;
}

static void print_offset(buffer *text, const char *stance, vec3s at) {
  buffer_print(text, "\n// %s\n%+.2f\n%+.2f\n%+.2f\n", stance, at.x, at.y, at.z);
}

buffer player_offset_file(vec3s standing, vec3s running, vec3s crouching) {
  buffer text = {0};
  buffer_print(&text, "// The torso's pivot: X, Y and Z. md25 reads l_tris.tag instead, if it is "
                      "there.\n");
  print_offset(&text, "standing", standing);
  print_offset(&text, "running", running);
  print_offset(&text, "crouching", crouching);
  return text;
}

void player_name_skin(md2_skins *skins, const char *path) {
  if (md2_skins_add(skins, path)) return;
  report(MD25_WARNING, NULL, 0,
         "a game will not find the skin %s, since an MD2's limit for a path is %d bytes; give "
         "the folder or the skin a shorter name",
         path, MD2_SKIN_NAME_SIZE - 1);
  md2_skins_add(skins, path_file_name(path));
}
