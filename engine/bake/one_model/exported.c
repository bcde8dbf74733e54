#include "bake/one_model/exported.h"

#include "base/report.h"
#include "base/text.h"

#include <string.h>

static const float RESAMPLING = 1.01F / 24; // seconds that Blender may cut from a clip, or add

static sidecar_reading read_lines(const gltf *file, char *lines) {
  if (!lines || !*lines) return (sidecar_reading){0};
  sidecar_text text = {.bytes = lines, .size = strlen(lines)};
  return sidecar_read(file->path, &text, INT32_MAX);
}

static bool sidecar_fits(const gltf *file, const gltf_primitive *primitive) {
  sidecar_reading scenes = read_lines(file, primitive->sidecar);
  bool fits = !scenes.error;
  for (int i = 0; fits && i < scenes.count; i++) {
    const md25_scene *scene = &scenes.lines[i].values.scene.info;
    fits = scene->first + (int64_t)(scene->rows / 2 + 1) * scene->count <= primitive->morph_count;
  }
  if (!fits)
    report(MD25_WARNING, file->path, 0,
           "the mesh's " GLTF_SIDECAR_KEY " does not fit its %d shape keys, so its clips are baked "
           "instead: %s",
           primitive->morph_count, scenes.error ? scenes.error : "a scene ends past the last");
  sidecar_reading_free(&scenes);
  return fits;
}

const gltf_primitive *exported_poses(const gltf *file) {
  const gltf_primitive *first = file->primitives;
  for (int i = 0; i < file->primitive_count; i++) {
    if (file->primitives[i].node != first->node || file->primitives[i].skinned) return NULL;
  }
  return first->sidecar && first->morph_count > 0 && sidecar_fits(file, first) ? first : NULL;
}

void exported_pose_name(const gltf_primitive *primitive, int target, char *name, size_t size) {
  const char *given = primitive->morphs[target].name ? primitive->morphs[target].name : "";
  const char *mark = strstr(given, GLTF_POSE_NUMBER_MARK);
  SDL_utf8strlcpy(name, given, size);
  if (mark && (size_t)(mark - given) < size) name[mark - given] = '\0';
}

sidecar_reading exported_scenes(const gltf *file, int most_poses) {
  sidecar_reading scenes = read_lines(file, file->animation_lines);
  int64_t total = 0;
  for (int i = 0; i < scenes.count; i++) total += scenes.lines[i].values.scene.info.count;
  if (total > most_poses) sidecar_reading_free(&scenes);
  return scenes;
}

const written_scene *exported_restore(const sidecar_reading *scenes, scene_plan *plan) {
  for (int i = 0; plan->clip && i < scenes->count; i++) {
    const written_scene *scene = &scenes->lines[i].values.scene;
    if (strcmp(scene->info.name, plan->clip->name) != 0) continue;
    float seconds = (float)(scene->info.count - !scene->info.loop) / scene->info.fps;
    if (fabsf(plan->clip->end - plan->clip->start - seconds) > RESAMPLING) return NULL;
    plan->count = scene->info.count;
    plan->fps = scene->info.fps;
    plan->loops = scene->info.loop;
    plan->velocity = GLMS_VEC3_ZERO;
    return scene;
  }
  return NULL;
}
