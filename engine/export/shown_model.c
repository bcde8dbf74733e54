#include "export/shown_model.h"

#include "base/memory.h"

#include <SDL.h>
#include <stdlib.h>

bool shown_model_draws_surface(const md25_part *part, int surface) {
  return part->mesh->surfaces[surface].index_count > 0 && !part->skins[surface].hidden;
}

static bool draws_anything(const md25_part *part) {
  for (int i = 0; i < part->mesh->surface_count; i++) {
    if (shown_model_draws_surface(part, i)) return true;
  }
  return false;
}

static bool is_same_model(const md25_part *a, const md25_part *b) {
  return a->index == b->index && a->mesh == b->mesh;
}

static shown_model follow(const keyframes *frames, const md25_part *first) {
  size_t count = (size_t)frames->key_count;
  shown_model model = {.mesh = first->mesh,
                       .posed = allocate(count, sizeof(const md25_part *)),
                       .shows = allocate(count, sizeof(bool))};
  const md25_part *latest = first;
  for (int key = 0; key < frames->key_count; key++) {
    for (int i = 0; i < frames->keys[key].part_count; i++) {
      if (!is_same_model(&frames->keys[key].parts[i], first)) continue;
      latest = &frames->keys[key].parts[i];
      model.shows[key] = true;
    }
    model.posed[key] = latest;
  }
  return model;
}

// The keys have only the level row of a scene that aims, and its sidecar's line needs them all.
static void mark_aim_rows(const md25_part *part, bool *used) {
  const md25_scene *scene = part->scene;
  int lowest = scene->first - scene->rows / 2 * scene->count;
  int end = SDL_min(lowest + scene->rows * scene->count, part->mesh->pose_count);
  for (int pose = SDL_max(lowest, 0); pose < end; pose++) used[pose] = true;
}

static void choose_targets(shown_model *model, const keyframes *frames) {
  const md25_mesh *mesh = model->mesh;
  if (mesh->bone_count > 0 || mesh->pose_count < 2) return;
  bool *used = allocate((size_t)mesh->pose_count, sizeof *used);
  for (int key = 0; key < frames->key_count; key++) {
    const md25_part *part = model->posed[key];
    for (int i = 0; i < part->weight_count; i++) used[part->weights[i].pose] = true;
  }
  for (int i = 0; i < frames->animation_count; i++) {
    const md25_part *part = model->posed[frames->animations[i].first];
    if (part->scene == frames->animations[i].scene) mark_aim_rows(part, used);
  }
  model->targets = allocate((size_t)mesh->pose_count, sizeof *model->targets);
  for (int pose = 0; pose < mesh->pose_count; pose++)
    model->targets[pose] = used[pose] || frames->has_every_scene ? model->target_count++ : -1;
  free(used);
}

shown_model *shown_models_find(const keyframes *frames, int *count) {
  shown_model *models = NULL;
  *count = 0;
  for (const keyframe *key = frames->keys; key < frames->keys + frames->key_count; key++) {
    for (const md25_part *part = key->parts; part < key->parts + key->part_count; part++) {
      int known = 0;
      while (known < *count && !is_same_model(models[known].posed[0], part)) known++;
      if (known < *count || !draws_anything(part)) continue;
      models = grow_array(models, *count, sizeof *models);
      models[*count] = follow(frames, part);
      choose_targets(&models[(*count)++], frames);
    }
  }
  return models;
}

void shown_models_free(shown_model *models, int count) {
  for (int i = 0; i < count; i++) {
    free(models[i].posed);
    free(models[i].shows);
    free(models[i].targets);
  }
  free(models);
}
