#define _XOPEN_SOURCE 700

#include "stand_in.h"

#include "files/image.h"

#include <dlfcn.h>
#include <unistd.h>

typedef intptr_t call_function(intptr_t number, ...);

enum { SNAPSHOT_SIZE = 53772, KEPT = 32, MOST_NAMES = 600 };

stand_in game;

typedef struct named {
  const char *name, *text;
  input_file image;
} named;

static struct {
  void *library;
  intptr_t (*main)(int, int, int, int, int, int, int, int, int, int, int, int, int);
  named variables[MOST_NAMES], models[MOST_NAMES], shaders[MOST_NAMES], sounds[MOST_NAMES];
  const char *script, *word;
  uint8_t snapshots[KEPT][SNAPSHOT_SIZE];
  int latest, polygons, vertices;
} engine;

#define AT(type, bytes, offset) (*(type *)((uint8_t *)(bytes) + (offset)))
#define POINTER(argument) ((void *)(argument)) // NOLINT

// From 1. With `adding`, one that is not there is added; without, it gives 0.
static int handle_of(named *list, const char *name, bool adding) {
  int handle = 1;
  while (list[handle].name && strcmp(list[handle].name, name) != 0) handle++;
  assert_true(handle < MOST_NAMES - 1);
  if (adding && !list[handle].name) list[handle].name = FORMAT("%s", name);
  return list[handle].name ? handle : 0;
}

static const char *variable(const char *name) {
  int handle = handle_of(engine.variables, name, false);
  return handle ? engine.variables[handle].text : "";
}

void set_variable(const char *name, const char *value) {
  engine.variables[handle_of(engine.variables, name, true)].text = FORMAT("%s", value);
}

// ---- The real module ---------------------------------------------------------------------------

static intptr_t ask(call_function *call, int number, intptr_t a, intptr_t b) {
  const intptr_t no = 0;
  return call(number, a, b, no, no, no, no, no, no, no, no, no, no, no, no, no);
}

static void add_model(call_function *call, const char *path, int kind, const figure *who,
                      const char *shader) {
  int record[35] = {kind, who->in_mirrors_only ? 2 : 0, (int)ask(call, 37, (intptr_t)path, 0)};
  if (kind == 0) memcpy(&AT(float, record, 12), who->origin, sizeof who->origin);
  memcpy(&AT(float, record, 68), who->origin, sizeof who->origin);
  AT(int, record, 112) = shader ? (int)ask(call, 39, (intptr_t)shader, 0) : 0;
  ask(call, 41, (intptr_t)record, 0);
}

static void add_figure(call_function *call, int entity) {
  static const char *const parts[] = {
      "models/players/sarge/lower.md3", "models/players/sarge/upper.md3",
      "models/players/sarge/head.md3", "models/weapons2/lightning/lightning.md3"};
  const figure *who = &game.figures[entity];
  ask(call, 32, entity, (intptr_t)who->origin);
  for (int i = 0; i < COUNT_OF(parts); i++) {
    add_model(call, parts[i], 0, who, who->invisible ? "powerups/invisibility" : NULL);
    bool is_weapon = i == COUNT_OF(parts) - 1;
    if (who->quad && (is_weapon || who->team != 1))
      add_model(call, parts[i], 0, who, is_weapon ? "powerups/quadWeapon" : "powerups/quad");
  }
  if (who->flashing) {
    add_model(call, "models/weapons2/lightning/lightning_flash.md3", 0, who, NULL);
    add_model(call, "bolt", 6, who, NULL);
  }
  if (who->has_flag) add_model(call, "models/flags/r_flag.md3", 0, who, NULL);
}

static void render(call_function *call, int flags) {
  float view[92] = {[4] = 90,    90,      game.eye[0], game.eye[1],
                    game.eye[2], [9] = 1, [13] = 1,    [17] = 1};
  memcpy(&AT(int, view, 76), &flags, sizeof flags);
  ask(call, 44, (intptr_t)view, 0);
}

