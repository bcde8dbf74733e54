#include "bake/bake.h"

#include "bake/bake_files.h"
#include "bake/clips/clips.h"
#include "bake/clips/lenders.h"
#include "bake/legs/leg_moves.h"
#include "bake/parts/parts.h"
#include "bake/torso/torso_moves.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/progress.h"
#include "base/report.h"
#include "base/text.h"
#include "files/new_files.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// Each stage fills in more of it, and all is freed at the end.
typedef struct bake {
  const bake_request *request;
  char *folder, *recipe_path;
  recipe *choices;
  float height;
  bool for_quake2;
  gltf file;
  rig body;
  weapon_list weapons;
  lender_list lenders;
  clip_library *clips;
  move_list moves;
  bundle files;
} bake;

// ---- The options that the recipe remembers -----------------------------------------------------

static bool choose_height(bake *self) {
  static const char about[] = "How tall it stands, as --height says. Its soles are at -24.";
  double given = self->request->height;
  number_text text = number_format_exactly(given);
  self->height = given > 0 ? (float)given : BAKE_USUAL_HEIGHT;
  recipe_option(self->choices, "height", about, given > 0 ? text.text : NULL);
  recipe_guess(self->choices, "height", about, "%d", BAKE_USUAL_HEIGHT);
  return given > 0 ||
         recipe_number(self->choices, "height", BAKE_LEAST_HEIGHT, BAKE_MOST_HEIGHT, &self->height);
}

static bool choose_game(bake *self) {
  static const char about[] =
      "Whose limits the mesh and the skin keep to: md25, or quake2 as --for says.";
  const char *game =
      recipe_option(self->choices, "for", about, self->request->for_quake2 ? "quake2" : NULL);
  recipe_guess(self->choices, "for", about, "md25");
  self->for_quake2 = game && text_compare(game, "quake2") == 0;
  return !game || self->for_quake2 || text_compare(game, "md25") == 0 ||
         recipe_refuse(self->choices, "for", "for takes md25 or quake2, not \"%s\"", game);
}

// ---- The stages --------------------------------------------------------------------------------

static bool read_recipe(bake *self) {
  return recipe_read(self->choices, self->recipe_path) && choose_height(self) && choose_game(self);
}

static bool read_files(bake *self) {
  return bake_read_source(&self->file, self->request) &&
         lender_list_read(&self->lenders, self->request, self->folder, self->height, self->choices);
}

// An exported character that has no bones has only its poses, and nothing to make new ones with.
static bool check_not_exported(const gltf *file) {
  for (int i = 0; i < file->primitive_count; i++) {
    if (file->primitives[i].skinned) return true;
  }
  return !file->animation_lines ||
         FAIL(file->path, 0,
              "md25 export wrote this, and it has no rig to bake a player from. Give -o FILE.md2 "
              "for one model; or to change a part, export that part's .md2 alone and bake it back "
              "over that file");
}

static bool find_body(bake *self) {
  if (!check_not_exported(&self->file)) return false;
  if (rig_find(&self->body, &self->file, self->height, self->choices))
    return weapon_list_find(&self->weapons, &self->body, self->choices);
  if (system_path_kind(self->recipe_path) == PATH_MISSING)
    report_note("a recipe goes in %s, with lines such as: chest = Spine2", self->recipe_path);
  return false;
}

static bool make_moves(bake *self) {
  self->clips = clips_create(&self->body, self->lenders.rigs, self->lenders.count, self->choices);
  if (!leg_moves_add(&self->moves, &self->body, self->clips, self->choices)) return false;
  add_torso_moves(&self->moves, &self->body, &self->weapons, self->clips);
  return extra_moves_add(&self->moves, self->clips, self->choices) && !clips_failed(self->clips) &&
         recipe_check_keys(self->choices);
}

static bool make_files(bake *self) {
  char *name = new_files_folder_name(self->folder);
  parts_plan plan = {.body = &self->body,
                     .moves = &self->moves,
                     .weapons = &self->weapons,
                     .name = name,
                     .for_quake2 = self->for_quake2};
  bool made = parts_add(&plan, &self->files);
  bundle_add(&self->files, RECIPE_NAME, recipe_text(self->choices));
  free(name);
  return made;
}

static bool install(bake *self) {
  if (!bake_install(self->request, &self->files, self->folder, ".md25-baked")) return false;
  fflush(stdout);
  recipe_print(self->choices);
  report_note("to change a guess, edit %s and bake again", self->recipe_path);
  return true;
}

bool bake_player(const bake_request *request) {
  bake self = {request, new_files_tidy_folder(request->output), .choices = recipe_create()};
  self.recipe_path = path_join(self.folder, RECIPE_NAME);
  bool (*const stages[])(bake *) = {read_recipe, read_files, find_body,
                                    make_moves,  make_files, install};
  bool baked = true;
  for (int i = 0; baked && i < COUNT_OF(stages); i++) {
    progress_show("stage", i + 1, COUNT_OF(stages));
    baked = stages[i](&self);
  }
  progress_clear();
  bundle_free(&self.files);
  move_list_free(&self.moves);
  if (self.clips) clips_free(self.clips);
  lender_list_free(&self.lenders);
  weapon_list_free(&self.weapons);
  rig_free(&self.body);
  gltf_free(&self.file);
  recipe_free(self.choices);
  free(self.recipe_path);
  free(self.folder);
  return baked;
}
