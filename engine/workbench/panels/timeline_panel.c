// The last half minute, drawn as lanes of states, scenes, events and cues, with the keys and
// buttons that pause, slow and scrub it.
#include "workbench/panels/panel.h"

#include "play/scene_list.h"

#include <string.h>

enum { MOST_LANES = 5, MOST_MACHINE_LANES = 4, MARK_LANES = 2, MOST_ZOOM = 12 };

// The stretch of time that is shown. A zeroed one shows all that there is.
typedef struct timeline {
  int zoom;   // notches of the wheel
  double end; // the time at its right edge
} timeline;

static const SDL_Scancode speed_key = SDL_SCANCODE_F6, save_key = SDL_SCANCODE_F7;

// ---- Keys and buttons --------------------------------------------------------------------------

static void slow_down(live_session *live) {
  const double slowest = 1.0 / 8;
  live->speed = live->speed > slowest ? live->speed / 2 : 1;
}

static void move(live_session *live, int direction, bool by_leaps) {
  if (by_leaps) {
    live_session_seek(live, live->clock + direction + TIME_ROUNDING);
  } else {
    live_session_step(live, direction);
  }
}

// The arrows step only while paused or in the past. Otherwise they turn the character.
static bool handle(const panel *self, const SDL_Event *event) {
  live_session *live = self->live;
  const SDL_KeyboardEvent *press = &event->key;
  SDL_Scancode key = event_key(event);
  int direction = (key == SDL_SCANCODE_RIGHT) - (key == SDL_SCANCODE_LEFT);
  if (live->current->session.client) return false;
  if (direction && !live_session_is_live(live)) {
    move(live, direction, press->keysym.mod & KMOD_SHIFT);
  } else if (key == SDL_SCANCODE_HOME || key == SDL_SCANCODE_END) {
    live_session_seek(live, key == SDL_SCANCODE_HOME ? 0 : INFINITY);
  } else if (key == PAUSE_KEY && !press->repeat) {
    live_session_set_paused(live, !live->paused);
  } else if (key == speed_key && !press->repeat) {
    slow_down(live);
  } else if (key == save_key && !press->repeat) {
    live_session_save(live);
  } else {
    return false;
  }
  return true;
}

static void draw_buttons(ui *gui, SDL_Rect *bar, live_session *live) {
  if (ui_next_button(gui, bar, key_name(PAUSE_KEY), "Pause", live->paused)) {
    live_session_set_paused(live, !live->paused);
  }
  if (ui_next_button(gui, bar, "\u2190", "Back", false)) live_session_step(live, -1);
  if (ui_next_button(gui, bar, "\u2192", "Step", false)) live_session_step(live, 1);
  if (ui_next_button(gui, bar, "End", "Now", false)) live_session_seek(live, INFINITY);
  char speed[32];
  snprintf(speed, sizeof speed, "Speed %g\u00D7", live->speed);
  if (ui_next_button(gui, bar, SDL_GetScancodeName(speed_key), speed, live->speed != 1)) {
    slow_down(live);
  }
  if (ui_next_button(gui, bar, SDL_GetScancodeName(save_key), "Save scenario", false)) {
    live_session_save(live);
  }
}

static void draw_resumption(ui *gui, SDL_Rect bar, live_session *live) {
  if (ui_next_button(gui, &bar, "", "Run from 0", false)) live_session_want_fresh_start(live);
  ui_text(gui, inset(bar, gui->em / 2, 0), UI_LEFT, ui_accent,
          "Starting from the state that the old rules had at %.0f s.",
          live_session_resumed_at(live));
}

static void draw_transport(ui *gui, SDL_Rect bar, live_session *live) {
  ui_text(gui, cut_right(&bar, 6 * gui->em), UI_RIGHT, ui_plain, "%.2f s", live->clock);
  if (live->current->session.client) {
    ui_text(gui, bar, UI_LEFT, ui_dim, "A server cannot be paused.");
    return;
  }
  draw_buttons(gui, &bar, live);
  cut_left(&bar, gui->em / 2);
  if (live_session_resumed_at(live) > 0) {
    draw_resumption(gui, bar, live);
  } else if (live->ghost.count > 0) {
    ui_text(gui, bar, UI_LEFT, ui_ghost, "The ghost is how it was before the change.");
  } else {
    ui_text(gui, bar, UI_LEFT, ui_dim, "%s",
            live->paused ? "Save a file now to run all this again under it."
                         : "Drag below to scrub, and turn the wheel to zoom.");
  }
}

