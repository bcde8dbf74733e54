// Runs the demo trooper for a second, and prints its footsteps:  headless GAME_FOLDER
#include <md25/md25.h>
#include <stdio.h>
#include <stdlib.h>

static md25_file_status read_file(void *game, const char *path, md25_file *file) {
  char name[4096];
  snprintf(name, sizeof name, "%s/%s", (const char *)game, path);
  FILE *stream = fopen(name, "rb");
  if (!stream) return MD25_FILE_MISSING;
  bool is_file = getc(stream) != EOF || feof(stream); // a folder may open, but cannot be read
  long size = is_file && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
  void *bytes = size >= 0 && fseek(stream, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
  *file = (md25_file){bytes, bytes ? fread(bytes, 1, (size_t)size, stream) : 0};
  fclose(stream);
  return bytes ? MD25_FILE_READ : is_file ? MD25_FILE_UNREADABLE : MD25_FILE_MISSING;
}

static void release_file(void *game, md25_file *file) {
  (void)game;
  free((void *)file->bytes);
}

static void report(void *game, const md25_message *message) {
  fprintf(stderr, "%s/%s:%d: %s\n", (char *)game, message->file, message->line, message->text);
}

int main(int argc, char **argv) {
  md25_host host = {.size = sizeof host, .user = argc > 1 ? argv[1] : ".", .report = report};
  host.read_file = read_file, host.release_file = release_file;
  md25_character *trooper = md25_character_load(&host, "players/demo", NULL);
  md25_world *world = md25_world_create(&host);
  md25_actor grunt = md25_actor_create(world, md25_rules_load(world, trooper, NULL), 1);
  bool running = md25_actor_set_number(world, grunt, md25_world_input(world, "forward"), 300);
  md25_pose pose = {.size = sizeof pose}; // the parts to draw: a mesh, skins and a matrix each
  for (int tick = 0; running && tick <= 20; tick++) {
    running = md25_world_step(world, tick / 20.0) &&
              md25_actor_pose(world, grunt, tick / 20.0, MD25_THIRD_PERSON, &pose);
    const md25_cue *cue = NULL;
    for (int i = 0; running && (cue = md25_world_cue(world, i)) != NULL; i++)
      printf("%.2f %s %s\n", cue->time, pose.parts[0].scene->name, cue->name);
  }
  md25_world_destroy(world);
  md25_character_free(trooper);
  return running ? 0 : 1;
}
