#include "workbench/editor/scene_editor.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

enum { NEW_SCENE_FPS = 10 }; // Quake's

static void replace_text(char **text, char *new_text) {
  free(*text);
  *text = new_text;
}

static void tell(scene_editor *self, const char *message, bool bad) {
  replace_text(&self->message, message ? text_copy(message) : NULL);
  self->message_is_bad = bad;
}

// Takes the question, and frees it later.
static void ask(scene_editor *self, question_kind kind, char *question) {
  self->asking = kind;
  replace_text(&self->question, question);
}

// ---- Documents ---------------------------------------------------------------------------------

static const md25_part_info *part_at(const scene_editor *self, int part) {
  return self->scenes.owner->api->character_part(self->scenes.character, part);
}

const md25_mesh *editor_mesh(const scene_editor *self) {
  return part_at(self, self->scenes.part)->mesh;
}

static scene_document *document_of(const scene_editor *self, const md25_mesh *mesh) {
  for (int i = 0; mesh && i < self->document_count; i++) {
    if (strcmp(scene_document_describe(self->documents[i]).model, mesh->path) == 0)
      return self->documents[i];
  }
  return NULL;
}

static scene_document *open_document(scene_editor *self) {
  const browser *scenes = &self->scenes;
  replace_text(&self->read_only, NULL);
  scene_document *document = document_of(self, editor_mesh(self));
  if (document) return document;
  document = scene_document_open(scenes->owner, scenes->character, scenes->part, &self->read_only);
  if (!document) return NULL;
  self->documents = grow_array(self->documents, self->document_count, sizeof(scene_document *));
  return self->documents[self->document_count++] = document;
}

static void forget_measurements(scene_editor *self) {
  motion_free(&self->moves);
  free(self->cuts.scenes);
  self->walked = (md25_scene){0};
}

static void measure(scene_editor *self) {
  const md25_mesh *mesh = editor_mesh(self);
  if (self->measured_mesh == mesh->id) return;
  forget_measurements(self);
  self->measured_mesh = mesh->id;
  self->moves = motion_of_mesh(self->scenes.owner->api, mesh);
  self->cuts = cuts_propose(mesh, &self->moves);
}

// Call it whenever the part's scenes may have changed.
static void show_scenes(scene_editor *self) {
  if (!editor_scene(self) || self->cue >= editor_scene(self)->cue_count) self->cue = -1;
  lanes_fill(&self->lanes, &self->scenes);
}

static void show_part(scene_editor *self) {
  browser_use_document(&self->scenes, open_document(self));
  measure(self);
  show_scenes(self);
}

static void follow_files(scene_editor *self) {
  for (int part = 0; part_at(self, part); part++) {
    const md25_mesh *mesh = part_at(self, part)->mesh;
    scene_document *document = document_of(self, mesh);
    if (document && !scene_document_follow(document, mesh))
      tell(self, scene_document_describe(document).message, true);
  }
}

bool editor_load(scene_editor *self, const host *owner, const md25_character *character) {
  if (!self->scenes.owner) {
    browser_init(&self->scenes, owner);
    self->cue = -1;
  }
  if (!browser_load(&self->scenes, character)) return false;
  follow_files(self);
  show_part(self);
  return true;
}

// A held edit goes by a scene's number, which a reload may change.
void editor_unload(scene_editor *self) {
  editor_drop(self);
  if (self->asking == ASK_EDIT) ask(self, ASK_NOTHING, NULL);
  browser_unload(&self->scenes);
}

void editor_free(scene_editor *self) {
  for (int i = 0; i < self->document_count; i++) scene_document_close(self->documents[i]);
  free(self->documents);
  forget_measurements(self);
  lanes_free(&self->lanes);
  free(self->read_only);
  free(self->question);
  free(self->message);
}

void editor_set_aside(scene_editor *self) {
  for (int i = 0; !self->may_quit && i < self->document_count; i++)
    scene_document_set_aside(self->documents[i]);
}

bool editor_has_unsaved(const scene_editor *self) {
  for (int i = 0; i < self->document_count; i++) {
    if (scene_document_describe(self->documents[i]).unsaved) return true;
  }
  return false;
}

bool editor_part_is_unsaved(const scene_editor *self, int part) {
  const scene_document *document = document_of(self, part_at(self, part)->mesh);
  return document && scene_document_describe(document).unsaved;
}

// ---- Looking -----------------------------------------------------------------------------------

scene_document_status editor_status(const scene_editor *self) {
  const scene_document *document = self->scenes.document;
  return document ? scene_document_describe(document) : (scene_document_status){0};
}

