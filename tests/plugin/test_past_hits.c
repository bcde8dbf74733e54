// The code of "Hits in the past" in docs/hits.md, against the poses that were drawn at the time.
#include "support/demo.h"

#include <math.h>
#include <past_hits_recipe.h>

enum { MOST_HZ = 30 };

static md25_pose drawn[MOST_HZ + 1]; // a ring: one from just before each of the last second's steps

// A ray from a random side, at a random vertex. Returns whether both poses give the same hit.
static bool shots_agree(const md25_receiver *past, double seen, const md25_pose *pose) {
  static point vertices[MAX_VERTICES];
  point aim = vertices[random_below(place_vertices(&pose->parts[random_below(2)], vertices))];
  double side = random_between(0, 6.283), x = 100 * cos(side), y = 100 * sin(side);
  const float from[3] = {(float)(aim.x + x), (float)(aim.y + y), (float)aim.z + 1};
  const float to[3] = {(float)(aim.x - x), (float)(aim.y - y), (float)aim.z};
  md25_hit then = {0}, now = {0};
  return md25_pose_ray(pose, from, to, &then) == shoot(past, seen, from, to, &now) &&
         fabsf(then.distance - now.distance) < 0.5F;
}

static void play_and_shoot_back(int hz) {
  static md25_pose recalled = {.size = sizeof recalled}, present = {.size = sizeof present};
  start_demo();
  md25_receiver *past = md25_receiver_create(fixture.character);
  int shots = 0, agreed = 0, moved = 0;
  double worst = 0;
  for (int tick = 1; tick < 400; tick++) {
    act_at_random(true);
    step((double)tick / hz);
    assert_true(remember(fixture.world, fixture.actor, past, fixture.now));
    md25_pose *latest = &drawn[tick % (hz + 1)];
    latest->size = sizeof *latest;
    md25_actor_pose(fixture.world, fixture.actor, (tick - 0.3) / hz, MD25_THIRD_PERSON, latest);
    if (tick < hz + 2) continue;

    int then = tick - (tick % 2 ? hz : random_below(hz));
    double seen = (then - 0.3) / hz;
    const md25_pose *expected = &drawn[then % (hz + 1)];
    assert_true(md25_receiver_pose(past, seen, MD25_THIRD_PERSON, &recalled));
    worst = fmax(worst, pose_difference(expected, &recalled));
    md25_actor_pose(fixture.world, fixture.actor, seen, MD25_THIRD_PERSON, &present);
    moved += pose_difference(expected, &present) > 2;
    agreed += shots_agree(past, seen, expected);
    shots++;
  }
  md25_receiver_destroy(past);
  print_message("at %d Hz: within %.3f units; %d of %d shots agree\n", hz, worst, agreed, shots);
  assert_true(worst < 0.2 && agreed > shots * 0.95); // the rest graze an edge
  assert_true(moved > shots / 3);                    // so the actor alone would not do
}

TEST(a_shot_meets_the_pose_of_up_to_a_second_ago) {
  seed_random(31);
  for (int hz = 10; hz <= MOST_HZ; hz += 10) play_and_shoot_back(hz);
}

int main(void) {
  const struct CMUnitTest tests[] = {FIXTURE_TEST(a_shot_meets_the_pose_of_up_to_a_second_ago)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
