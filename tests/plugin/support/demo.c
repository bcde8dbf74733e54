#include "demo.h"

#include <math.h>

enum { MAX_RING = 256 };

static double distance(point a, point b) {
  return sqrt(pow(a.x - b.x, 2) + pow(a.y - b.y, 2) + pow(a.z - b.z, 2));
}

int place_vertices(const md25_part *part, point out[MAX_VERTICES]) {
  static md25_vertex vertices[MAX_VERTICES];
  int count = md25_part_vertices(part, vertices, MAX_VERTICES);
  const float *m = part->matrix;
  for (int i = 0; i < count; i++) {
    const float *p = vertices[i].position;
    out[i] = (point){m[0] * p[0] + m[4] * p[1] + m[8] * p[2] + m[12],
                     m[1] * p[0] + m[5] * p[1] + m[9] * p[2] + m[13],
                     m[2] * p[0] + m[6] * p[1] + m[10] * p[2] + m[14]};
  }
  return count;
}

double pose_difference(const md25_pose *a, const md25_pose *b) {
  static point ones[MAX_VERTICES], others[MAX_VERTICES];
  double most = a->part_count == b->part_count ? 0 : INFINITY;
  for (int p = 0; p < a->part_count && p < b->part_count; p++) {
    if (a->parts[p].mesh->id != b->parts[p].mesh->id) return INFINITY;
    place_vertices(&b->parts[p], others);
    for (int i = place_vertices(&a->parts[p], ones); i-- > 0;)
      most = fmax(most, distance(ones[i], others[i]));
  }
  return most;
}

void start_demo(void) {
  start_character(DEMO_DIR, NULL);
  assert_silent();
}

// The vertices of the legs and of the torso that meet when it stands.
static struct { int legs[MAX_RING], torso[MAX_RING], count; } ring;
static point legs[MAX_VERTICES], torso[MAX_VERTICES];

void find_ring(void) {
  int leg_count = place_vertices(posed("legs"), legs),
      torso_count = place_vertices(posed("torso"), torso);
  ring.count = 0;
  for (int i = 0; i < leg_count; i++) {
    bool known = false; // a seam in the skin doubles a vertex
    for (int k = 0; k < ring.count; k++)
      known = known || distance(legs[i], legs[ring.legs[k]]) == 0;
    for (int j = 0; j < torso_count && !known; j++) {
      known = distance(legs[i], torso[j]) < 0.25;
      if (!known) continue;
      ring.legs[ring.count] = i;
      ring.torso[ring.count++] = j;
    }
  }
  assert_in_range(ring.count, 8, 32);
}

// A twist slides the torso's ring round the legs', so then it is their middles that must meet.
double waist_gap(part_source *source, double time, bool twisted) {
  place_vertices(source("legs", time), legs);
  place_vertices(source("torso", time), torso);
  point sum = {0, 0, 0};
  double widest = 0;
  for (int i = 0; i < ring.count; i++) {
    point a = legs[ring.legs[i]], b = torso[ring.torso[i]];
    sum = (point){sum.x + a.x - b.x, sum.y + a.y - b.y, sum.z + a.z - b.z};
    widest = fmax(widest, distance(a, b));
  }
  return twisted ? distance(sum, (point){0, 0, 0}) / ring.count : widest;
}

void act_at_random(bool twisted) {
  static const char *const events[] = {"fire",      "fire",      "reload", "throw", "holster",
                                       "unholster", "pain_left", "wave",   "die"};
  static const char *const flags[] = {"crouched", "dead", "climbing", "swimming", "sitting"};
  static const char *const weapons[] = {"rifle", "pistol", "grenades", "none"};
  switch (random_below(12)) {
  case 0:
    signal_at(events[random_below(COUNT(events))], fixture.now + random_between(0, 0.005));
    break;
  case 1:
  case 2:
    set_number(flags[random_below(COUNT(flags))], random_below(4) == 0);
    break;
  case 3:
    set_number("on_ground", random_below(3) > 0);
    break;
  case 4:
    // Moving sideways turns the legs, and so twists the waist.
    set_number(random_below(2) && twisted ? "left" : "forward", (random_below(5) - 2) * 150);
    break;
  case 5:
    set_text("weapon", weapons[random_below(COUNT(weapons))]);
    break;
  case 6:
    set_number("pitch", random_between(-90, 90));
    break;
  case 7:
    set_number("yaw", twisted ? random_between(-40, 40) : 0);
    break;
  default:
    break;
  }
}