static intptr_t bits_of(float value) {
  int32_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static void draw_map(call_function *call) {
  const intptr_t no = 0, one = bits_of(1);
  const figure nobody = {.origin = {1, 2, 3}};
  const corner mark[4] = {0};
  ask(call, 40, 0, 0);
  if (game.has_mirror) add_model(call, "mirror", 7, &nobody, NULL);
  for (int entity = 0; entity < FIGURES; entity++) {
    if (game.figures[entity].present) add_figure(call, entity);
  }
  add_model(call, "models/weapons2/shells/m_shell.md3", 0, &nobody, NULL);
  for (int i = 0; i < game.marks; i++)
    call(42, no, (intptr_t)4, (intptr_t)mark, no, no, no, no, no, no, no, no, no, no, no, no);
  if (game.light[2] > 0) {
    call(43, (intptr_t)(float[]){0, 0, 100}, bits_of(game.light[2]), one, no, no, no, no, no, no,
         no, no, no, no, no, no);
  }
  render(call, 0);
}

static intptr_t run_module(const intptr_t *arguments) {
  call_function *call = (call_function *)arguments[0]; // NOLINT
  for (int i = 5; i < 15; i++) assert_int_equal(arguments[i], i + 1);
  if (arguments[1] == 0) engine.main(3, 0, 0, 0, 6, 7, 8, 9, 10, 11, 12, 13, 14); // its progress
  if (arguments[1] != 3 || arguments[2] == 0) return 0;
  for (int i = 0; i < game.views; i++) draw_map(call);
  ask(call, 40, 0, 0);
  add_model(call, "models/players/major/head.md3", 0, &(figure){0}, NULL);
  render(call, 1);
  return 0;
}

// ---- The engine --------------------------------------------------------------------------------

static int load_shader(const char *name) {
  assert_true(strlen(name) < 64);
  int handle = handle_of(engine.shaders, name, text_starts_with(name, "powerups/"));
  if (handle) return handle;
  char *wanted = text_format("\n%s\n{", name);
  const char *start = strstr(engine.script, wanted);
  free(wanted);
  if (!start) return 0;
  const char *text = keep(text_slice(start, (size_t)(strstr(start, "\n}") - start)));
  char stem[64];
  input_file image = {0};
  if (sscanf(strstr(text, "map "), "map %63[^.$]", stem) == 1) {
    image = input_file_read(FORMAT("out/baseoa/%s.tga", stem));
    if (!image.bytes) image = input_file_read(FORMAT("out/baseoa/%s.png", stem));
    if (!keep(image.bytes)) return 0;
  }
  handle = handle_of(engine.shaders, name, true);
  engine.shaders[handle].text = text;
  engine.shaders[handle].image = image;
  return handle;
}

static int load_sound(const char *path) {
  bool found = text_starts_with(path, "sound/weapons/") || exists(FORMAT("out/baseoa/%s", path));
  return found ? handle_of(engine.sounds, path, true) : 0;
}

// The real renderer drops those that do not fit, and the wrapper must never let it.
static void take_polygons(int count, int vertices_each) {
  engine.polygons += count;
  engine.vertices += count * vertices_each;
  assert_true(engine.polygons <= strtol(variable("r_maxpolys"), NULL, 10));
  assert_true(engine.vertices < strtol(variable("r_maxpolyverts"), NULL, 10));
}

static void take_triangles(int shader, int vertices_each, const corner *corners, int count) {
  assert_true(shader > 0 && vertices_each == 3 && game.triangle_count + count <= 65536);
  take_polygons(count, 3);
  for (size_t i = 0; i < (size_t)count; i++) {
    const corner *c = corners + 3 * i;
    game.triangles[game.triangle_count++] = (triangle){{c[0], c[1], c[2]}, shader};
  }
}

static void take_model(const void *record) {
  assert_true(game.model_count < MOST_MODELS);
  added_model *model = &game.models[game.model_count++];
  int shader = AT(int, record, 112);
  *model = (added_model){.path = engine.models[AT(int, record, 8)].name,
                         .shader = shader ? engine.shaders[shader].name : "",
                         .kind = AT(int, record, 0)};
  memcpy(model->origin, &AT(float, record, 68), sizeof model->origin);
}

static void give_config_strings(void *strings) {
  char *text = &AT(char, strings, 4096);
  memset(strings, 0, 20100);
  for (int client = 0, used = 1; client < 64; client++) {
    AT(int, strings, 4 * (544 + client)) = used;
    used += 1 + sprintf(text + used, "n\\t\\t\\%d\\tt\\0", game.figures[client].team);
  }
}

static void give_light(float *ambient, float *directed, float *direction) {
  for (int i = 0; i < 3; i++) {
    ambient[i] = game.light[0];
    directed[i] = game.light[1];
    direction[i] = i == 2 ? 1 : 0;
  }
}

static void append(char *text, size_t capacity, const char *more) {
  assert_true(SDL_strlcat(text, more, capacity) < capacity);
}

static intptr_t answer(intptr_t number, const intptr_t *a) {
  switch (number) {
  case 0:
    append(game.console, sizeof game.console, POINTER(a[0]));
    return 0;
  case 1:
    append(game.error, sizeof game.error, POINTER(a[0]));
    return 0;
  case 6:
    return (intptr_t)SDL_strlcpy(POINTER(a[1]), variable(POINTER(a[0])), (size_t)a[2]);
  case 8:
    return (intptr_t)SDL_strlcpy(POINTER(a[1]), engine.word, (size_t)a[2]);
  case 28:
    append(game.sounds, sizeof game.sounds, FORMAT("%d %s\n", (int)a[1], engine.sounds[a[3]].name));
    return 0;
  case 34:
    return load_sound(POINTER(a[0]));
  case 37:
    return handle_of(engine.models, POINTER(a[0]), true);
  case 39:
    return load_shader(POINTER(a[0]));
  case 41:
    take_model(POINTER(a[0]));
    return 0;
  case 42:
    take_polygons(1, (int)a[1]);
    return 0;
  case 50:
    give_config_strings(POINTER(a[0]));
    return 0;
  case 51:
    return AT(int, POINTER(a[0]), 0) = engine.latest;
  case 52:
    assert_true(a[0] <= engine.latest);
    memcpy(POINTER(a[1]), engine.snapshots[a[0] % KEPT], SNAPSHOT_SIZE);
    return a[0] > engine.latest - KEPT;
  case 55:
    memcpy(POINTER(a[1]), (int[6]){0, game.mouse[0], game.mouse[1]}, 24);
    return 1;
  case 73:
    give_light(POINTER(a[1]), POINTER(a[2]), POINTER(a[3]));
    return 1;
  case 87:
    take_triangles((int)a[0], (int)a[1], POINTER(a[2]), (int)a[3]);
    return 0;
  case 1000:
    return run_module(a);
  default:
    return 0;
  }
}

static intptr_t engine_call(intptr_t number, ...) {
  intptr_t arguments[15];
  va_list list;
  va_start(list, number);
  for (int i = 0; i < 15; i++) arguments[i] = va_arg(list, intptr_t);
  va_end(list);
  return answer((int)number, arguments);
}

static intptr_t command_module(int command, int time) {
  return engine.main(command, time, 0, 0, 6, 7, 8, 9, 10, 11, 12, 13, 14);
}

// ---- The server --------------------------------------------------------------------------------

static void write_own(uint8_t *snapshot, const figure *who) {
  AT(int, snapshot, 48) = game.spectating ? 2 : 0;
  AT(int, snapshot, 56) = (who->crouched || who->dead) | (game.playing ? 0 : 4096);
  memcpy(snapshot + 64, who->origin, sizeof who->origin);
  memcpy(snapshot + 76, who->velocity, sizeof who->velocity);
  AT(int, snapshot, 104) = 16384; // what to add to the mouse's yaw
  AT(int, snapshot, 112) = who->airborne ? 1023 : 1022;
  AT(int, snapshot, 120) = who->legs;
  AT(int, snapshot, 148) = who->flags;
  AT(int, snapshot, 152) = game.own_event_count;
  memcpy(snapshot + 156, game.own_events, sizeof game.own_events);
  AT(int, snapshot, 172) = who->event;
  AT(int, snapshot, 184) = game.own;
  AT(int, snapshot, 188) = who->weapon;
  AT(float, snapshot, 196) = who->pitch;
  AT(float, snapshot, 200) = who->yaw;
  AT(int, snapshot, 228) = who->dead ? -5 : 100;
  for (int i = 0; i < 16; i++) AT(int, snapshot, 356 + 4 * i) = who->powerups >> i & 1 ? 9999 : 0;
}

static void write_entity(uint8_t *entity, int number, const figure *who) {
  AT(int, entity, 0) = number;
  AT(int, entity, 4) = 1;
  AT(int, entity, 8) = who->flags | who->dead;
  memcpy(entity + 24, who->origin, sizeof who->origin);
  memcpy(entity + 36, who->velocity, sizeof who->velocity);
  AT(float, entity, 60) = who->pitch;
  AT(float, entity, 64) = who->yaw;
  AT(int, entity, 148) = who->airborne ? 1023 : 1022;
  AT(int, entity, 168) = number < 64 ? number : who->client;
  AT(int, entity, 176) = who->dead ? 0 : (who->crouched ? 48 : 64) << 16 | 24 << 8 | 15;
  AT(int, entity, 180) = who->event;
  AT(int, entity, 188) = who->powerups;
  AT(int, entity, 192) = who->weapon;
  AT(int, entity, 196) = who->legs;
}

void send_snapshot(int time) {
  uint8_t *snapshot = memset(engine.snapshots[++engine.latest % KEPT], 0, SNAPSHOT_SIZE);
  AT(int, snapshot, 8) = time;
  write_own(snapshot, &game.figures[game.own]);
  uint8_t *entity = snapshot + 516;
  for (int number = 0; number < FIGURES; number++) {
    if (!game.figures[number].present || number == game.own) continue;
    write_entity(entity, number, &game.figures[number]);
    entity += 208;
  }
  if (game.loose_event.entity) {
    memcpy(entity, (int[]){game.loose_event.entity, 13 + game.loose_event.number, 16}, 12);
    AT(int, entity, 140) = game.loose_event.player;
    entity += 208;
  }
  AT(int, snapshot, 512) = (int)(entity - snapshot - 516) / 208;
}

// ---- Running -----------------------------------------------------------------------------------

int enter_game(void **state) {
  memset(&game, 0, sizeof game);
  memset(&engine, 0, sizeof engine);
  game.views = 1;
  game.time = 1000;
  game.own = 63;
  game.spectating = true;
  game.eye[0] = -200;
  game.light[0] = 255;
  int failed = enter_scratch(state);
  set_variable("md25_game", STAND_IN_MODULE);
  return failed;
}

int leave_game(void **state) {
  if (engine.library) stop_game();
  return leave_scratch(state);
}

void start_game(void) {
  char name[64], value[64];
  for (const char *line = strstr(read_text("out/baseoa/autoexec.cfg"), "\nset "); line;
       line = strstr(line + 1, "\nset ")) {
    assert_int_equal(sscanf(line, " set %63s %63s", name, value), 2);
    if (!*variable(name)) set_variable(name, value);
  }
  engine.script = read_text("out/baseoa/scripts/md25.shader");
  engine.library = dlopen(FORMAT("%s/out/baseoa/" MODULE_FILE, scratch_folder()), RTLD_NOW);
  if (!engine.library) fail_msg("%s", dlerror());
  void (*entry)(call_function *) = NULL;
  *(void **)&entry = dlsym(engine.library, "dllEntry");
  *(void **)&engine.main = dlsym(engine.library, "vmMain");
  entry(engine_call);
  command_module(0, 0);
}

void stop_game(void) {
  command_module(1, 0);
  dlclose(engine.library);
  engine.library = NULL;
  memset(engine.shaders, 0, sizeof engine.shaders);
  memset(engine.models, 0, sizeof engine.models);
}

void pack_and_start(const char *arguments) {
  result packed = md25(FORMAT("pack %s --for quake3 -o out", arguments));
  if (packed.status != 0) fail_msg("%s", packed.err);
  start_game();
}

void draw_frame(int time) {
  game.time = time;
  game.triangle_count = game.model_count = engine.polygons = engine.vertices = 0;
  command_module(3, time);
}

void play(int frames) {
  for (int i = 0; i < frames; i++) {
    send_snapshot(game.time + 50);
    draw_frame(game.time + 50);
  }
}

void play_until(const char *text, int count) {
  for (int i = 0; count_of_text(game.console, text) < count; i++) {
    if (i == 6000) fail_msg("the console has not shown \"%s\", but:\n%s", text, game.console);
    SDL_Delay(10);
    play(1);
  }
}

bool run_command(const char *word) {
  engine.word = word;
  return command_module(2, 0) != 0;
}

const char *shader_text(int shader) {
  return engine.shaders[shader].text;
}

int count_models(const char *part) {
  int count = 0;
  for (int i = 0; i < game.model_count; i++) count += strstr(game.models[i].path, part) != NULL;
  return count;
}

figure *add_player(int entity, float x, float y) {
  game.figures[entity] = (figure){.present = true, .weapon = 2, .origin = {x, y, 0}};
  return &game.figures[entity];
}

triangle *copy_triangles(void) {
  size_t size = (size_t)game.triangle_count * sizeof(triangle);
  return memcpy(keep(allocate(size + 1, 1)), game.triangles, size);
}

SDL_Surface *first_image(void) {
  assert_true(game.triangle_count > 0);
  input_file file = engine.shaders[game.triangles[0].shader].image;
  assert_non_null(file.bytes);
  file.bytes = memcpy(allocate(file.size, 1), file.bytes, file.size);
  bool is_png = file.bytes[1] == 'P';
  assert_true(is_png || (file.bytes[1] == 0 && !(file.bytes[17] & 0x30))); // as the renderer needs
  return image_decode(file, is_png ? "image.png" : "image.tga");
}

void check_first_image(const char *path) {
  SDL_Surface *shown = first_image(), *expected = image_decode(input_file_read(path), path);
  assert_true(shown->w == expected->w && shown->h == expected->h);
  assert_memory_equal(shown->pixels, expected->pixels, 4 * (size_t)shown->w * (size_t)shown->h);
  SDL_FreeSurface(shown);
  SDL_FreeSurface(expected);
}
