// Restores lone models that the first release saved under its default rules, loop.lua. One now gets
// monster.lua, and the other's guessed scenes have been regrouped:
//     lone_saves SAVES_FOLDER [--record]
#include <md25/md25.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HZ = 20, SAVED_TICK = 40, LAST_TICK = 80, POSES = 12, MOST_BYTES = 4096 };

static const char sidecar[] = "0 3 10 1 idle\n3 3 10 1 walk\n6 6 10 0 attack\n";
static const char walking[] = "return require('md25').rules {\n"
                              "  update = function(rig) rig.body.frame = 'WB' end }\n";

// The first release guessed DA, WA, WA and WB. So WB was scene 15, and is now scene 14.
static const char pose_names[POSES][16] = {"DA00", "DA01", "DA02", "WA00", "WA01", "WA02F",
                                           "WA03", "WA04", "WB00", "WB01", "WB02", "WB03"};

static const struct story {
  const char *name, *model, *rules;
  int pose;        // at SAVED_TICK, as the first release gave it
  bool is_monster; // its machine is new, and so starts `idle` afresh
} stories[] = {{"lone-monster.bin", "monster.md2", NULL, 2, true},
               {"lone-egoboo.bin", "egoboo.md2", NULL, 2, false},
               {"lone-egoboo-walking.bin", "egoboo.md2", "walking.lua", 8, false}};

#define CHECK(holds) ((holds) ? (void)0 : fail(#holds, __LINE__))
static void fail(const char *text, int line) {
  fprintf(stderr, "%s:%d: this does not hold: %s\n", __FILE__, line, text);
  exit(1);
}

static void fail_on_message(void *user, const md25_message *message) {
  (void)user;
  fail(message->text, __LINE__);
}

// An MD2 of one triangle, for a little-endian machine.
static struct {
  int32_t header[17];
  int16_t texture_point[2], triangle[6];
  struct {
    float scale[3], origin[3];
    char name[16];
    uint8_t vertices[3][4];
  } poses[POSES];
} model = {.header = {0x32504449, 8, 8, 8, sizeof *model.poses, 0, 3, 1, 1, 0, POSES, 68, 68, 72,
                      84, sizeof model, sizeof model},
           .triangle = {0, 1, 2}};

static void make_poses(void) {
  for (int i = 0; i < POSES; i++) {
    memcpy(model.poses[i].name, pose_names[i], sizeof *pose_names);
    for (int axis = 0; axis < 3; axis++) {
      model.poses[i].scale[axis] = 1;
      model.poses[i].vertices[axis][axis] = (uint8_t)(10 + i);
    }
  }
}

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  (void)user;
  if (strcmp(path, "monster.md2") == 0 || strcmp(path, "egoboo.md2") == 0) {
    *file = (md25_file){&model, sizeof model};
  } else if (strcmp(path, "monster.md2.framegroups") == 0) {
    *file = (md25_file){sidecar, strlen(sidecar)};
  } else if (strcmp(path, "walking.lua") == 0) {
    *file = (md25_file){walking, strlen(walking)};
  } else {
    return MD25_FILE_MISSING;
  }
  return MD25_FILE_READ;
}

// The pose with the most weight, a little after a tick.
static int pose_of(md25_world *world, md25_actor actor, int tick) {
  static md25_pose pose = {.size = sizeof pose};
  CHECK(md25_actor_pose(world, actor, (tick + 0.1) / HZ, MD25_THIRD_PERSON, &pose));
  const md25_weight *weights = pose.parts[0].weights, *most = weights;
  for (int i = 1; i < pose.parts[0].weight_count; i++) {
    if (weights[i].weight > most->weight) most = &weights[i];
  }
  return most->pose;
}

static void restore(md25_world *world, md25_actor actor, const char *path) {
  char bytes[MOST_BYTES];
  FILE *stream = fopen(path, "rb");
  CHECK(stream);
  CHECK(md25_actor_restore(world, actor, bytes, (int)fread(bytes, 1, sizeof bytes, stream)));
  fclose(stream);
}

static void record(md25_world *world, md25_actor actor, const char *path) {
  char bytes[MOST_BYTES];
  int size = md25_actor_save(world, actor, bytes, sizeof bytes);
  FILE *stream = fopen(path, "wb");
  CHECK(stream && size > 0 && fwrite(bytes, (size_t)size, 1, stream) == 1 && fclose(stream) == 0);
}

static void play(md25_host *host, const struct story *story, const char *path, bool recording) {
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  md25_character *character = md25_character_load(host, story->model, &options);
  md25_world *world = md25_world_create(host);
  md25_rules *rules = md25_rules_load(world, character, story->rules);
  md25_actor steady = md25_actor_create(world, rules, 1);
  for (int tick = 0; tick <= SAVED_TICK; tick++) CHECK(md25_world_step(world, (double)tick / HZ));
  if (recording) record(world, steady, path);

  md25_actor restored = md25_actor_create(world, rules, 99);
  restore(world, restored, path);
  CHECK(pose_of(world, restored, SAVED_TICK) == story->pose);
  for (int tick = SAVED_TICK + 1; tick <= LAST_TICK; tick++) {
    CHECK(md25_world_step(world, (double)tick / HZ));
    int pose = pose_of(world, restored, tick);
    CHECK(story->is_monster ? pose < 3 : pose == pose_of(world, steady, tick));
  }
  if (story->is_monster && !recording) {
    CHECK(md25_actor_signal(world, restored, md25_world_input(world, "attack"), 4.05));
    for (int tick = 1; tick <= 7; tick++)
      CHECK(md25_world_step(world, (double)(LAST_TICK + tick) / HZ));
    CHECK(pose_of(world, restored, LAST_TICK + 7) == 9);
  }
  md25_world_destroy(world);
  md25_character_free(character);
}

int main(int argc, char **argv) {
  CHECK(argc >= 2);
  make_poses();
  md25_host host = {.size = sizeof host, .read_file = read_file, .report = fail_on_message};
  for (const struct story *s = stories; s < stories + sizeof stories / sizeof *stories; s++) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", argv[1], s->name);
    printf("%s\n", s->name);
    play(&host, s, path, argc > 2 && strcmp(argv[2], "--record") == 0);
  }
  return 0;
}
