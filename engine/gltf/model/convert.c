#include "gltf/model/convert.h"

#include "base/text.h"
#include "gltf/model/iqm_writer.h"

#include <stdlib.h>

// What a model may take once the plugin has decoded it, and what each thing takes in one pose.
enum { MOST_BYTES = 128 << 20, MOST_POSES = 65536 };
enum { JOINT_BYTES = 40, TAG_BYTES = 48, VERTEX_BYTES = 12 };

// Poses a second. Below the first, fast motion is visibly off, so there is a warning.
enum { GOOD_RATE = 60, LOWEST_VERTEX_RATE = 24, LOWEST_BONE_RATE = 5 };

typedef struct conversion {
  const gltf *file;
  const md25_host *host;
  model_bones bones;
  model_surfaces surfaces;
  timing times;
  bool by_vertex;
} conversion;

static void say(const conversion *self, md25_severity severity,
                SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(3);

static void say(const conversion *self, md25_severity severity, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = text_format_list(format, arguments);
  va_end(arguments);
  md25_message message = {sizeof message, severity, self->file->path, 0, text};
  if (self->host->report) self->host->report(self->host->user, &message);
  free(text);
}

static int poses_that_fit(int64_t bytes_a_pose) {
  return (int)SDL_min(MOST_BYTES / SDL_max(bytes_a_pose, 1), MOST_POSES);
}

// Returns the rate that the clips are held to, or 0 if there is no room for them.
static int try_by_vertex(conversion *self) {
  int64_t bytes = TAG_BYTES * (int64_t)SDL_min(self->file->node_count, MOST_TAGS);
  for (int i = 0; i < self->surfaces.count; i++)
    bytes += VERTEX_BYTES * (int64_t)self->surfaces.items[i].vertex_count;
  timing times = timing_choose(self->file, true);
  int rate = timing_fit(&times, poses_that_fit(bytes), LOWEST_VERTEX_RATE);
  self->by_vertex = rate > 0;
  timing_free(self->by_vertex ? &self->times : &times);
  if (self->by_vertex) self->times = times;
  return rate;
}

static bool choose_form(conversion *self) {
  int rate = timing_fit(&self->times, poses_that_fit(JOINT_BYTES * (int64_t)self->bones.count),
                        LOWEST_BONE_RATE);
  if (rate == 0) {
    say(self, MD25_ERROR,
        "its clips are too long for the limits of %d poses and %d MiB; export it "
        "with fewer clips or bones",
        MOST_POSES, MOST_BYTES >> 20);
    return false;
  }
  const char *shortcoming = bones_shortcoming(&self->bones, self->file, &self->times);
  int vertex_rate = shortcoming ? try_by_vertex(self) : 0;
  if (vertex_rate > 0) rate = vertex_rate;
  if (shortcoming && vertex_rate == 0) {
    say(self, MD25_WARNING,
        "%s, but there is no room for each pose's vertices, so only what its "
        "bones do is shown; export it with fewer clips",
        shortcoming);
  }
  if (rate < GOOD_RATE) {
    say(self, MD25_WARNING,
        "its clips are held to %d poses a second, to fit in %d poses and %d MiB, "
        "so fast motion is less exact; export it with fewer clips",
        rate, MOST_POSES, MOST_BYTES >> 20);
  }
  return true;
}

buffer gltf_convert(const gltf *file, const md25_host *host, bool needs_images) {
  conversion self = {.file = file,
                     .host = host,
                     .bones = bones_create(file),
                     .surfaces = surfaces_create(file),
                     .times = timing_choose(file, false)};
  const char *bad_image = self.surfaces.bad_image;
  if (bad_image) {
    say(&self, needs_images ? MD25_ERROR : MD25_WARNING,
        "cannot use the image %s; save it as a PNG or a JPEG", bad_image);
  }
  buffer bytes = {0};
  if (!(bad_image && needs_images) && choose_form(&self))
    bytes =
        iqm_write(&(iqm_source){file, &self.times, &self.bones, &self.surfaces, self.by_vertex});
  timing_free(&self.times);
  surfaces_free(&self.surfaces);
  bones_free(&self.bones);
  return bytes;
}
