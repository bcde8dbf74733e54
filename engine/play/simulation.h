// One character under its rules and a scenario, stepped on a fixed clock. Every command that runs
// rules does it through here, so they all show the same thing at the same time.
#ifndef ENGINE_SIMULATION_H
#define ENGINE_SIMULATION_H

#include "play/playback.h"
#include "play/plugin_host.h"
#include "play/tried_settings.h"

enum { USUAL_HZ = 60 };

// Paths are as the user typed them.
typedef struct simulation_setup {
  const char *character; // NULL for the demo
  const char *rules;     // NULL for the character's own
  const char *scenario;  // NULL for none
  const char *skin;      // a name; NULL for the default
  double hz;             // ticks a second
  md25_view view;
  bool no_skins, steady; // as in md25_character_options
  tried_settings tried;  // only lent
} simulation_setup;

// Loads the setup's character, as it asks. Returns NULL after reporting an error.
md25_character *simulation_load_character(const host *owner, const simulation_setup *setup);

// It points to itself, so it must stay where it was opened.
typedef struct simulation {
  const md25_api *api;
  md25_character *character;
  md25_world *world;
  md25_rules *rules;
  md25_actor actor;
  inputs inputs;
  scenario scenario;
  playback playback;
  md25_view view; // in which the actor is posed and sent
  double hz;
  int64_t ticks; // how many have run
  double now;    // the time of the last step; negative before the first
  bool failed;   // the rules have failed on some step
} simulation;

// Returns false after reporting an error. Close the simulation either way.
bool simulation_open(simulation *self, const host *owner, const simulation_setup *setup);
void simulation_close(simulation *self);

// Returns false, after reporting it, if reaching `time` would take an unreasonable number of ticks.
bool simulation_can_reach(double hz, double time);

// The time of the next tick: 0, 1/hz, 2/hz and so on.
double simulation_next_time(const simulation *self);

// Runs the next tick. If the rules fail, the actor keeps its last good pose and `failed` is set.
void simulation_tick(simulation *self);

// Runs the ticks up to `time`, then a step exactly on it. Returns false after reporting an error.
bool simulation_run_to(simulation *self, double time);

void simulation_pose(const simulation *self, double time, md25_pose *pose);

#endif
