#include "session.h"

#include "drawing.h"
#include "libraries.h"
#include "sounds.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct session {
  char folder[PATH_SIZE];
  running_mod *mod; // NULL until it is loaded
  bool has_shaders;
  bool replacing; // the game's players, in this frame
  bool cues_due;  // this frame's have not been played yet
  players players;
  scene scene;
  drawing drawing;
  sounds sounds;
};

session *session_open(void) {
  session *self = calloc(1, sizeof *self);
  if (!self) return NULL;
  find_packed_folder(self->folder);
  self->sounds.folder = self->folder;
  scene_clear(&self->scene);
  return self;
}

void session_close(session *self) {
  if (!self) return;
  sounds_forget(&self->sounds);
  drawing_stop(&self->drawing);
  running_mod_close(self->mod);
  free(self);
}

// ---- The mod -----------------------------------------------------------------------------------

static void prepare_loaded_mod(session *self) {
  const game_table *table = running_mod_table(self->mod);
  for (int i = 0; i < table->row_count; i++) {
    const char *fault = table_row_fault(&table->rows[i]);
    if (fault) engine_say(TABLE_FILE ":%d: error: %s", table->rows[i].line, fault);
  }
  const md25_character *character = running_mod_character(self->mod);
  if (character) skins_load_default(&self->drawing.skins, running_mod_host(self->mod), character);
}

void session_load(session *self) {
  static const char *const kinds[] = {TABLE_KINDS, NULL};
  char source[PATH_SIZE];
  engine_path_variable("md25_mod", source);
  unsigned engine_mode = system_maths_begin();
  self->mod = running_mod_open(&(mod_setup){.folder = self->folder,
                                            .source = source,
                                            .table = TABLE_FILE,
                                            .table_kinds = kinds,
                                            .print = engine_print});
  self->has_shaders = self->mod && drawing_start(&self->drawing, self->mod, self->folder);
  if (self->has_shaders) prepare_loaded_mod(self);
  system_maths_end(engine_mode);
}

static void reload_if_saved(session *self) {
  mod_change change = running_mod_poll(self->mod);
  if (change == MOD_UNCHANGED) return;
  if (change == MOD_REPLACED) players_forget_actors(&self->players);
  skins_forget(&self->drawing.skins);
  sounds_forget(&self->sounds);
  prepare_loaded_mod(self);
}

void session_begin_frame(session *self, int time, bool in_demo) {
  if (!self->mod || !self->has_shaders) return;
  unsigned engine_mode = system_maths_begin();
  reload_if_saved(self);
  players_update(&self->players, self->mod, time, in_demo);
  self->replacing = running_mod_step(self->mod, time / 1000.0);
  self->cues_due = self->replacing;
  drawing_begin_frame(&self->drawing, time / 1000.0);
  system_maths_end(engine_mode);
}

void session_describe(session *self) {
  if (!self->mod) return;
  const drawing *drawn = &self->drawing;
  running_mod_describe(self->mod);
  if (!self->replacing) {
    engine_say("all players are the game's own");
    return;
  }
  engine_say(
      "of the players in the last frame, it drew %d as the character, and %d as the game's own",
      drawn->characters, drawn->stock_players);
  engine_say("it used %d of %d polygons", drawn->polygons, drawn->max_polygons);
}

// ---- The real module's calls -------------------------------------------------------------------

// Only players who are in plain sight are heard, as a cue could give an invisible one away.
static void play_cues(session *self) {
  const md25_cue *cue = NULL;
  for (int i = 0; (cue = md25_world_cue(running_mod_world(self->mod), i)) != NULL; i++) {
    int entity = players_entity_of(&self->players, cue->actor);
    const stock_player *stock = scene_player(&self->scene, entity);
    if (stock && !stock_is_invisible(stock))
      sounds_play(&self->sounds, self->mod, cue->name, entity);
  }
}

static void finish_scene(session *self, const q3_view *view) {
  if (self->scene.player_count > 0) {
    unsigned engine_mode = system_maths_begin();
    drawing_add_players(&self->drawing, &self->scene, &self->players, view);
    if (self->cues_due) play_cues(self);
    self->cues_due = false;
    system_maths_end(engine_mode);
  }
  scene_clear(&self->scene);
}

static float float_of(intptr_t argument) {
  int32_t bits = (int32_t)argument;
  float value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static const void *pointer_of(intptr_t argument) {
  return (const void *)argument; // NOLINT(performance-no-int-to-ptr): the engine's convention
}

static dynamic_light light_of(const intptr_t *arguments) {
  const float *origin = pointer_of(arguments[0]);
  return (dynamic_light){{origin[0], origin[1], origin[2]},
                         float_of(arguments[1]),
                         {float_of(arguments[2]), float_of(arguments[3]), float_of(arguments[4])}};
}

// Returns whether the engine is to have the call now.
static bool watch(session *self, int number, const intptr_t *arguments) {
  switch (number) {
  case CALL_CLEAR_SCENE:
    scene_clear(&self->scene);
    break;
  case CALL_PLACE_ENTITY:
    scene_begin_entity(&self->scene, (int)arguments[0]);
    break;
  case CALL_ADD_MODEL:
    return !scene_hold(&self->scene, pointer_of(arguments[0]));
  case CALL_ADD_LIGHT:
    scene_add_light(&self->scene, light_of(arguments));
    break;
  case CALL_ADD_POLYGON:
    drawing_count_polygons(&self->drawing, 1, (int)arguments[1]);
    break;
  case CALL_ADD_POLYGONS:
    drawing_count_polygons(&self->drawing, (int)arguments[3], (int)arguments[1]);
    break;
  case CALL_RENDER_SCENE:
    finish_scene(self, pointer_of(arguments[0]));
    break;
  default:
    break;
  }
  return true;
}

intptr_t session_relay(session *self, intptr_t number, const intptr_t arguments[CALL_ARGUMENTS]) {
  if (self->replacing && !watch(self, (int)number, arguments)) return 0;
  intptr_t result = engine_forward(number, arguments);
  if ((int)number == CALL_LOAD_MODEL)
    scene_note_model(&self->scene, pointer_of(arguments[0]), (int)result);
  return result;
}
