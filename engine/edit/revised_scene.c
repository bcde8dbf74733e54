#include "edit/revised_scene.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/md25/src/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DARKPLACES_NAME_BYTES = 31 };

// ---- Names -------------------------------------------------------------------------------------

static char *check_text(const char *name) {
  if (!name || !*mdi_skip_blanks(name)) return text_copy("the name is empty; type one");
  char *safe = text_copy(name);
  text_sanitize(safe);
  bool plain = strcmp(safe, name) == 0;
  free(safe);
  return plain ? NULL : text_copy("a name cannot have a control character, such as a tab");
}

// `own` is the scene that may have the name already, or -1.
static char *check_scene_name(const scene_order *scenes, const char *name, int own) {
  char *problem = check_text(name);
  if (problem) return problem;
  if (strpbrk(name, "\"\\")) return text_copy("a sidecar cannot hold a name with \" or \\ in it");
  if (mdi_trim(whole_text(name)).length != whole_text(name).length)
    return text_copy("the name starts or ends with a space; remove that");
  if (strlen(name) > DARKPLACES_NAME_BYTES) {
    return text_format("DarkPlaces would cut \"%s\" to %d bytes; choose a shorter name", name,
                       DARKPLACES_NAME_BYTES);
  }
  if (text_starts_with(name, "groupified_"))
    return text_copy("names that start with groupified_ are for scenes that have none");
  int other = scene_order_find(scenes, name);
  if (other < 0 || other == own) return NULL;
  return text_format("scene %d is called \"%s\" already; choose another name, or change that scene",
                     other, scenes->items[other].values.scene.info.name);
}

static char *check_cue_name(const char *name) {
  char *problem = check_text(name);
  if (problem) return problem;
  bool one_word = !strpbrk(name, "@,;") && !strstr(name, "*/");
  for (const char *c = name; *c; c++) one_word &= mdi_blank_length(c) == 0;
  return one_word ? NULL : text_copy("a cue's name is one word, with no @, comma, semicolon or */");
}

static char *unused_name(const scene_order *scenes) {
  for (int number = 1;; number++) {
    char *name = text_format("scene%d", number);
    if (scene_order_find(scenes, name) < 0) return name;
    free(name);
  }
}

// The length of a name without its variant's letter. The end of "lean_l" is no such letter, unless
// there is a "lean" or a "lean_a".
static int stem_length(const scene_order *scenes, const char *name) {
  int stem = (int)strlen(name) - 2;
  if (stem < 1 || name[stem] != '_' || !is_letter(name[stem + 1])) return stem + 2;
  char *first = text_format("%.*s_a", stem, name);
  bool has_family = scene_order_find(scenes, first) >= 0;
  first[stem] = '\0';
  has_family |= scene_order_find(scenes, first) >= 0;
  free(first);
  return has_family ? stem : stem + 2;
}

// Rules take NAME for the first variant, so it keeps its name.
static char *name_variant(revised_scene *self, const scene_order *scenes) {
  if (!self->values.is_named)
    return text_copy("a variant is named after its scene; name that first");
  const char *name = self->values.scene.info.name;
  int stem = stem_length(scenes, name);
  self->values.scene.info.name = self->name = text_format("%.*s_b", stem, name);
  char *letter = &self->name[stem + 1];
  if (name[stem] && name[stem + 1] <= 'Z') *letter = 'B';
  while (fold_case(*letter) < 'z' && scene_order_find(scenes, self->name) >= 0) ++*letter;
  return check_scene_name(scenes, self->name, -1);
}

static char *set_name(revised_scene *self, const scene_order *scenes, const char *name, int own) {
  self->values.scene.info.name = name;
  self->values.is_named = true;
  return check_scene_name(scenes, name, own);
}

// ---- Numbers -----------------------------------------------------------------------------------

// To five digits, which is finer than feet can be measured.
static double rounded_speed(double speed) {
  char text[32];
  snprintf(text, sizeof text, "%.5g", speed);
  return strtod(text, NULL);
}

static char *set_rate(md25_scene *scene, float fps) {
  if (!(fps >= 1 && isfinite(fps)))
    return text_copy("a sidecar's rate is 1 or more; to play it slower, give a rate in the rules");
  if (fps != scene->fps) scene->speed = rounded_speed(scene->speed * fps / scene->fps);
  scene->fps = fps;
  return NULL;
}

static char *set_range(revised_scene *self, int first, int count, int pose_count) {
  if (first < 0 || count < 1 || count > pose_count - first)
    return text_format("a scene has one or more of the poses from 0 to %d", pose_count - 1);
  md25_scene *scene = &self->values.scene.info;
  // How far along the order of play each pose that stays in the scene moves.
  int shift = scene->reversed ? first + count - scene->first - scene->count : scene->first - first;
  for (int i = 0; i < self->values.scene.cue_count; i++)
    self->cues[i].pose = SDL_clamp(self->cues[i].pose + shift, 0, count - 1);
  if (scene->lead_in > 0) scene->lead_in = SDL_clamp(scene->lead_in + shift, 0, count - 1);
  scene->first = first;
  scene->count = count;
  return NULL;
}

