// md25 export.
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

#include "base/system.h"

static void lands_exactly_on_the_time(void **state) {
  (void)state;
  write_sliding_box();
  // No tick of 10 a second falls after 0.11, so only a step on 0.125 itself turns the box.
  write_rules("", "rig.body.yaw = input.time > 0.11 and 90 or 0");
  md25_ok("export box.md2 --rules rules.lua --hz 10 --at 0.125 -o out.obj");
  obj box = read_obj("out.obj");
  static const double low[] = {-10, 12.5, 0};
  assert_int_equal(box.count, 12);
  for (int axis = 0; axis < 3; axis++) {
    assert_near(box.low[axis], low[axis], 1e-4);
    assert_near(box.high[axis], low[axis] + 10, 1e-4);
  }
}

static void faces_and_normals_point_outwards(void **state) {
  (void)state;
  write_sliding_box();
  write_rules("", "rig.body.yaw = 180");
  md25_ok("export box.md2 --rules rules.lua -o out.obj");
  obj box = read_obj("out.obj");
  static const double centre[] = {-5, -5, 5};
  double volume = 0; // comes out positive only if the faces wind anticlockwise
  for (int i = 0; i < box.count; i++) {
    const obj_corner *corner = box.triangles[i];
    const double *a = corner[0].position, *b = corner[1].position, *c = corner[2].position;
    double outwards = 0, length = 0;
    for (int k = 0; k < 3; k++) {
      volume += a[k] * (b[(k + 1) % 3] * c[(k + 2) % 3] - b[(k + 2) % 3] * c[(k + 1) % 3]) / 6;
      outwards += corner->normal[k] * (a[k] - centre[k]);
      length += corner->normal[k] * corner->normal[k];
    }
    assert_true(outwards > 4);
    assert_near(length, 1, 1e-4);
  }
  assert_near(volume, 1000, 1e-2);
}

static void has_an_object_for_each_visible_part(void **state) {
  (void)state;
  write_text("in.txt", "1 weapon=none");
  md25_ok("export --input in.txt --at 0 -o armed.obj");
  md25_ok("export --input in.txt --at 3 -o unarmed.obj");
  const char *armed = read_text("armed.obj");
  static const char *const parts[] = {"legs", "torso", "head", "weapon"};
  for (int i = 0; i < COUNT_OF(parts); i++) assert_contains(armed, FORMAT("\no %s\n", parts[i]));
  assert_int_equal(count_of_text(armed, "\no "), 4);
  assert_int_equal(count_of_text(read_text("unarmed.obj"), "\no "), 3);
}

static int count_files(const char *folder) {
  name_set names = {0};
  system_list_folder(folder, &names);
  int count = names.count;
  name_set_clear(&names);
  return count;
}

static void a_failure_leaves_the_earlier_file_whole(void **state) {
  (void)state;
  write_text("out/mesh.obj", "earlier");
  write_rules("", "if input.time > 1 then error('broken') end");
  md25_fails("export --rules rules.lua --at 2 -o out/mesh.obj", 1, "rules.lua:3: error: ");

  // A limit on the size of files stands in for a disk that fills up half way.
  write_text("limit.sh", "ulimit -f 8; exec build/md25 export -o out/mesh.obj");
  result limited = run_program("sh limit.sh");
  assert_int_equal(limited.status, 1);
  assert_contains(limited.err, "out/mesh.obj: error: cannot write it");

  assert_string_equal(read_text("out/mesh.obj"), "earlier");
  assert_int_equal(count_files("out"), 1);
  md25_fails("export -o missing/mesh.obj", 1, "missing/mesh.obj: error: cannot write it");
  md25_fails("export -o out", 1, "this is a folder");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(lands_exactly_on_the_time),
      TEST(faces_and_normals_point_outwards),
      TEST(has_an_object_for_each_visible_part),
      TEST(a_failure_leaves_the_earlier_file_whole),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
