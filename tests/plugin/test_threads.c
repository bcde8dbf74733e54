// What md25.h promises of threads. scripts/test-threads runs this under ThreadSanitizer.
#include "support/play.h"

#include <pthread.h>

enum { THREADS = 4, STEPS = 60, MOST_VERTICES = 1024 };

// Each thread's own. Only the main thread may assert.
typedef struct worker {
  md25_pose pose;
  md25_vertex vertices[MOST_VERTICES];
  double sum; // of all that it has seen
} worker;

static worker workers[1 + THREADS];

static void look_at(worker *self, const md25_world *world, md25_actor actor, double time) {
  self->pose.size = sizeof self->pose;
  md25_actor_pose(world, actor, time, MD25_THIRD_PERSON, &self->pose);
  for (const md25_part *part = self->pose.parts; part < self->pose.parts + self->pose.part_count;
       part++) {
    int count = md25_part_vertices(part, self->vertices, MOST_VERTICES);
    for (int i = 0; i < count && count <= MOST_VERTICES; i++)
      self->sum += self->vertices[i].position[i % 3];
    self->sum += md25_part_bounds(part).high[0] + part->matrix[14];
  }
  md25_hit hit;
  if (md25_pose_ray(&self->pose, (float[]){99, 0, 9}, (float[]){-99, 0, 9}, &hit))
    self->sum += hit.distance;
}

// Does the work alone, and then on every thread at once.
static void assert_threads_agree(void *(*work)(void *)) {
  pthread_t threads[THREADS];
  for (int i = 0; i <= THREADS; i++) workers[i].sum = 0;
  work(&workers[THREADS]);
  assert_true(workers[THREADS].sum != 0);
  for (int i = 0; i < THREADS; i++)
    assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
  for (int i = 0; i < THREADS; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
  for (int i = 0; i < THREADS; i++) assert_near(workers[i].sum, workers[THREADS].sum, 0);
}

static void *pose_the_stage(void *self) {
  for (int i = 0; i < STEPS; i++)
    look_at(self, fixture.world, fixture.actor, fixture.now + 0.01 * i);
  return NULL;
}

TEST(many_threads_pose_one_actor) {
  seed_random(9);
  for (int member = 0; member < STOCK_PLAYER_COUNT; member++) {
    load_stock_player(member, "");
    for (int i = 0; i < STEPS; i++) play_a_step(3);
    assert_threads_agree(pose_the_stage);
  }
}

// Unlike the tests' usual host, this one counts nothing, and so any thread may call it.
static md25_file_status lend_file(void *user, const char *path, md25_file *file) {
  (void)user;
  blob found = file_at(path);
  *file = (md25_file){found.bytes, found.size};
  return found.bytes ? MD25_FILE_READ : MD25_FILE_MISSING;
}

static void *run_own_world(void *self) {
  md25_world *world = md25_world_create(&(md25_host){sizeof(md25_host), .read_file = lend_file});
  md25_rules *rules = md25_rules_load(world, fixture.character, "extended.lua");
  md25_actor actor = md25_actor_create(world, rules, 1);
  for (int i = 0; i < STEPS; i++) {
    md25_actor_set_number(world, actor, md25_world_input(world, "forward"), i % 20 * 15);
    if (i % 7 == 0) md25_actor_signal(world, actor, md25_world_input(world, "fire"), 0.03 * i);
    if (md25_world_step(world, 0.03 * i)) look_at(self, world, actor, 0.03 * i);
  }
  md25_world_destroy(world);
  return NULL;
}

TEST(worlds_on_different_threads_share_a_character) {
  for (int member = 0; member < STOCK_PLAYER_COUNT; member++) {
    load_stock_player(member, "");
    assert_threads_agree(run_own_world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(many_threads_pose_one_actor),
      FIXTURE_TEST(worlds_on_different_threads_share_a_character),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
