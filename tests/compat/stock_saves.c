// Restores demo troopers that the first release saved under its stock rules, and plays them on
// beside troopers that never stopped:  stock_saves GAME_FOLDER SAVES_FOLDER [--record]
#include <md25/md25.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HZ = 20, SAVED_TICK = 40, LAST_TICK = 120, MOST_BYTES = 1 << 23, MOST_CHANGES = 5 };

typedef struct change {
  int tick;
  const char *input, *value; // with no value, an event
} change;

static const struct story {
  const char *name;
  change changes[MOST_CHANGES];
} stories[] = {
    {"dead.bin",
     {{5, "yaw", "20"},
      {33, "dead", "1"},
      {33, "die", NULL},
      {45, "yaw", "90"},
      {90, "dead", "0"}}},
    {"holstered.bin", {{5, "holster", NULL}, {50, "holster", NULL}, {80, "unholster", NULL}}},
    {"reloading.bin",
     {{5, "weapon", "pistol"}, {32, "reload", NULL}, {35, "weapon", "rod"}, {90, "fire", NULL}}},
    {"firing.bin", {{5, "forward", "300"}, {21, "trigger", "1"}, {70, "trigger", "0"}}},
    {"throwing.bin",
     {{5, "weapon", "grenades"},
      {30, "on_ground", "0"},
      {38, "throw", NULL},
      {70, "on_ground", "1"}}},
};

static const char *story_name = "";

#define CHECK(holds) check(holds, #holds, __LINE__)
static void check(bool holds, const char *text, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: for \"%s\", this does not hold: %s\n", __FILE__, line, story_name, text);
  exit(1);
}

static md25_file_status read_file(void *folder, const char *path, md25_file *file) {
  char name[4096];
  snprintf(name, sizeof name, "%s/%s", (const char *)folder, path);
  FILE *stream = fopen(name, "rb");
  if (!stream) return MD25_FILE_MISSING;
  void *bytes = malloc(MOST_BYTES);
  *file = (md25_file){bytes, fread(bytes, 1, MOST_BYTES, stream)};
  bool is_folder = ferror(stream);
  fclose(stream);
  if (is_folder) free(bytes);
  return is_folder ? MD25_FILE_MISSING : MD25_FILE_READ;
}

static void release_file(void *user, md25_file *file) {
  (void)user;
  free((void *)file->bytes);
}

static void fail_on_message(void *user, const md25_message *message) {
  (void)user;
  fprintf(stderr, "%s:%d: %s\n", message->file, message->line, message->text);
  exit(1);
}

static void give_inputs(md25_world *world, md25_actor actor, const struct story *story, int tick) {
  for (const change *c = story->changes; c < story->changes + MOST_CHANGES && c->input; c++) {
    if (c->tick != tick) continue;
    md25_input input = md25_world_input(world, c->input);
    if (!c->value) {
      CHECK(md25_actor_signal(world, actor, input, (double)tick / HZ));
    } else if (strcmp(c->input, "weapon") == 0) {
      CHECK(md25_actor_set_text(world, actor, input, c->value));
    } else {
      CHECK(md25_actor_set_number(world, actor, input, strtod(c->value, NULL)));
    }
  }
}

static void record(md25_world *world, md25_actor actor, const char *folder) {
  static char bytes[MOST_BYTES], path[4096];
  int size = md25_actor_save(world, actor, bytes, MOST_BYTES);
  snprintf(path, sizeof path, "%s/%s", folder, story_name);
  FILE *stream = fopen(path, "wb");
  CHECK(stream && size > 0 && fwrite(bytes, (size_t)size, 1, stream) == 1 && fclose(stream) == 0);
}

static md25_actor restore(md25_world *world, md25_rules *rules, char *folder) {
  md25_actor actor = md25_actor_create(world, rules, 99);
  md25_file saved = {0};
  CHECK(read_file(folder, story_name, &saved) == MD25_FILE_READ);
  CHECK(md25_actor_restore(world, actor, saved.bytes, (int)saved.size));
  release_file(NULL, &saved);
  return actor;
}

// The same parts show the same models and scenes, from the same starts, and face the same way.
static void check_alike(md25_world *world, md25_actor one, md25_actor other, double now) {
  static md25_pose a = {.size = sizeof a}, b = {.size = sizeof b};
  for (int first_person = 0; first_person < 2; first_person++) {
    md25_view view = first_person ? MD25_FIRST_PERSON : MD25_THIRD_PERSON;
    CHECK(md25_actor_pose(world, one, now, view, &a) &&
          md25_actor_pose(world, other, now, view, &b));
    CHECK(a.part_count == b.part_count && (first_person || a.part_count >= 3));
    for (int i = 0; i < a.part_count; i++) {
      CHECK(a.parts[i].mesh == b.parts[i].mesh && a.parts[i].scene == b.parts[i].scene);
      CHECK(a.parts[i].weights[0].pose == b.parts[i].weights[0].pose);
      CHECK(fabsf(a.parts[i].matrix[1] - b.parts[i].matrix[1]) < 1e-4F);
    }
  }
}

static void play(md25_host *host, const md25_character *trooper, const struct story *story,
                 char *folder, bool recording) {
  md25_world *world = md25_world_create(host);
  md25_rules *rules = md25_rules_load(world, trooper, NULL);
  md25_actor steady = md25_actor_create(world, rules, 1), restored = {0};
  for (int tick = 0; tick <= LAST_TICK; tick++) {
    give_inputs(world, steady, story, tick);
    if (tick > SAVED_TICK) give_inputs(world, restored, story, tick);
    CHECK(md25_world_step(world, (double)tick / HZ));
    if (tick == SAVED_TICK && recording) record(world, steady, folder);
    if (tick == SAVED_TICK) restored = restore(world, rules, folder);
    if (tick > SAVED_TICK) check_alike(world, steady, restored, (tick + 0.1) / HZ);
  }
  md25_world_destroy(world);
}

int main(int argc, char **argv) {
  CHECK(argc >= 3);
  md25_host host = {.size = sizeof host,
                    .user = argv[1],
                    .read_file = read_file,
                    .release_file = release_file,
                    .report = fail_on_message};
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  md25_character *trooper = md25_character_load(&host, "players/demo", &options);
  for (size_t i = 0; i < sizeof stories / sizeof *stories; i++) {
    story_name = stories[i].name;
    play(&host, trooper, &stories[i], argv[2], argc > 3 && strcmp(argv[3], "--record") == 0);
  }
  md25_character_free(trooper);
  return 0;
}