// ---- Cues --------------------------------------------------------------------------------------

static char *check_pose(const revised_scene *self, int pose) {
  int count = self->values.scene.info.count;
  if (pose >= 0 && pose < count) return NULL;
  return text_format("a cue is on one of its scene's poses, here from 0 to %d", count - 1);
}

static char *add_cue(revised_scene *self, int pose, const char *name) {
  int number = self->values.scene.cue_count++;
  self->cues[number] = (written_cue){pose, name};
  self->old_cues[number] = -1;
  char *problem = check_cue_name(name);
  return problem ? problem : check_pose(self, pose);
}

static void delete_cue(revised_scene *self, int number) {
  for (int i = number, last = --self->values.scene.cue_count; i < last; i++) {
    self->cues[i] = self->cues[i + 1];
    self->old_cues[i] = self->old_cues[i + 1];
  }
}

// Cues that have the name already are moved, so that they keep their places in the line.
static char *set_cues(revised_scene *self, const scene_edit *edit) {
  char *problem = check_cue_name(edit->name);
  int placed = 0;
  for (int i = 0; !problem && i < self->values.scene.cue_count; i++) {
    if (strcmp(self->cues[i].name, edit->name) != 0) continue;
    if (placed < edit->pose_count) {
      self->cues[i].pose = edit->poses[placed++];
      problem = check_pose(self, self->cues[i].pose);
    } else {
      delete_cue(self, i--);
    }
  }
  while (!problem && placed < edit->pose_count)
    problem = add_cue(self, edit->poses[placed++], edit->name);
  return problem;
}

static char *change_cue(revised_scene *self, const scene_edit *edit) {
  if (edit->cue < 0 || edit->cue >= self->values.scene.cue_count)
    return text_copy("that cue is no longer there");
  if (edit->kind == EDIT_MOVE_CUE) {
    self->cues[edit->cue].pose = edit->pose;
    return check_pose(self, edit->pose);
  }
  if (edit->kind == EDIT_RENAME_CUE) {
    self->cues[edit->cue].name = edit->name;
    return check_cue_name(edit->name);
  }
  delete_cue(self, edit->cue);
  return NULL;
}

// ---- Edits -------------------------------------------------------------------------------------

static void start_from(revised_scene *self, const scene_values *old, int more_cues) {
  size_t room = (size_t)old->scene.cue_count + (size_t)more_cues;
  *self = (revised_scene){.values = *old,
                          .cues = allocate(room, sizeof *self->cues),
                          .old_cues = allocate(room, sizeof *self->old_cues)};
  self->values.scene.cues = self->cues;
  for (int i = 0; i < old->scene.cue_count; i++) {
    self->cues[i] = old->scene.cues[i];
    self->old_cues[i] = i;
  }
}

static char *create_new(revised_scene *self, const scene_order *scenes, const scene_edit *edit,
                        int pose_count) {
  start_from(self,
             &(scene_values){.scene.info = {.fps = 1, .loop = edit->loop, .rows = 1}, .bones = ""},
             1);
  if (!edit->name) self->name = unused_name(scenes);
  char *problem = set_name(self, scenes, edit->name ? edit->name : self->name, -1);
  if (!problem) problem = set_range(self, edit->first, edit->count, pose_count);
  return problem ? problem : set_rate(&self->values.scene.info, edit->fps);
}

char *revised_scene_create(revised_scene *self, const scene_order *scenes, const scene_edit *edit,
                           int pose_count) {
  if (edit->kind == EDIT_ADD) return create_new(self, scenes, edit, pose_count);
  start_from(self, &scenes->items[edit->scene].values, 1 + SDL_max(edit->pose_count, 0));
  md25_scene *scene = &self->values.scene.info;
  switch (edit->kind) {
  case EDIT_RENAME:
    return set_name(self, scenes, edit->name, edit->scene);
  case EDIT_RATE:
    return set_rate(scene, edit->fps);
  case EDIT_RANGE:
    return set_range(self, edit->first, edit->count, pose_count);
  case EDIT_VARIANT:
    return name_variant(self, scenes);
  case EDIT_ADD_CUE:
    return add_cue(self, edit->pose, edit->name);
  case EDIT_SET_CUES:
    return set_cues(self, edit);
  case EDIT_SPEED:
    scene->speed = rounded_speed(edit->speed);
    return NULL;
  case EDIT_LOOP:
    scene->loop = edit->loop;
    if (!edit->loop) scene->lead_in = 0;
    return NULL;
  default:
    return change_cue(self, edit);
  }
}

void revised_scene_free(revised_scene *self) {
  free(self->name);
  free(self->cues);
  free(self->old_cues);
}