const written_scene *editor_scene(const scene_editor *self) {
  const browser *scenes = &self->scenes;
  if (!scenes->document || scenes->scene == BROWSER_ALL_POSES) return NULL;
  return scene_document_scene(scenes->document, scenes->scene);
}

bool editor_has_guesses(const scene_editor *self) {
  const browser *scenes = &self->scenes;
  const md25_api *api = scenes->owner->api;
  if (!scenes->document || part_at(self, scenes->part)->sidecar || editor_status(self).unsaved)
    return false;
  const md25_scene *first = api->character_scene(scenes->character, scenes->part, 0);
  return first->count == 1 &&
         api->character_scene(scenes->character, scenes->part, editor_mesh(self)->pose_count - 1);
}

bool editor_offers_cut(const scene_editor *self, int cut) {
  const proposed_scene *proposed = &self->cuts.scenes[cut];
  const md25_scene *scene = NULL;
  for (int i = 0; (scene = browser_scene_at(&self->scenes, i)); i++) {
    pose_range range = scene_extent(scene);
    if (range.first == proposed->first && range.count == proposed->count) return false;
  }
  return self->scenes.document != NULL;
}

const stride *editor_stride(scene_editor *self) {
  const md25_scene *scene = browser_scene(&self->scenes), *was = &self->walked;
  bool same = scene->first == was->first && scene->count == was->count && scene->fps == was->fps &&
              scene->reversed == was->reversed && scene->lead_in == was->lead_in;
  if (!same && !self->dragging) {
    self->walked = *scene;
    self->walk = stride_of_scene(self->scenes.owner->api, editor_mesh(self), scene);
  }
  return &self->walk;
}

static bool is_taken(const scene_editor *self, const char *name) {
  const md25_scene *scene = NULL;
  for (int i = 0; (scene = browser_scene_at(&self->scenes, i)); i++) {
    if (text_compare(scene->name, name) == 0) return true;
  }
  return false;
}

static void offer(const scene_editor *self, name_list *names, const char *name) {
  if (!is_taken(self, name)) name_list_add(names, name, strlen(name));
}

static bool is_another_parts(const scene_editor *self, const char *name) {
  const browser *scenes = &self->scenes;
  for (int part = 0; part_at(self, part); part++) {
    if (part == scenes->part || !browser_offers_part(scenes, part)) continue;
    const md25_scene *scene = NULL;
    for (int i = 0; (scene = scenes->owner->api->character_scene(scenes->character, part, i));
         i++) {
      if (text_compare(scene->name, name) == 0) return true;
    }
  }
  return false;
}

name_list editor_names_for_scene(const scene_editor *self, const name_list *wanted) {
  enum { MOST_WANTED = 11 };
  name_list names = {0};
  for (int i = 0; i < wanted->count && names.count < MOST_WANTED; i++) {
    if (!is_another_parts(self, wanted->names[i])) offer(self, &names, wanted->names[i]);
  }
  const md25_scene *scene = browser_scene(&self->scenes);
  int middle = scene->first + scene->count / 2;
  for (int k = 0; k < self->cuts.count; k++) {
    const proposed_scene *cut = &self->cuts.scenes[k];
    if (middle >= cut->first && middle < cut->first + cut->count) offer(self, &names, cut->name);
  }
  return names;
}

void editor_choose_part(scene_editor *self, int part) {
  editor_drop(self);
  if (self->asking) return;
  browser_choose_part(&self->scenes, part);
  show_part(self);
  editor_choose_scene(self, 0);
}

void editor_choose_scene(scene_editor *self, int scene) {
  editor_drop(self);
  if (self->asking) return;
  browser_choose_scene(&self->scenes, scene);
  self->cue = -1;
}

// ---- Editing -----------------------------------------------------------------------------------

// Brings all else into line with the document. The chosen scene keeps its place in its poses.
static void show_change(scene_editor *self, bool done) {
  browser *scenes = &self->scenes;
  scene_document_status status = editor_status(self);
  int scene = done && status.edited_scene >= 0 ? status.edited_scene : scenes->scene;
  double position = scene == scenes->scene ? scenes->position : 0;
  if (scene != scenes->scene) self->cue = -1;
  tell(self, status.message, !done);
  browser_choose_scene(scenes, scene);
  if (position < browser_scene(scenes)->count) scenes->position = position;
  show_scenes(self);
}

static void hold(scene_editor *self, scene_edit edit) {
  held_edit *held = &self->held;
  held->edit = edit;
  held->sets_loop = false;
  if (edit.name) {
    SDL_utf8strlcpy(held->name, edit.name, sizeof held->name);
    held->edit.name = held->name;
  }
  if (edit.poses)
    held->edit.poses = memcpy(held->poses, edit.poses, (size_t)edit.pose_count * sizeof(int));
}