// ---- Lanes -------------------------------------------------------------------------------------

typedef struct ruler {
  ui *ui;
  SDL_Rect area; // of all the lanes, without their names
  double start, span;
} ruler;

// Times that are out of sight fall just outside the area.
static int place_of(const ruler *scale, double time) {
  double share = (time - scale->start) / scale->span;
  return scale->area.x + (int)floor(SDL_clamp(share, -0.01, 1.01) * scale->area.w);
}

static SDL_Rect stretch(const ruler *scale, SDL_Rect lane, double from, double to) {
  int left = place_of(scale, from), right = place_of(scale, to);
  SDL_Rect whole = {left, lane.y, SDL_max(right - left, 1), lane.h}, seen = {0};
  return SDL_IntersectRect(&whole, &lane, &seen) ? seen : (SDL_Rect){0};
}

// A part's first slot on a tick, or NULL if it is hidden then. A reload may renumber parts, so this
// takes a name.
static const md25_slot_report *slot_of(const history *past, const history_tick *when,
                                       const char *part) {
  for (int i = 0; i < when->part_count; i++) {
    if (strcmp(past->api->character_part(when->character, i)->name, part) != 0) continue;
    const md25_slot_report *slot = when->reports[i].slots;
    return slot->scene && history_tick_shows(when, i) ? slot : NULL;
  }
  return NULL;
}

static bool same_scene(const md25_slot_report *a, const md25_slot_report *b) {
  return a && b ? strcmp(a->scene->name, b->scene->name) == 0 : a == b;
}

// Whether two ticks belong in one bar: the scene is the same, and has not restarted.
static bool carries_on(const md25_slot_report *before, const md25_slot_report *after) {
  if (!same_scene(before, after)) return false;
  return !before || before->start == after->start ||
         fabs(after->position) >= fmin(fabs(before->position), 1);
}

// The first letter or two of a name would only be clutter.
static void draw_name(ui *gui, SDL_Rect room, SDL_Color colour, const char *name) {
  room = inset(room, 2, 0);
  if (room.w < gui->em || (room.w < 4 * gui->em && room.w < ui_width(gui, name))) return;
  ui_text(gui, room, UI_LEFT, colour, "%s", name);
}

static void draw_scenes(const ruler *scale, SDL_Rect lane, const history *past, const char *part) {
  const history_tick *first = past->ticks, *last = first + past->count - 1;
  const md25_slot_report *before = slot_of(past, first, part);
  for (const history_tick *next = first + 1; first <= last; next++) {
    const md25_slot_report *after = next <= last ? slot_of(past, next, part) : NULL;
    if (next > last || !carries_on(before, after)) {
      SDL_Rect bar = stretch(scale, lane, first->time, (next > last ? last : next)->time);
      if (bar.w > 2) bar.w--;
      if (before) ui_fill(scale->ui, bar, ui_colour_of(before->scene->name));
      if (before) draw_name(scale->ui, bar, ui_plain, before->scene->name);
      first = next;
    }
    before = after;
  }
}

static bool same_visit(const machine_moment *a, const machine_moment *b) {
  if (!a || !b || a->state < 0 || b->state < 0) return a == b;
  return b->taken < 0 && strcmp(a->chart->states[a->state], b->chart->states[b->state]) == 0;
}

// A bar for each visit to a state, and a red notch for each tick that dropped an event.
static void draw_states(const ruler *scale, SDL_Rect lane, const history *past, const char *name) {
  const history_tick *first = past->ticks, *last = first + past->count - 1;
  const machine_moment *before = machine_list_find(&first->machines, name);
  for (const history_tick *next = first + 1; first <= last; next++) {
    const machine_moment *after = next <= last ? machine_list_find(&next->machines, name) : NULL;
    if (next <= last && same_visit(before, after)) continue;
    SDL_Rect bar = stretch(scale, lane, first->time, (next > last ? last : next)->time);
    if (bar.w > 2) bar.w--;
    if (before && before->state >= 0) {
      ui_fill(scale->ui, bar, ui_colour_number((unsigned)before->state));
      draw_name(scale->ui, bar, ui_plain, before->chart->states[before->state]);
    }
    first = next;
    before = after;
  }
  for (const history_tick *when = past->ticks; when <= last; when++) {
    const machine_moment *moment = machine_list_find(&when->machines, name);
    if (!moment || !machine_dropped_event(moment)) continue;
    SDL_Rect notch = stretch(scale, lane, when->time, when->time);
    if (notch.w > 0) notch.w = SDL_max(scale->ui->em / 4, 2);
    ui_fill(scale->ui, notch, ui_bad);
  }
}

