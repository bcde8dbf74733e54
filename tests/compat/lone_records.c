// Reads the first release's wire records of characters whose parts or scenes have since changed:
//     lone_records FOLDER GAME [--record]
// A file has, for each mode and tick, a record and then what that release's receiver showed.
#include <md25/md25.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HZ = 10, TICKS = 16, MOST_POSES = 200, MOST_BYTES = 1 << 23 };

static const struct story {
  const char *name, *path;
  const char *const *words; // each names `run` poses of an MD2; NULL for files on disk
  int poses, run;
} stories[] = {
    {"skeleton", "hero.iqm", NULL, 0, 0},
    {"animinfo", "listed.iqm", NULL, 0, 0},
    {"demo", "players/demo", NULL, 0, 0},
    {"player", "players/a/tris.md2", (const char *[]){"frame"}, 198, 198},
    {"spare-poses", "players/a/tris.md2", (const char *[]){"frame"}, 200, 200},
    {"monster", "beast.md2", (const char *[]){"death", "pain", "stand"}, 198, 66},
    {"quake", "soldier.md2", (const char *[]){"frame"}, 114, 114},
    {"egoboo", "egoboo.md2", (const char *[]){"DA", "WA", "WB"}, 12, 4},
    {"legs", "l_tris.md2", (const char *[]){"frame"}, 76, 76},
};

static const char rules[] = "return require('md25').rules { input = { scene = 0 },\n"
                            "  update = function(rig, input)\n"
                            "    for name, part in pairs(rig) do\n"
                            "      if name == 'body' or name == 'legs' then "
                            "part:play(input.scene) end\n"
                            "    end\n"
                            "  end }\n";

#define CHECK(holds) ((holds) ? (void)0 : fail(#holds, __LINE__))
static void fail(const char *text, int line) {
  fprintf(stderr, "%s:%d: this does not hold: %s\n", __FILE__, line, text);
  exit(1);
}

static void fail_on_error(void *user, const md25_message *message) {
  (void)user;
  if (message->severity == MD25_ERROR) fail(message->text, __LINE__);
}

// An MD2 of one triangle, for a little-endian machine.
static struct {
  int32_t header[17];
  int16_t texture_point[2], triangle[6];
  struct {
    float scale[3], origin[3];
    char name[16];
    uint8_t vertices[3][4];
  } poses[MOST_POSES];
} model = {.header = {0x32504449, 8, 8, 8, sizeof *model.poses, 0, 3, 1, 1, 0, 0, 68, 68, 72, 84,
                      sizeof model, sizeof model},
           .triangle = {0, 1, 2}};

static void make_poses(const struct story *story) {
  model.header[10] = story->poses;
  for (int i = 0; i < story->poses; i++) {
    snprintf(model.poses[i].name, sizeof model.poses[i].name, "%s%02d%s",
             story->words[i / story->run], i % story->run, story->run == 4 && i == 6 ? "F" : "");
    for (int axis = 0; axis < 3; axis++) {
      model.poses[i].scale[axis] = 1;
      model.poses[i].vertices[axis][axis] = (uint8_t)(10 + i);
    }
  }
}

static const char *folder, *game;

static FILE *open_file(const char *in, const char *name, const char *suffix, const char *mode) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s%s", in, name, suffix);
  return fopen(path, mode);
}

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  static char bytes[MOST_BYTES];
  const struct story *story = user;
  FILE *stream = open_file(folder, strcmp(path, "listed.iqm") == 0 ? "hero.iqm" : path, "", "rb");
  if (!stream && strncmp(path, "players/demo/", 13) == 0) stream = open_file(game, path, "", "rb");
  if (stream) {
    *file = (md25_file){bytes, fread(bytes, 1, sizeof bytes, stream)};
    fclose(stream);
  } else if (story->words && strcmp(path, story->path) == 0) {
    *file = (md25_file){&model, sizeof model};
  } else if (strcmp(path, "scenes.lua") == 0) {
    *file = (md25_file){rules, strlen(rules)};
  } else {
    return MD25_FILE_MISSING;
  }
  return MD25_FILE_READ;
}

