// What rules ask of the mixer during a tick, and which of their calls win at each moment of it.
#ifndef MD25_MIXER_REQUESTS_H
#define MD25_MIXER_REQUESTS_H

#include "mixer/mixer_state.h"

// Bounds on the memory and the time that a tick's timeline takes.
enum { MAX_TIMED_CALLS = 4096, MAX_EFFORT = 4000000 };

static inline void clear_requests(track_requests *asked) {
  asked->own.made = asked->stance.made = asked->whole.made = false;
}

// Marks a request as made, and keeps a copy.
// A @whole scene plays on every track that has one of its name. Any other scene ends it on all.
void mdi_mixer_play(mixer *m, int track_index, play_request *wanted);

// The calls between these two hold from `since` until `until`, which is HUGE_VAL if they still do.
// `is_new` says that no earlier tick had this span, although it may have begun before the last.
// A span of no length still gives its first cues, and comes before one that opens at its end.
void mdi_mixer_open_span(mixer *m, double since, bool is_new);
void mdi_mixer_close_span(mixer *m, double until);

// A bit for each track that has been asked for a scene since the timeline had `call_count` calls.
uint64_t mdi_tracks_asked_since(const mixer *m, int call_count);

// Asks each of those tracks for what it played as the tick began, unless that is a one-shot.
void mdi_mixer_carry_on(mixer *m, uint64_t tracks);

// As mdi_mixer_play, for only the part of the open span that is within `holds`, if not NULL.
void mdi_mixer_play_within(mixer *m, int track_index, play_request *wanted, const time_span *holds);

// When a one-shot holds. It is running if that has no end, and is no matter to this tick if it is
// empty. `is_fresh` says that no earlier tick knew of its event.
time_span mdi_mixer_oneshot_span(mixer *m, int track_index, const play_request *wanted,
                                 bool is_fresh);

// Sets each track's `asked` from the calls that hold at a moment.
void mdi_gather_requests(mixer *m, moment when);

#endif
