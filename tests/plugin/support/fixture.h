// One character and one actor, driven through the public interface.
#ifndef TEST_FIXTURE_H
#define TEST_FIXTURE_H

#include "models.h"

#define SYDNEY "/usr/share/assimp/models/MD2/sydney.md2"

typedef struct fixture_state {
  md25_character *character;
  md25_world *world;
  md25_rules *rules;
  md25_actor actor;
  md25_view view; // that parts are posed in
  double now;
  char cues[4096]; // every cue so far, as "name@time ", with the time to three places
} fixture_state;

extern fixture_state fixture;

// A test that leaves the fixture and the host clean, and checks that nothing leaked.
#define FIXTURE_TEST(function) cmocka_unit_test_teardown(function, tear_down)
#define TEST(name) static void name(void **unused __attribute__((unused)))
int tear_down(void **unused);

// Each replaces what was loaded before. They return false if the plugin refused.
bool load_character(const char *path);
bool load_rules(const char *path); // NULL for the character's own
void unload(void);

// Loads both, which must succeed, and steps at time 0.
void start_character(const char *path, const char *rules);

// Loads "m.md2", of 64 poses, with this sidecar.
bool load_sidecar(const char *text);

// Loads "r.lua", whose update has this body, starting on the file's first line. It has the inputs
// `a`, `b` (numbers), `name` (text), `fire` and `hit` (events), and the state key `x`.
bool load_update(const char *body);

void set_number(const char *input, double value);
void set_text(const char *input, const char *value);
void signal_at(const char *input, double time);

bool try_step(double now);
void step(double now);
void step_to(double end);      // at 100 ticks a second
void step_for(double seconds); // likewise

// Signals an event at the time of the last step, and steps again at that time.
void happen(const char *event);

// Steps at 64 Hz, and returns in how many of the steps the rules ran.
int steps_awake_until(double end);

// A part at the time of the last step, or at another. NULL if it does not show.
// The result lasts until the next call.
const md25_part *posed(const char *name);
const md25_part *posed_at(const char *name, double time);

// The blend as "pose:weight ...", to three places.
const char *blend_of(const md25_part *part);
#define assert_blend(part, expected) assert_string_equal(blend_of(posed(part)), expected)
#define assert_scene(part, expected) assert_string_equal(posed(part)->scene->name, expected)

double yaw_of(const float matrix[16]);

#endif
