// Runs a file of cases as rules, and prints every message:  run_cases FILE TICKS [LOCALE]
// The default of the input `case` says how many there are. Each gets an actor of its own, for that
// many ticks or until it fails. This needs only the plugin, so it builds for any target.
#include <locale.h>
#include <md25/md25.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char model[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
static char rules_text[1 << 16];

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  (void)user;
  const char *text = strcmp(path, "rules.lua") == 0 ? rules_text : NULL;
  if (strcmp(path, "model.obj") == 0) text = model;
  *file = (md25_file){text, text ? strlen(text) : 0};
  return text ? MD25_FILE_READ : MD25_FILE_MISSING;
}

static void report(void *user, const md25_message *message) {
  (void)user;
  if (message->severity == MD25_ERROR) printf("%s:%d: ", message->file, message->line);
  if (message->severity != MD25_WARNING) puts(message->text);
}

static void run_case(md25_world *world, md25_rules *rules, int number, int ticks) {
  char state[256];
  md25_actor actor = md25_actor_create(world, rules, 1);
  md25_actor_set_number(world, actor, md25_world_input(world, "case"), number);
  for (int tick = 0; tick < ticks && md25_world_step(world, number * ticks + tick);) tick++;
  if (md25_actor_state_text(world, actor, state, sizeof state)) fputs(state, stdout);
  md25_actor_destroy(world, actor);
}

int main(int argc, char **argv) {
  FILE *stream = argc >= 3 ? fopen(argv[1], "rb") : NULL;
  if (!stream) return 2;
  size_t size = fread(rules_text, 1, sizeof rules_text - 1, stream);
  fclose(stream);
  if (size == 0 || (argc > 3 && !setlocale(LC_ALL, argv[3]))) return 2;

#ifdef __MINGW32__
  // The x87 keeps 53 bits, as in a host that Microsoft's compiler has built.
  __asm__ volatile("fldcw %0" : : "m"((unsigned short){0x27f}));
#endif

  md25_host host = {.size = sizeof host, .read_file = read_file, .report = report};
  md25_character *character = md25_character_load(&host, "model.obj", NULL);
  md25_world *world = md25_world_create(&host);
  md25_rules *rules = md25_rules_load(world, character, "rules.lua");
  int count = rules ? (int)md25_rules_input(rules, 0)->number : 0;
  for (int i = 1; i <= count; i++) run_case(world, rules, i, (int)strtol(argv[2], NULL, 10));
  md25_world_destroy(world);
  md25_character_free(character);
  return count > 0 ? 0 : 1;
}
