#include "trooper.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TICKS_A_SECOND = 20 };

static void report(void *user, const md25_message *message) {
  (void)user;
  fprintf(stderr, "%s:%d: %s\n", message->file, message->line, message->text);
}

// Lets md25 stop rules that would hold up the game.
static double processor_time(void *user) {
  (void)user;
  return (double)clock() / CLOCKS_PER_SEC;
}

bool trooper_open(trooper *self, md25_host files) {
  *self = (trooper){.pose.size = sizeof self->pose};
  files.report = report;
  files.processor_time = processor_time;
  self->character = md25_character_load(&files, "players/demo", NULL);
  self->world = self->character ? md25_world_create(&files) : NULL;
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
}

static void tick(trooper *self, double now) {
  int sweep = abs(self->ticks % 80 - 40); // from 40 to 0 and back, in four seconds
  md25_actor_set_number(self->world, self->actor, self->forward, 300);
  md25_actor_set_number(self->world, self->actor, self->pitch, 2 * sweep - 40);
  if (self->ticks % 10 == 0) md25_actor_signal(self->world, self->actor, self->fire, now);
  md25_world_step(self->world, now);
}

// A pose is a function of the time, so the picture is smooth however slow the ticks are.
void trooper_advance(trooper *self, double now) {
  for (; self->ticks <= now * TICKS_A_SECOND; self->ticks++) {
    tick(self, (double)self->ticks / TICKS_A_SECOND);
  }
  md25_actor_pose(self->world, self->actor, now, MD25_THIRD_PERSON, &self->pose);
}
