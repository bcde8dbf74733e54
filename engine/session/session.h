// The actors that a command shows, whether the rules run locally, locally behind a simulated link,
// or on a server. The user's own actor is the one that takes the inputs. Times are local, from 0.
#ifndef ENGINE_SESSION_H
#define ENGINE_SESSION_H

#include "net/client.h"
#include "net/simulated_link.h"
#include "play/reloader.h"

// An actor at one time.
typedef struct posed_actor {
  int slot;         // 0 unless it is on a server
  const char *name; // NULL unless it is on a server
  double position[3];
  md25_pose pose;
} posed_actor;

typedef struct session_cue {
  double time;
  const char *name, *part; // as in md25_cue
  const char *actor;       // as a posed_actor's name
} session_cue;

typedef struct session {
  const md25_api *api;
  const md25_character *character;
  inputs *inputs; // of the user's own actor
  const scenario *scenario;
  const double *position; // of that actor: the caller may lend one; NULL is the origin

  simulation *local;              // NULL on a server
  simulated_link *simulated_link; // NULL without a simulated link
  client *client;                 // NULL without a server

  double tick_positions[2][3]; // of the user's own actor: at the tick before the last, and the last

  md25_view view; // of the user's own actor
  double hz;
  int64_t ticks;       // how many have run
  double now;          // the time of the last
  int cues_read;       // of the last tick's cues
  posed_actor *actors; // as session_pose_actors last filled them
} session;

// Returns false after reporting an error. Close the session either way.
bool session_open(session *self, const host *owner, const simulation_setup *setup,
                  const net_setup *net);
void session_close(session *self);

// Moves rules that run here onto the files as they are now. Returns the old character, for the
// caller to free. After an error, which it reports, it returns NULL and nothing has changed.
md25_character *session_reload(session *self, const reloader *files);

// The same for the rules alone, with other settings. Returns false after reporting an error.
bool session_reload_rules(session *self, const tried_settings *tried);

// Changes the own actor's view. A simulated link restarts, since its records depend on the view.
void session_set_view(session *self, md25_view view);

double session_next_time(const session *self);

// Runs the next tick; on a server, once its time has really come. Returns false after reporting
// that the server is lost.
bool session_tick(session *self);

// Runs up to `time`, which need not be a tick's. Returns false after reporting an error.
bool session_run_to(session *self, double time);

// Whether rules that run here have failed on some step since they were loaded.
bool session_failed(const session *self);

// For a window, whose clock runs on past the last tick: the time to pose the local actor at. It is
// a tick behind, so that the actor moves and turns smoothly from one tick to the next.
double session_drawn_time(const session *self, double clock);

// Poses every actor into `actors`, the user's own first. The time is no earlier than the last
// tick's, or, if the actor is local with no simulated link, than the one before.
// Returns how many: none until a receiver has its first record.
int session_pose_actors(session *self, double time);

// Poses the local actor as its rules have it, without the simulated link's delay and loss.
void session_pose_sender(const session *self, double time, posed_actor *sent);

// Takes the next cue of the last tick, or returns false. Its strings last until the next tick.
bool session_next_cue(session *self, session_cue *cue);

#endif
