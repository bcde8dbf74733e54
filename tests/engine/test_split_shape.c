// The shape of two real players after md25 split, each with a generated gun. Everything is measured
// on the written files as the plugin poses them, and each figure is printed beside its limit.
#include "support/classic_player.h"
#include "support/holes.h"
#include "support/test.h"

enum { RUN = 40, ATTACK = 46, CROUCH_WALK = 154, CROUCH_ATTACK = 160, STRIDE = 6, CAP_TIP = -1 };

typedef struct pair {
  int below, above; // vertices of two parts
} pair;

typedef struct join {
  int below, above; // parts
  pair pairs[256];
  int count;
} join;

static struct {
  mannequin classic, gun, split;
  const md25_mesh *original;
  int *origin[WEAPON]; // for each vertex of a part: the first of the original's at that place
  join waist, neck;
} subject;

static const struct {
  const char *name;
  int first, count;
} whole_scenes[] = {{"run_whole", 40, 6},     {"land", 68, 4},     {"flip", 72, 12},
                    {"salute", 84, 11},       {"taunt", 95, 17},   {"point", 123, 12},
                    {"death_crouch", 173, 5}, {"death_a", 178, 6}, {"death_b", 184, 6},
                    {"death_c", 190, 8}};

static const struct {
  const char *gait, *aim, *shot;
  int stride, attack, shot_poses;
} stances[] = {{"run", "aimW", "fire_a", RUN, ATTACK, 8},
               {"crouch_walk", "crouch_aimW", "crouch_fire_a", CROUCH_WALK, CROUCH_ATTACK, 9}};

static void at_most(const char *what, double measured, double limit) {
  print_message("  %s: %.3f, of at most %g\n", what, measured, limit);
  assert_true(measured <= limit);
}

static int vertex_count(int part) {
  return mannequin_mesh(&subject.split, part)->vertex_count;
}

static posed_parts pose(pose_request wanted) {
  return mannequin_pose(&subject.split, wanted);
}

static posed_parts pose_whole(const char *scene, int at) {
  return pose((pose_request){.legs = scene, .torso = scene, .legs_at = at, .torso_at = at});
}

static posed_parts pose_aiming(double pitch) {
  return pose((pose_request){.legs = "stand", .torso = "aimW", .pitch = pitch});
}

static vec3s original_at(int classic_pose, int vertex) {
  return stored_position(subject.original, classic_pose, vertex);
}

// ---- Matching the parts to the original --------------------------------------------------------

// The first of the original's vertices that keeps closest to a track through the run.
static int nearest_original(const vec3s track[STRIDE]) {
  int nearest = CAP_TIP;
  float least = 0.15F;
  for (int v = 0; v < subject.original->vertex_count; v++) {
    float apart = 0;
    for (int i = 0; i < STRIDE && apart < least; i++) {
      apart = fmaxf(apart, glms_vec3_distance(track[i], original_at(RUN + i, v)));
    }
    if (apart < least) nearest = v;
    least = fminf(least, apart);
  }
  return nearest;
}

static void match_vertices(void) {
  posed_parts run[STRIDE];
  for (int i = 0; i < STRIDE; i++) run[i] = pose_whole("run_whole", i);
  for (int part = LEGS; part <= HEAD; part++) {
    subject.origin[part] = keep(allocate((size_t)vertex_count(part), sizeof(int)));
    for (int v = 0; v < vertex_count(part); v++) {
      vec3s track[STRIDE];
      for (int i = 0; i < STRIDE; i++) track[i] = run[i].parts[part][v];
      subject.origin[part][v] = nearest_original(track);
    }
  }
}

// The first vertex of a part that comes from one of the original's, or -1.
static int copy_in(int part, int origin) {
  for (int v = 0; v < vertex_count(part); v++) {
    if (subject.origin[part][v] == origin) return v;
  }
  return -1;
}

static join find_join(int below, int above) {
  join found = {.below = below, .above = above};
  for (int origin = 0; origin < subject.original->vertex_count; origin++) {
    pair both = {copy_in(below, origin), copy_in(above, origin)};
    assert_true(found.count < COUNT_OF(found.pairs));
    if (both.below >= 0 && both.above >= 0) found.pairs[found.count++] = both;
  }
  assert_true(found.count >= 3);
  return found;
}

