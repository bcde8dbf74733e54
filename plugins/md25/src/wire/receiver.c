// The far end of one actor: md25_receiver.
#include "mixer/cross_fade.h"
#include "pose/fade.h"
#include "pose/interpolate.h"
#include "wire/record.h"

#include <math.h>
#include <string.h>

enum { MAX_WAITING = 2 * MAX_RECORD_CUES };

static const double classic_fade = 0.1; // seconds, as in DarkPlaces
static const double join_grace = 0.25;  // seconds: a cue this long before `joined` still comes

typedef struct waiting_cue {
  wire_cue cue;
  bool taken; // it stays in place until the next read, since the host may hold its name
} waiting_cue;

struct md25_receiver {
  md25_cue last_taken;
  const md25_character *character; // the history has either this or its `earlier`
  history received;
  waiting_cue waiting[MAX_WAITING]; // in order of arrival
  int waiting_count;
  int64_t cue_total; // the number of the latest cue that has arrived
  double joined;     // the first time that cues were asked for; NaN until then
};

md25_receiver *md25_receiver_create(const md25_character *character) {
  if (!character) return NULL;
  md25_receiver *r = mdi_allocate(&character->host, sizeof *r + mdi_history_size(character));
  if (!r) {
    mdi_report(&character->host, MD25_ERROR, (place){character->path, 0}, "out of memory");
    return NULL;
  }
  mdi_history_open(&r->received, character, r + 1);
  r->character = character;
  r->joined = NAN;
  return r;
}

void md25_receiver_destroy(md25_receiver *r) {
  if (r) mdi_free(&r->character->host, r);
}

// ---- Reading -----------------------------------------------------------------------------------

// A classic record holds scene numbers alone, so the slots are the receiver's own work. Every track
// gets the same fade, which keeps whole-body scenes in step.
static void play_classic(const md25_character *character, const snapshot *before, snapshot *next) {
  fade over = {to_seconds(next->time), 0};
  // With a change in every record, a longer fade would run out of spare slots, and jump.
  if (before)
    over.length = fmin(classic_fade, (MD25_SLOTS - 1) * to_seconds(next->time - before->time));
  for (int t = 0; t < character->track_count; t++) {
    const track_info *info = &character->tracks[t];
    wire_track *sent = &next->tracks[t];
    slot incoming = {.scene = sent->slots[0].scene, .start = over.start, .rate = 1};
    track shown = before ? mdi_restore_track(&before->tracks[t], info) : fresh_track();
    if (!before || shown.slots[0].scene != incoming.scene) {
      mdi_cross_fade(&shown, &info->scenes, incoming, over);
    }
    shown.slots[0].once = sent->slots[0].once;
    int aim = sent->aim;
    *sent = mdi_round_track(&shown, info, over.start);
    sent->aim = aim;
  }
}

// Forgets the cues that have been taken, and the oldest if the host leaves too many waiting.
static void make_room(md25_receiver *r, int needed) {
  int excess = needed - MAX_WAITING, kept = 0;
  for (int i = 0; i < r->waiting_count; i++) excess += !r->waiting[i].taken;
  for (int i = 0; i < r->waiting_count; i++) {
    if (!r->waiting[i].taken && excess-- <= 0) r->waiting[kept++] = r->waiting[i];
  }
  r->waiting_count = kept;
}

// Records overlap, so cues are told apart by their numbers. Those that a classic record implies
// have none, and are told apart by time.
static void queue_cues(md25_receiver *r, const snapshot *before, const snapshot *next,
                       const cue_list *cues) {
  bool numbered = next->form.mode == MD25_WIRE_FULL;
  bool switched = before && before->form.mode != next->form.mode;
  make_room(r, cues->count);
  for (int i = 0; i < cues->count; i++) {
    if (numbered && next->cue_total - cues->count + i < r->cue_total) continue;
    if (switched && cues->items[i].time <= before->time) continue;
    r->waiting[r->waiting_count++] = (waiting_cue){cues->items[i], false};
  }
  if (numbered) r->cue_total = next->cue_total;
}

// The sender's clock has gone back to `time`. Cues that were waiting for later are due at once.
static void follow_clock_back(md25_receiver *r, int64_t time) {
  if (r->joined > to_seconds(time)) r->joined = to_seconds(time);
  for (int i = 0; i < r->waiting_count; i++) {
    if (r->waiting[i].cue.time > time) r->waiting[i].cue.time = time;
  }
}

static void reopen_history(md25_receiver *r, const md25_character *character) {
  memset(r + 1, 0, mdi_history_size(r->character));
  mdi_history_open(&r->received, character, r + 1);
}

// The first record to be accepted settles whether the parts and scenes are today's or earlier ones.
static md25_receipt read_record(md25_receiver *r, record arrived, snapshot **next, cue_list *cues) {
  md25_receipt receipt = mdi_read_record(&r->received, arrived, next, cues);
  if (receipt != MD25_OTHER_SCENES || r->received.count > 0) return receipt;
  reopen_history(r, r->character->earlier);
  receipt = mdi_read_record(&r->received, arrived, next, cues);
  if (receipt != MD25_ACCEPTED) reopen_history(r, r->character);
  return receipt;
}

