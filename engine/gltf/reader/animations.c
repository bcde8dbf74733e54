#include "gltf/reader/animations.h"

#include "base/memory.h"

#include <math.h>

enum { LATEST_KEY = 24 * 60 * 60 }; // seconds

static bool read_times(const accessor *input, gltf_channel *channel) {
  if (!input->count) return element_fail(&input->source, NULL, "has no keys");
  channel->key_count = input->count;
  float *times = channel->times =
      element_allocate(&input->source, (size_t)input->count, sizeof *times);
  for (int i = 0; times && i < input->count; i++) {
    if (!accessor_read(input, i, &times[i])) return false;
    if (i > 0 && times[i] < times[i - 1])
      return element_fail(&input->source, NULL, "has times that fall, at key %d", i);
    if (fabsf(times[i]) > LATEST_KEY)
      return element_refuse(&input->source,
                            "it has a key at %g seconds, and the limit is %d; move the "
                            "clip to the start of the timeline",
                            (double)times[i], LATEST_KEY);
  }
  return times != NULL;
}

// Takes a value or a tangent to our axes and units.
static void convert_value(const gltf_channel *channel, float *value) {
  if (channel->path == GLTF_MORPHS) return;
  vec3s turned = channel->path == GLTF_TRANSLATION ? gltf_position(value) : gltf_direction(value);
  memcpy(value, turned.raw, sizeof turned.raw);
  if (channel->path != GLTF_ROTATION || channel->interpolation == GLTF_CUBIC) return;
  versors unit = glms_quat_normalize((versors){{value[0], value[1], value[2], value[3]}});
  memcpy(value, unit.raw, sizeof unit.raw);
}

static bool read_values(const element *sampler, const accessor *output, gltf_channel *channel) {
  size_t needed = (size_t)channel->key_count * (size_t)(channel->width / output->width) *
                  (channel->interpolation == GLTF_CUBIC ? 3 : 1);
  if ((size_t)output->count != needed)
    return element_fail(sampler, "output", "has %d elements, where its %d keys need %zu",
                        output->count, channel->key_count, needed);
  channel->values = element_allocate(sampler, needed, (size_t)output->width * sizeof(float));
  for (int i = 0; channel->values && i < output->count; i++) {
    float *value = channel->values + (size_t)i * (size_t)output->width;
    if (!accessor_read(output, i, value)) return false;
    convert_value(channel, value);
  }
  return channel->values != NULL;
}

static bool read_keys(gltf_reader *reader, const element *sampler, gltf_channel *channel) {
  static const char *const words[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
  static const gltf_interpolation meanings[] = {GLTF_LINEAR, GLTF_STEP, GLTF_CUBIC};
  channel->interpolation = meanings[element_choice(sampler, "interpolation", words)];
  accessor_type type =
      channel->path == GLTF_MORPHS ? ACCESSOR_SCALAR : (accessor_type)channel->width;
  accessor input, output;
  return accessor_open(&reader->accessors, sampler, "input", ACCESSOR_SCALAR, &input) &&
         accessor_open(&reader->accessors, sampler, "output", type, &output) &&
         read_times(&input, channel) && read_values(sampler, &output, channel);
}

// Returns false if the channel moves nothing that we show, or after an error.
static bool find_target(gltf_reader *reader, const element *source, gltf_channel *channel) {
  static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
  element target = element_object(source, "target");
  element pointer = element_extension(&target, "KHR_animation_pointer");
  if (text_starts_with(element_string(&pointer, "pointer", ""), "/nodes/")) {
    element root = document_root(&reader->document);
    element_warn(&root, "channels that move nodes through KHR_animation_pointer are left out; "
                        "export it without that extension");
  }
  int node = element_index(&target, "node", "nodes");
  if (!element_require(&target, "path") || node < 0 || pointer.json) return false;
  const node_place *place = &reader->nodes[node];
  gltf_path path = (gltf_path)element_choice(&target, "path", paths);
  *channel = (gltf_channel){.path = path, .target = place->node, .width = 3};
  if (path == GLTF_ROTATION) channel->width = 4;
  if (path == GLTF_MORPHS) {
    channel->target = place->first_morph;
    channel->width = place->morph_count;
  }
  return place->node >= 0 && channel->width > 0;
}

static bool read_clip(gltf_reader *reader, const element *animation, gltf_clip *clip) {
  element channels = element_array(animation, "channels");
  element samplers = element_array(animation, "samplers");
  clip->name = gltf_copy_name(animation);
  clip->channels =
      element_allocate(animation, (size_t)element_length(&channels), sizeof(gltf_channel));
  for (int i = 0; clip->channels && i < element_length(&channels); i++) {
    element source = element_item(&channels, i);
    gltf_channel *channel = &clip->channels[clip->channel_count];
    if (!find_target(reader, &source, channel)) continue;
    int index = (int)element_size(&source, "sampler", 0);
    if (!element_require(&source, "sampler")) return false;
    if (index >= element_length(&samplers))
      return element_fail(&source, "sampler", "is %d, but the animation has only %d", index,
                          element_length(&samplers));
    element sampler = element_item(&samplers, index);
    bool is_first = clip->channel_count++ == 0;
    if (!read_keys(reader, &sampler, channel)) return false;
    float start = channel->times[0], end = channel->times[channel->key_count - 1];
    if (is_first || start < clip->start) clip->start = start;
    if (is_first || end > clip->end) clip->end = end;
  }
  return !reader->document.failed;
}

bool gltf_read_animations(gltf_reader *reader) {
  gltf *result = reader->result;
  int count = document_count(&reader->document, "animations");
  result->clips = allocate((size_t)count, sizeof *result->clips);
  while (result->clip_count < count) {
    element animation = document_item(&reader->document, "animations", result->clip_count);
    if (!read_clip(reader, &animation, &result->clips[result->clip_count++])) return false;
  }
  return !reader->document.failed;
}
