// How character.lua says an attachment that was placed, and where that goes.
#ifndef ENGINE_ATTACHMENT_LINE_H
#define ENGINE_ATTACHMENT_LINE_H

#include "measure/placed_attachment.h"
#include "play/plugin_host.h"

typedef struct attachment_line {
  char *lua;    // one line
  char *file;   // where it goes, as the user would name that
  bool is_file; // it is all of a new file; otherwise an entry for the file's `attachments`
  char *advice; // those two in a sentence or so
} attachment_line;

// `character` is its path as the user typed it, or NULL for the demo.
attachment_line attachment_line_make(const placed_attachment *placed, const host *owner,
                                     const char *character);
void attachment_line_free(attachment_line *self);

#endif
