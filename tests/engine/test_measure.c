// `md25 scenes --measure`, on walkers whose stride is known because they are made here, and on
// real models.
#include "support/test.h"

#include <cglm/struct.h>

enum { MOST_FEET = 4, PIECES = MOST_FEET + 1, CORNERS = 3 * PIECES, MOST_POSES = 40 };

// A body that bobs, over feet that take turns. Each is one triangle; spare feet stay in the body.
typedef struct walker {
  int poses, feet;
  int strike, stance;   // the pose in which the first foot lands, and for how many it stays
  float reach, lift;    // how far a foot goes while it is down, and how high it swings
  float heading, floor; // radians; height
} walker;

static vec3s corner_at_rest(int corner) {
  return (vec3s){{corner % 3 == 1 ? 3.0F : 0, corner % 3 == 2 ? 2.0F : 0, 0}};
}

static vec3s piece_offset(const walker *self, int pose, int piece) {
  if (piece >= self->feet) return (vec3s){{0, 0, self->floor + 40 + (float)(pose % 2)}};
  int since =
      (pose - self->strike - piece * self->poses / self->feet + 2 * self->poses) % self->poses;
  float swing = (float)(since - self->stance) / (float)(self->poses - self->stance);
  float back = since <= self->stance ? (float)since / (float)self->stance : 1 - swing;
  float height = since <= self->stance ? 0 : self->lift * sqrtf(sinf(GLM_PIf * swing));
  vec3s place = {{self->reach * (0.5F - back), 3.0F * (float)piece - 4, self->floor + height}};
  return glms_vec3_rotate(place, self->heading, GLMS_ZUP);
}

// ---- Files, as a little-endian machine lays them out
// ---------------------------------------------

typedef struct md2_file {
  int32_t header[17];
  int16_t texcoord[2];
  uint16_t triangles[PIECES][6];
  struct {
    float scale[3], translate[3];
    char name[16];
    uint8_t corners[CORNERS][4];
  } poses[MOST_POSES];
} md2_file;

static void write_md2(const char *path, const walker *self) {
#define AT(member) (int32_t) offsetof(md2_file, member)
  md2_file file = {.header = {0x32504449, 8, 8, 8, sizeof file.poses[0], 0, CORNERS, 1, PIECES, 0,
                              self->poses, AT(texcoord), AT(texcoord), AT(triangles), AT(poses),
                              sizeof file, sizeof file}};
#undef AT
  const float low[3] = {-25, -25, self->floor};
  for (int corner = 0; corner < CORNERS; corner++) {
    file.triangles[corner / 3][corner % 3] = (uint16_t)corner;
    for (int pose = 0; pose < self->poses; pose++) {
      vec3s at = glms_vec3_add(corner_at_rest(corner), piece_offset(self, pose, corner / 3));
      for (int axis = 0; axis < 3; axis++) {
        file.poses[pose].scale[axis] = 0.2F;
        file.poses[pose].translate[axis] = low[axis];
        file.poses[pose].corners[corner][axis] = (uint8_t)lroundf((at.raw[axis] - low[axis]) * 5);
      }
    }
  }
  write_bytes(path, &file, sizeof file);
}

typedef struct iqm_file {
  char magic[16];
  uint32_t header[27];
  char text[12];
  uint32_t mesh[6], arrays[3][5], triangles[CORNERS];
  float positions[CORNERS][3];
  uint8_t bones[CORNERS][4], weights[CORNERS][4];
  struct {
    int32_t name, parent;
    float channels[10];
  } joints[PIECES];
  struct {
    int32_t parent, mask;
    float offsets[10], scales[10];
  } poses[PIECES];
  uint16_t frames[MOST_POSES][PIECES][3];
} iqm_file;