typedef struct shown {
  char text[128];
} shown;

static shown show(md25_receiver *receiver, int tick) {
  static md25_pose pose = {.size = sizeof pose};
  CHECK(md25_receiver_pose(receiver, (tick + 0.3) / HZ, MD25_THIRD_PERSON, &pose));
  const md25_part *root = &pose.parts[0];
  double mean_pose = 0;
  for (int i = 0; i < root->weight_count; i++)
    mean_pose += root->weights[i].pose * (double)root->weights[i].weight;
  shown seen;
  snprintf(seen.text, sizeof seen.text, "%d %s %.2f\n", pose.part_count, root->scene->name,
           mean_pose);
  return seen;
}

static void record(md25_host *host, md25_character *character, md25_wire_mode mode, FILE *stream) {
  md25_world *world = md25_world_create(host);
  md25_actor actor = md25_actor_create(world, md25_rules_load(world, character, "scenes.lua"), 1);
  md25_receiver *receiver = md25_receiver_create(character);
  int scenes = 0;
  while (md25_character_scene(character, 0, scenes)) scenes++;
  for (int tick = 0; tick < TICKS; tick++) {
    double now = (double)tick / HZ, before = (tick - 1.0) / HZ;
    int scene = scenes - 1 - tick / 4 * (scenes / 4);
    CHECK(md25_actor_set_number(world, actor, md25_world_input(world, "scene"), scene));
    CHECK(md25_world_step(world, now));
    uint8_t bytes[UINT8_MAX];
    int size =
        md25_actor_encode(world, actor, mode, MD25_THIRD_PERSON, before, bytes, sizeof bytes);
    CHECK(md25_receiver_read(receiver, now, before, bytes, size) == MD25_ACCEPTED);
    CHECK(fputc(size, stream) == size && fwrite(bytes, 1, (size_t)size, stream) == (size_t)size);
    CHECK(fputs(show(receiver, tick).text, stream) >= 0);
  }
  md25_receiver_destroy(receiver);
  md25_world_destroy(world);
}

static void replay(const md25_character *character, FILE *stream) {
  md25_receiver *receiver = md25_receiver_create(character);
  for (int tick = 0; tick < TICKS; tick++) {
    uint8_t bytes[UINT8_MAX];
    int size = fgetc(stream);
    CHECK(size >= 0 && fread(bytes, 1, (size_t)size, stream) == (size_t)size);
    CHECK(md25_receiver_read(receiver, (double)tick / HZ, (tick - 1.0) / HZ, bytes, size) ==
          MD25_ACCEPTED);
    shown then;
    CHECK(fgets(then.text, sizeof then.text, stream));
    CHECK(strcmp(show(receiver, tick).text, then.text) == 0);
  }
  md25_receiver_destroy(receiver);
}

int main(int argc, char **argv) {
  CHECK(argc >= 3);
  folder = argv[1];
  game = argv[2];
  bool recording = argc > 3 && strcmp(argv[3], "--record") == 0;
  for (size_t i = 0; i < sizeof stories / sizeof *stories; i++) {
    struct story story = stories[i];
    fprintf(stderr, "%s\n", story.name);
    make_poses(&story);
    md25_host host = {
        .size = sizeof host, .user = &story, .read_file = read_file, .report = fail_on_error};
    md25_character_options options = {.size = sizeof options, .no_skins = true};
    md25_character *character = md25_character_load(&host, story.path, &options);
    FILE *stream = open_file(folder, story.name, ".bin", recording ? "wb" : "rb");
    CHECK(stream);
    for (int classic = 0; classic < 2; classic++) {
      if (recording) record(&host, character, classic ? MD25_WIRE_CLASSIC : MD25_WIRE_FULL, stream);
      if (!recording) replay(character, stream);
    }
    CHECK(fclose(stream) == 0);
    md25_character_free(character);
  }
  return 0;
}
