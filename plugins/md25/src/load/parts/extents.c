#include "load/parts/extents.h"

#include "model/bounds.h"

// Past either of these, a part's scenes share one row, which limits the time and the memory.
enum { MOST_POSES_BY_SCENE = 4096, MOST_IN_ALL_MODELS = 32 * MOST_POSES_BY_SCENE };

// Goes through the models and scenes of one part, to measure it or a part that it carries.
typedef struct survey {
  const part *playing, *measured;
  void (*add_pose)(const struct survey *s, int pose, extent *row);
  int width;

  const model *source;     // the one that is being gone through; it may be NULL
  const attachment *mount; // the measured part's, on that model; or NULL
  bool on_bone;            // that is on a bone, and so is left to the skeleton's own extent
} survey;

static void add_vertices(const survey *s, int pose, extent *row) {
  const model *m = s->source;
  if (m && m->mesh.bone_count == 0 && m->mesh.vertex_count > 0)
    add_extent(row, extent_of_box(mdi_pose_box(m, pose)));
}

static void add_pivot(const survey *s, int pose, extent *row) {
  if (pose >= s->playing->info.mesh->pose_count) pose = 0;
  vec3 pivot = s->source ? s->measured->waist[pose].pivot : (vec3){0, 0, 0};
  add_extent(&row[MOUNT_ORIGIN], extent_of_point(pivot));
}

// The most that these axes can lengthen anything by. It is exact if they are at right angles.
static float stretch_of(const vec3 axes[3]) {
  float most = 0;
  for (int i = 0; i < 3; i++) {
    most = larger(most, fabsf(dot(axes[i], axes[0])) + fabsf(dot(axes[i], axes[1])) +
                            fabsf(dot(axes[i], axes[2])));
  }
  return sqrtf(most);
}

// The radius of each axis is the stretch of all three. An attachment that is not a tag is squared
// up after blending, so it counts as never turning.
static void add_attachment(const survey *s, int pose, extent *row) {
  if (s->on_bone) return;
  transform at = s->mount ? s->mount->poses[pose] : IDENTITY;
  add_extent(&row[MOUNT_ORIGIN], extent_of_point(at.origin));
  if (s->mount && !s->mount->is_tag) at = IDENTITY;
  const vec3 axes[] = {at.forward, at.left, at.up};
  float stretch = stretch_of(axes);
  for (int i = 0; i < 3; i++)
    add_extent(&row[MOUNT_AXES + i], (extent){extent_of_point(axes[i]).box, stretch});
}

// As in a blend, pose 0 stands in for any that a model lacks.
static void add_poses(const survey *s, int64_t first, int64_t last, extent *row) {
  int count = s->source ? s->source->mesh.pose_count : 0;
  if (last >= count) s->add_pose(s, 0, row);
  for (int64_t pose = first; pose <= last && pose < count; pose++) s->add_pose(s, (int)pose, row);
}

// Returns false if an earlier name has led to the same model.
static bool turn_to_model(survey *s, int number) {
  const model *m = s->source = s->playing->models[number].source;
  for (int i = 0; i < number; i++) {
    if (s->playing->models[i].source == m) return false;
  }
  const char *name = m && s->measured != s->playing ? s->measured->attachment : NULL;
  s->mount = name ? mdi_find_attachment(m, name) : NULL;
  s->on_bone =
      name && (mdi_find_bone(&m->mesh, name) >= 0 || (!s->mount && mdi_find_socket(m, name)));
  return true;
}

static bool is_short(const scene_list *scenes, int model_count) {
  int64_t poses = 0;
  for (int i = 0; i < scenes->count && poses <= MOST_POSES_BY_SCENE; i++)
    poses += (int64_t)scenes->items[i].info.rows * scenes->items[i].info.count;
  return poses <= MOST_POSES_BY_SCENE && poses * model_count <= MOST_IN_ALL_MODELS;
}

static extent_table measure(loader *load, const md25_character *character, survey s) {
  const scene_list *scenes = &character->tracks[s.playing->track].scenes;
  bool by_scene = is_short(scenes, s.playing->model_count);
  int rows = by_scene ? scenes->count : 1;
  extent *items = mdi_keep(load, rows * s.width, sizeof *items);
  for (int i = 0; i < rows * s.width; i++) items[i] = EMPTY_EXTENT;
  for (int number = 0; number < s.playing->model_count; number++) {
    if (!turn_to_model(&s, number)) continue;
    if (!by_scene) add_poses(&s, 0, INT64_MAX, items);
    for (int i = 0; by_scene && i < rows; i++) {
      const md25_scene *info = &scenes->items[i].info;
      add_poses(&s, lowest_pose(info), highest_pose(info), items + (ptrdiff_t)i * s.width);
    }
  }
  return (extent_table){items, rows, s.width};
}

void mdi_measure_extents(loader *load, md25_character *character) {
  for (part *p = character->parts; p < character->parts + character->part_count; p++) {
    if (!p->in_third_person) continue;
    survey s = {.playing = p, .measured = p, .add_pose = add_vertices, .width = 1};
    p->extents = measure(load, character, s);
    if (!p->waist && !p->attachment) continue;
    s.playing = &character->parts[p->parent];
    s.add_pose = p->waist ? add_pivot : add_attachment;
    s.width = p->waist ? 1 : MOUNT_WIDTH;
    p->mounts = measure(load, character, s);
  }
}
