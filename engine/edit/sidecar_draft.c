#include "edit/sidecar_draft.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "edit/renumbering.h"
#include "mod/sidecar_writer.h"
#include "play/scene_list.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool write_text(sidecar_draft *self, sidecar_writer *writer, const char *model) {
  FILE *stream = system_open_scratch();
  long size = stream && sidecar_writer_write(stream, writer) ? ftell(stream) : -1;
  char *bytes = allocate(size > 0 ? (size_t)size : 1, 1);
  bool written =
      size > 0 && fseek(stream, 0, SEEK_SET) == 0 && fread(bytes, (size_t)size, 1, stream) == 1;
  if (written) self->text = sidecar_text_create(bytes, (size_t)size);
  if (!written) report(MD25_ERROR, model, 0, "cannot draft its sidecar: %s", system_failure(errno));
  if (stream) fclose(stream);
  free(bytes);
  return written;
}

static char *warn_of_numbers(const loaded_character *loaded, const char *model) {
  int *numbers = scene_list_of_part(loaded->api, loaded->character, 0);
  renumbering changes = {0};
  for (int i = 0; numbers[i] >= 0; i++) {
    const md25_scene *scene = loaded->api->character_scene(loaded->character, 0, numbers[i]);
    renumbering_add(&changes, scene->name, numbers[i], i);
  }
  free(numbers);
  char *list = renumbering_finish(&changes);
  char *warning =
      list ? text_format("This gives %s its first sidecar, so scene N is no longer pose N. %s",
                         path_file_name(model), list)
           : NULL;
  free(list);
  return warning;
}

bool sidecar_draft_create(sidecar_draft *self, const host *owner, const char *model) {
  *self = (sidecar_draft){0};
  host direct = *owner;
  direct.overlaid = model;
  loaded_character loaded;
  sidecar_writer writer = {0};
  bool drafted = loaded_character_open_plain(&loaded, &direct, model) &&
                 sidecar_writer_open(&writer, &loaded, 0) && write_text(self, &writer, model);
  if (drafted && writer.lost_setting) {
    self->warning = text_format("This gives %s its first sidecar, which cannot say %s as "
                                "animation.cfg does, so the part will turn.",
                                path_file_name(model), writer.lost_setting);
  } else if (drafted) {
    self->warning = warn_of_numbers(&loaded, model);
  }
  sidecar_writer_close(&writer);
  loaded_character_close(&loaded);
  return drafted;
}

void sidecar_draft_free(sidecar_draft *self) {
  sidecar_text_free(&self->text);
  free(self->warning);
  self->warning = NULL;
}
