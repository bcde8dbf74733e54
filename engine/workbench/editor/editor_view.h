// What the pieces of the scene editor's panel share. An edit frees every scene, so whatever draws
// one makes its edit last.
#ifndef ENGINE_EDITOR_VIEW_H
#define ENGINE_EDITOR_VIEW_H

#include "workbench/editor/attachment_history.h"
#include "workbench/editor/strip.h"
#include "workbench/panels/panel.h"
#include "workbench/ui/text_field.h"

typedef enum name_kind {
  NAME_OF_NOTHING,
  NAME_OF_SCENE,
  NAME_OF_CUE,
  NAME_OF_ATTACHMENT
} name_kind;

// The panel's state.
typedef struct editor_view {
  scene_editor editor;
  strip strip;
  offered_names offered;
  attachment_history attachment;

  name_kind typing; // what `field` is for
  text_field field;
  bool placing;      // clicks on the model place the attachment, and undo is of that
  bool cuts_flipped; // proposed cuts show unasked only where there is no sidecar
  bool floor_is_still;
  bool shows_seam; // while the scene is stopped on its last pose
  int list_scroll; // pixels
  int revealed[2]; // the scenes that the list and the strip were last scrolled to

  posed_actor shown;
  md25_pose ghost;
  double floor_position; // the browser's, when the floor last moved
} editor_view;

// NAME_OF_NOTHING, or something that is not chosen, begins nothing.
void editor_view_begin_typing(editor_view *self, name_kind kind);
void editor_view_end_typing(editor_view *self);    // gives the name, if one is being typed
void editor_view_resume_typing(editor_view *self); // after a load, if its subject is still there
void editor_view_name(editor_view *self, name_kind kind, const char *name);

// -1 undoes and 1 redoes.
bool editor_view_can_step(const editor_view *self, int direction);
void editor_view_step(editor_view *self, int direction);

// The sections of the panel, each in a file of its name.
void scene_list_view_draw(const panel *self, SDL_Rect area);
void scene_form_list(const panel *self, column *rows);
int strip_view_height(const panel *self, int room);
void strip_view_draw(const panel *self, SDL_Rect area);

#endif
