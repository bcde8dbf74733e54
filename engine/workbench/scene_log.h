// What `view --log` prints: a row whenever a part that is in sight changes scene.
#ifndef ENGINE_SCENE_LOG_H
#define ENGINE_SCENE_LOG_H

#include "session/session.h"

// A zeroed one is ready.
typedef struct scene_log {
  // A checksum of the scene that was last printed, since a pointer would not outlive a reload.
  uint32_t logged[MOST_SLOTS][MD25_MAX_PARTS];
} scene_log;

void scene_log_print_header(const session *run);

// Call it after each tick.
void scene_log_print_changes(scene_log *self, session *run);

#endif