// Underlines wherever the ghost played another scene.
static void draw_differences(const ruler *scale, SDL_Rect lane, const live_session *live,
                             const char *part) {
  const history *past = &live->current->history, *ghost = &live->ghost;
  SDL_Rect line = cut_bottom(&lane, SDL_max(scale->ui->em / 5, 2));
  const history_tick *since = NULL, *last = past->ticks + past->count - 1;
  for (const history_tick *when = past->ticks; ghost->count > 0 && when <= last; when++) {
    bool same =
        same_scene(slot_of(past, when, part), slot_of(ghost, history_at(ghost, when->time), part));
    if (!same && !since) since = when;
    if (!since || (!same && when < last)) continue;
    ui_fill(scale->ui, stretch(scale, line, since->time, when->time), ui_ghost);
    since = NULL;
  }
}

// From the latest back, so that a name knows how much room it has before the next mark.
static void draw_marks(const ruler *scale, SDL_Rect lane, const history *past, bool events) {
  ui *gui = scale->ui;
  int limit = lane.x + lane.w + 1;
  for (int i = past->mark_count - 1; i >= 0; i--) {
    const mark *happened = &past->marks[i];
    bool belongs = happened->kind != MARK_PRINT && (happened->kind == MARK_EVENT) == events;
    int x = place_of(scale, happened->time);
    if (!belongs || x >= limit || x < lane.x) continue;
    SDL_Rect room = {x, lane.y, limit - x, lane.h};
    ui_fill(gui, cut_left(&room, SDL_max(gui->em / 6, 1)), mark_colour(happened->kind));
    draw_name(gui, room, mark_colour(happened->kind), happened->text);
    limit = x;
  }
}

static void draw_seconds(const ruler *scale, SDL_Rect row) {
  double step = scale->span > 15 ? 5 : scale->span > 4 ? 1 : 0.5;
  double first = ceil(scale->start / step);
  for (int i = 0; (first + i) * step < scale->start + scale->span; i++) {
    double time = (first + i) * step;
    SDL_Rect room = stretch(scale, row, time, time + step);
    ui_fill(scale->ui, cut_left(&room, 1), ui_dim);
    ui_text(scale->ui, inset(room, 3, 0), UI_LEFT, ui_dim, "%g", time);
  }
}

static SDL_Rect begin_lane(const ruler *scale, SDL_Rect *rest, const char *name) {
  SDL_Rect lane = inset(cut_top(rest, scale->ui->row), 0, 1);
  ui_text(scale->ui, cut_left(&lane, lane.w - scale->area.w), UI_LEFT, ui_dim, "%s", name);
  ui_fill(scale->ui, lane, ui_well);
  return lane;
}

// Parts that follow another, or that are only in first person, have no lane. Returns how many there
// are.
static int name_lanes(const session *run, const char *names[MOST_LANES]) {
  int count = 0;
  for (int part = 0; count < MOST_LANES; part++) {
    const md25_part_info *info = run->api->character_part(run->character, part);
    if (!info) break;
    bool leads = part_leader(run->api, run->character, part) == part;
    if (leads && info->in_view[MD25_THIRD_PERSON]) names[count++] = info->name;
  }
  return count;
}

// The latest tick's machines each have a lane, at the top. Returns how many there are.
static int name_machine_lanes(const history *past, const char *names[MOST_MACHINE_LANES]) {
  if (past->count == 0) return 0;
  const machine_list *machines = &past->ticks[past->count - 1].machines;
  int count = SDL_min(machines->count, MOST_MACHINE_LANES);
  for (int i = 0; i < count; i++) names[i] = machines->items[i]->chart->name;
  return count;
}

