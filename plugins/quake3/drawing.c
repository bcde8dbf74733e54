#include "drawing.h"

#include "muzzle.h"
#include "table.h"
#include "teams.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

enum {
  LEAST_POLYGONS = 600, // the renderer has room for these, whatever the variables say
  LEAST_VERTICES = 3000
};

static int at_least(int least, int value) {
  return value > least ? value : least;
}

bool drawing_start(drawing *self, running_mod *mod, const char *folder) {
  self->mod = mod;
  self->skins.folder = folder;
  self->pose.size = sizeof self->pose;
  self->max_polygons = at_least(LEAST_POLYGONS, engine_number("r_maxpolys"));
  self->max_vertices = at_least(LEAST_VERTICES, engine_number("r_maxpolyverts"));
  if (engine_load_shader(BARE_SHADER)) return true;
  engine_say("error: the game has not found the shaders in %s, so players are its own; start it "
             "with the command that \"md25 pack\" prints",
             folder);
  return false;
}

void drawing_stop(drawing *self) {
  skins_forget(&self->skins);
  triangles_free(&self->triangles);
}

// ---- Room for polygons -------------------------------------------------------------------------

void drawing_begin_frame(drawing *self, double time) {
  self->time = time;
  self->polygons = self->vertices = self->surfaces = 0;
  self->characters = self->stock_players = 0;
}

void drawing_count_polygons(drawing *self, int count, int vertices_each) {
  self->polygons += count;
  self->vertices += count * vertices_each;
}

// The renderer drops what it has no room for without a word. `views` is 2 with a mirror.
static bool make_room(drawing *self, int count, int views) {
  bool within_variables = self->polygons + count < self->max_polygons &&
                          self->vertices + 3 * count < self->max_vertices;
  bool within_engine = self->surfaces + views * count <= MAX_FRAME_TRIANGLES;
  if (within_variables && within_engine) {
    drawing_count_polygons(self, count, 3);
    self->surfaces += views * count;
    return true;
  }
  if (self->ran_out) return false;
  self->ran_out = true;
  if (within_engine) {
    engine_say("warning: r_maxpolys (%d) and r_maxpolyverts (%d) leave no room for some players, "
               "who are the game's own; raise them and run vid_restart",
               self->max_polygons, self->max_vertices);
  } else {
    engine_say("warning: the limit of %d triangles in a frame leaves no room for some players, who "
               "are the game's own",
               MAX_FRAME_TRIANGLES);
  }
  return false;
}

// ---- The character -----------------------------------------------------------------------------

// The game shows a powerup by adding a model again in a shader of its own, whose effects need
// normals, which polygons lack. Returns false if it shows none that has a `shell` row.
static bool find_shell(const drawing *self, const stock_player *stock, float colour[3]) {
  const game_table *table = running_mod_table(self->mod);
  for (int m = 1; m < stock->model_count; m++) {
    if (!stock->models[m].shader) continue;
    for (const table_row *row = table->rows; row < table->rows + table->row_count; row++) {
      if (table_row_is(row, "shell") && engine_load_shader(row->key) == stock->models[m].shader)
        return table_row_colour(row, 0, colour);
    }
  }
  return false;
}

static bool gather_part(drawing *self, const md25_part *part, const placement *place,
                        const float *shell) {
  md25_box box = md25_part_bounds(part);
  if (place->choice == SEEN_BY_EYE && !box_in_view(&box, place)) return true;
  bool gathered = triangles_place_part(&self->triangles, part, place, shell);
  for (int i = 0; gathered && i < part->mesh->surface_count; i++) {
    if (part->skins[i].hidden) continue;
    int shader = shell ? engine_load_shader(SHELL_SHADER)
                       : skins_shader(&self->skins, running_mod_host(self->mod), &part->skins[i]);
    gathered = triangles_add(&self->triangles, part->mesh, i, place, shader);
  }
  return gathered;
}

static bool gather_pose(drawing *self, const placement *place, const float *shell) {
  for (int i = 0; i < self->pose.part_count; i++) {
    if (!gather_part(self, &self->pose.parts[i], place, shell)) return false;
  }
  return true;
}

// Returns false, having drawn nothing, if the character cannot be drawn whole.
static bool draw_character(drawing *self, const scene *held, const stock_player *stock,
                           const player *who, const q3_view *view) {
  const q3_model *legs = &stock->models[0];
  bool in_mirrors_only = legs->flags & MODEL_IN_MIRRORS_ONLY;
  if (!md25_actor_pose(running_mod_world(self->mod), who->actor, self->time, MD25_THIRD_PERSON,
                       &self->pose))
    return false;
  if (in_mirrors_only && !held->has_mirror) return true;

  placement place = {.view = view,
                     .choice = in_mirrors_only    ? HIDDEN_FROM_EYE
                               : held->has_mirror ? ALL_TRIANGLES
                                                  : SEEN_BY_EYE,
                     .light = light_at(legs->lighting_origin, held->lights, held->light_count)};
  memcpy(place.origin, legs->origin, sizeof place.origin);
  wear_team_colours(self->mod, who->last.team, &self->pose, place.tint);

  float shell[3];
  self->triangles.count = 0;
  if (!gather_pose(self, &place, NULL)) return false;
  if (find_shell(self, stock, shell) && !gather_pose(self, &place, shell)) return false;
  if (!make_room(self, self->triangles.count, held->has_mirror ? 2 : 1)) return false;
  triangles_draw(&self->triangles);
  return true;
}

// A bolt of lightning comes after the flash that it starts from.
static void add_flash(drawing *self, const scene *held, const stock_player *stock) {
  q3_model flash = stock->models[stock->model_count - 1];
  for (int i = 0; i < stock->model_count; i++) {
    q3_model model = stock->models[i];
    if (scene_role(held, &model) != ROLE_FLASH) continue;
    if (model.kind == KIND_LIGHTNING) {
      memcpy(model.origin, flash.origin, sizeof model.origin);
    } else {
      move_to_muzzle(&model, &self->pose, stock->models[0].origin, &self->triangles.part);
      flash = model;
    }
    engine_add_model(&model);
  }
}

// ---- A scene -----------------------------------------------------------------------------------

typedef struct ranked_player {
  float distance;
  const stock_player *stock;
} ranked_player;

static int nearest_first(const void *a, const void *b) {
  float first = ((const ranked_player *)a)->distance, second = ((const ranked_player *)b)->distance;
  return (first > second) - (first < second);
}

void drawing_add_players(drawing *self, const scene *held, const players *known,
                         const q3_view *view) {
  ranked_player ranks[MAX_STOCK_PLAYERS];
  for (int i = 0; i < held->player_count; i++) {
    const stock_player *stock = &held->players[i];
    ranks[i] = (ranked_player){distance_between(stock->models[0].origin, view->eye), stock};
  }
  qsort(ranks, (size_t)held->player_count, sizeof *ranks, nearest_first);

  for (int i = 0; i < held->player_count; i++) {
    const stock_player *stock = ranks[i].stock;
    const player *who = &known->by_entity[stock->entity];
    bool replaceable =
        who->present && !stock_is_invisible(stock) && !(view->flags & VIEW_WITHOUT_MAP);
    if (replaceable && draw_character(self, held, stock, who, view)) {
      add_flash(self, held, stock);
      self->characters++;
    } else {
      for (int m = 0; m < stock->model_count; m++) engine_add_model(&stock->models[m]);
      self->stock_players++;
    }
  }
}
