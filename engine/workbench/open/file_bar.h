// The strip above the viewport, with its buttons, its note and the list of what a drop held. It
// only gathers what the user asks for; whoever owns the window does it.
#ifndef ENGINE_FILE_BAR_H
#define ENGINE_FILE_BAR_H

#include "workbench/open/contents.h"
#include "workbench/ui/window_layout.h"

typedef enum file_request {
  REQUEST_NOTHING,
  REQUEST_DROP,  // open `dropped`
  REQUEST_ITEM,  // open the item `picked`
  REQUEST_RETRY, // open again a mod that had a mistake
  REQUEST_NEW_MOD,
  REQUEST_EDIT_RULES,
  REQUEST_SHOW_FOLDER
} file_request;

typedef enum note_kind { NOTE_NEWS, NOTE_ERROR } note_kind;

// A zeroed one is ready.
typedef struct file_bar {
  file_request request;
  file_request held;   // one that waits on unsaved edits, for which the note has a button
  bool discards_edits; // the request comes from that button
  name_set dropped;

  contents list;
  int picked, opened; // indices in the list; `opened` is -1 for none
  bool shows_list;
  int scroll;

  char *note; // it stays until the user dismisses it or asks for more; NULL for none
  note_kind note_kind;
  SDL_Rect buttons_area, note_area, list_area;
} file_bar;

void file_bar_free(file_bar *self);

// Each replaces the last, and takes over what it is given. A note may be NULL.
void file_bar_set_note(file_bar *self, note_kind kind, char *text);
void file_bar_set_list(file_bar *self, contents list);

// Returns whether the event is part of a drop.
bool file_bar_handle(file_bar *self, const SDL_Event *event);

// Takes its room from the viewport.
void file_bar_fit(file_bar *self, ui *gui, window_layout *layout);
void file_bar_draw(file_bar *self, ui *gui);

#endif
