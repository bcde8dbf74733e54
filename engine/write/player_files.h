// The small files of an MD2.5 folder: its sidecars, its tags and its offset.dat.
#ifndef ENGINE_PLAYER_FILES_H
#define ENGINE_PLAYER_FILES_H

#include "write/md2_writer.h"

// The head and the weapons have the torso's poses.
typedef enum half { HALF_LOWER, HALF_UPPER } half;

// The comment that opens a half's sidecar, and explains its lines.
const char *player_sidecar_heading(half which);

typedef struct scene_line {
  const char *name;
  int first; // the first pose of all its rows
  int count;
  int rows; // of aim; 0 or 1 for none
  float fps;
  bool loops, whole;
} scene_line;

// `notes` holds further annotations, each after a space, and is freed.
void player_print_scene(buffer *sidecar, const scene_line *scene, buffer notes);

// A UFO: Alien Invasion .tag file with one tag, which has a place in each pose.
buffer player_tag_file(const char *tag, const mat4s *places, int pose_count);

// MD2.5's offset.dat: where the legs carry the torso in each stance.
buffer player_offset_file(vec3s standing, vec3s running, vec3s crouching);

// Adds a skin's path in a game, or with a warning only its file's name, if the path is too long.
void player_name_skin(md2_skins *skins, const char *path);

#endif
