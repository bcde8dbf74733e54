#include "load/extents.h"

#include "model/bounds.h"

// Scenes that total more poses than this share one row, which limits the time and the memory.
enum { MOST_POSES_BY_SCENE = 4096 };

// Adds one pose of a model to a row. The model is the part's own, or its parent's; it may be NULL.
typedef void pose_measure(const md25_character *character, const part *p, const model *m, int pose,
                          extent *row);

static void add_vertices(const md25_character *character, const part *p, const model *m, int pose,
                         extent *row) {
  (void)character, (void)p;
  if (m && m->mesh.bone_count == 0 && m->mesh.vertex_count > 0)
    add_extent(row, extent_of_box(mdi_pose_box(m, pose)));
}

static void add_pivot(const md25_character *character, const part *p, const model *m, int pose,
                      extent *row) {
  if (pose >= character->parts[p->parent].info.mesh->pose_count) pose = 0;
  add_extent(&row[MOUNT_ORIGIN], extent_of_point(m ? p->waist[pose].pivot : (vec3){0, 0, 0}));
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
// up after blending, so it counts as never turning. A bone is left to the skeleton's own extent.
static void add_attachment(const md25_character *character, const part *p, const model *m, int pose,
                           extent *row) {
  (void)character;
  if (m && mdi_find_bone(&m->mesh, p->attachment) >= 0) return;
  const attachment *found = m ? mdi_find_attachment(m, p->attachment) : NULL;
  transform at = found ? found->poses[pose] : IDENTITY;
  add_extent(&row[MOUNT_ORIGIN], extent_of_point(at.origin));
  if (found && !found->is_tag) at = IDENTITY;
  const vec3 axes[] = {at.forward, at.left, at.up};
  for (int i = 0; i < 3; i++)
    add_extent(&row[MOUNT_AXES + i], (extent){extent_of_point(axes[i]).box, stretch_of(axes)});
}

typedef struct survey {
  const md25_character *character;
  const part *measured;
  const part *playing; // whose models and scenes are gone through: that part, or its parent
  pose_measure *add;
  int width;
} survey;

// As in a blend, pose 0 stands in for any that a model lacks.
static void add_poses(const survey *s, int64_t first, int64_t last, extent *row) {
  for (int i = 0; i < s->playing->model_count; i++) {
    const model *m = s->playing->models[i].source;
    int count = m ? m->mesh.pose_count : 0;
    if (last >= count) s->add(s->character, s->measured, m, 0, row);
    for (int64_t pose = first; pose <= last && pose < count; pose++)
      s->add(s->character, s->measured, m, (int)pose, row);
  }
}

static bool is_short(const scene_list *scenes) {
  int64_t poses = 0;
  for (int i = 0; i < scenes->count && poses <= MOST_POSES_BY_SCENE; i++)
    poses += (int64_t)scenes->items[i].info.rows * scenes->items[i].info.count;
  return poses <= MOST_POSES_BY_SCENE;
}

static extent_table measure(loader *load, survey s) {
  const scene_list *scenes = &s.character->tracks[s.playing->track].scenes;
  bool by_scene = is_short(scenes);
  int rows = by_scene ? scenes->count : 1;
  extent *items = mdi_keep(load, rows * s.width, sizeof *items);
  for (int i = 0; i < rows * s.width; i++) items[i] = EMPTY_EXTENT;
  if (!by_scene) add_poses(&s, 0, INT64_MAX, items);
  for (int i = 0; by_scene && i < rows; i++) {
    const md25_scene *info = &scenes->items[i].info;
    add_poses(&s, lowest_pose(info), highest_pose(info), items + (ptrdiff_t)i * s.width);
  }
  return (extent_table){items, rows, s.width};
}

void mdi_measure_extents(loader *load, md25_character *character) {
  for (part *p = character->parts; p < character->parts + character->part_count; p++) {
    if (!p->in_third_person) continue;
    p->extents = measure(load, (survey){character, p, p, add_vertices, 1});
    if (!p->waist && !p->attachment) continue;
    const part *parent = &character->parts[p->parent];
    p->mounts =
        measure(load, p->waist ? (survey){character, p, parent, add_pivot, 1}
                               : (survey){character, p, parent, add_attachment, MOUNT_WIDTH});
  }
}