static int split_subject(void **state) {
  memset(&subject, 0, sizeof subject);
  if (enter_scratch(state) != 0) return -1;
  copy_file(FORMAT("assimp/%s", (char *)*state), "classic/tris.md2");
  copy_file("assimp/sydney.bmp", "classic/skin.bmp");
  write_gun("classic/weapon.md2", "classic/tris.md2", 198, "skin.bmp");
  md25_ok("split classic -o split");
  subject.classic = mannequin_load("classic/tris.md2");
  subject.gun = mannequin_load("classic/weapon.md2");
  subject.split = mannequin_load("split");
  subject.original = mannequin_mesh(&subject.classic, 0);
  match_vertices();
  subject.waist = find_join(LEGS, TORSO);
  subject.neck = find_join(TORSO, HEAD);
  return 0;
}

static int free_subject(void **state) {
  mannequin_free(&subject.classic);
  mannequin_free(&subject.gun);
  mannequin_free(&subject.split);
  return leave_scratch(state);
}

// ---- What stays as it was ----------------------------------------------------------------------

static double furthest_moved(const posed_parts *posed, int part, int classic_pose, float below) {
  double furthest = 0;
  for (int v = 0; v < vertex_count(part); v++) {
    int origin = subject.origin[part][v];
    if (origin == CAP_TIP || original_at(0, origin).z >= below) continue;
    furthest = fmax(furthest,
                    glms_vec3_distance(posed->parts[part][v], original_at(classic_pose, origin)));
  }
  return furthest;
}

static double gun_moved(const posed_parts *posed, int classic_pose) {
  double furthest = 0;
  for (int v = 0; v < vertex_count(WEAPON); v++) {
    vec3s was = stored_position(mannequin_mesh(&subject.gun, 0), classic_pose, v);
    furthest = fmax(furthest, glms_vec3_distance(posed->parts[WEAPON][v], was));
  }
  return furthest;
}

static void whole_body_scenes_are_the_original(void **state) {
  (void)state;
  double moved = 0;
  for (int s = 0; s < COUNT_OF(whole_scenes); s++) {
    for (int i = 0; i < whole_scenes[s].count; i++) {
      posed_parts posed = pose_whole(whole_scenes[s].name, i);
      moved = fmax(moved, gun_moved(&posed, whole_scenes[s].first + i));
      for (int part = LEGS; part <= HEAD; part++) {
        moved = fmax(moved, furthest_moved(&posed, part, whole_scenes[s].first + i, INFINITY));
      }
    }
  }
  at_most("a vertex from the original", moved, 0.15);
}

// Whether a corner of a part has the place, shading and skin of one of the original's.
static bool same_corner(int part, int corner, int original_corner) {
  const md25_mesh *mesh = mannequin_mesh(&subject.split, part), *was = subject.original;
  uint32_t v = mesh->indices[corner], w = was->indices[original_corner];
  int origin = subject.origin[part][v], last = mesh->pose_count - 1; // the end of "point"
  return origin != CAP_TIP && mesh->texcoords[2 * v] == was->texcoords[2 * w] &&
         mesh->texcoords[2 * v + 1] == was->texcoords[2 * w + 1] &&
         glms_vec3_eqv(original_at(0, origin), original_at(0, (int)w)) &&
         memcmp(mesh->poses[last].bytes + 6 * v, was->poses[134].bytes + 6 * w, 6) == 0;
}

static void each_triangle_is_in_one_part(void **state) {
  (void)state;
  for (int t = 0; t < subject.original->index_count; t += 3) {
    int copies = 0;
    for (int part = LEGS; part <= HEAD; part++) {
      for (int i = 0; i < mannequin_mesh(&subject.split, part)->index_count; i += 3) {
        copies += same_corner(part, i, t) && same_corner(part, i + 1, t + 1) &&
                  same_corner(part, i + 2, t + 2);
      }
    }
    assert_int_equal(copies, 1);
  }
  int added = -subject.original->index_count;
  for (int part = LEGS; part <= HEAD; part++)
    added += mannequin_mesh(&subject.split, part)->index_count;
  assert_int_equal(added / 3, 2 * subject.waist.count); // the caps
}