md25_receipt md25_receiver_read(md25_receiver *r, double time, double acknowledged,
                                const void *bytes, int size) {
  bool sound = size >= 0 && size <= INT32_MAX / 16 && (bytes || size == 0);
  if (!r || !sound || !(fabs(time) < to_seconds(LARGEST_TIME)) || isnan(acknowledged))
    return MD25_DAMAGED;
  const snapshot *newest = mdi_newest_snapshot(&r->received);
  record arrived = {mdi_to_units(time), mdi_to_units(acknowledged), bytes, size};
  snapshot *next;
  cue_list cues;
  md25_receipt receipt = read_record(r, arrived, &next, &cues);
  int epochs_on = newest && receipt == MD25_ACCEPTED ? next->epoch - newest->epoch : 0;
  if (epochs_on < 0 || (epochs_on == 0 && newest && arrived.time <= newest->time))
    return MD25_STALE;
  if (receipt != MD25_ACCEPTED) return receipt;

  if (epochs_on > 0) follow_clock_back(r, arrived.time);
  const snapshot *before = mdi_snapshot_before(&r->received, arrived.time);
  if (next->form.mode == MD25_WIRE_CLASSIC) {
    play_classic(r->received.character, before, next);
    mdi_infer_cues(r->received.character, before, next, &cues);
  }
  queue_cues(r, before, next, &cues);
  mdi_keep_draft(&r->received);
  return MD25_ACCEPTED;
}

// ---- Showing -----------------------------------------------------------------------------------

static anim_state restore_snapshot(const snapshot *sent, const md25_character *character,
                                   anim_storage *storage) {
  anim_state anim = mdi_anim_state_in(storage, character);
  for (int t = 0; t < character->track_count; t++)
    anim.tracks[t] = mdi_restore_track(&sent->tracks[t], &character->tracks[t]);
  for (int i = 0; i < character->part_count; i++)
    anim.parts[i] = mdi_restore_part(&sent->parts[i], character, i);
  for (int i = 0; sent->controls && i < sent->controls->count; i++)
    mdi_add_control(&anim, mdi_restore_control(&sent->controls->items[i]));
  return anim;
}

// Rounded times can leave fades that total a little over 1.
static void trim_fades(track *t, double time) {
  double fading = 0;
  for (int i = 1; i < MD25_SLOTS; i++) {
    if (t->slots[i].fade_length > 0) fading += mdi_fading_weight(&t->slots[i], time);
  }
  for (int i = 1; i < MD25_SLOTS && fading > 1; i++) {
    if (t->slots[i].fade_length > 0) t->slots[i].weight /= fading;
  }
}

static anim_state state_between(const md25_character *character, const snapshot *from,
                                const snapshot *to, double time, anim_storage *storage) {
  anim_storage ends[2];
  anim_state earlier = restore_snapshot(from, character, &ends[0]);
  anim_state later = to == from ? earlier : restore_snapshot(to, character, &ends[1]);
  for (int t = 0; t < character->track_count; t++) {
    if (!carries(to->form, character->tracks[t].in_third_person))
      later.tracks[t] = earlier.tracks[t];
  }
  step_pair steps = {&earlier, &later, to_seconds(from->time), to_seconds(to->time)};
  anim_state shown = mdi_interpolate(&steps, time, storage);
  for (int t = 0; t < character->track_count; t++) trim_fades(&shown.tracks[t], time);
  return shown;
}

bool md25_receiver_pose(const md25_receiver *r, double time, md25_view view, md25_pose *pose) {
  pose->part_count = 0;
  if (!r || !HAS_SIZE(&r->received.character->host, md25_pose, pose)) return false;
  if (r->received.count == 0 || isnan(time)) return false;
  const history *h = &r->received;
  int newest = h->count - 1, at = newest;
  while (at > 0 && snapshot_at(h, at)->time > mdi_to_units(time)) at--;
  if (!carries(snapshot_at(h, at)->form, view == MD25_THIRD_PERSON)) return false;
  time = fmax(time, to_seconds(snapshot_at(h, 0)->time));

  anim_storage storage;
  anim_state shown = state_between(h->character, snapshot_at(h, at),
                                   snapshot_at(h, at < newest ? at + 1 : at), time, &storage);
  return mdi_make_pose(&shown, time, view, pose);
}

const md25_cue *md25_receiver_cue(md25_receiver *r, double time) {
  if (!r || isnan(time)) return NULL;
  if (isnan(r->joined)) r->joined = time;
  waiting_cue *first = NULL;
  for (waiting_cue *w = r->waiting; w < r->waiting + r->waiting_count; w++) {
    if (to_seconds(w->cue.time) < r->joined - join_grace) w->taken = true;
    if (!w->taken && (!first || w->cue.time < first->cue.time)) first = w;
  }
  if (!first || first->cue.time > mdi_to_units(time)) return NULL;
  first->taken = true;
  md25_cue *cue = &r->last_taken;
  *cue =
      (md25_cue){.size = sizeof *cue, .name = first->cue.text, .time = to_seconds(first->cue.time)};
  if (first->cue.track == RAISED) return cue;
  const md25_character *character = r->received.character;
  cue->name = first->cue.name;
  cue->part = character->parts[character->tracks[first->cue.track].leader].info.name;
  return cue;
}
