#include "bake/one_model/target_run.h"

#include <string.h>

static const float SLACK = 0.002F; // of a weight

// The clip's one channel that changes, if that is of weights; or NULL.
static const gltf_channel *find_weights(const gltf_clip *clip) {
  const gltf_channel *found = NULL;
  for (int i = 0; i < clip->channel_count; i++) {
    const gltf_channel *channel = &clip->channels[i];
    size_t later = (size_t)(channel->key_count - 1) * (size_t)channel->width;
    if (channel->interpolation == GLTF_CUBIC) return NULL;
    if (memcmp(channel->values, channel->values + channel->width, later * sizeof(float)) == 0)
      continue;
    if (found || channel->path != GLTF_MORPHS || channel->interpolation != GLTF_LINEAR) return NULL;
    found = channel;
  }
  return found;
}

static const float *weights_at(const gltf_channel *channel, int key) {
  return channel->values + (size_t)key * (size_t)channel->width;
}

static int count_used(const gltf_channel *channel, int first) {
  int last = first;
  for (int key = 0; key < channel->key_count; key++) {
    for (int i = last + 1; i < channel->width; i++) {
      if (weights_at(channel, key)[i] > SLACK) last = i;
    }
  }
  return last - first + 1;
}

// The second key lies between two targets, so their mean tells how far it has come.
static float find_rate(const gltf_channel *channel, int first) {
  float position = 0;
  for (int i = first; i < channel->width; i++)
    position += weights_at(channel, 1)[i] * (float)(i - first);
  return roundf(1000 * position / (channel->times[1] - channel->times[0])) / 1000;
}

static bool plays_run(const gltf_channel *channel, const scene_plan *run, int first) {
  for (int key = 0; key < channel->key_count; key++) {
    float position = fminf((channel->times[key] - channel->times[0]) * run->fps,
                           (float)(run->count - !run->loops));
    int from = first + (int)position % run->count, to = first + ((int)position + 1) % run->count;
    float share = position - floorf(position);
    for (int i = 0; i < channel->width; i++) {
      float expected = (i == from ? 1 - share : 0) + (i == to ? share : 0);
      if (fabsf(weights_at(channel, key)[i] - expected) > SLACK) return false;
    }
  }
  return true;
}

void target_run_find(scene_plan *plan) {
  const gltf_channel *channel = plan->clip ? find_weights(plan->clip) : NULL;
  if (!channel || channel->times[1] <= channel->times[0]) return;
  int first = 0;
  while (first < channel->width - 1 && channel->values[first] < 1 - SLACK) first++;
  scene_plan run = *plan;
  run.count = count_used(channel, first);
  run.fps = find_rate(channel, first);
  run.loops = weights_at(channel, channel->key_count - 1)[first] > SLACK;
  bool keys_are_poses = channel->key_count == run.count + run.loops &&
                        weights_at(channel, 1)[(first + 1) % channel->width] > 1 - SLACK;
  if (keys_are_poses || !(run.fps >= 1) || !plays_run(channel, &run, first)) return;
  run.is_target_run = true;
  run.first_target = channel->target + first;
  run.velocity = GLMS_VEC3_ZERO;
  if (!run.loops) run.gait = GAIT_NONE;
  *plan = run;
}
