#include "export/scene_lines.h"

#include "base/number.h"
#include "base/text.h"
#include "edit/sidecar_reading.h"
#include "mod/sidecar_writer.h"
#include "play/scene_list.h"
#include "write/bundle.h"

#include <stdlib.h>
#include <string.h>

typedef struct line_writer {
  const search_path *search;
  buffer text;
  const char *path; // of the sidecar that was read last
  sidecar_reading reading;
} line_writer;

// The plugin does not list a scene's cues, so they are read from its sidecar. NULL if it has none.
static const scene_values *find_original(line_writer *self, const md25_scene *scene) {
  if (!scene->sidecar || !text_ends_with(scene->sidecar, ".framegroups")) return NULL;
  if (!self->path || strcmp(self->path, scene->sidecar) != 0) {
    sidecar_reading_free(&self->reading);
    self->path = scene->sidecar;
    input_file file = search_path_read(self->search, self->path);
    sidecar_text text = {.bytes = (char *)file.bytes, .size = file.size};
    if (file.bytes) self->reading = sidecar_read(self->path, &text, INT32_MAX);
    free(file.bytes);
  }
  for (int i = 0; i < self->reading.count; i++) {
    const scene_values *values = &self->reading.lines[i].values;
    if (values->scene.info.line == scene->line) return values;
  }
  return NULL;
}

static void print_name(buffer *text, const char *name) {
  char *safe = sidecar_writable_name(name);
  buffer_print(text, "%s", safe);
  free(safe);
}

static void print_annotations(buffer *text, const md25_scene *scene, const scene_values *original) {
  if (scene->rows > 1) buffer_print(text, " @aim %d", scene->rows);
  if (scene->whole) buffer_print(text, " @whole");
  if (scene->reversed) buffer_print(text, " @reverse");
  if (scene->loop && scene->lead_in > 0)
    buffer_print(text, " @tail %d", scene->count - scene->lead_in);
  if (scene->speed > 0) buffer_print(text, " @speed %s", number_format_exactly(scene->speed).text);
  for (int i = 0; original && i < original->scene.cue_count; i++) {
    const written_cue *cue = &original->scene.cues[i];
    if (cue->pose >= scene->count) continue;
    buffer_print(text, " @cue %d ", cue->pose);
    print_name(text, cue->name);
  }
}

static void add_line(line_writer *self, const md25_scene *scene, bool with_offset) {
  const scene_values *original = find_original(self, scene);
  buffer *text = &self->text, remarks = {0};
  buffer_print(text, "%-4d %-3d %-4.9g %d \"", scene->first, scene->count,
               (double)SDL_max(scene->fps, 1), scene->loop);
  print_name(text, scene->name);
  print_annotations(&remarks, scene, original);
  if (with_offset && original && original->offset_set > 0)
    buffer_print(&remarks, " @offset %d", original->offset_set);
  buffer_print(text, "\"");
  if (remarks.size > 0) buffer_print(text, " //%.*s", (int)remarks.size, (char *)remarks.bytes);
  buffer_print(text, "\n");
  free(remarks.bytes);
}

static char *finish(line_writer *self) {
  sidecar_reading_free(&self->reading);
  buffer_bytes(&self->text, "", 1);
  return (char *)self->text.bytes;
}

static bool has_poses(const shown_model *model, const md25_scene *scene) {
  int lowest = scene->first - scene->rows / 2 * scene->count;
  for (int pose = lowest; pose < lowest + scene->rows * scene->count; pose++) {
    if (pose < 0 || pose >= model->mesh->pose_count || model->targets[pose] < 0) return false;
  }
  return true;
}

// Whether the scenes are those that any MD2 with these poses' names and no sidecar has.
static bool needs_no_sidecar(const simulation *run, const shown_model *model, int part) {
  const md25_scene *scene = NULL;
  for (int i = 0; (scene = run->api->character_scene(run->character, part, i)); i++) {
    if (scene->sidecar) return false;
  }
  return model->target_count == model->mesh->pose_count &&
         text_ends_with(model->mesh->path, ".md2");
}

char *scene_lines_of_model(const search_path *search, const simulation *run,
                           const shown_model *model) {
  int part = part_leader(run->api, run->character, model->posed[0]->index);
  if (needs_no_sidecar(run, model, part)) return text_copy("");
  line_writer self = {.search = search};
  int *numbers = scene_list_of_part(run->api, run->character, part);
  for (const int *number = numbers; *number >= 0; number++) {
    md25_scene scene = *run->api->character_scene(run->character, part, *number);
    if (!has_poses(model, &scene)) continue;
    scene.first = model->targets[scene.first];
    add_line(&self, &scene, true);
  }
  free(numbers);
  return finish(&self);
}

char *scene_lines_of_animations(const search_path *search, const keyframes *frames) {
  line_writer self = {.search = search};
  for (int i = 0, first = 0; i < frames->animation_count && frames->animations[i].scene; i++) {
    md25_scene scene = *frames->animations[i].scene;
    scene.name = frames->animations[i].name;
    scene.first = first;
    scene.rows = 1;
    scene.reversed = scene.whole = false;
    add_line(&self, &scene, false);
    first += scene.count;
  }
  return finish(&self);
}
