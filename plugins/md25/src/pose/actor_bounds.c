#include "pose/actor_bounds.h"

#include "model/bounds.h"
#include "pose/fade.h"
#include "pose/part_placement.h"

static const float margin = 0.002F; // of the radius, for rounding

// The most that three axes of unit length can lengthen anything by, when they all point one way.
static const float worst_stretch = 1.7321F;

// ---- Extents -----------------------------------------------------------------------------------

static extent ball(float radius) {
  return (extent){{{-radius, -radius, -radius}, {radius, radius, radius}}, radius};
}

// Of every point of one plus every point of the other. Neither may be empty.
static extent sum_of(extent a, extent b) {
  for (int axis = 0; axis < 3; axis++) {
    a.box.low[axis] += b.box.low[axis];
    a.box.high[axis] += b.box.high[axis];
  }
  a.radius = smaller(a.radius + b.radius, extent_of_box(a.box).radius);
  return a;
}

static extent scaled_by(extent e, float scale) {
  for (int axis = 0; axis < 3; axis++) {
    float one = e.box.low[axis] * scale, other = e.box.high[axis] * scale;
    e.box.low[axis] = smaller(one, other);
    e.box.high[axis] = larger(one, other);
  }
  e.radius *= fabsf(scale);
  return e;
}

// Once a part has turned by any angles from one step's to the other's.
static extent turned(extent e, const part_state *a, const part_state *b) {
  if (a->pitch != 0 || a->roll != 0 || b->pitch != 0 || b->roll != 0) return ball(e.radius);
  if (a->yaw == 0 && b->yaw == 0) return e;
  float x = reach_along(&e.box, 0), y = reach_along(&e.box, 1);
  e.box.high[0] = e.box.high[1] = smaller(sqrtf(x * x + y * y), e.radius);
  e.box.low[0] = e.box.low[1] = -e.box.high[0];
  return e;
}

// Once a part has been placed anywhere from one step's fields to the other's; compare
// mdi_own_placement.
static extent moved(extent e, const part *p, const part_state *a, const part_state *b) {
  if (!is_moved(p, a) && !is_moved(p, b)) return turned(e, a, b);
  part_rest rest = rest_of(p);
  extent about_pivot = sum_of(e, extent_of_point(scaled(rest.pivot, -1)));
  extent at_rest = {EMPTY_BOX, about_pivot.radius};
  mdi_add_box(&at_rest.box, &about_pivot.box, &rest.turn);
  extent sizes = scaled_by(at_rest, rest.scale * a->scale);
  add_extent(&sizes, scaled_by(at_rest, rest.scale * b->scale));
  vec3 pivot = add_scaled(rest.pivot, rest.offset, 1);
  extent pivots = extent_of_point(add_scaled(pivot, (vec3){a->x, a->y, a->z}, 1));
  add_extent(&pivots, extent_of_point(add_scaled(pivot, (vec3){b->x, b->y, b->z}, 1)));
  return sum_of(pivots, turned(sizes, a, b));
}

// ---- Tracks ------------------------------------------------------------------------------------

// What a track may show.
typedef struct playing {
  int scenes[2 * MD25_SLOTS], count;
  float weight; // the most that its blend may total: 1, unless rules write weights out of range
  bool whole;   // one of the scenes is @whole
} playing;

static void add_scene(playing *to, const scene_list *scenes, int number) {
  const scene *added = scene_at(scenes, number);
  for (int i = 0; i < to->count; i++) {
    if (&scenes->items[to->scenes[i]] == added) return;
  }
  to->scenes[to->count++] = (int)(added - scenes->items);
  to->whole |= added->info.whole;
}

// A blend leaves out negative weights, the first slot's included.
static float most_weight(const step_pair *steps, const track *earlier, const track *later) {
  double changed = fmax(steps->start, fmin(mdi_time_of_change(later), steps->end));
  double fading[2] = {0, 0}, positive = 0, negative = 0;
  for (int i = 1; i < MD25_SLOTS; i++) {
    const slot *a = &earlier->slots[i], *b = &later->slots[i];
    if (a->fade_length > 0) fading[0] += mdi_fading_weight(a, steps->start);
    if (b->fade_length > 0) fading[1] += mdi_fading_weight(b, changed);
    float from = a->fade_length > 0 || a->moves ? 0 : (float)a->weight;
    float to = b->fade_length > 0 || b->moves ? 0 : (float)b->weight;
    positive += larger(0, larger(from, to));
    negative -= smaller(0, smaller(from, to));
  }
  return (float)fmax(1 + negative, positive + fmax(fading[0], fading[1]));
}

