// A game library for tests. It sits between the engine and the library that STAND_IN_WRAPS names,
// plays stand-in players, and reports what the engine would send. Before each frame it says "ready"
// on the socket STAND_IN_SOCKET, and obeys lines from it until "run". server.py is the other end.
#define _POSIX_C_SOURCE 200809L

#include "quake2.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LINE_SIZE = 4096, MAX_WORDS = 16, SERVER_PORT = 27910, THOSE_IN_SIGHT = 2 };

typedef struct stand_in {
  bool present;
  q2_move move;
} stand_in;

static q2_imports engine;
static q2_exports exports, *game;
static void *library;
static FILE *orders, *reports;
static int client_socket; // of a real connection to the server, whose packets the test writes
static stand_in stand_ins[Q2_MAX_PLAYERS];

static const char *words[MAX_WORDS]; // of a stand-in's command, while it runs
static int word_count;
static char arguments[LINE_SIZE];

static void report_bytes(const char *kind, int number, const void *bytes, size_t size) {
  fprintf(reports, "%s %d ", kind, number);
  for (size_t i = 0; i < size; i++) fprintf(reports, "%02x", ((const uint8_t *)bytes)[i]);
  fputc('\n', reports);
}

static int report_text(const char *kind, int number, const char *text) {
  report_bytes(kind, number, text, text ? strlen(text) : 0);
  return number;
}

// ---- Imports -----------------------------------------------------------------------------------

static void print(const char *format, ...) {
  char text[LINE_SIZE];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  report_text("print", 0, text);
  engine.print("%s", text);
}

// The engine has no connection to a stand-in, and must be given nothing for one.
static void print_to(q2_entity *player, int level, const char *format, ...) {
  (void)player, (void)level, (void)format;
}

static void print_centred(q2_entity *player, const char *format, ...) {
  (void)player, (void)format;
}

static void send_to_one(q2_entity *player, int reliable) {
  static const float inside_a_wall[3] = {4000, 4000, 4000};
  if (stand_ins[q2_entity_number(game, player)].present)
    engine.send_to_many(inside_a_wall, THOSE_IN_SIGHT);
  else
    engine.send_to_one(player, reliable);
}

static void sound(q2_entity *entity, int channel, int number, float volume, float attenuation,
                  float delay) {
  report_bytes("sound", q2_entity_number(game, entity), &number, sizeof number);
  engine.sound(entity, channel, number, volume, attenuation, delay);
}

static void set_string(int number, const char *text) {
  engine.set_string(report_text("string", number, text), text);
}

static int model_number(const char *path) {
  return report_text("string", Q2_MODEL_STRINGS + engine.model_number(path), path) -
         Q2_MODEL_STRINGS;
}

static int sound_number(const char *path) {
  return report_text("string", Q2_SOUND_STRINGS + engine.sound_number(path), path) -
         Q2_SOUND_STRINGS;
}

static void set_model(q2_entity *entity, const char *path) {
  engine.set_model(entity, path);
  report_text("string", Q2_MODEL_STRINGS + entity->state.models[0], path);
}

static int count_words(void) {
  return word_count ? word_count : engine.word_count();
}

static const char *word(int index) {
  if (!word_count) return engine.word(index);
  return index < word_count ? words[index] : "";
}

static const char *words_after_first(void) {
  return word_count ? arguments : engine.words_after_first();
}

// ---- Orders ------------------------------------------------------------------------------------

static void copy_entity_fields(void) {
  exports.entities = game->entities;
  exports.stride = game->stride;
  exports.count = game->count;
  exports.capacity = game->capacity;
}

static void run_command(q2_entity *player, char *text) {
  const char *space = strchr(text, ' ');
  snprintf(arguments, sizeof arguments, "%s", space ? space + 1 : "");
  for (char *at = strtok(text, " "); at && word_count < MAX_WORDS; at = strtok(NULL, " "))
    words[word_count++] = at;
  game->client_command(player);
  word_count = 0;
}

