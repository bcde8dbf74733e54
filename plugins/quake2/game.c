// The game library that the engine loads. It passes every call on to the real one, and dresses the
// players between the end of each frame and the next call, which is when the engine sends them.
#include "entities.h"
#include "figures.h"
#include "library.h"
#include "models.h"
#include "numbers.h"
#include "server.h"
#include "sounds.h"
#include "system.h"
#include "table.h"
#include "watch.h"

#include "base/text.h"

static q2_exports exports;

// ---- Calling the game --------------------------------------------------------------------------

// The engine reads these from the exports, even during a call.
static void show_entities(void) {
  exports.entities = game->entities;
  exports.stride = game->stride;
  exports.count = entities_count();
  exports.capacity = game->capacity;
}

static const q2_exports *enter_game(void) {
  entities_undress();
  show_entities();
  return game;
}

// ---- The mod -----------------------------------------------------------------------------------

static void print_line(const char *line) {
  engine.print("%s\n", line);
}

static void open_mod(void) {
  char source[PATH_SIZE];
  system_path_from_engine(source, engine.variable("md25_mod", "", 0)->text);
  mod_setup setup = {
      .folder = library_own_folder(),
      .source = source,
      .table = TABLE_PATH,
      .table_kinds = table_kinds,
      .print = print_line,
  };
  unsigned engine_mode = system_maths_begin();
  mod = running_mod_open(&setup);
  system_maths_end(engine_mode);
  if (!mod) engine.error("md25: out of memory");
  table_check(running_mod_table(mod), running_mod_host(mod), MD25_WARNING);
  engine.variable("md25_mirror", "0", 0); // so that the console knows it
}

static void precache(void) {
  models_precache();
  sounds_precache();
}

static void poll_mod(void) {
  mod_change change = running_mod_poll(mod);
  if (change == MOD_UNCHANGED) return;
  if (change == MOD_REPLACED) figures_forget();
  table_check(running_mod_table(mod), running_mod_host(mod), MD25_WARNING);
  models_forget();
  precache();
}

// After the game has taken its own numbers, so that those are the same without md25.
static void start_level(void) {
  figures_clear();
  entities_clear();
  precache();
  show_entities();
}

// ---- The exports -------------------------------------------------------------------------------

// After an error in GetGameAPI the engine never unloads this library, and so it quits when the next
// server starts. After one in init it calls shut_down, and the user can try again.
static void open_game(void) {
  static q2_imports watched;
  watched = watch_imports();
  const char *name = engine.variable("md25_game", "", 0)->text;
  q2_exports *real = library_open(*name ? name : "baseq2")(&watched);
  if (!real || real->version != Q2_VERSION) engine.error("md25: the real game is not of version 3");
  game = real;
}

static void init(void) {
  open_game();
  game->init();
  show_entities();
  open_mod();
}

static void shut_down(void) {
  if (game) enter_game()->shutdown();
  game = NULL;
  figures_forget();
  models_forget();
  running_mod_close(mod);
  mod = NULL;
  library_close();
}

static void spawn(const char *map, const char *entities, const char *spawn_point) {
  numbers_clear();
  enter_game()->spawn(map, entities, spawn_point);
  start_level();
  numbers_grant_all();
}

static void write_game(const char *file, int automatic) {
  enter_game()->write_game(file, automatic);
}

static void read_game(const char *file) {
  enter_game()->read_game(file);
  show_entities();
}

static void write_level(const char *file) {
  enter_game()->write_level(file);
}

static void read_level(const char *file) {
  watch_level_loaded(file);
  enter_game()->read_level(file);
  start_level();
}

static int connect_player(q2_entity *player, char *user_info) {
  int accepted = enter_game()->connect(player, user_info);
  show_entities();
  return accepted;
}

static void begin(q2_entity *player) {
  enter_game()->begin(player);
  show_entities();
}

static void info_changed(q2_entity *player, char *user_info) {
  enter_game()->info_changed(player, user_info);
  show_entities();
}

static void disconnect(q2_entity *player) {
  enter_game()->disconnect(player);
  figures_drop(q2_entity_number(game, player)); // another may have the slot by the next tick
  show_entities();
}

static void client_command(q2_entity *player) {
  enter_game()->client_command(player);
  show_entities();
}

static void think(q2_entity *player, q2_move *move) {
  enter_game()->think(player, move);
  show_entities();
}

static void run_frame(void) {
  enter_game()->run_frame();
  unsigned engine_mode = system_maths_begin();
  poll_mod();
  figures_tick();
  system_maths_end(engine_mode);
  numbers_end_tick();
  watch_end_tick();
  show_entities();
}

static void server_command(void) {
  if (mdi_same_name(engine.word(1), "md25"))
    running_mod_describe(mod);
  else
    enter_game()->server_command();
  show_entities();
}

SYSTEM_EXPORT q2_entry GetGameAPI;

q2_exports *GetGameAPI(q2_imports *imports) {
  engine = *imports;
  exports = (q2_exports){
      .version = Q2_VERSION,
      .init = init,
      .shutdown = shut_down,
      .spawn = spawn,
      .write_game = write_game,
      .read_game = read_game,
      .write_level = write_level,
      .read_level = read_level,
      .connect = connect_player,
      .begin = begin,
      .info_changed = info_changed,
      .disconnect = disconnect,
      .client_command = client_command,
      .think = think,
      .run_frame = run_frame,
      .server_command = server_command,
  };
  return &exports;
}