static playing find_playing(const step_pair *steps, int t) {
  const scene_list *scenes = &steps->later->character->tracks[t].scenes;
  const track *ends[] = {&steps->earlier->tracks[t], &steps->later->tracks[t]};
  playing found = {.weight = 1};
  bool blends = false;
  for (int end = 0; end < 2; end++) {
    add_scene(&found, scenes, ends[end]->slots[0].scene);
    for (const slot *s = ends[end]->slots + 1; s < ends[end]->slots + MD25_SLOTS; s++) {
      if (s->weight == 0 || (s->fade_length > 0 && fade_has_ended(s, steps->start))) continue;
      add_scene(&found, scenes, s->scene);
      blends = true;
    }
  }
  if (blends) found.weight = most_weight(steps, ends[0], ends[1]);
  return found;
}

static extent column_of(const extent_table *table, int column, const playing *track_plays) {
  extent all = EMPTY_EXTENT;
  for (int i = 0; i < track_plays->count; i++) {
    int row = table->rows > 1 ? track_plays->scenes[i] : 0;
    add_extent(&all, table->items[row * table->width + column]);
  }
  return all;
}

// Of any blend of the points in a table's first column.
static extent blended(const extent_table *table, const playing *track_plays) {
  extent all = column_of(table, 0, track_plays);
  if (track_plays->weight > 1 && !is_empty(&all))
    add_extent(&all, scaled_by(all, track_plays->weight));
  return all;
}

// ---- Skeletons ---------------------------------------------------------------------------------

static void apply_controls(const control_list *controls, int owner, const model *m,
                           bone_limit *limits) {
  for (int n = 0; n < controls->count; n++) {
    const md25_bone_control *c = &controls->items[n];
    if (c->action != MD25_SET_BONES || c->part != owner) continue;
    float offset = extent_of_point((vec3){c->point[0], c->point[1], c->point[2]}).radius;
    for (int i = c->first; i <= c->last && i < m->mesh.bone_count; i++) {
      float from_roots = m->mesh.bones[i].parent < 0 ? m->skeleton.roots.radius : 0;
      limits[i].offset = larger(limits[i].offset, offset + from_roots);
    }
  }
}

// However its bones turn, each is no further from a root than the chain between them is long.
static extent skeleton_extent(const step_pair *steps, int owner, const model *m, bool of_vertices) {
  bone_limit limits[MD25_MAX_BONES];
  memcpy(limits, m->skeleton.limits, (size_t)m->mesh.bone_count * sizeof *limits);
  apply_controls(steps->earlier->controls, owner, m, limits);
  apply_controls(steps->later->controls, owner, m, limits);
  float reach = 0;
  for (int i = 0; i < m->mesh.bone_count; i++) {
    int parent = m->mesh.bones[i].parent;
    bone_limit above = parent < 0 ? (bone_limit){0, 1} : limits[parent];
    limits[i] =
        (bone_limit){above.offset + limits[i].offset * above.scale, above.scale * limits[i].scale};
    float girth = of_vertices ? extent_of_box(m->boxes[i]).radius : 0;
    if (girth >= 0) reach = larger(reach, limits[i].offset + girth * limits[i].scale);
  }
  return sum_of(m->skeleton.roots, ball(reach));
}

// The skeletal models that a part shows at either step. Returns how many there are.
static int find_skeletal(const step_pair *steps, int index, const model *found[2]) {
  const part_model *models = steps->later->character->parts[index].models;
  const model *earlier = models[steps->earlier->parts[index].model].source;
  const model *later = models[steps->later->parts[index].model].source;
  int count = 0;
  if (earlier && earlier->mesh.bone_count > 0) found[count++] = earlier;
  if (later && later != earlier && later->mesh.bone_count > 0) found[count++] = later;
  return count;
}

