// A part's scenes, open for editing. The text of its sidecar and of the files that add to it is the
// only state: an edit changes some fields of a line, and the scenes are then read from it again.
#ifndef ENGINE_SCENE_DOCUMENT_H
#define ENGINE_SCENE_DOCUMENT_H

#include "edit/scene_edit.h"
#include "play/plugin_host.h"

typedef struct scene_document scene_document;

// A part with no sidecar starts from a copy of its stock one, or from a draft as `md25 init` makes.
// Nothing is written until an edit is saved. The document keeps the host, but nothing of the
// character, so it lasts through reloads. Returns NULL if the part's scenes cannot be edited, and
// sets `*why_not`, which the caller frees. A part that follows another opens that one's scenes.
scene_document *scene_document_open(const host *owner, const md25_character *character, int part,
                                    char **why_not);
void scene_document_close(scene_document *self); // NULL is ignored

// Scenes are numbered as they will be once saved. NULL past the last. A scene lasts until the next
// call that is given a document that is not const.
const written_scene *scene_document_scene(const scene_document *self, int number);

typedef struct scene_document_status {
  const char *model;    // the path of the part's mesh
  const char *file;     // where new scenes are saved, for display; NULL if there is an obstacle
  const char *obstacle; // why it cannot be saved, and what to do; or NULL
  const char *message;  // why the last call refused, or what else it has to tell; or NULL
  int scene_count;
  int edited_scene; // the one that the last edit, undo or redo made or changed, or -1
  int revision;     // goes up whenever the text changes
  bool unsaved, can_undo, can_redo;
} scene_document_status;

// Its strings last as long as a scene does.
scene_document_status scene_document_describe(const scene_document *self);

// ---- Editing -----------------------------------------------------------------------------------

// What to ask the user before an edit: which scenes it renumbers. NULL if it renumbers none, or
// would be refused. The caller frees it.
char *scene_document_warning(const scene_document *self, const scene_edit *edit);

// These return false, with nothing changed and a message in the status, if they refuse. An undo
// leaves what was changed elsewhere; if that is the same line, the step is refused and dropped.
bool scene_document_apply(scene_document *self, const scene_edit *edit);
bool scene_document_undo(scene_document *self);
bool scene_document_redo(scene_document *self);

// The edits between `begin` and `end` are one step of undo. For a drag, call `rewind` before each
// edit: it goes back to how things were at `begin`, so that dragging out a new scene adds only one,
// and a cue that an end has pushed along comes back. To cancel, rewind and end.
void scene_document_begin_step(scene_document *self);
void scene_document_rewind_step(scene_document *self);
void scene_document_end_step(scene_document *self);

// ---- Files -------------------------------------------------------------------------------------

// Takes in what has been saved elsewhere, and keeps unsaved edits. Where both changed a line, the
// file's wins, the other becomes a remark below it, and this returns false with a message in the
// status. Call it after each reload, good or bad, with the part's mesh as it is now, or NULL if
// that is as it was.
bool scene_document_follow(scene_document *self, const md25_mesh *mesh);

// Follows, and then replaces each file that has changed. The status has a message either way.
bool scene_document_save(scene_document *self);

// For when there is nobody to ask: writes each file that has unsaved edits under another name.
void scene_document_set_aside(scene_document *self);

// Loads the model alone, with the scenes as they are here, saved or not. It reads the model again,
// so during a drag play a written_scene's `info`. Returns NULL after reporting an error.
md25_character *scene_document_load(const scene_document *self,
                                    const md25_character_options *options);

#endif
