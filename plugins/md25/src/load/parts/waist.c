#include "load/parts/waist.h"

#include "formats/sidecar/offsets.h"

#include <math.h>

// The readme's example: standing, the tilted run, and crouching.
static const vec3 readme_offsets[] = {{0.19F, 0, 8.52F}, {1.06F, 0, 8.97F}, {0.19F, 0, -8.06F}};

static offset_sets load_offsets(const folder *files, const md25_mesh *legs) {
  loader *load = files->load;
  const char *path = mdi_find_file(files, "offset.dat");
  if (path && mdi_open(load, path)) return mdi_read_offsets(load, path, load->file);
  mdi_warn(load, (place){legs->path, 0},
           "there is no offset.dat beside it, so the torso sits where MD2.5's test model has it; "
           "add one if the waist is out of place");
  return (offset_sets){readme_offsets, COUNT_OF(readme_offsets)};
}

// No file says where the waist is in a whole-body pose, and the torso needs a pivot as it fades
// into one. So the waist is tracked by the rim of the legs: the vertices at its height when
// standing. Fills in `rim`, and returns how many there are.
static int find_rim(const md25_mesh *legs, vec3 pivot, int *rim) {
  float nearest = INFINITY;
  int count = 0;
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < legs->vertex_count; i++) {
      float height = fabsf(mdi_vertex_position(&legs->poses[0], i).z - pivot.z);
      if (pass == 0) nearest = fminf(nearest, height);
      if (pass == 1 && height <= nearest + 0.5F) rim[count++] = i;
    }
  }
  return count;
}

// The middle of the rim's bounds, which vertices that are doubled along a seam do not shift.
static vec3 middle_of(const md25_stored_pose *pose, const int *rim, int count) {
  vec3 low = {0, 0, 0}, high = low;
  for (int i = 0; i < count; i++) {
    vec3 p = mdi_vertex_position(pose, rim[i]);
    low = i == 0 ? p : (vec3){fminf(low.x, p.x), fminf(low.y, p.y), fminf(low.z, p.z)};
    high = i == 0 ? p : (vec3){fmaxf(high.x, p.x), fmaxf(high.y, p.y), fmaxf(high.z, p.z)};
  }
  return scaled(add_scaled(low, high, 1), 0.5F);
}

static void follow_rim(loader *load, const md25_mesh *legs, vec3 standing, waist_pose *waist) {
  int *rim = mdi_scratch(load, legs->vertex_count, sizeof *rim);
  int count = find_rim(legs, standing, rim);
  vec3 correction = subtract(standing, middle_of(&legs->poses[0], rim, count));
  for (int i = 0; i < legs->pose_count; i++) {
    if (!waist[i].whole) continue;
    waist[i].pivot = add_scaled(middle_of(&legs->poses[i], rim, count), correction, 1);
  }
}

// The first pose from this one on that no scene has claimed. `skips` holds a later pose to try for
// each claimed one, and 0 for the rest, as in union-find, so overlapping scenes cost no more.
static int next_unclaimed(int *skips, int pose) {
  int found = pose;
  while (skips[found] > 0) found = skips[found];
  for (int next; (next = skips[pose]) > 0; pose = next) skips[pose] = found;
  return found;
}

static void claim_poses(const md25_scene *s, waist_pose marked, int pose_count, int *skips,
                        waist_pose *waist) {
  int64_t first = lowest_pose(s), last = highest_pose(s);
  if (first >= pose_count) return;
  for (int pose = next_unclaimed(skips, first > 0 ? (int)first : 0);
       pose <= last && pose < pose_count; pose = next_unclaimed(skips, pose)) {
    waist[pose] = marked;
    skips[pose] = pose + 1;
  }
}

void mdi_build_waist(const folder *files, const md25_mesh *legs, const scene_list *scenes,
                     waist_pose *waist) {
  const attachment *tag = mdi_find_attachment(model_of(legs), "tag_waist");
  offset_sets offsets = tag ? (offset_sets){readme_offsets, 1} : load_offsets(files, legs);
  for (int i = 0; i < legs->pose_count; i++) waist[i].pivot = offsets.items[0];
  int *skips = mdi_scratch(files->load, legs->pose_count + 1, sizeof *skips);
  for (int i = 0; i < scenes->count; i++) {
    const scene *s = &scenes->items[i];
    int set = tag ? 0 : s->offset_set;
    if (set > offsets.count) {
      mdi_fail(files->load, (place){s->info.sidecar, s->info.line},
               "@offset %d, but %soffset.dat has %d; add a set of X, Y and Z to it", s->offset_set,
               files->prefix, offsets.count);
    }
    if (!s->info.whole && s->offset_set == 0) continue;
    waist_pose marked = {offsets.items[set > 0 ? set - 1 : 0], s->info.whole};
    claim_poses(&s->info, marked, legs->pose_count, skips, waist);
  }
  if (!tag) follow_rim(files->load, legs, offsets.items[0], waist);
  for (int i = 0; tag && i < legs->pose_count; i++) waist[i].pivot = tag->poses[i].origin;
}