// ---- Parts -------------------------------------------------------------------------------------

static extent own_vertices(const step_pair *steps, int index, const playing *tracks) {
  const part *p = &steps->later->character->parts[index];
  bool hidden = steps->earlier->parts[index].hidden && steps->later->parts[index].hidden;
  if (hidden || !p->info.in_view[MD25_THIRD_PERSON]) return EMPTY_EXTENT;
  extent all = blended(&p->extents, &tracks[p->track]);
  const model *skeletal[2];
  for (int i = find_skeletal(steps, index, skeletal); i-- > 0;)
    add_extent(&all, skeleton_extent(steps, p->owner, skeletal[i], true));
  return all;
}

// A tag's axes are blended and then each is made unit length, which can leave them askew.
static float stretch_of_tag(const extent_table *mounts, const playing *parent_plays) {
  float most = 1;
  for (int column = MOUNT_AXES; column < MOUNT_WIDTH; column++) {
    extent e = column_of(mounts, column, parent_plays);
    if (is_empty(&e)) continue;
    float shortest = 0; // squared
    for (int axis = 0; axis < 3; axis++) {
      float gap = larger(0, larger(e.box.low[axis], -e.box.high[axis]));
      shortest += gap * gap;
    }
    most = larger(most, shortest > 1e-12F ? e.radius / sqrtf(shortest) : worst_stretch);
  }
  return smaller(most, worst_stretch);
}

static extent on_attachment(const step_pair *steps, const part *p, const playing *parent_plays,
                            float radius) {
  extent origin = blended(&p->mounts, parent_plays);
  float stretch = stretch_of_tag(&p->mounts, parent_plays);
  const model *skeletal[2];
  for (int i = find_skeletal(steps, p->parent, skeletal); i-- > 0;) {
    int owner = steps->later->character->parts[p->parent].owner;
    add_extent(&origin, skeleton_extent(steps, owner, skeletal[i], false));
    if (skeletal[i]->skeleton.shears) stretch = worst_stretch;
    const bone_socket *socket = mdi_find_socket(skeletal[i], p->attachment);
    if (socket) radius += sqrtf(dot(socket->offset.origin, socket->offset.origin));
  }
  return sum_of(origin, ball(radius * stretch));
}

// From a part's space into its parent's; compare place_part in pose.c.
static extent placed(const step_pair *steps, int index, const playing *tracks, extent e) {
  const part *parts = steps->later->character->parts, *p = &parts[index];
  const part_state *earlier = &steps->earlier->parts[index], *later = &steps->later->parts[index];
  if (p->bones) return e;
  if (!p->waist && !p->attachment) return moved(e, p, earlier, later);
  const playing *parent_plays = &tracks[parts[p->parent].track];
  if (p->attachment)
    return on_attachment(steps, p, parent_plays, moved(e, p, earlier, later).radius);
  extent pivot = blended(&p->mounts, parent_plays);
  if (tracks[p->track].whole) add_extent(&e, sum_of(e, scaled_by(pivot, -1)));
  return sum_of(pivot, moved(e, p, earlier, later));
}

md25_box mdi_actor_bounds(const step_pair *steps) {
  const md25_character *character = steps->later->character;
  playing tracks[MD25_MAX_PARTS];
  for (int t = 0; t < character->track_count; t++) {
    if (character->tracks[t].in_third_person) tracks[t] = find_playing(steps, t);
  }
  // Children come after their parents, so going backwards each part has all that it carries.
  extent carried[MD25_MAX_PARTS], all = EMPTY_EXTENT;
  for (int i = 0; i < character->part_count; i++) carried[i] = EMPTY_EXTENT;
  for (int i = character->part_count; i-- > 0;) {
    const part *p = &character->parts[i];
    if (p->in_third_person) add_extent(&carried[i], own_vertices(steps, i, tracks));
    if (is_empty(&carried[i])) continue;
    add_extent(p->parent < 0 ? &all : &carried[p->parent], placed(steps, i, tracks, carried[i]));
  }
  return is_empty(&all) ? ball(0).box : sum_of(all, ball(all.radius * margin)).box;
}
