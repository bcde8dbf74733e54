// A host as the first release let one be written. It plays the mod in the current folder.
//
// It restores saved-actor.bin and goes on, beside an actor that never stopped, and gives a receiver
// the records in records.bin. With --record, it writes those files first.
#include <md25/plugin.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HZ = 20, SAVED_TICK = 10, LAST_TICK = 30, MOST_BYTES = 1 << 20 };

static const md25_api *md25;

#define CHECK(holds) check(holds, #holds, __LINE__)
static void check(bool holds, const char *text, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: this does not hold: %s\n", __FILE__, line, text);
  exit(1);
}

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  (void)user;
  FILE *stream = fopen(path, "rb");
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

static void give_inputs(md25_world *world, md25_actor actor, int tick) {
  if (tick == 2) {
    CHECK(md25->actor_set_number(world, actor, md25->world_input(world, "forward"), 300));
    CHECK(md25->actor_set_flag(world, actor, md25->world_input(world, "crouched"), true));
    CHECK(md25->actor_set_text(world, actor, md25->world_input(world, "weapon"), "axe"));
  }
  if (tick == 7 || tick == 9 || tick == 25)
    CHECK(md25->actor_signal(world, actor, md25->world_input(world, "fire"), (tick - 0.5) / HZ));
}

static void record(md25_world *world, md25_actor actor) {
  static char bytes[MOST_BYTES];
  int size = md25->actor_save(world, actor, bytes, MOST_BYTES);
  FILE *stream = fopen("saved-actor.bin", "wb");
  CHECK(stream && size > 0 && fwrite(bytes, (size_t)size, 1, stream) == 1 && fclose(stream) == 0);
}

static md25_actor restore(md25_world *world, md25_rules *rules) {
  md25_actor actor = md25->actor_create(world, rules, 99);
  md25_file saved = {0};
  CHECK(read_file(NULL, "saved-actor.bin", &saved) == MD25_FILE_READ);
  CHECK(md25->actor_restore(world, actor, saved.bytes, (int)saved.size));
  release_file(NULL, &saved);
  return actor;
}

// Each record is a delta against the tick before, and is stored after a byte that gives its size.
static void write_record(md25_world *world, md25_actor actor, int tick, FILE *records) {
  uint8_t bytes[UINT8_MAX];
  int size = md25->actor_encode(world, actor, MD25_WIRE_FULL, MD25_THIRD_PERSON, (tick - 1.0) / HZ,
                                bytes, sizeof bytes);
  CHECK(size >= 0 && fputc(size, records) == size);
  CHECK(fwrite(bytes, 1, (size_t)size, records) == (size_t)size);
  CHECK(fseek(records, -1 - size, SEEK_CUR) == 0);
}

static void read_record(md25_receiver *receiver, int tick, FILE *records) {
  uint8_t bytes[UINT8_MAX];
  int size = fgetc(records);
  CHECK(size >= 0 && fread(bytes, 1, (size_t)size, records) == (size_t)size);
  CHECK(fseek(records, 0, SEEK_CUR) == 0); // as C asks, between a read and a write
  CHECK(md25->receiver_read(receiver, (double)tick / HZ, (tick - 1.0) / HZ, bytes, size) ==
        MD25_ACCEPTED);
}

// `slack` is 1 for poses that should be the same, and more for one that the wire has rounded.
static void check_alike(const md25_pose *a, const md25_pose *b, float slack) {
  CHECK(a->part_count >= 2 && a->part_count == b->part_count);
  for (int i = 0; i < a->part_count; i++) {
    const md25_part *one = &a->parts[i], *other = &b->parts[i];
    CHECK(one->scene == other->scene && one->weight_count == other->weight_count);
    for (int k = 0; k < one->weight_count; k++) {
      CHECK(one->weights[k].pose == other->weights[k].pose);
      CHECK(fabsf(one->weights[k].weight - other->weights[k].weight) < 1e-5F * slack);
    }
    for (int k = 0; k < 16; k++) CHECK(fabsf(one->matrix[k] - other->matrix[k]) < 1e-4F * slack);
  }
}

static void check_body(const md25_part *body) {
  static md25_vertex vertices[1024];
  float floor = 0;
  CHECK(strcmp(body->name, "body") == 0 && strcmp(body->scene->name, "run") == 0);
  CHECK(body->mesh->pose_count == 198 && body->mesh->index_count == 3 * 679); // as its header says
  CHECK(md25->part_vertices(body, vertices, 1024) == body->mesh->vertex_count);
  CHECK(vertices[0].position[2] != 0);
  CHECK(!md25->shape_probe(body->shape, body->matrix, (float[]){0, 0, 50}, &floor, NULL));
  CHECK(floor == 30);
}

static void play(md25_world *world, md25_rules *rules, md25_receiver *receiver, bool recording) {
  FILE *records = fopen("records.bin", recording ? "w+b" : "rb");
  CHECK(records);
  static md25_pose pose = {.size = sizeof pose}, other = {.size = sizeof other},
                   received = {.size = sizeof received};
  md25_actor steady = md25->actor_create(world, rules, 1), restored = {0};
  for (int tick = 0; tick <= LAST_TICK; tick++) {
    double now = (double)tick / HZ;
    give_inputs(world, steady, tick);
    if (tick > SAVED_TICK) give_inputs(world, restored, tick);
    CHECK(md25->world_step(world, now));
    if (recording) write_record(world, steady, tick, records);
    read_record(receiver, tick, records);
    if (tick == SAVED_TICK && recording) record(world, steady);
    if (tick == SAVED_TICK) restored = restore(world, rules);
    if (tick < SAVED_TICK) continue;
    CHECK(md25->actor_pose(world, steady, now + 0.01, MD25_THIRD_PERSON, &pose));
    CHECK(md25->actor_pose(world, restored, now + 0.01, MD25_THIRD_PERSON, &other));
    check_alike(&pose, &other, 1);
    CHECK(md25->receiver_pose(receiver, now + 0.01, MD25_THIRD_PERSON, &received));
    check_alike(&pose, &received, 500);
  }
  CHECK(fclose(records) == 0);
  md25_value shots;
  CHECK(md25->actor_state_value(world, restored, "shots", &shots) && shots.number == 3);
  check_body(&other.parts[0]);
}

int main(int argc, char **argv) {
  md25 = md25_plugin(1);
  CHECK(md25 && md25->size >= sizeof *md25);
  md25_host host = {.size = sizeof host,
                    .read_file = read_file,
                    .release_file = release_file,
                    .report = fail_on_message};
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  md25_character *guard = md25->character_load(&host, "guard", &options);
  md25_world *world = md25->world_create(&host);
  md25_receiver *receiver = md25->receiver_create(guard);
  play(world, md25->rules_load(world, guard, "rules.lua"), receiver,
       argc > 1 && strcmp(argv[1], "--record") == 0);
  md25->receiver_destroy(receiver);
  md25->world_destroy(world);
  md25->character_free(guard);
  return 0;
}
