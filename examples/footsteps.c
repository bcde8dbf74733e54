// Runs a character for a second, and prints its footsteps:  footsteps GAME_FOLDER [MOD]
#include <md25/files.h>
#include <stdio.h>

int main(int argc, char **argv) {
  md25_files *files = md25_files_create(NULL); // reads folders, paks, pk3s and mods
  bool running = files != NULL;
  for (int i = 1; running && i < argc; i++) running = md25_files_add(files, argv[i]);
  if (!running) return 1; // md25 has said why

  const md25_host *host = md25_files_host(files);
  const char *path = md25_files_character(files);
  md25_character *trooper = md25_character_load(host, path ? path : "players/demo", NULL);
  md25_world *world = md25_world_create(host);
  md25_rules *rules = md25_rules_load(world, trooper, md25_files_rules(files));
  md25_actor grunt = md25_actor_create(world, rules, 1);
  running = md25_actor_set_number(world, grunt, md25_world_input(world, "forward"), 300);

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
  md25_files_destroy(files);
  return running ? 0 : 1;
}
