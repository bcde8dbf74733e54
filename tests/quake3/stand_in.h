// A stand-in for OpenArena, on both sides of the built wrapper: an engine that records what it is
// given, and a client module that adds players as the real one does. It reads and writes records by
// their byte offsets, and shares no declaration with the wrapper.
#ifndef TEST_STAND_IN_H
#define TEST_STAND_IN_H

#include "support/test.h"

enum { FIRE = 23, PAIN = 56, TAUNT = 76 };

// A player or a corpse, as the server has it.
typedef struct figure {
  bool present, dead, crouched, airborne;
  int client, team, weapon, legs, powerups, flags;
  int event; // with its counting bits
  float origin[3], velocity[3], yaw, pitch;

  // How the real module draws it.
  bool invisible, quad, flashing, has_flag, in_mirrors_only;
} figure;

typedef struct corner {
  float position[3], texcoord[2];
  uint8_t colour[4];
} corner;

typedef struct triangle {
  corner corners[3];
  int shader;
} triangle;

typedef struct added_model {
  const char *path, *shader; // "" for none
  int kind;
  float origin[3];
} added_model;

enum { FIGURES = 80, MOST_TRIANGLES = 70000, MOST_MODELS = 1024 };

typedef struct stand_in {
  // The test sets these.
  figure figures[FIGURES]; // by entity
  int own;                 // the entity that the snapshots are for
  bool spectating;         // rather than following `own`, as is the default
  bool playing;            // as `own`, with the mouse at `mouse`
  int mouse[2];            // pitch and yaw, 65536 a turn
  int own_event_count, own_events[2];
  struct {
    int entity, number, player;
  } loose_event; // an entity of its own, if `entity` is not 0
  float eye[3];  // which looks along +X, 90 degrees across and down
  bool has_mirror;
  int views;      // of the map in each frame
  int marks;      // polygons of the real module's own
  float light[3]; // ambient, directed from above, and a dynamic one's radius, 100 above the origin

  // What the latest frame had.
  triangle triangles[MOST_TRIANGLES];
  added_model models[MOST_MODELS];
  int triangle_count, model_count;

  // Since the start.
  char console[1 << 16];
  char sounds[1 << 12]; // a line of "ENTITY PATH" for each
  char error[2048];     // with which the wrapper left the game
  int time;             // of the latest frame
} stand_in;

extern stand_in game;

// A test with a scratch folder and a fresh stand-in.
int enter_game(void **state);
int leave_game(void **state);
#define GAME_TEST(function) cmocka_unit_test_setup_teardown(function, enter_game, leave_game)

void set_variable(const char *name, const char *value);

// Loads the wrapper in the packed folder "out", after the settings in its autoexec.cfg that
// set_variable has not given.
void start_game(void);
void stop_game(void);

// Packs a mod or a character into "out", and starts it.
void pack_and_start(const char *arguments);

void send_snapshot(int time);
void draw_frame(int time);

// Sends a snapshot and draws a frame, 50 ms on, this many times.
void play(int frames);

// Plays until the console has shown a text that many times.
void play_until(const char *text, int count);

bool run_command(const char *word); // returns whether the module took it

// Adds a living player with a machine gun.
figure *add_player(int entity, float x, float y);

triangle *copy_triangles(void);
const char *shader_text(int shader);

// The image that the frame's first triangle shows, for the caller to free.
SDL_Surface *first_image(void);
void check_first_image(const char *path);

// How many of the frame's models have a text in their path.
int count_models(const char *part);

#endif