static void apply_held(scene_editor *self) {
  const scene_edit *edit = &self->held.edit;
  scene_document *document = self->scenes.document;
  scene_document_begin_step(document);
  bool done = scene_document_apply(document, edit);
  if (done && self->held.sets_loop)
    scene_document_apply(document, &(scene_edit){EDIT_LOOP, edit->scene, .loop = edit->loop});
  scene_document_end_step(document);
  show_change(self, done);
  if (!done) return;
  if (edit->kind == EDIT_ADD || edit->kind == EDIT_VARIANT) self->scenes.playing = true;
  if (edit->kind == EDIT_DELETE || edit->kind == EDIT_DELETE_CUE || edit->kind == EDIT_SET_CUES)
    self->cue = -1;
  if (edit->kind == EDIT_ADD_CUE) self->cue = editor_scene(self)->cue_count - 1;
}

// With no sidecar, any save renumbers the scenes. So that is asked about once, at the save.
static char *warning_of(const scene_editor *self, const scene_edit *edit) {
  if (!part_at(self, self->scenes.part)->sidecar) return NULL;
  return scene_document_warning(self->scenes.document, edit);
}

static bool can_edit(const scene_editor *self, scene_edit_kind kind) {
  return self->scenes.document && !self->asking && (kind == EDIT_ADD || editor_scene(self));
}

static void apply_or_ask(scene_editor *self, scene_edit edit, bool sets_loop) {
  editor_drop(self);
  if (!can_edit(self, edit.kind)) return;
  edit.scene = self->scenes.scene;
  hold(self, edit);
  self->held.sets_loop = sets_loop;
  char *warning = warning_of(self, &self->held.edit);
  if (warning) {
    ask(self, ASK_EDIT, warning);
  } else {
    apply_held(self);
  }
}

void editor_apply(scene_editor *self, scene_edit edit) {
  apply_or_ask(self, edit, false);
}

void editor_name_scene(scene_editor *self, const char *name, const offered_names *offered) {
  bool loops = name_list_has(&offered->loops, name);
  apply_or_ask(self, (scene_edit){EDIT_RENAME, .name = name, .loop = loops},
               loops || name_list_has(&offered->oneshots, name));
}

static bool is_same_drag(const scene_edit *a, const scene_edit *b) {
  return a->first == b->first && a->count == b->count && a->fps == b->fps && a->pose == b->pose &&
         a->speed == b->speed;
}

// Where the document refuses, the drag stays at the last edit that it took.
void editor_drag(scene_editor *self, scene_edit edit) {
  scene_document *document = self->scenes.document;
  if (!can_edit(self, edit.kind)) return;
  edit.scene = self->dragging ? self->held.edit.scene : self->scenes.scene;
  if (!self->dragging) {
    self->drag_warning = warning_of(self, &edit);
    self->dragging = true;
    self->held_is_good = false;
    scene_document_begin_step(document);
  } else if (is_same_drag(&edit, &self->held.edit)) {
    return;
  }
  scene_document_rewind_step(document);
  bool done = scene_document_apply(document, &edit);
  if (done || !self->held_is_good) {
    hold(self, edit);
    self->held_is_good = done;
  } else {
    done = scene_document_apply(document, &self->held.edit);
  }
  show_change(self, done);
}

static void end_drag(scene_editor *self, bool kept) {
  if (!kept) scene_document_rewind_step(self->scenes.document);
  scene_document_end_step(self->scenes.document);
  self->dragging = false;
  if (kept) return;
  self->scenes.scene = self->held.edit.scene;
  show_change(self, false);
}

void editor_drop(scene_editor *self) {
  if (!self->dragging) return;
  end_drag(self, !self->drag_warning);
  if (self->drag_warning) ask(self, ASK_EDIT, self->drag_warning);
  self->drag_warning = NULL;
}

void editor_cancel_drag(scene_editor *self) {
  if (self->dragging) end_drag(self, false);
  replace_text(&self->drag_warning, NULL);
}

scene_edit editor_new_scene(const scene_editor *self, pose_range range) {
  return (scene_edit){EDIT_ADD, .first = range.first, .count = range.count, .fps = NEW_SCENE_FPS,
                      .loop =
                          motion_seam(&self->moves, range.first, range.count).kind != SEAM_JUMPS};
}

void editor_take_footsteps(scene_editor *self) {
  const stride *walk = editor_stride(self);
  editor_apply(self, (scene_edit){EDIT_SET_CUES, .name = "footstep", .poses = walk->footsteps,
                                  .pose_count = walk->footstep_count});
}

