// What a panel is. To add one, define a panel_type in a new file, and give it a row in
// panel_table.c.
#ifndef ENGINE_PANEL_H
#define ENGINE_PANEL_H

#include "session/live_session.h"
#include "workbench/input/controls.h"
#include "workbench/ui/window_layout.h"
#include "workbench/viewport.h"

#define PAUSE_KEY SDL_SCANCODE_P

// The part that was clicked in the viewport. It goes by name, since a reload may renumber it.
typedef struct selection {
  char part[64]; // empty if there is none
  int triangle;
} selection;

// What each of a panel's functions is given.
typedef struct panel {
  void *state; // its own `state_size` bytes: zero at first, and kept while the window is open
  ui *ui;
  live_session *live;
  controls *controls;
  const selection *selected;
  const viewport *viewport;
} panel;

// A piece of a panel, in one dock. It has `list` or `draw`, which also answers the mouse.
//
// Sections with a `height` are stacked up from the bottom of the dock. Of the others, those with
// `list` share one scrolling column, and those with `draw` share the rest of the dock. Where the
// window is too narrow for the left dock, its sections follow the right's, and lists lose `height`.
typedef struct panel_section {
  dock dock;
  void (*list)(const panel *self, column *rows);
  void (*draw)(const panel *self, SDL_Rect area);
  int (*height)(const panel *self, int room); // in pixels; required at the bottom and centre
} panel_section;

// Every member is optional.
typedef struct panel_type {
  size_t state_size;
  panel_section sections[4];

  // A panel is open while its switch is on, except that it is closed for each reload, which frees
  // the character. If `open` returns false, having reported an error, the switch goes off.
  bool (*open)(const panel *self);
  void (*close)(const panel *self);

  // Sees each event before the character's controls do, and returns whether it has used it.
  bool (*handle)(const panel *self, const SDL_Event *event);
  SDL_Scancode reserved_keys[8]; // those that it uses and that might otherwise be bound to inputs

  // A panel that has this takes over the window until Esc: the rules stop, the other panels are
  // hidden, and the viewport shows the result. It is called once a frame, `seconds` after the last.
  pane_actors (*preview)(const panel *self, double seconds);

  // With `preview`: draws over the viewport, before the docks are drawn. The left button is the
  // panel's there, and not the camera's, while `takes_clicks` says so.
  void (*annotate)(const panel *self, SDL_Rect area);
  bool (*takes_clicks)(const panel *self);

  // Whether it has edits that quitting would lose, even while it is closed. If so it is opened and
  // given an SDL_QUIT to handle, and sets the controls' `quit` once the user has decided.
  bool (*has_unsaved)(const panel *self);
  void (*discard)(const panel *self); // those edits, as the user has chosen, just before `free`
  void (*free)(const panel *self);    // what its state points to, as the window closes
} panel_type;

static inline SDL_Color mark_colour(mark_kind kind) {
  const SDL_Color colours[] = {[MARK_EVENT] = ui_accent, [MARK_CUE] = {190, 170, 255, 255},
                               [MARK_PRINT] = ui_plain,  [MARK_WARNING] = ui_accent,
                               [MARK_ERROR] = ui_bad,    [MARK_RELOAD] = ui_good};
  return colours[kind];
}

#endif