static void draw_lanes(const ruler *scale, SDL_Rect area, const live_session *live) {
  const history *past = &live->current->history;
  const char *parts[MOST_LANES];
  int count = name_lanes(&live->current->session, parts);
  SDL_Rect seconds = cut_top(&area, scale->ui->row);
  draw_seconds(scale, cut_right(&seconds, scale->area.w));
  const char *machines[MOST_MACHINE_LANES];
  int machine_count = name_machine_lanes(past, machines);
  for (int i = 0; i < machine_count; i++)
    draw_states(scale, begin_lane(scale, &area, machines[i]), past, machines[i]);
  for (int i = 0; i < count; i++) {
    SDL_Rect lane = begin_lane(scale, &area, parts[i]);
    draw_scenes(scale, lane, past, parts[i]);
    draw_differences(scale, lane, live, parts[i]);
  }
  draw_marks(scale, begin_lane(scale, &area, "events"), past, true);
  draw_marks(scale, begin_lane(scale, &area, "cues"), past, false);
}

// ---- The panel ---------------------------------------------------------------------------------

static double span_of(const timeline *self) {
  return HISTORY_SECONDS * pow(0.8, self->zoom);
}

// Zooming leaves the clock where it is on screen. Otherwise the view moves only to keep it in
// sight.
static ruler follow_clock(timeline *self, ui *gui, SDL_Rect lanes, const live_session *live) {
  double clock = live->clock, share_ahead = (self->end - clock) / span_of(self);
  if (gui->mouse.wheel && ui_hovered(gui, lanes)) {
    self->zoom = SDL_clamp(self->zoom + gui->mouse.wheel, 0, MOST_ZOOM);
    self->end = clock + share_ahead * span_of(self);
  }
  double span = span_of(self), earliest = live->current->history.ticks[0].time;
  self->end = fmax(fmin(self->end, live->current->session.now), earliest + span);
  self->end = SDL_clamp(self->end, clock, clock + span);
  return (ruler){gui, lanes, self->end - span, span};
}

// The time that the mouse points at. A click on a machine's lane goes to the nearest tick that took
// a transition or dropped an event, if one is close by.
static double pointed_time(const ruler *scale, const history *past) {
  const ui *gui = scale->ui;
  double per_pixel = scale->span / scale->area.w;
  double pointed = scale->start + (gui->mouse.at.x - scale->area.x) * per_pixel;
  const char *machines[MOST_MACHINE_LANES];
  int lane = (gui->mouse.pressed_at.y - scale->area.y) / gui->row - 1;
  if (gui->mouse.dragged || lane < 0 || lane >= name_machine_lanes(past, machines)) return pointed;
  double nearest = pointed, reach = gui->em * per_pixel;
  for (const history_tick *when = past->ticks; when < past->ticks + past->count; when++) {
    const machine_moment *moment = machine_list_find(&when->machines, machines[lane]);
    if (fabs(when->time - pointed) >= reach || !moment || !machine_is_eventful(moment)) continue;
    nearest = when->time;
    reach = fabs(nearest - pointed);
  }
  return nearest;
}

static int height(const panel *self, int room) {
  (void)room;
  const recorded_session *current = self->live->current;
  const char *parts[MOST_LANES], *machines[MOST_MACHINE_LANES];
  int lanes = name_machine_lanes(&current->history, machines) +
              name_lanes(&current->session, parts) + MARK_LANES;
  return (2 + lanes) * self->ui->row + self->ui->em * 3 / 2;
}

static void draw(const panel *self, SDL_Rect area) {
  ui *gui = self->ui;
  live_session *live = self->live;
  ui_fill(gui, area, ui_surface);
  if (live->current->history.count == 0) return;
  area = inset(area, gui->em * 3 / 4, gui->em / 2);
  draw_transport(gui, cut_top(&area, gui->row), live);
  cut_top(&area, gui->em / 2);

  SDL_Rect lanes = area;
  cut_left(&lanes, 5 * gui->em);
  ruler scale = follow_clock(self->state, gui, lanes, live);
  if (ui_held(gui, lanes)) live_session_seek(live, pointed_time(&scale, &live->current->history));
  draw_lanes(&scale, area, live);
  SDL_Rect cursor = {place_of(&scale, live->clock), lanes.y, SDL_max(gui->em / 6, 1), lanes.h};
  ui_fill(gui, cursor, ui_plain);
}

const panel_type timeline_panel = {
    .state_size = sizeof(timeline),
    .sections = {{DOCK_BOTTOM, .draw = draw, .height = height}},
    .handle = handle,
    .reserved_keys = {PAUSE_KEY},
};
