// Rays and bounds on poses, compared with trying every triangle of the vertices that are drawn.
#include "support/demo.h"
#include "support/link.h"
#include "support/quake3.h"
#include "support/rigs.h"

#include <math.h>

static point minus(point a, point b) {
  return (point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static point cross(point a, point b) {
  return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(point a, point b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

typedef struct found {
  double distance;
  int part, triangle;
  point normal;
} found;

// Meets the triangle's plane, and then tests the point. `slack` widens or narrows the triangle.
static void try_triangle(point from, point heading, const point corners[3], double slack,
                         found tried, found *nearest) {
  point normal = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
  tried.distance = dot(minus(corners[0], from), normal) / dot(heading, normal);
  if (!(tried.distance >= 0 && tried.distance < nearest->distance)) return;
  point at = {from.x + heading.x * tried.distance, from.y + heading.y * tried.distance,
              from.z + heading.z * tried.distance};
  for (int i = 0; i < 3; i++) {
    point side = cross(minus(corners[(i + 1) % 3], corners[i]), minus(at, corners[i]));
    if (dot(side, normal) < -slack * dot(normal, normal)) return;
  }
  double scale = copysign(1, -dot(heading, normal)) / sqrt(dot(normal, normal));
  tried.normal = (point){normal.x * scale, normal.y * scale, normal.z * scale};
  *nearest = tried;
}

static point vertices[MD25_MAX_PARTS / 8][MAX_VERTICES];

static found brute_force(const md25_pose *pose, point from, point heading, double slack) {
  found nearest = {200, -1, -1, {0, 0, 0}};
  for (int p = 0; p < pose->part_count; p++) {
    const md25_mesh *mesh = pose->parts[p].mesh;
    for (int i = 0; i < mesh->index_count; i += 3) {
      const uint32_t *at = mesh->indices + i;
      try_triangle(from, heading,
                   (point[]){vertices[p][at[0]], vertices[p][at[1]], vertices[p][at[2]]}, slack,
                   (found){.part = pose->parts[p].index, .triangle = i / 3}, &nearest);
    }
  }
  return nearest;
}

static void check_bounds(const md25_part *part, point placed[MAX_VERTICES]) {
  md25_box box = md25_part_bounds(part);
  double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY},
         size = 0;
  for (int i = 3 * place_vertices(part, placed); i-- > 0;) {
    double value = (double[]){placed[i / 3].x, placed[i / 3].y, placed[i / 3].z}[i % 3];
    low[i % 3] = fmin(low[i % 3], value);
    high[i % 3] = fmax(high[i % 3], value);
    size = fmax(size, high[i % 3] - low[i % 3]);
  }
  for (int i = 0; i < 3; i++) {
    assert_true(box.low[i] <= low[i] && box.high[i] >= high[i]);
    assert_true(box.high[i] - box.low[i] < 3.5 * size);
  }
}

// Returns how many hit. A ray that grazes an edge proves nothing, and is left out.
static int trace_random_rays(const md25_pose *pose, int rays) {
  int hits = 0;
  for (int p = 0; p < pose->part_count; p++) check_bounds(&pose->parts[p], vertices[p]);
  for (int i = 0; i < rays; i++) {
    int p = random_below(pose->part_count);
    point aim = vertices[p][random_below(pose->parts[p].mesh->vertex_count)];
    point heading = {random_between(-1, 1), random_between(-1, 1), random_between(-1, 1)};
    double scale = 100 / sqrt(dot(heading, heading));
    float from[3] = {(float)(aim.x - heading.x * scale + random_between(-1, 1)),
                     (float)(aim.y - heading.y * scale),
                     (float)(aim.z - heading.z * scale + random_between(-1, 1))};
    float to[3] = {(float)(from[0] + 2 * heading.x * scale),
                   (float)(from[1] + 2 * heading.y * scale),
                   (float)(from[2] + 2 * heading.z * scale)};
    point start = {from[0], from[1], from[2]};
    heading = (point){(to[0] - start.x) / 200, (to[1] - start.y) / 200, (to[2] - start.z) / 200};
    found wide = brute_force(pose, start, heading, 1e-3),
          expected = brute_force(pose, start, heading, -1e-3);
    if (wide.triangle != expected.triangle) continue;
    md25_hit hit;
    assert_int_equal(md25_pose_ray(pose, from, to, &hit), expected.part >= 0);
    if (expected.part < 0) continue;
    hits++;
    double tolerance = 2e-3 / fabs(dot(expected.normal, heading)); // 0.002 from the surface
    assert_near(hit.distance, expected.distance, tolerance);
    assert_near(hit.position[2], start.z + heading.z * expected.distance, tolerance);
    if (hit.part != expected.part || hit.triangle != expected.triangle) {
      hits--; // two surfaces coincide
      continue;
    }
    assert_near(dot(expected.normal, (point){hit.normal[0], hit.normal[1], hit.normal[2]}), 1,
                1e-4);
  }
  return hits;
}

static md25_pose pose = {.size = sizeof pose};

static int trace_actor(double time, int rays) {
  assert_true(md25_actor_pose(fixture.world, fixture.actor, time, MD25_THIRD_PERSON, &pose));
  return trace_random_rays(&pose, rays);
}

TEST(the_demo_is_hit_as_it_is_drawn_between_ticks_here_and_at_a_receiver) {
  seed_random(5);
  start_demo();
  connect_link(MD25_WIRE_FULL);
  int hits = 0;
  for (int round = 0; round < 30; round++) {
    for (int tick = 0; tick < 20; tick++) {
      act_at_random(true);
      step(fixture.now + 0.02);
      send_snapshot();
    }
    hits += trace_actor(fixture.now + 0.007, 15);
    assert_true(md25_receiver_pose(remote.receiver, fixture.now - 0.05, MD25_THIRD_PERSON, &pose));
    hits += trace_random_rays(&pose, 15);
  }
  assert_true(hits > 700);
}

TEST(so_are_skeletal_and_finely_stored_models) {
  seed_random(6);
  put_blob("p/a.iqm", make_rig((rig_options){0}));
  put_text("p/character.lua", "return { parts = { { name = 'legs', model = 'a.iqm' }, { name = "
                              "'torso', parent = 'legs', bones = 'spine1' } } }");
  assert_true(load_character("p") &&
              load_update("rig.legs:play('run') rig.legs.yaw, rig.torso.aim = 50, 40"));
  step(0);
  assert_true(trace_actor(0.13, 4000) > 100);
  assert_true(load_character("/usr/share/assimp/models/IQM/mrfixit.iqm") &&
              load_update("rig.body:turn_bone({ 1, 20 }, 9, 7)"));
  step(0);
  assert_true(trace_actor(1.3, 200) > 60);
  put_blob("m.md3", make_md3(3, "a=x b=x", ""));
  assert_true(load_character("m.md3") &&
              load_update("rig.body.frame2, rig.body.lerpfrac = 2, 0.3"));
  step(0);
  assert_true(trace_actor(0, 300) > 20);
}

// From inside the table's top, which is closed, through corners and points along edges.
TEST(no_ray_slips_between_two_triangles) {
  assert_true(load_character(DEMO_DIR "/../../props/table") && load_update("rig.body.yaw = 33"));
  step(0);
  trace_actor(0, 0);
  const md25_mesh *mesh = pose.parts[0].mesh;
  for (int i = 0; i < 20 * mesh->index_count; i++) {
    int corner = i / 20, next = corner - corner % 3 + (corner + 1) % 3;
    point a = vertices[0][mesh->indices[corner]], run = minus(vertices[0][mesh->indices[next]], a);
    const float from[3] = {0, 0, 42.5F};
    double share = i % 20 / 20.0;
    float to[3] = {(float)(a.x + run.x * share), (float)(a.y + run.y * share),
                   (float)(a.z + run.z * share)};
    for (int k = 0; k < 3; k++) to[k] += to[k] - from[k];
    assert_true(md25_pose_ray(&pose, from, to, &(md25_hit){0}));
  }
}

// ---- Balls -------------------------------------------------------------------------------------

static point along(point from, point way, double scale) {
  return (point){from.x + way.x * scale, from.y + way.y * scale, from.z + way.z * scale};
}

static double distance_to_triangle(point at, const point corners[3]) {
  point normal = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
  double nearest = INFINITY;
  bool is_over = dot(normal, normal) > 0;
  for (int i = 0; i < 3; i++) {
    point edge = minus(corners[(i + 1) % 3], corners[i]), offset = minus(at, corners[i]);
    offset = along(offset, edge, -fmin(fmax(dot(offset, edge) / dot(edge, edge), 0), 1));
    nearest = fmin(nearest, sqrt(dot(offset, offset)));
    is_over = is_over && dot(cross(edge, minus(at, corners[i])), normal) >= 0;
  }
  return is_over ? fabs(dot(minus(at, corners[0]), normal)) / sqrt(dot(normal, normal)) : nearest;
}

static double distance_to_pose(point at, uint64_t ignored) {
  double nearest = INFINITY;
  for (int p = 0; p < pose.part_count; p++) {
    const md25_mesh *mesh = pose.parts[p].mesh;
    for (int i = 0; i < mesh->index_count && !(ignored >> pose.parts[p].index & 1); i += 3) {
      const uint32_t *index = mesh->indices + i;
      point corners[] = {vertices[p][index[0]], vertices[p][index[1]], vertices[p][index[2]]};
      nearest = fmin(nearest, distance_to_triangle(at, corners));
    }
  }
  return nearest;
}

// Moves the ball on by its clearance, again and again. Returns how far it gets before that is tiny.
static double march(point from, point heading, double length, double radius, uint64_t ignored) {
  double gone = 0;
  while (gone <= length) {
    double clearance = distance_to_pose(along(from, heading, gone), ignored) - radius;
    if (clearance < 0.005) break;
    gone += clearance;
  }
  return gone;
}

typedef enum outcome { MISSED, STOPPED, STARTED_INSIDE, OUTCOMES } outcome;

static outcome sweep_at_random(void) {
  float from[3], to[3], radius = (float)random_between(0.2, 6);
  for (int axis = 0; axis < 3; axis++) {
    from[axis] = (float)random_between(-22, 22);
    to[axis] = (float)random_between(-12, 12) - from[axis];
  }
  uint64_t ignored = random_below(2) ? 0 : (uint64_t)random_below(15);
  point start = {from[0], from[1], from[2]}, way = minus((point){to[0], to[1], to[2]}, start);
  double length = sqrt(dot(way, way));
  point heading = along((point){0, 0, 0}, way, 1 / length);
  md25_hit hit = {.distance = (float)length};
  bool stopped = md25_pose_sweep(&pose, from, to, radius, ignored, &hit);
  assert_true(hit.inside || march(start, heading, length, radius - 0.02, ignored) >= hit.distance);
  if (!stopped) return MISSED;

  assert_false(ignored >> hit.part & 1);
  point at = {hit.position[0], hit.position[1], hit.position[2]};
  point error = minus(at, along(start, heading, hit.distance));
  assert_near(dot(error, error), 0, 1e-6);
  double gap = distance_to_pose(at, ~((uint64_t)1 << hit.part));
  if (hit.inside) {
    assert_true(hit.distance == 0 && gap < radius + 0.005);
    return STARTED_INSIDE;
  }
  point normal = {hit.normal[0], hit.normal[1], hit.normal[2]};
  assert_near(gap, radius, 0.005);
  assert_near(distance_to_pose(along(at, normal, -radius), ignored), 0, 0.005);
  assert_true(dot(normal, heading) <= 0);
  return STOPPED;
}

TEST(a_ball_stops_where_it_first_touches_a_part_that_is_not_ignored) {
  seed_random(7);
  start_demo();
  int counts[OUTCOMES] = {0};
  for (int round = 0; round < 20; round++) {
    for (int i = 0; i < 4; i++) act_at_random(true);
    step(fixture.now + 0.3);
    trace_actor(fixture.now - 0.1, 0);
    for (int i = 0; i < 12; i++) counts[sweep_at_random()]++;
  }
  assert_true(counts[MISSED] > 10 && counts[STOPPED] > 80 && counts[STARTED_INSIDE] > 5);
}

TEST(a_radius_that_is_out_of_range_hits_nothing) {
  start_demo();
  trace_actor(0, 0);
  const float from[3] = {50, 0, 15}, to[3] = {-50, 0, 15}, radii[] = {-1, NAN, INFINITY};
  md25_hit hit;
  for (int i = 0; i < COUNT(radii); i++)
    assert_false(md25_pose_sweep(&pose, from, to, radii[i], 0, &hit));
  assert_false(md25_pose_sweep(&pose, from, to, 0, UINT64_MAX, &hit));
  assert_true(md25_pose_sweep(&pose, from, from, 60, 0, &hit) && hit.inside);
}

TEST(so_does_a_point_that_is_not_finite) {
  start_demo();
  trace_actor(0, 0);
  const float chest[3] = {0, 0, 15}, numbers[] = {NAN, INFINITY, -INFINITY}, radii[] = {0, 2, 60};
  for (int i = 0; i < 27; i++) {
    float lost[3] = {0, 0, 15};
    lost[i % 3] = numbers[i / 3 % 3];
    md25_hit hit;
    assert_false(md25_pose_sweep(&pose, lost, chest, radii[i / 9], 0, &hit));
    assert_false(md25_pose_sweep(&pose, chest, lost, radii[i / 9], 0, &hit));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(the_demo_is_hit_as_it_is_drawn_between_ticks_here_and_at_a_receiver),
      FIXTURE_TEST(so_are_skeletal_and_finely_stored_models),
      FIXTURE_TEST(no_ray_slips_between_two_triangles),
      FIXTURE_TEST(a_ball_stops_where_it_first_touches_a_part_that_is_not_ignored),
      FIXTURE_TEST(a_radius_that_is_out_of_range_hits_nothing),
      FIXTURE_TEST(so_does_a_point_that_is_not_finite),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
