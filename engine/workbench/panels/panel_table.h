// All of the workbench's panels: their switches, their events and their places in the docks.
#ifndef ENGINE_PANEL_TABLE_H
#define ENGINE_PANEL_TABLE_H

#include "workbench/panels/panel.h"
#include "workbench/ui/toolbar.h"

typedef struct panel_slot {
  panel panel;
  const panel_type *type;
  bool on, open; // its switch, and whether it has been opened to match
} panel_slot;

typedef struct panel_table {
  panel_slot *slots;      // in the table's order
  int scroll[DOCK_COUNT]; // pixels, of each dock's column
} panel_table;

// Each panel gets a copy of `shared` with a state of its own, and adds its switch to the toolbar.
void panel_table_init(panel_table *self, panel shared, toolbar *switches);
void panel_table_free(panel_table *self);

// Whether a key is a panel's, so that it must not be bound to an input.
bool panel_table_reserves(SDL_Scancode key);

// Opens and closes panels to match their switches.
void panel_table_follow_switches(panel_table *self);

// Closes them all and leaves their switches, so that following those opens them again.
void panel_table_close(panel_table *self);

// The open panel that has taken over the window with its `preview`, or NULL.
panel_slot *panel_table_previewer(const panel_table *self);

// The panel that has unsaved edits, or NULL.
panel_slot *panel_table_unsaved(const panel_table *self);

// Returns whether a panel has used the event.
bool panel_table_handle(panel_table *self, const SDL_Event *event);

// The pixels that the bottom dock needs, in a window that has `room` for it and the viewport.
int panel_table_bottom_height(const panel_table *self, int room);

// Takes what the centre dock needs from the viewport, if the window has room for docks.
void panel_table_fit_centre(const panel_table *self, window_layout *layout);

void panel_table_draw(panel_table *self, const window_layout *layout);

#endif
