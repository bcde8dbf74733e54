#include "workbench/scene_log.h"

#include "base/number.h"
#include "base/text.h"

void scene_log_print_header(const session *run) {
  puts(run->client ? "time\tpart\tscene\tactor" : "time\tpart\tscene");
  fflush(stdout);
}

static void print_actor(scene_log *self, const posed_actor *seen, double now) {
  const md25_pose *pose = &seen->pose;
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    const char *name = part->scene->name;
    uint32_t checksum = SDL_crc32((Uint32)part->frames[0] + 1, name, SDL_strlen(name));
    if (self->logged[seen->slot][part->index] == checksum) continue;
    self->logged[seen->slot][part->index] = checksum;
    number_print(stdout, now, 6);
    text_print_field(stdout, part->name);
    text_print_field(stdout, part->scene->name);
    if (seen->name) text_print_field(stdout, seen->name);
    putchar('\n');
  }
}

void scene_log_print_changes(scene_log *self, session *run) {
  bool present[MOST_SLOTS] = {false};
  int count = session_pose_actors(run, run->now);
  for (const posed_actor *seen = run->actors; seen < run->actors + count; seen++) {
    print_actor(self, seen, run->now);
    present[seen->slot] = true;
  }
  for (int slot = 0; slot < MOST_SLOTS; slot++) {
    if (!present[slot]) SDL_zeroa(self->logged[slot]); // so that the slot's next actor is printed
  }
  fflush(stdout);
}
