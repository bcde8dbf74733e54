// What the plugin's own reader makes of a sidecar, and where in the text it finds each thing.
#ifndef ENGINE_SIDECAR_READING_H
#define ENGINE_SIDECAR_READING_H

#include "edit/scene_edit.h"
#include "edit/sidecar_text.h"

enum { FIELD_FIRST, FIELD_COUNT, FIELD_RATE, FIELD_LOOP, FIELD_NAME, SCENE_FIELDS };

// A piece that is not there is {0, 0}.
static inline bool is_present(piece place) {
  return place.end > 0;
}

typedef struct annotation_place {
  piece whole;  // from its '@'
  piece number; // its first word
  piece name;   // its second, if it is a cue
} annotation_place;

// All that a line says.
typedef struct scene_values {
  written_scene scene;
  int offset_set;    // from @offset, or 0
  const char *bones; // from @bones, or ""
  bool is_named;     // or else it is called after its number
} scene_values;

typedef struct scene_line {
  scene_values values;
  piece fields[SCENE_FIELDS]; // with their quotes
  int end;                    // of its last field or comment, before any blanks
  int comment;                // where the first that follows the fields opens, or 0
  bool ends_in_comment;       // one that runs to the end of the line
  annotation_place speed, tail;
  const annotation_place *cues;
} scene_line;

typedef struct sidecar_reading {
  const scene_line *lines;
  int count;
  char *error; // NULL unless it could not be read
  int error_line;
  struct arena *memory;
} sidecar_reading;

// Reports nothing. Free the reading even if it has an error.
sidecar_reading sidecar_read(const char *path, const sidecar_text *text, int pose_count);
void sidecar_reading_free(sidecar_reading *self);

#endif