static void the_feet_keep_their_steps(void **state) {
  (void)state;
  const float shin = -14;
  double feet = 0, legs = 0;
  for (int s = 0; s < COUNT_OF(stances); s++) {
    for (int i = 0; i < STRIDE; i++) {
      posed_parts posed =
          pose((pose_request){.legs = stances[s].gait, .torso = "aimW", .legs_at = i});
      feet = fmax(feet, furthest_moved(&posed, LEGS, stances[s].stride + i, shin));
      legs = fmax(legs, furthest_moved(&posed, LEGS, stances[s].stride + i, INFINITY));
    }
  }
  at_most("feet moved", feet, 0.15);
  at_most("legs moved", legs, 6);
}

// ---- Seams -------------------------------------------------------------------------------------

static double gap_at(const join *seam, pose_request wanted) {
  posed_parts posed = pose(wanted);
  double widest = 0;
  for (const pair *p = seam->pairs; p < seam->pairs + seam->count; p++) {
    widest = fmax(widest, glms_vec3_distance(posed.parts[seam->below][p->below],
                                             posed.parts[seam->above][p->above]));
  }
  return widest;
}

// Over every pose of a gait with every pose of its shot.
static double gap_while_firing(const join *seam, int stance, double pitch, double dying) {
  pose_request wanted = {
      .legs = stances[stance].gait, .torso = stances[stance].shot, .pitch = pitch, .dying = dying};
  double widest = 0;
  for (int step = 0; step < (seam->below == LEGS ? STRIDE : 1); step++) {
    for (int i = 0; i < stances[stance].shot_poses; i++) {
      wanted.legs_at = step;
      wanted.torso_at = i;
      widest = fmax(widest, gap_at(seam, wanted));
    }
  }
  return widest;
}

// Over every pose of one half's own scenes, with the other half standing.
static double gap_in_own_scenes(const join *seam, int part) {
  double widest = 0;
  const md25_scene *scene;
  for (int s = 0; (scene = md25_character_scene(subject.split.character, part, s)); s++) {
    for (int i = 0; !scene->whole && i < scene->count; i++) {
      pose_request legs = {.legs = scene->name, .torso = "aimW", .legs_at = i};
      pose_request torso = {.legs = "stand", .torso = scene->name, .torso_at = i};
      widest = fmax(widest, gap_at(seam, part == LEGS ? legs : torso));
    }
  }
  return widest;
}

static void the_seams_stay_closed(void **state) {
  (void)state;
  double firing = 0, dying = 0, neck = gap_in_own_scenes(&subject.neck, TORSO);
  for (int s = 0; s < COUNT_OF(stances); s++) {
    for (int pitch = -80; pitch <= 80; pitch += 80) {
      firing = fmax(firing, gap_while_firing(&subject.waist, s, pitch, 0));
    }
    for (int pitch = -80; pitch <= 80; pitch += 5) {
      neck = fmax(neck, gap_while_firing(&subject.neck, s, pitch, 0));
      neck = fmax(neck,
                  gap_at(&subject.neck,
                         (pose_request){.legs = "stand", .torso = stances[s].aim, .pitch = pitch}));
    }
  }
  for (int quarters = 1; quarters < 4; quarters++) {
    dying = fmax(dying, gap_while_firing(&subject.waist, 0, 0, quarters / 4.0));
  }
  at_most("waist gap, moving and firing", firing, 0.25);
  at_most("waist gap, fading into a death", dying, 0.25);
  at_most("waist gap, any other scene",
          fmax(gap_in_own_scenes(&subject.waist, LEGS), gap_in_own_scenes(&subject.waist, TORSO)),
          0.25);
  at_most("neck gap", neck, 0.25);
}

// The point after one of the waist's, along the legs' cap.
static int next_on_waist(int origin) {
  const md25_mesh *legs = mannequin_mesh(&subject.split, LEGS);
  const int *origins = subject.origin[LEGS];
  for (const uint32_t *at = legs->indices; at < legs->indices + legs->index_count; at += 3) {
    if (origins[at[2]] == CAP_TIP && origins[at[0]] == origin) return origins[at[1]];
  }
  return CAP_TIP;
}

