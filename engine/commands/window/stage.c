#include "commands/window/stage.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system_desktop.h"

#include <stdlib.h>

static const char *keep(stage *self, const char *text) {
  return text ? name_set_keep(&self->strings, text) : NULL;
}

static void take_choice(stage *self, const options *given, stage_choice choice) {
  self->choice = (stage_choice){keep(self, choice.character), keep(self, choice.game),
                                keep(self, choice.rules)};
  options *chosen = &self->chosen;
  *chosen = *given;
  chosen->operands = allocate(1, sizeof *chosen->operands);
  chosen->simulation.character = chosen->operands[0] = self->choice.character;
  chosen->operand_count = choice.character != NULL;
  chosen->simulation.rules = self->choice.rules;
  chosen->games = allocate((size_t)given->game_count + 1, sizeof *chosen->games);
  for (int i = 0; i < given->game_count; i++) chosen->games[i] = given->games[i];
  if (choice.game) chosen->games[chosen->game_count++] = self->choice.game;
}

// The demo gets a table and a second actor as props, unless a scenario is to move it.
static bool open_scenery(stage *self) {
  static const prop_setup usual[] = {{"props/table", -10, 125, 90, NULL},
                                     {host_demo_character, -150, 70, -25, "red"}};
  const options *chosen = &self->chosen;
  host *owner = &self->files.host;
  if (self->choice.character ||
      options_first_given(chosen, OPTIONS(OPTION_PROP, OPTION_INPUT, OPTION_CONNECT)))
    return prop_view_open(&self->scenery, owner, chosen->props, chosen->prop_count);
  owner->overlaid = host_demo_character; // whatever the working folder has of that name
  return prop_view_open(&self->scenery, owner, usual, COUNT_OF(usual));
}

stage *stage_open(const command *viewer, const options *given, stage_choice choice) {
  stage *self = allocate(1, sizeof *self);
  take_choice(self, given, choice);
  report_listen(NULL, NULL);
  host *owner = &self->files.host;
  bool opened = command_host_open(&self->files, viewer, &self->chosen);
  if (choice.game && !self->chosen.mod) owner->overlaid = self->choice.character;
  self->is_ready =
      opened &&
      live_session_open(&self->live, owner, &self->chosen.simulation, &self->chosen.net) &&
      open_scenery(self);
  return self;
}

static bool is_mod_on_disk(const stage *self) {
  return self->chosen.mod && !self->chosen.mod->packed;
}

bool stage_can_be_mended(const stage *self) {
  return is_mod_on_disk(self) && self->live.current;
}

void stage_record_in_own_folder(stage *self) {
  self->live.recordings = self->recordings =
      is_mod_on_disk(self) ? system_real_path(self->chosen.mod->root) : system_documents_folder();
}

void stage_close(stage *self) {
  if (!self) return;
  prop_view_close(&self->scenery);
  if (self->live.current) live_session_close(&self->live);
  command_host_close(&self->files);
  free(self->recordings);
  free(self->chosen.operands);
  free(self->chosen.games);
  name_set_clear(&self->strings);
  free(self);
}
