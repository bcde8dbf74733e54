#include "workbench/scene_log.h"

#include "base/number.h"
#include "base/text.h"

void scene_log_print_header(const session *run) {
  puts(run->client ? "time\tpart\tscene\tactor" : "time\tpart\tscene");
  fflush(stdout);
}

static void print_figure(scene_log *self, const figure *seen, double now) {
  const md25_pose *pose = &seen->pose;
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    const char *name = part->scene->name;
    uint32_t checksum = SDL_crc32((Uint32)part->frames[0] + 1, name, SDL_strlen(name));
    if (self->logged[seen->seat][part->index] == checksum) continue;
    self->logged[seen->seat][part->index] = checksum;
    number_print(stdout, now, 6);
    text_print_field(stdout, part->name);
    text_print_field(stdout, part->scene->name);
    if (seen->name) text_print_field(stdout, seen->name);
    putchar('\n');
  }
}

void scene_log_print_changes(scene_log *self, session *run) {
  bool present[MOST_SEATS] = {false};
  int count = session_look(run, run->now);
  for (const figure *seen = run->figures; seen < run->figures + count; seen++) {
    print_figure(self, seen, run->now);
    present[seen->seat] = true;
  }
  for (int seat = 0; seat < MOST_SEATS; seat++) {
    if (!present[seat]) SDL_zeroa(self->logged[seat]); // the next to sit there is news
  }
  fflush(stdout);
}
