#include "mixer/requests.h"

#include "mixer/apply.h"
#include "pose/stride.h"

static inline void ask(mixer *m, int track_index, const play_request *wanted) {
  const scene *playing = scene_at(track_scenes(m, track_index), wanted->scene);
  track_requests *asked = &m->work[track_index].asked;
  if (!playing->info.whole) asked->own = *wanted;
  if (!playing->bones) asked->stance = *wanted;
  if (!playing->info.whole && !asked->whole.made) return;
  m->has_whole = true;
  for (int t = 0; t < m->character->track_count; t++) {
    play_request *whole = &m->work[t].asked.whole;
    whole->made = false;
    if (!playing->info.whole) continue;
    *whole = *wanted;
    whole->unprefixed = 0; // every part starts it afresh, and so in step
    if (t != track_index) whole->scene = mdi_find_scene(track_scenes(m, t), playing->info.name);
    whole->made = t == track_index || whole->scene >= 0;
  }
}

// A call that ended before the last tick counts only if it is in time to give its cues.
static void end_call(const mixer *m, timed_call *call, moment until) {
  time_span *holds = &call->holds;
  if (comes_before(until, holds->until)) holds->until = until;
  if (holds->until.time <= m->last && !is_in_time(holds->from.time, m->last, m->now))
    holds->until = holds->from;
}

static void add_to_timeline(mixer *m, timed_call call) {
  for (int t = 0; m->line.call_count == 0 && t < m->character->track_count; t++)
    m->work[t].untimed = m->work[t].asked;
  if (comes_before(call.holds.from, m->span.from)) call.holds.from = m->span.from;
  end_call(m, &call, m->span.until);
  call.wanted.call = m->line.call_count + 1;
  if (call.wanted.call > MAX_TIMED_CALLS) m->effort = MAX_EFFORT;
  if (m->effort < MAX_EFFORT) m->out_of_memory |= !mdi_add_call(&m->line, m->host, &call);
}

void mdi_mixer_play_within(mixer *m, int track_index, play_request *wanted,
                           const time_span *holds) {
  wanted->made = true;
  m->pending |= (uint64_t)1 << track_index;
  bool is_timed = holds && (holds->from.time > -HUGE_VAL || holds->until.time < HUGE_VAL);
  if (is_timed || m->in_span || m->line.call_count > 0) {
    add_to_timeline(m, (timed_call){*wanted, holds ? *holds : whole_tick(), track_index});
  } else {
    ask(m, track_index, wanted);
  }
}

void mdi_mixer_play(mixer *m, int track_index, play_request *wanted) {
  mdi_mixer_play_within(m, track_index, wanted, NULL);
}

void mdi_mixer_open_span(mixer *m, double since, bool is_new) {
  m->in_span = true;
  m->span_first_call = m->line.call_count;
  if (is_new) m->span.from = moment_after(m->last_span_end, fmin(since, m->now));
}

void mdi_mixer_close_span(mixer *m, double until) {
  m->last_span_end = m->span.until;
  if (until <= m->now) {
    m->last_span_end = end_of_span(m->span.from, until);
    for (int i = m->span_first_call; i < m->line.call_count; i++)
      end_call(m, &m->line.calls[i], m->last_span_end);
    if (m->span_first_call < m->line.call_count) m->pending = ALL_TRACKS;
  }
  m->in_span = false;
  m->span = whole_tick();
}

uint64_t mdi_tracks_asked_since(const mixer *m, int call_count) {
  uint64_t tracks = 0;
  for (int i = call_count; i < m->line.call_count; i++)
    tracks |= (uint64_t)1 << m->line.calls[i].track;
  return tracks;
}

// The request that leaves a track as it is.
static play_request request_for(const track *t) {
  const slot *s = t->slots;
  return (play_request){.scene = s->scene,
                        .unprefixed = t->unprefixed,
                        .origin = s->origin,
                        .rate = s->rate,
                        .fade_length = DEFAULT_FADE,
                        .gait = s->moves ? t->gait : 0,
                        .partner = partner_of(t),
                        .share = partner_of(t) >= 0 ? t->slots[1].weight : 0};
}

void mdi_mixer_carry_on(mixer *m, uint64_t tracks) {
  for (int t = 0; t < m->character->track_count; t++) {
    const track *was = &m->work[t].before;
    if (!(tracks >> t & 1) || was->slots[0].once) continue;
    play_request wanted = request_for(was);
    mdi_mixer_play(m, t, &wanted);
  }
}

time_span mdi_mixer_oneshot_span(mixer *m, int track_index, const play_request *wanted,
                                 bool is_fresh) {
  const track *was = &m->work[track_index].before;
  ended_oneshot playing = {wanted->start, track_index, wanted->scene};
  time_span holds = whole_tick();
  bool running;
  double end;
  if (!is_fresh && was->slots[0].once && already_plays(was, wanted)) {
    end = mdi_end_of_oneshot(was, track_scenes(m, track_index));
    running = m->now < end - INSTANT;
  } else if (!is_fresh && mdi_has_ended(m->ended, playing, m->now)) {
    return (time_span){holds.from, holds.from};
  } else {
    const md25_scene *shot = scene_on(m, track_index, wanted->scene);
    double length = shot->count / (double)shot->fps;
    end = wanted->start + length / fabs(wanted->rate);
    running = (m->now - wanted->start) * fabs(wanted->rate) < length - INSTANT;
    if (is_fresh || wanted->start > m->last) holds.from.time = fmin(wanted->start, m->now);
  }
  if (running && just_before(end) < m->valid_until) m->valid_until = just_before(end);
  if (running) return holds;
  note_ended(m, track_index, wanted->scene, wanted->start);
  holds.until.time = end < m->now - INSTANT ? end : m->now;
  return holds;
}

void mdi_gather_requests(mixer *m, moment when) {
  int tracks = m->character->track_count;
  for (int t = 0; t < tracks; t++) m->work[t].asked = m->work[t].untimed;
  for (int i = 0; i < m->line.call_count; i++) {
    const timed_call *call = &m->line.calls[i];
    if (!comes_before(when, call->holds.from) && comes_before(when, call->holds.until))
      ask(m, call->track, &call->wanted);
    for (int t = 0; t < tracks; t++) {
      if (m->work[t].first_call == i + 1) clear_requests(&m->work[t].asked);
    }
  }
  m->effort += m->line.call_count;
}