static size_t from_hex(const char *text, void *bytes) {
  size_t size = strlen(text) / 2;
  for (size_t i = 0; i < size; i++)
    ((uint8_t *)bytes)[i] = (uint8_t)strtol((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
  return size;
}

// Any call makes the wrapper take off what it has put on, which must come before a change.
static void place(q2_entity *player, const void *origin) {
  game->think(player, &(q2_move){0});
  memcpy(player->state.origin, origin, sizeof player->state.origin);
  engine.link(player);
}

static void obey(const char *order, int number, char *bytes, size_t size) {
  q2_entity *player = q2_entity_at(game, number);
  if (strcmp(order, "join") == 0) {
    stand_ins[number] = (stand_in){.present = true};
    game->connect(player, bytes);
  }
  if (strcmp(order, "begin") == 0) game->begin(player);
  if (strcmp(order, "info") == 0) game->info_changed(player, bytes);
  if (strcmp(order, "move") == 0) memcpy(&stand_ins[number].move, bytes, sizeof(q2_move));
  if (strcmp(order, "place") == 0) place(player, bytes);
  if (strcmp(order, "command") == 0) run_command(player, bytes);
  if (strcmp(order, "console") == 0) engine.queue_command(bytes);
  if (strcmp(order, "packet") == 0) send(client_socket, bytes, size, 0);
  if (strcmp(order, "leave") == 0) {
    game->disconnect(player);
    stand_ins[number].present = false;
  }
  copy_entity_fields();
}

// Each line is an order, a number, and bytes in hexadecimal. Returns the number of "run".
static int take_orders(void) {
  char line[LINE_SIZE], bytes[LINE_SIZE];
  for (ssize_t size; (size = recv(client_socket, bytes, sizeof bytes, MSG_DONTWAIT)) > 0;)
    report_bytes("packet", 0, bytes, (size_t)size);
  report_text("ready", 0, "");
  fflush(reports);
  while (fgets(line, sizeof line, orders)) {
    const char *order = strtok(line, " ");
    int number = (int)strtol(strtok(NULL, " "), NULL, 10);
    const char *hex = strtok(NULL, "\n");
    size_t size = from_hex(hex ? hex : "", bytes);
    bytes[size] = '\0';
    if (strcmp(order, "run") == 0) return number;
    obey(order, number, bytes, size);
  }
  _exit(1); // the test has gone
}

// ---- Exports -----------------------------------------------------------------------------------

static void move_stand_ins(void) {
  for (int number = 1; number < Q2_MAX_PLAYERS; number++) {
    q2_entity *entity = stand_ins[number].present ? q2_entity_at(game, number) : NULL;
    if (!entity || !entity->in_use) continue;
    q2_move move = stand_ins[number].move;
    for (int i = 0; i < 3; i++)
      move.angles[i] = (int16_t)(move.angles[i] - entity->player->angle_offsets[i]);
    game->think(entity, &move);
    copy_entity_fields();
  }
}

static void report_entities(void) {
  for (int number = 1; number < game->count; number++) {
    const q2_entity *entity = q2_entity_at(game, number);
    if (entity->player && entity->in_use)
      report_bytes("player", number, entity->player, sizeof(q2_player));
    if (entity->state.models[0] && !(entity->server_flags & Q2_NOT_SENT))
      report_bytes("entity", number, &entity->state, sizeof entity->state);
  }
}

static void run_frame(void) {
  bool is_watched = take_orders();
  move_stand_ins();
  game->run_frame();
  copy_entity_fields();
  if (is_watched) report_entities();
}

static void init(void) {
  game->init();
  copy_entity_fields();
}

static void shut_down(void) {
  game->shutdown();
  dlclose(library);
  fclose(orders);
  fclose(reports);
  close(client_socket);
}

static void spawn(const char *map, const char *entities, const char *spawn_point) {
  report_text("spawn", 0, map);
  game->spawn(map, entities, spawn_point);
  copy_entity_fields();
}

static void read_game(const char *file) {
  game->read_game(file);
  copy_entity_fields();
}

static void read_level(const char *file) {
  game->read_level(file);
  copy_entity_fields();
  report_text("loaded", 0, file);
}

static void open_sockets(void) {
  const char *inherited = getenv("STAND_IN_SOCKET");
  int control = inherited ? (int)strtol(inherited, NULL, 10) : -1;
  orders = fdopen(dup(control), "r");
  reports = fdopen(dup(control), "w");
  client_socket = socket(AF_INET, SOCK_DGRAM, 0);
  struct sockaddr_in server = {.sin_family = AF_INET, .sin_port = htons(SERVER_PORT)};
  server.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (!orders || !reports || connect(client_socket, (struct sockaddr *)&server, sizeof server) != 0)
    engine.error("the stand-in has no sockets");
}

q2_entry GetGameAPI;

q2_exports *GetGameAPI(q2_imports *imports) {
  static q2_imports edited;
  edited = engine = *imports;
  edited.print = print;
  edited.print_to = print_to;
  edited.print_centred = print_centred;
  edited.send_to_one = send_to_one;
  edited.sound = sound;
  edited.set_string = set_string;
  edited.model_number = model_number;
  edited.sound_number = sound_number;
  edited.set_model = set_model;
  edited.word_count = count_words;
  edited.word = word;
  edited.words_after_first = words_after_first;
  open_sockets();

  library = dlopen(getenv("STAND_IN_WRAPS"), RTLD_NOW);
  if (!library) engine.error("%s", dlerror());
  game = ((q2_entry *)dlsym(library, "GetGameAPI"))(&edited);
  exports = *game;
  exports.init = init;
  exports.shutdown = shut_down;
  exports.spawn = spawn;
  exports.read_game = read_game;
  exports.read_level = read_level;
  exports.run_frame = run_frame;
  return &exports;
}
