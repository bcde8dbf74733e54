// Where md25 split cuts players of many builds, and which it says have no waist.
#include "support/doll.h"
#include "support/test.h"

enum { STRIDE = 6 };

static const float height = 50;

static const struct {
  const char *name;
  int features;
} builds[] = {{"plain", 0},
              {"extra poses", DOLL_EXTRA_POSES},
              {"open front", DOLL_OPEN_FRONT},
              {"no neck", DOLL_NO_NECK},
              {"hop", DOLL_HOPS},
              {"hop in a cape", DOLL_HOPS | DOLL_CAPE},
              {"robe", DOLL_ROBE},
              {"open coat", DOLL_COAT | DOLL_OPEN_FRONT},
              {"loose pieces", DOLL_LOOSE},
              {"wings and tail", DOLL_WINGS | DOLL_TAIL},
              {"staff and cape", DOLL_STAFF | DOLL_CAPE}};

static mannequin split_doll(int features, const char *options) {
  write_doll("doll", features);
  md25_ok(FORMAT("split doll -o out --force %s", options));
  return mannequin_load("out");
}

static void assert_regions_in(mannequin *split, int part, doll_region first, doll_region last) {
  const md25_mesh *mesh = mannequin_mesh(split, part);
  posed_parts whole = mannequin_pose(split, (pose_request){.legs = "land", .torso = "land"});
  for (int v = 0; v < mesh->vertex_count; v++) {
    vec3s at = whole.parts[part][v];
    bool is_cap_tip = part != HEAD && hypotf(at.x, at.y) < 1 && at.z < 40;
    if (!is_cap_tip) assert_in_range(doll_region_of(mesh, v), first, last);
  }
}

// The widest that any two vertices of the legs and the torso part, running and firing, if they lie
// within `near` of each other in the classic pose: as a share of the height. There must be some.
static double waist_gap(mannequin *split, float near) {
  posed_parts whole = mannequin_pose(split, (pose_request){.legs = "land", .torso = "land"});
  double widest = -1;
  for (int step = 0; step < STRIDE; step++) {
    posed_parts mixed = mannequin_pose(
        split,
        (pose_request){.legs = "run", .legs_at = step, .torso = "fire_a", .pitch = 24 * step - 60});
    for (int a = 0; a < mannequin_mesh(split, LEGS)->vertex_count; a++) {
      vec3s was = whole.parts[LEGS][a];
      for (int b = 0; hypotf(was.x, was.y) > 1 && b < mannequin_mesh(split, TORSO)->vertex_count;
           b++) {
        float apart = glms_vec3_distance(was, whole.parts[TORSO][b]);
        if (apart > near) continue;
        widest = fmax(
            widest, fabsf(glms_vec3_distance(mixed.parts[LEGS][a], mixed.parts[TORSO][b]) - apart));
      }
    }
  }
  assert_true(widest >= 0);
  return widest / height;
}

static void each_build_is_cut_at_its_waist_and_stays_closed(void **state) {
  (void)state;
  for (int i = 0; i < COUNT_OF(builds); i++) {
    print_message("  %s\n", builds[i].name);
    int features = builds[i].features;
    mannequin split = split_doll(features, "");
    assert_regions_in(&split, LEGS, IN_LEGS, IN_BELLY);
    assert_regions_in(&split, TORSO, IN_BELLY, IN_COLLAR);
    assert_regions_in(&split, HEAD, IN_COLLAR, IN_HEAD);
    assert_true(waist_gap(&split, features & DOLL_LOOSE ? 1.6F : 0.01F) < 0.01);
    mannequin_free(&split);
  }
}

// The hands hang down to a height of 19, and only the legs go lower.
static void assert_limbs_apart(mannequin *split) {
  posed_parts whole = mannequin_pose(split, (pose_request){.legs = "land", .torso = "land"});
  const md25_mesh *legs = mannequin_mesh(split, LEGS);
  for (int v = 0; v < legs->vertex_count; v++)
    assert_in_range(doll_region_of(legs, v), IN_LEGS, IN_BELLY);
  for (int part = TORSO; part <= HEAD; part++) {
    for (int v = 0; v < mannequin_mesh(split, part)->vertex_count; v++)
      assert_true(whole.parts[part][v].z > 18);
  }
}

static void arms_stay_off_the_legs_and_legs_off_the_top(void **state) {
  (void)state;
  static const int odd_builds[] = {DOLL_BIG_HEAD, DOLL_BIG_HEAD | DOLL_HOPS, DOLL_TWINS,
                                   DOLL_FLOATING_HANDS};
  for (int i = 0; i < COUNT_OF(odd_builds); i++) {
    mannequin split = split_doll(odd_builds[i], "");
    assert_limbs_apart(&split);
    mannequin_free(&split);
  }
}

static void a_hand_that_drags_its_gun_is_no_foot(void **state) {
  (void)state;
  mannequin split = split_doll(DOLL_LOW_GUN, "");
  assert_regions_in(&split, LEGS, IN_LEGS, IN_BELLY);
  assert_regions_in(&split, TORSO, IN_BELLY, IN_COLLAR);
  mannequin_free(&split);
}

static float top_of(mannequin *split, int part) {
  posed_parts whole = mannequin_pose(split, (pose_request){.legs = "land", .torso = "land"});
  float top = 0;
  for (int v = 0; v < mannequin_mesh(split, part)->vertex_count; v++)
    top = fmaxf(top, whole.parts[part][v].z);
  return top;
}

static void an_ear_is_no_head(void **state) {
  (void)state;
  mannequin split = split_doll(DOLL_EAR, "");
  assert_regions_in(&split, TORSO, IN_BELLY, IN_COLLAR);
  assert_true(top_of(&split, TORSO) < 42);
  mannequin_free(&split);
}

static void guesses_are_printed_and_can_be_overridden(void **state) {
  (void)state;
  write_doll("doll", 0);
  const char *notes = md25("split doll -o out").err;
  assert_contains(notes, "guessed --waist 58\n");
  assert_contains(notes, "guessed --neck 81\n");
  assert_null(strstr(md25("split doll -o out --force --waist 58 --neck 82").err, "--waist"));
  write_doll("doll", DOLL_NO_NECK);
  assert_contains(md25("split doll -o out --force").err, "guessed --neck 100\n");

  mannequin split = split_doll(0, "--waist 66 --neck 90");
  assert_near(top_of(&split, LEGS), 33, 0.3);
  assert_near(top_of(&split, TORSO), 43, 0.3);
  mannequin_free(&split);
  md25_fails("split doll -o out --force --neck 98", 0,
             "warning: no edges go round it at --neck 98");
  md25_fails("split doll -o out --force --waist 12", 1,
             "at --waist 12: no edges go round it there");
  md25_fails("split doll -o out --waist 100", 2, "--waist");
}

static void a_player_with_no_waist_is_to_be_played_whole(void **state) {
  (void)state;
  write_doll("chair", DOLL_CHAIR);
  md25_fails("split chair -o out", 1, "like a rider in a chair; play it whole");
  write_doll("beast", DOLL_BEAST);
  md25_fails("split beast -o out", 1, "it has no waist, as it is long and low");
  assert_false(exists("out"));
  md25_ok("split chair -o out --waist 58");
  md25_ok("check --strict out");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(each_build_is_cut_at_its_waist_and_stays_closed),
      TEST(arms_stay_off_the_legs_and_legs_off_the_top),
      TEST(a_hand_that_drags_its_gun_is_no_foot),
      TEST(an_ear_is_no_head),
      TEST(guesses_are_printed_and_can_be_overridden),
      TEST(a_player_with_no_waist_is_to_be_played_whole),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