static vec3s waist_centre(const posed_parts *posed) {
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  for (int i = 0; i < subject.waist.count; i++) {
    sum = glms_vec3_add(sum, posed->parts[LEGS][subject.waist.pairs[i].below]);
  }
  return glms_vec3_divs(sum, (float)subject.waist.count);
}

static void the_waist_is_one_loop_in_its_place(void **state) {
  (void)state;
  int start = subject.origin[LEGS][subject.waist.pairs[0].below], steps = 1;
  for (int at = next_on_waist(start); at != start; at = next_on_waist(at)) {
    assert_true(at != CAP_TIP && ++steps <= subject.waist.count);
  }
  assert_int_equal(steps, subject.waist.count);

  float sole = INFINITY, crown = -INFINITY;
  for (int v = 0; v < subject.original->vertex_count; v++) {
    sole = fminf(sole, original_at(0, v).z);
    if (copy_in(HEAD, v) >= 0) crown = fmaxf(crown, original_at(0, v).z);
  }
  posed_parts standing = pose_aiming(0);
  double percent = 100 * (waist_centre(&standing).z - sole) / (crown - sole);
  at_most("waist height, percent", percent, 70);
  assert_true(percent >= 50);
}

static void a_twist_shows_no_hole(void **state) {
  (void)state;
  double largest = 0;
  for (int twist = -45; twist <= 45; twist += 90) {
    posed_parts posed = pose((pose_request){.legs = "stand", .torso = "aimW", .twist = twist});
    for (int view = 0; view < 24; view++) {
      int yaw = view % 8 * 45, elevation = (view / 8 - 1) * 30;
      largest = fmax(largest, back_face_area(&subject.split, &posed, waist_centre(&posed), 6,
                                             (float)yaw, (float)elevation));
    }
  }
  at_most("back faces in view, square units", largest, 1);
}

// ---- Aim ---------------------------------------------------------------------------------------

static double degrees_between(vec3s a, vec3s b) {
  return glm_deg(atan2f(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b)));
}

static vec3s pitched(vec3s v, int pitch) {
  return glms_vec3_rotate(v, glm_rad((float)pitch), GLMS_YUP);
}

// The mean of the gun's four corners at the muzzle, or at the butt.
static vec3s gun_end(const posed_parts *posed, bool muzzle) {
  const md25_mesh *gun = mannequin_mesh(&subject.gun, 0);
  float hand = original_at(ATTACK, gun_hand(subject.original)).x;
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  for (int v = 0; v < gun->vertex_count; v++) {
    if ((stored_position(gun, ATTACK, v).x > hand) != muzzle) continue;
    sum = glms_vec3_muladds(posed->parts[WEAPON][v], 0.25F, sum);
  }
  return sum;
}

static vec3s barrel(const posed_parts *posed) {
  return glms_vec3_sub(gun_end(posed, true), gun_end(posed, false));
}

static double grip(const posed_parts *posed) {
  vec3s hand = posed->parts[TORSO][copy_in(TORSO, gun_hand(subject.original))];
  return glms_vec3_distance(hand, glms_vec3_center(gun_end(posed, true), gun_end(posed, false)));
}

// The skull is what lies above the neck; long hair does not. This is the turn about Y, in degrees,
// that best fits the lines between its vertices.
static double skull_turn(const posed_parts *level, const posed_parts *posed) {
  const vec3s *from = level->parts[HEAD], *to = posed->parts[HEAD];
  float neck = -INFINITY;
  for (int i = 0; i < subject.neck.count; i++)
    neck = fmaxf(neck, from[subject.neck.pairs[i].above].z);
  double sine = 0, cosine = 0;
  for (int a = 0; a < vertex_count(HEAD); a++) {
    for (int b = 0; b < a; b++) {
      if (from[a].z <= neck || from[b].z <= neck) continue;
      vec3s was = glms_vec3_sub(from[a], from[b]), is = glms_vec3_sub(to[a], to[b]);
      sine += was.z * is.x - was.x * is.z;
      cosine += was.x * is.x + was.z * is.z;
    }
  }
  return glm_deg((float)atan2(sine, cosine));
}

