#include "load/parts/seams.h"

#include <math.h>
#include <stdlib.h>

// Poses of two models that show together, in the same space.
typedef struct pose_pair {
  const md25_stored_pose *own, *other;
} pose_pair;

typedef struct pairing {
  const md25_mesh *own, *other;
  pose_pair *items; // at most one for each of its own poses
  int count;
} pairing;

typedef struct sorted_vertex {
  float x;
  int vertex;
} sorted_vertex;

static void pair_poses(pairing *pairs, int own, int other, int count) {
  for (int i = 0; i < count && pairs->count < pairs->own->pose_count; i++) {
    if (own + i >= pairs->own->pose_count || other + i >= pairs->other->pose_count) return;
    pairs->items[pairs->count++] =
        (pose_pair){&pairs->own->poses[own + i], &pairs->other->poses[other + i]};
  }
}

// Parts with scenes of their own are in step only in whole-body scenes.
static void pair_whole_scenes(pairing *pairs, const scene_list *own, const scene_list *other) {
  for (const scene *a = own->items; a < own->items + own->count; a++) {
    int number = a->info.whole ? mdi_find_scene(other, a->info.name) : -1;
    const scene *b = number >= 0 ? &other->items[number] : NULL;
    if (b && b->info.whole && b->info.count == a->info.count)
      pair_poses(pairs, a->info.first, b->info.first, a->info.count);
  }
}

// How far apart rounding may have put one point in two poses, with a little to spare.
static float tolerance(const pose_pair *pair, int axis) {
  return 0.51F * (fabsf(pair->own->scale[axis]) + fabsf(pair->other->scale[axis]));
}

static bool always_meet(const pairing *pairs, int own, int other) {
  for (int i = 0; i < pairs->count; i++) {
    const pose_pair *p = &pairs->items[i];
    vec3 gap = subtract(mdi_vertex_position(p->own, own), mdi_vertex_position(p->other, other));
    if (fabsf(gap.x) > tolerance(p, 0) || fabsf(gap.y) > tolerance(p, 1) ||
        fabsf(gap.z) > tolerance(p, 2))
      return false;
  }
  return true;
}

static int compare_x(const void *first, const void *second) {
  const sorted_vertex *a = first, *b = second;
  return (a->x > b->x) - (a->x < b->x);
}

static const sorted_vertex *sort_by_x(loader *load, const md25_stored_pose *pose, int count) {
  sorted_vertex *sorted = mdi_scratch(load, count, sizeof *sorted);
  for (int i = 0; i < count; i++) sorted[i] = (sorted_vertex){mdi_vertex_position(pose, i).x, i};
  qsort(sorted, (size_t)count, sizeof *sorted, compare_x);
  return sorted;
}

// Sweeps along X in the first pair of poses, so that each vertex is compared with few others.
static void mark_meetings(loader *load, const pairing *pairs, bool *on_seam) {
  const pose_pair *first = pairs->items;
  const sorted_vertex *own = sort_by_x(load, first->own, pairs->own->vertex_count);
  const sorted_vertex *near = sort_by_x(load, first->other, pairs->other->vertex_count);
  const sorted_vertex *end = near + pairs->other->vertex_count;
  float reach = tolerance(first, 0);
  for (const sorted_vertex *a = own; a < own + pairs->own->vertex_count; a++) {
    while (near < end && near->x < a->x - reach) near++;
    for (const sorted_vertex *b = near; b < end && b->x <= a->x + reach && !on_seam[a->vertex]; b++)
      on_seam[a->vertex] = always_meet(pairs, a->vertex, b->vertex);
  }
}

static void mark_against(loader *load, const md25_character *character, const part *own,
                         const model *of, const part *other, bool *on_seam) {
  pose_pair *items = mdi_scratch(load, of->mesh.pose_count, sizeof *items);
  for (const part_model *m = other->models; m < other->models + other->model_count; m++) {
    if (!m->source || m->source == of || m->source->mesh.bone_count > 0) continue;
    pairing pairs = {.own = &of->mesh, .other = &m->source->mesh, .items = items};
    if (own->track == other->track) {
      pair_poses(&pairs, 0, 0, of->mesh.pose_count);
    } else {
      pair_whole_scenes(&pairs, &character->tracks[own->track].scenes,
                        &character->tracks[other->track].scenes);
    }
    if (pairs.count > 0) mark_meetings(load, &pairs, on_seam);
  }
}

static bool shows(const part *p, const model *wanted) {
  for (int i = 0; i < p->model_count; i++) {
    if (p->models[i].source == wanted) return true;
  }
  return false;
}

const bool *mdi_find_seams(loader *load, const md25_character *character, const model *of) {
  bool *on_seam = mdi_scratch(load, of->mesh.vertex_count, sizeof *on_seam);
  const part *end = character->parts + character->part_count;
  for (const part *own = character->parts; own < end; own++) {
    if (!shows(own, of)) continue;
    for (const part *other = character->parts; other < end; other++) {
      if (other != own) mark_against(load, character, own, of, other, on_seam);
    }
  }
  return on_seam;
}
