#include "support/lone_model.h"

#include "support/test.h"

lone_model lone_model_load(const char *game, const char *path) {
  lone_model self = {.owner = keep(allocate(1, sizeof(host)))};
  assert_true(host_open(self.owner, &game, game != NULL));
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  self.character = host_load_character(self.owner, path, &options);
  assert_non_null(self.character);
  self.mesh = self.owner->api->character_part(self.character, 0)->mesh;
  return self;
}

void lone_model_free(lone_model *self) {
  self->owner->api->character_free(self->character);
  host_close(self->owner);
}

void lone_model_pose(const lone_model *self, int stored_pose, mat4s matrix, md25_pose *pose) {
  pose->size = sizeof *pose;
  pose->part_count = 1;
  pose->parts[0] = (md25_part){.size = sizeof(md25_part),
                               .name = self->owner->api->character_part(self->character, 0)->name,
                               .mesh = self->mesh,
                               .weight_count = 1,
                               .weights = {{stored_pose, 1}}};
  memcpy(pose->parts[0].matrix, &matrix, sizeof matrix);
}
