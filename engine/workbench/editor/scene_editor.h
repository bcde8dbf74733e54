// The scene editor, without its window: a document for each model, what is chosen, and what the
// user must be asked or told.
#ifndef ENGINE_SCENE_EDITOR_H
#define ENGINE_SCENE_EDITOR_H

#include "measure/cuts.h"
#include "measure/stride.h"
#include "workbench/editor/lanes.h"
#include "workbench/editor/offered_names.h"

typedef enum question_kind {
  ASK_NOTHING,
  ASK_EDIT, // it would renumber scenes
  ASK_CUTS, // so would accepting the proposed cuts
  ASK_SAVE, // so would a model's first sidecar
  ASK_QUIT  // there are unsaved edits
} question_kind;

typedef enum editor_answer { ANSWER_CANCEL, ANSWER_YES, ANSWER_DISCARD } editor_answer;

// An edit with copies of all that it points to.
typedef struct held_edit {
  scene_edit edit;
  char name[64];
  int poses[MOST_FOOTSTEPS];
  bool sets_loop; // to the edit's `loop`, in the same step
} held_edit;

// A zeroed one is ready for editor_load.
typedef struct scene_editor {
  browser scenes;             // plays the chosen scene; its document is NULL if `read_only` is not
  scene_document **documents; // of every model that has been shown, so that none loses its edits
  char *read_only;            // why this part's scenes cannot be edited, or NULL
  int document_count;
  int cue; // the chosen one of the chosen scene, or -1

  uint64_t measured_mesh; // the id of the mesh that the next two are of
  motion moves;
  proposal cuts;
  lanes lanes;
  md25_scene walked; // the range and rate that `walk` is of
  stride walk;

  held_edit held; // a drag's latest edit, or the one that is being asked about
  char *drag_warning;
  bool dragging, held_is_good;

  question_kind asking;
  char *question;
  char *message; // about the last thing that was done, or NULL
  bool message_is_bad;
  bool may_quit; // the user has answered ASK_QUIT by saving or discarding
} scene_editor;

// Call these round each reload; edits last through them. Loading takes in what was saved elsewhere,
// and returns false after reporting an error.
bool editor_load(scene_editor *self, const host *owner, const md25_character *character);
void editor_unload(scene_editor *self);
void editor_free(scene_editor *self); // once unloaded

// Call it as the window closes. Unsaved edits go to files of their own, unless the user has chosen
// to discard them.
void editor_set_aside(scene_editor *self);

bool editor_has_unsaved(const scene_editor *self);

// ---- Looking; this and all below need it to be loaded ------------------------------------------

const md25_mesh *editor_mesh(const scene_editor *self);
scene_document_status editor_status(const scene_editor *self); // zero if it is read-only
bool editor_part_is_unsaved(const scene_editor *self, int part);

// The chosen scene, until the next edit. NULL if there is none that can be edited.
const written_scene *editor_scene(const scene_editor *self);

// Whether the part's scenes are only guesses from its poses' names, and unedited.
bool editor_has_guesses(const scene_editor *self);

// Whether a proposed cut is worth offering: no scene has just its poses.
bool editor_offers_cut(const scene_editor *self, int cut);

// The chosen scene, measured. During a drag it is as it was before.
const stride *editor_stride(scene_editor *self);

// Names for the chosen scene that no scene of any part has yet. The caller frees `names`.
name_list editor_names_for_scene(const scene_editor *self, const name_list *wanted);

void editor_choose_part(scene_editor *self, int part);
void editor_choose_scene(scene_editor *self, int scene);

// ---- Editing -----------------------------------------------------------------------------------

// These act on the chosen scene, whatever the edit's `scene` says. If one would renumber scenes,
// it waits for editor_reply.
void editor_apply(scene_editor *self, scene_edit edit);

// Renames the chosen scene. It also loops, or plays once, if the rules say that one of this name
// does.
void editor_name_scene(scene_editor *self, const char *name, const offered_names *offered);

// Each edit of a drag replaces the last, and together they are one step of undo.
void editor_drag(scene_editor *self, scene_edit edit);
void editor_drop(scene_editor *self); // with no drag, these two do nothing
void editor_cancel_drag(scene_editor *self);

// An edit that adds a scene, which loops if it looks like a loop.
scene_edit editor_new_scene(const scene_editor *self, pose_range range);

void editor_take_footsteps(scene_editor *self);
void editor_accept_cut(scene_editor *self, int cut);
void editor_accept_cuts(scene_editor *self); // in place of the scenes, if those are only guesses

void editor_undo(scene_editor *self);
void editor_redo(scene_editor *self);
void editor_save(scene_editor *self); // every part

void editor_ask_to_quit(scene_editor *self);
void editor_reply(scene_editor *self, editor_answer answer);

#endif