static double percent_of_edges_strained(const posed_parts *level, const posed_parts *posed) {
  int edges = 0, strained = 0;
  for (int part = TORSO; part <= HEAD; part++) {
    const md25_mesh *mesh = mannequin_mesh(&subject.split, part);
    for (int i = 0; i < mesh->index_count; i++) {
      uint32_t a = mesh->indices[i], b = mesh->indices[i - i % 3 + (i + 1) % 3];
      float was = glms_vec3_distance(level->parts[part][a], level->parts[part][b]);
      if (was <= 1 || subject.origin[part][a] == CAP_TIP || subject.origin[part][b] == CAP_TIP)
        continue;
      edges++;
      strained +=
          fabsf(glms_vec3_distance(posed->parts[part][a], posed->parts[part][b]) / was - 1) > 0.25F;
    }
  }
  return 100.0 * strained / edges;
}

static double percent_longer(vec3s a, vec3s than) {
  return 100 * fabsf(glms_vec3_norm(a) / glms_vec3_norm(than) - 1);
}

static void the_head_and_gun_follow_the_pitch(void **state) {
  (void)state;
  posed_parts level = pose_aiming(0);
  double head = 0, gun = 0, length = 0, slip = 0, strained = 0;
  for (int pitch = -80; pitch <= 80; pitch += 5) {
    posed_parts posed = pose_aiming(pitch);
    head = fmax(head, fabs(skull_turn(&level, &posed) - pitch));
    gun = fmax(gun, degrees_between(barrel(&posed), pitched(barrel(&level), pitch)));
    length = fmax(length, percent_longer(barrel(&posed), barrel(&level)));
    slip = fmax(slip, fabs(grip(&posed) - grip(&level)));
    strained = fmax(strained, percent_of_edges_strained(&level, &posed));
  }
  at_most("head from the pitch, degrees", head, 1);
  at_most("gun from the pitch, degrees", gun, 1);
  at_most("change in gun length, percent", length, 2);
  at_most("change from hand to gun", slip, 0.25);
  at_most("edges changed by over a quarter, percent", strained, 10);
}

// The classic gun goes with the forearm, and so points 16 to 24 degrees off when crouched.
static void the_level_gun_points_ahead(void **state) {
  (void)state;
  for (int s = 0; s < COUNT_OF(stances); s++) {
    posed_parts level = pose((pose_request){.legs = stances[s].gait, .torso = stances[s].aim});
    at_most(FORMAT("%s from straight ahead, degrees", stances[s].aim),
            degrees_between(barrel(&level), GLMS_XUP), 2);
  }
}

static void shots_go_where_it_looks(void **state) {
  (void)state;
  double direction = 0, length = 0;
  for (int s = 0; s < COUNT_OF(stances); s++) {
    for (int i = 0; i < stances[s].shot_poses; i++) {
      pose_request firing = {.legs = stances[s].gait, .torso = stances[s].shot, .torso_at = i};
      posed_parts level = pose(firing);
      for (int pitch = -80; pitch <= 80; pitch += 5) {
        firing.pitch = pitch;
        posed_parts posed = pose(firing);
        direction =
            fmax(direction, degrees_between(barrel(&posed), pitched(barrel(&level), pitch)));
        length = fmax(length, percent_longer(barrel(&posed), barrel(&level)));
      }
    }
  }
  at_most("firing gun from the pitch, degrees", direction, 2);
  at_most("change in its length, percent", length, 3);
}

static int split_sydney(void **state) {
  *state = "sydney.md2";
  return split_subject(state);
}

static int split_faerie(void **state) {
  *state = "faerie.md2";
  return split_subject(state);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(whole_body_scenes_are_the_original),
      cmocka_unit_test(each_triangle_is_in_one_part),
      cmocka_unit_test(the_feet_keep_their_steps),
      cmocka_unit_test(the_seams_stay_closed),
      cmocka_unit_test(the_waist_is_one_loop_in_its_place),
      cmocka_unit_test(a_twist_shows_no_hole),
      cmocka_unit_test(the_head_and_gun_follow_the_pitch),
      cmocka_unit_test(the_level_gun_points_ahead),
      cmocka_unit_test(shots_go_where_it_looks),
  };
  puts("sydney.md2");
  int failures = cmocka_run_group_tests(tests, split_sydney, free_subject);
  puts("faerie.md2");
  return failures + cmocka_run_group_tests(tests, split_faerie, free_subject);
}
