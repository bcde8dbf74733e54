// Loading characters, and reading what they hold.
#include "formats/sidecar/framegroups.h"
#include "load/assemble.h"
#include "pose/bones.h"
#include "wire/record.h"

typedef struct character_job {
  md25_character_options options;
  md25_cache *cache; // or NULL
  md25_character *result;
} character_job;

static void load_character(loader *load, void *context) {
  character_job *job = context;
  if (job->cache) load->cache = job->cache;
  load->thorough = job->options.thorough;
  job->result = mdi_assemble_character(load, load->subject, &job->options);
  mdi_describe_wire(job->result);
  mdi_describe_wire(job->result->earlier);
}

// A host that was built before the options had `steady` gives a shorter struct.
static bool copy_options(const md25_host *host, md25_character_options *copy,
                         const md25_character_options *given) {
  bool is_earlier = given->size == offsetof(md25_character_options, steady);
  if (!is_earlier && !HAS_SIZE(host, md25_character_options, given)) return false;
  memcpy(copy, given, given->size);
  return true;
}

static md25_character *load_with(const md25_host *host, md25_cache *cache, const char *path,
                                 const md25_character_options *options) {
  md25_host copy;
  arena memory;
  if (!mdi_host_copy(&copy, host)) return NULL;
  character_job job = {.cache = cache};
  if (options && !copy_options(&copy, &job.options, options)) return NULL;
  if (!mdi_run_loader(&copy, path, load_character, &job, &memory)) return NULL;
  job.result->host = job.result->earlier->host = copy;
  job.result->memory = memory;
  return job.result;
}

md25_character *md25_character_load(const md25_host *host, const char *path,
                                    const md25_character_options *options) {
  return load_with(host, NULL, path, options);
}

md25_character *md25_cache_load(md25_cache *cache, const char *path,
                                const md25_character_options *options) {
  return cache ? load_with(&cache->host, cache, path, options) : NULL;
}

md25_cache *md25_cache_create(const md25_host *host) {
  md25_host copy;
  if (!mdi_host_copy(&copy, host)) return NULL;
  md25_cache *cache = mdi_allocate(&copy, sizeof *cache);
  if (cache) cache->host = copy;
  if (!cache) mdi_report(&copy, MD25_ERROR, (place){"md25_cache", 0}, "out of memory");
  return cache;
}

void md25_cache_free(md25_cache *cache) {
  if (!cache) return;
  md25_host host = cache->host;
  mdi_arena_free(&cache->memory, &host);
  mdi_free(&host, cache);
}

void md25_character_free(md25_character *character) {
  if (!character) return;
  md25_host host = character->host;
  mdi_arena_free(&character->memory, &host);
}

const char *md25_character_icon(const md25_character *character) {
  return character ? character->icon : NULL;
}

const md25_wire_info *md25_character_wire(const md25_character *character) {
  return character ? &character->wire : NULL;
}

bool md25_mesh_root_motion(const md25_mesh *mesh, int from, int to, float motion[3]) {
  if (!mesh || mesh->bone_count == 0 || from < 0 || to < 0 || from >= mesh->pose_count ||
      to >= mesh->pose_count)
    return false;
  const model *m = model_of(mesh);
  vec3 start = mdi_place_one_bone(m, &(md25_weight){from, 1}, 1, m->root_bone).origin;
  vec3 moved =
      subtract(mdi_place_one_bone(m, &(md25_weight){to, 1}, 1, m->root_bone).origin, start);
  memcpy(motion, &moved, sizeof moved);
  return true;
}

const md25_part_info *md25_character_part(const md25_character *character, int index) {
  bool exists = character && index >= 0 && index < character->part_count;
  return exists ? &character->parts[index].info : NULL;
}

const md25_scene *md25_character_scene(const md25_character *character, int index, int number) {
  if (!md25_character_part(character, index)) return NULL;
  const scene_list *scenes = &character->tracks[character->parts[index].track].scenes;
  return number >= 0 && number < scenes->count ? &scenes->items[number].info : NULL;
}

bool md25_character_model(const md25_character *character, int index, int number, int skin,
                          md25_model_info *info) {
  if (!md25_character_part(character, index) || !HAS_SIZE(&character->host, md25_model_info, info))
    return false;
  const part *p = &character->parts[index];
  if (number < 0 || number >= p->model_count || skin < 0 || skin >= character->skin_count)
    return false;
  const part_model *m = &p->models[number];
  *info = (md25_model_info){.size = sizeof *info,
                            .name = m->name,
                            .mesh = m->source ? &m->source->mesh : NULL,
                            .skin_name = character->skins[skin],
                            .skins = m->source ? mdi_skins_at(m, skin, 0) : NULL};
  return true;
}

static void check_sidecar(loader *load, void *unused) {
  (void)unused;
  load->thorough = true;
  if (!mdi_open(load, load->subject)) {
    mdi_fail(load, (place){load->subject, 0}, "no such file; check the path");
  }
  mdi_read_framegroups(load, load->subject, load->file, ANY_POSE_COUNT);
}

bool md25_sidecar_check(const md25_host *host, const char *path) {
  md25_host copy;
  arena memory;
  if (!mdi_host_copy(&copy, host)) return false;
  bool valid = mdi_run_loader(&copy, path, check_sidecar, NULL, &memory);
  mdi_arena_free(&memory, &copy);
  return valid;
}