static void write_iqm(const char *path, const walker *self) {
  static const float at_rest[10] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
#define AT(member) (uint32_t) offsetof(iqm_file, member)
  iqm_file file = {
      "INTERQUAKEMODEL",
      {2,          sizeof file, 0,          sizeof file.text,
       AT(text),   1,           AT(mesh),   3,
       CORNERS,    AT(arrays),  PIECES,     AT(triangles),
       0,          PIECES,      AT(joints), PIECES,
       AT(poses),  0,           0,          (uint32_t)self->poses,
       3 * PIECES, AT(frames)},
      "\0a\0b\0c\0d\0e",
      .mesh = {0, 0, 0, CORNERS, 0, PIECES},
      .arrays = {{0, 0, 7, 3, AT(positions)}, {4, 0, 1, 4, AT(bones)}, {5, 0, 1, 4, AT(weights)}}};
#undef AT
  for (int corner = 0; corner < CORNERS; corner++) {
    file.triangles[corner] = (uint32_t)corner;
    memcpy(file.positions[corner], corner_at_rest(corner).raw, sizeof file.positions[corner]);
    file.bones[corner][0] = (uint8_t)(corner / 3);
    file.weights[corner][0] = 255;
  }
  for (int piece = 0; piece < PIECES; piece++) {
    file.joints[piece].name = 1 + 2 * piece;
    file.joints[piece].parent = file.poses[piece].parent = -1;
    file.poses[piece].mask = 7;
    memcpy(file.joints[piece].channels, at_rest, sizeof at_rest);
    memcpy(file.poses[piece].offsets, at_rest, sizeof at_rest);
    for (int axis = 0; axis < 3; axis++) {
      file.poses[piece].offsets[axis] = -100;
      file.poses[piece].scales[axis] = 0.005F;
      for (int pose = 0; pose < self->poses; pose++) {
        float at = piece_offset(self, pose, piece).raw[axis];
        file.frames[pose][piece][axis] = (uint16_t)lroundf((at + 100) * 200);
      }
    }
  }
  write_bytes(path, &file, sizeof file);
}

// ---- The tests ---------------------------------------------------------------------------------

typedef struct measures {
  double speed; // 0 if the column is empty
  const char *footsteps;
} measures;

static measures row_of(const char *table, const char *scene) {
  assert_contains(table, "\tname\tspeed\tfootsteps\n");
  assert_contains(table, FORMAT("\t%s\t", scene));
  const char *speed = strstr(table, FORMAT("\t%s\t", scene)) + strlen(scene) + 2;
  const char *steps = strchr(speed, '\t') + 1;
  return (measures){speed[0] == '\t' ? 0 : strtod(speed, NULL),
                    FORMAT("%.*s", (int)strcspn(steps, "\n"), steps)};
}

static void assert_does_not_walk(const char *table, const char *scene) {
  assert_contains(table, FORMAT("\t%s\t\t\n", scene));
}

// In reverse, a foot lands in the pose in which it would have left the floor.
static const char *landings(const walker *self, bool reversed) {
  const char *list = "";
  int first = reversed ? 2 * self->poses - 1 - self->strike - self->stance : self->strike;
  int apart = self->poses / self->feet;
  for (int pose = first % apart; pose < self->poses; pose += apart)
    list = FORMAT("%s%s%d", list, *list ? " " : "", pose);
  return list;
}

static int random_below(int limit) {
  static uint32_t seed = 25;
  seed = seed * 1664525 + 1013904223;
  return (int)(seed >> 16) % limit;
}

static void walkers_of_known_stride_are_measured(void **state) {
  (void)state;
  for (int i = 0; i < 60; i++) {
    walker made = {.poses = 8 + 4 * random_below(6),
                   .feet = 1 << random_below(3),
                   .reach = (float)(15 + random_below(20)),
                   .lift = (float)(4 + random_below(6)),
                   .heading = glm_rad((float)random_below(360)),
                   .floor = (float)-random_below(30)};
    made.strike = random_below(made.poses);
    made.stance = made.poses / 2 + (made.feet == 1 ? 0 : random_below(3) - 1);
    int fps = 5 + random_below(26);
    const char *path = i % 2 ? "m.iqm" : "m.md2";
    (i % 2 ? write_iqm : write_md2)(path, &made);
    write_text(FORMAT("%s.framegroups", path),
               FORMAT("0 %d %d 1 on\n0 %d %d 1 back // @reverse\n0 1 10 1 still\n", made.poses, fps,
                      made.poses, fps));
    const char *table = md25_ok(FORMAT("scenes %s --measure", path));
    double speed = made.reach / (double)made.stance * fps;
    for (int reversed = 0; reversed < 2; reversed++) {
      measures found = row_of(table, reversed ? "back" : "on");
      assert_near(found.speed, speed, 0.025 * speed);
      assert_string_equal(found.footsteps, landings(&made, reversed));
    }
    assert_does_not_walk(table, "still");
  }
}

