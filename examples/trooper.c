#include "trooper.h"

#include <stdlib.h>

enum { TICKS_A_SECOND = 20 };

bool trooper_open(trooper *self, const char *game) {
  *self = (trooper){.files = md25_files_create(NULL), .pose.size = sizeof self->pose};
  if (!self->files || !md25_files_add(self->files, game)) return false;
  self->host = md25_files_host(self->files);
  self->character = md25_character_load(self->host, "players/demo", NULL);
  self->world = self->character ? md25_world_create(self->host) : NULL;
  md25_rules *rules = self->world ? md25_rules_load(self->world, self->character, NULL) : NULL;
  if (!rules) return false;
  self->actor = md25_actor_create(self->world, rules, 1);
  self->forward = md25_world_input(self->world, "forward");
  self->pitch = md25_world_input(self->world, "pitch");
  self->fire = md25_world_input(self->world, "fire");
  return self->actor.generation != 0;
}

void trooper_close(trooper *self) {
  md25_world_destroy(self->world);
  md25_character_free(self->character);
  md25_files_destroy(self->files);
}

static void tick(trooper *self, double now) {
  int sweep = abs(self->ticks % 80 - 40); // from 40 to 0 and back, in four seconds
  md25_actor_set_number(self->world, self->actor, self->forward, 300);
  md25_actor_set_number(self->world, self->actor, self->pitch, 2 * sweep - 40);
  if (self->ticks % 10 == 0) md25_actor_signal(self->world, self->actor, self->fire, now);
  md25_world_step(self->world, now);
}

// One tick ago lies between the last two steps, where md25 blends the turn and the aim.
void trooper_advance(trooper *self, double now) {
  for (; self->ticks <= now * TICKS_A_SECOND; self->ticks++) {
    tick(self, (double)self->ticks / TICKS_A_SECOND);
  }
  double shown = now - 1.0 / TICKS_A_SECOND;
  md25_actor_pose(self->world, self->actor, shown, MD25_THIRD_PERSON, &self->pose);
}