static scene_edit edit_of_cut(const scene_editor *self, int number) {
  const proposed_scene *cut = &self->cuts.scenes[number];
  const char *name = *cut->name && !is_taken(self, cut->name) ? cut->name : NULL;
  return (scene_edit){EDIT_ADD,
                      .name = name,
                      .first = cut->first,
                      .count = cut->count,
                      .fps = NEW_SCENE_FPS,
                      .loop = cut->loop};
}

void editor_accept_cut(scene_editor *self, int cut) {
  editor_apply(self, edit_of_cut(self, cut));
}

// A sidecar needs a scene, so one guess is left to be deleted last.
static void add_cuts(scene_editor *self) {
  scene_document *document = self->scenes.document;
  bool replacing = editor_has_guesses(self), done = true;
  scene_document_begin_step(document);
  for (int i = self->lanes.scene_count - 1; replacing && i > 0; i--)
    scene_document_apply(document, &(scene_edit){EDIT_DELETE, .scene = i});
  if (replacing) scene_document_apply(document, &(scene_edit){EDIT_RENAME, .name = "the_guess"});
  for (int i = 0; done && i < self->cuts.count; i++) {
    scene_edit edit = edit_of_cut(self, i);
    if (!replacing && !editor_offers_cut(self, i)) continue;
    if (scene_document_apply(document, &edit)) continue;
    edit.name = NULL; // a pose's name may be one that a sidecar cannot hold
    done = scene_document_apply(document, &edit);
  }
  if (replacing && done) scene_document_apply(document, &(scene_edit){.kind = EDIT_DELETE});
  show_change(self, done);
  scene_document_end_step(document);
  if (replacing) editor_choose_scene(self, 0);
}

void editor_accept_cuts(scene_editor *self) {
  editor_drop(self);
  if (!can_edit(self, EDIT_ADD)) return;
  scene_edit any = editor_new_scene(self, (pose_range){0, 1});
  char *warning = warning_of(self, &any);
  if (warning) {
    ask(self, ASK_CUTS, warning);
  } else {
    add_cuts(self);
  }
}

void editor_undo(scene_editor *self) {
  editor_drop(self);
  if (!self->asking && editor_status(self).can_undo)
    show_change(self, scene_document_undo(self->scenes.document));
}

void editor_redo(scene_editor *self) {
  editor_drop(self);
  if (!self->asking && editor_status(self).can_redo)
    show_change(self, scene_document_redo(self->scenes.document));
}

// ---- Saving ------------------------------------------------------------------------------------

// One model that cannot be saved does not hold up the others.
static bool save_all(scene_editor *self) {
  char *messages = NULL;
  bool saved = true;
  for (int i = 0; i < self->document_count; i++) {
    if (!scene_document_describe(self->documents[i]).unsaved) continue;
    saved &= scene_document_save(self->documents[i]);
    const char *message = scene_document_describe(self->documents[i]).message;
    replace_text(&messages,
                 messages ? text_format("%s; %s", messages, message) : text_copy(message));
  }
  browser_use_document(&self->scenes, self->scenes.document); // a save takes in outside edits
  show_scenes(self);
  tell(self, messages ? messages : "there is nothing to save", !saved);
  free(messages);
  return saved;
}

// NULL unless a save would give some model its first sidecar.
static char *first_sidecar_warning(const scene_editor *self) {
  for (int part = 0; part_at(self, part); part++) {
    const md25_part_info *info = part_at(self, part);
    if (info->sidecar || !browser_offers_part(&self->scenes, part) ||
        !editor_part_is_unsaved(self, part))
      continue;
    return text_format("This is the first sidecar of %s, so its scenes get the numbers that are "
                       "listed here. A DarkPlaces game that uses the old ones will need changing.",
                       path_file_name(info->mesh->path));
  }
  return NULL;
}

void editor_save(scene_editor *self) {
  editor_drop(self);
  if (self->asking) return;
  char *warning = first_sidecar_warning(self);
  if (warning) {
    ask(self, ASK_SAVE, warning);
  } else {
    save_all(self);
  }
}

void editor_ask_to_quit(scene_editor *self) {
  editor_drop(self);
  char *warning = first_sidecar_warning(self);
  ask(self, ASK_QUIT, text_format("Some scenes have unsaved edits. %s", warning ? warning : ""));
  free(warning);
}

void editor_reply(scene_editor *self, editor_answer answer) {
  question_kind asked = self->asking;
  ask(self, ASK_NOTHING, NULL);
  if (answer == ANSWER_CANCEL) return;
  if (asked == ASK_EDIT) apply_held(self);
  if (asked == ASK_CUTS) add_cuts(self);
  if (asked == ASK_SAVE) save_all(self);
  if (asked == ASK_QUIT) self->may_quit = answer == ANSWER_DISCARD || save_all(self);
}