static void feet_that_skate_or_mark_time_do_not_walk(void **state) {
  (void)state;
  write_text("m.md2.framegroups", "0 12 10 1 scene\n");
  write_md2("m.md2", &(walker){.poses = 12, .feet = 2, .stance = 6, .reach = 20});
  assert_does_not_walk(md25_ok("scenes m.md2 --measure"), "scene");
  write_md2("m.md2", &(walker){.poses = 12, .feet = 2, .stance = 6, .lift = 6});
  assert_does_not_walk(md25_ok("scenes m.md2 --measure"), "scene");
}

// Each line of the sidecar must say what is measured: a speed within 2%, and the same footsteps.
static int assert_sidecar_is_measured(const char *model, const char *sidecar, const char *but) {
  const char *table = md25_ok(FORMAT("scenes %s --measure", model));
  int walks = 0;
  for (char *line = strtok(read_text(sidecar), "\n"); line; line = strtok(NULL, "\n")) {
    char name[32];
    if (sscanf(line, "%*d %*d %*d %*d %31s", name) != 1 || strcmp(name, but) == 0) continue;
    const char *speed = strstr(line, "@speed ");
    if (!speed) {
      assert_does_not_walk(table, name);
      continue;
    }
    measures found = row_of(table, name);
    assert_near(strtod(speed + strlen("@speed "), NULL), found.speed, 0.02 * found.speed);
    const char *cues = "";
    for (const char *cue = strstr(line, "@cue "); cue; cue = strstr(cue + 1, "@cue "))
      cues = FORMAT("%s%s%ld", cues, *cues ? " " : "", strtol(cue + strlen("@cue "), NULL, 10));
    if (strcmp(name, "crawl") != 0) assert_string_equal(cues, found.footsteps); // it is silent
    walks++;
  }
  return walks;
}

static void the_stock_sidecars_give_what_is_measured(void **state) {
  (void)state;
#define STOCK "source/data/framegroups/players/"
  const char *legs = "build/game/players/demo/l_tris.md2";
  assert_int_equal(assert_sidecar_is_measured(legs, STOCK "demo/l_tris.md2.framegroups", ""), 29);

  const char *md25 = STOCK "md25/l_tris.md2.framegroups"; // the demo's first poses are MD2.5's
  copy_file(legs, "legs.md2");
  copy_file(md25, "legs.md2.framegroups");
  assert_int_equal(assert_sidecar_is_measured("legs.md2", md25, ""), 4);

  const char *classic = STOCK "classic/tris.md2.framegroups"; // the longer stride of the two
  assert_int_equal(assert_sidecar_is_measured("assimp/sydney.md2", classic, "crouch_walk"), 1);
  assert_int_equal(assert_sidecar_is_measured("assimp/faerie.md2", classic, "run"), 1);
}

static void split_writes_its_own_players_speeds(void **state) {
  (void)state;
  static const char *const players[] = {"sydney", "faerie"};
  for (int i = 0; i < COUNT_OF(players); i++) {
    assert_int_equal(md25(FORMAT("split assimp/%s.md2 -o %s", players[i], players[i])).status, 0);
    const char *sidecar = read_text(FORMAT("%s/l_tris.md2.framegroups", players[i]));
    const char *table = md25_ok(FORMAT("scenes assimp/%s.md2 --measure", players[i]));
    assert_contains(sidecar, FORMAT("@offset 2 @speed %g @cue", row_of(table, "run").speed));
    assert_contains(sidecar,
                    FORMAT("@offset 3 @speed %g @cue", row_of(table, "crouch_walk").speed));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(walkers_of_known_stride_are_measured),
      TEST(feet_that_skate_or_mark_time_do_not_walk),
      TEST(the_stock_sidecars_give_what_is_measured),
      TEST(split_writes_its_own_players_speeds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
