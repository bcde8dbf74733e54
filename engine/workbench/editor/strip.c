#include "workbench/editor/strip.h"

#include "workbench/ui/ui.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_SHOWN = 8 }; // poses

// ---- Places ------------------------------------------------------------------------------------

static int lanes_shown(const strip *self) {
  return SDL_max(self->lanes.h / self->row, 1);
}

static void clamp_view(strip *self) {
  self->shown = fmin(fmax(self->shown, FEWEST_SHOWN), self->pose_count);
  self->left = fmax(0, fmin(self->left, self->pose_count - self->shown));
}

void strip_lay_out(strip *self, const scene_editor *editor, SDL_Rect area, int row,
                   bool with_cuts) {
  int pose_count = editor->scenes.all_poses.count;
  bool roomy = area.h >= 9 * row;
  if (pose_count != self->pose_count) self->shown = self->pose_count = pose_count;
  self->row = row;
  self->cue_row = cut_bottom(&area, row);
  self->cells = cut_bottom(&area, row);
  cut_bottom(&area, roomy ? row / 3 : 1);
  self->scroll_bar = cut_bottom(&area, row / 2);
  self->ruler = cut_top(&area, roomy ? row : 0);
  self->poses = cut_top(&area, roomy ? 2 * row : row);
  self->cuts = cut_top(&area, with_cuts && area.h >= 2 * row ? row : 0);
  self->lanes = area;
  clamp_view(self);
  int lowest = SDL_max(editor->lanes.count - lanes_shown(self), 0);
  self->top_lane = SDL_clamp(self->top_lane, 0, lowest);
}

static double pose_at(const strip *self, int x) {
  return self->left + (x - self->poses.x + 0.5) * self->shown / SDL_max(self->poses.w, 1);
}

static int clamp_pose(const strip *self, double pose) {
  return (int)fmax(0, fmin(pose, self->pose_count - 1));
}

int strip_x(const strip *self, double pose) {
  double share = (pose - self->left) / self->shown;
  return self->poses.x + (int)floor(fmax(-0.1, fmin(share, 1.1)) * self->poses.w);
}

SDL_Rect strip_span(const strip *self, SDL_Rect band, pose_range range) {
  int left = strip_x(self, range.first), right = strip_x(self, range.first + range.count);
  return (SDL_Rect){left, band.y, SDL_max(right - left, 1), band.h};
}

SDL_Rect strip_lane(const strip *self, int lane) {
  return (SDL_Rect){self->lanes.x, self->lanes.y + (lane - self->top_lane) * self->row,
                    self->lanes.w, self->row};
}

SDL_Rect strip_thumb(const strip *self) {
  SDL_Rect thumb = self->scroll_bar;
  thumb.x += (int)(self->left / self->pose_count * thumb.w);
  thumb.w = SDL_max((int)(self->shown / self->pose_count * thumb.w), 2);
  return thumb;
}

// In poses from the chosen scene's start.
static double position_at(const strip *self, const scene_editor *editor, int x) {
  int count = browser_scene(&editor->scenes)->count;
  double position = (x - self->cells.x + 0.5) * count / SDL_max(self->cells.w, 1);
  return fmax(0, fmin(position, count - 1));
}

// Cues of one pose stand side by side, and no flag covers the next one's stem.
SDL_Rect strip_cue(const strip *self, const written_scene *scene, int cue) {
  double cell = (double)self->cue_row.w / scene->info.count, width = 4 * self->row;
  int pose = scene->cues[cue].pose, before = 0, sharing = 0, next = scene->info.count;
  for (int i = 0; i < scene->cue_count; i++) {
    int other = scene->cues[i].pose;
    sharing += other == pose;
    before += other == pose && i < cue;
    if (other > pose) next = SDL_min(next, other);
  }
  width = fmax(fmin(width, (next - pose) * cell / SDL_max(sharing, 1)), 3);
  return (SDL_Rect){self->cue_row.x + (int)(pose * cell + before * width), self->cue_row.y,
                    (int)width, self->cue_row.h};
}

// An end is held from within the bar, if that leaves it a middle. The chosen scene's ends are also
// held from just outside, so that a narrow one can grow.
static strip_target part_of_bar(const strip *self, const scene_editor *editor, int number,
                                SDL_Point at) {
  const md25_scene *scene = browser_scene_at(&editor->scenes, number);
  SDL_Rect lane = strip_lane(self, editor->lanes.of_scene[number]);
  if (!SDL_PointInRect(&at, &lane)) return AT_NOTHING;
  SDL_Rect bar = strip_span(self, lane, (pose_range){scene->first, scene->count});
  SDL_Rect rows = strip_span(self, lane, scene_extent(scene));
  int inner = SDL_min(self->row / 3, bar.w / 4);
  int outer = number == editor->scenes.scene ? self->row / 4 : 0;
  if (at.x >= bar.x - outer && at.x < bar.x + inner) return AT_START;
  if (at.x >= bar.x + bar.w - inner && at.x < bar.x + bar.w + outer) return AT_END;
  return SDL_PointInRect(&at, &rows) ? AT_SCENE : AT_NOTHING;
}

static strip_hit hit_in_lanes(const strip *self, const scene_editor *editor, SDL_Point at) {
  strip_hit hit = {.target = AT_POSES};
  for (int i = 0; i < editor->lanes.scene_count; i++) {
    strip_target target = part_of_bar(self, editor, i, at);
    if (target) hit = (strip_hit){target, i};
    if (target && i == editor->scenes.scene) break;
  }
  return hit;
}

static strip_hit hit_in_cuts(const strip *self, const scene_editor *editor, int x) {
  int pose = clamp_pose(self, pose_at(self, x));
  for (int i = 0; i < editor->cuts.count; i++) {
    const proposed_scene *cut = &editor->cuts.scenes[i];
    if (pose >= cut->first && pose < cut->first + cut->count && editor_offers_cut(editor, i))
      return (strip_hit){AT_CUT, i};
  }
  return (strip_hit){.target = AT_POSES};
}

static strip_hit hit_in_cues(const strip *self, const written_scene *scene, SDL_Point at) {
  for (int i = 0; scene && i < scene->cue_count; i++) {
    SDL_Rect flag = strip_cue(self, scene, i);
    if (SDL_PointInRect(&at, &flag)) return (strip_hit){AT_CUE, i};
  }
  return (strip_hit){.target = scene ? AT_CUE_ROW : AT_NOTHING};
}

strip_hit strip_hit_at(const strip *self, const scene_editor *editor, SDL_Point at) {
  if (SDL_PointInRect(&at, &self->lanes)) return hit_in_lanes(self, editor, at);
  if (SDL_PointInRect(&at, &self->cuts)) return hit_in_cuts(self, editor, at.x);
  if (SDL_PointInRect(&at, &self->cue_row)) return hit_in_cues(self, editor_scene(editor), at);
  strip_hit hit = {0};
  if (SDL_PointInRect(&at, &self->ruler)) hit.target = AT_RULER;
  if (SDL_PointInRect(&at, &self->poses)) hit.target = AT_POSES;
  if (SDL_PointInRect(&at, &self->scroll_bar)) hit.target = AT_SCROLL_BAR;
  if (SDL_PointInRect(&at, &self->cells)) hit.target = AT_CELLS;
  return hit;
}

// ---- The view ----------------------------------------------------------------------------------

void strip_zoom(strip *self, int x, int notches) {
  double fixed = pose_at(self, x);
  self->shown *= pow(0.8, notches);
  clamp_view(self);
  self->left += fixed - pose_at(self, x);
  clamp_view(self);
}

void strip_reveal(strip *self, const scene_editor *editor) {
  if (editor->scenes.scene == BROWSER_ALL_POSES) return;
  const md25_scene *scene = browser_scene(&editor->scenes);
  if (scene->first + scene->count <= self->left || scene->first >= self->left + self->shown)
    self->left = scene->first - fmax(self->shown - scene->count, 0) / 2;
  clamp_view(self);
  int lane = editor->lanes.of_scene[editor->scenes.scene];
  self->top_lane = SDL_clamp(self->top_lane, lane - lanes_shown(self) + 1, lane);
}

// A drag that reaches either side scrolls a little in each frame. Returns the pose that it is on.
static double follow_drag(strip *self, int x) {
  int last = self->poses.x + self->poses.w - 1;
  self->left += ((x > last) - (x < self->poses.x)) * self->shown / 100;
  clamp_view(self);
  return pose_at(self, SDL_clamp(x, self->poses.x, last));
}

// ---- Gestures ----------------------------------------------------------------------------------

// The chosen scene stays chosen if it has the pose.
static void show_pose(scene_editor *editor, int pose) {
  const md25_scene *scene = browser_scene(&editor->scenes);
  if (pose < scene->first || pose >= scene->first + scene->count)
    editor_choose_scene(editor, BROWSER_ALL_POSES);
  int start = browser_pose_at(&editor->scenes, 0);
  browser_scrub(&editor->scenes, abs(pose - start));
}

static void hold_scene(strip *self, scene_editor *editor, int number) {
  if (number != editor->scenes.scene) editor_choose_scene(editor, number);
  const md25_scene *scene = browser_scene(&editor->scenes);
  self->held_range = (pose_range){scene->first, scene->count};
  editor->scenes.playing = true;
  editor->cue = -1;
}

// A press beside the thumb brings its middle there.
static void hold_thumb(strip *self, int x) {
  double pose = (double)(x - self->scroll_bar.x) / self->scroll_bar.w * self->pose_count;
  bool on_thumb = pose >= self->left && pose < self->left + self->shown;
  self->held_at = on_thumb ? pose - self->left : self->shown / 2;
}

static void drag_thumb(strip *self, int x) {
  double pose = (double)(x - self->scroll_bar.x) / self->scroll_bar.w * self->pose_count;
  self->left = pose - self->held_at;
  clamp_view(self);
}

static void hold_cue(strip *self, scene_editor *editor, int x) {
  int pose = editor_scene(editor)->cues[self->held.number].pose;
  editor->cue = self->held.number;
  self->held_at = floor(position_at(self, editor, x)) - pose;
  browser_scrub(&editor->scenes, pose);
}

void strip_press(strip *self, scene_editor *editor, SDL_Point at) {
  self->held = strip_hit_at(self, editor, at);
  self->held_at = pose_at(self, at.x);
  switch (self->held.target) {
  case AT_RULER:
    show_pose(editor, clamp_pose(self, self->held_at));
    break;
  case AT_SCENE:
  case AT_START:
  case AT_END:
    hold_scene(self, editor, self->held.number);
    break;
  case AT_SCROLL_BAR:
    hold_thumb(self, at.x);
    drag_thumb(self, at.x);
    break;
  case AT_CELLS:
    browser_scrub(&editor->scenes, floor(position_at(self, editor, at.x)));
    break;
  case AT_CUE:
    hold_cue(self, editor, at.x);
    break;
  default:
    break;
  }
}

static void drag_out(const strip *self, scene_editor *editor, double pose) {
  int from = clamp_pose(self, self->held_at), to = clamp_pose(self, pose);
  editor_drag(editor,
              editor_new_scene(editor, (pose_range){SDL_min(from, to), abs(to - from) + 1}));
  editor->scenes.playing = true;
}

static void drag_range(const strip *self, scene_editor *editor, double pose) {
  int moved = (int)lround(pose - self->held_at);
  int first = self->held_range.first, end = first + self->held_range.count;
  int least = self->held.target == AT_END ? first + 1 - end : -first;
  int most = self->held.target == AT_START ? end - 1 - first : self->pose_count - end;
  moved = SDL_clamp(moved, least, most);
  if (self->held.target != AT_END) first += moved;
  if (self->held.target != AT_START) end += moved;
  editor_drag(editor, (scene_edit){EDIT_RANGE, .first = first, .count = end - first});
}

static void drag_cue(const strip *self, scene_editor *editor, int x) {
  int last = browser_scene(&editor->scenes)->count - 1;
  double position = floor((x - self->cells.x + 0.5) * (last + 1) / self->cells.w) - self->held_at;
  int pose = (int)fmax(0, fmin(position, last));
  editor_drag(editor, (scene_edit){EDIT_MOVE_CUE, .cue = self->held.number, .pose = pose});
  browser_scrub(&editor->scenes, pose);
}

void strip_drag(strip *self, scene_editor *editor, int x) {
  switch (self->held.target) {
  case AT_RULER:
    show_pose(editor, clamp_pose(self, follow_drag(self, x)));
    break;
  case AT_POSES:
  case AT_CUT:
    drag_out(self, editor, follow_drag(self, x));
    break;
  case AT_SCENE:
  case AT_START:
  case AT_END:
    drag_range(self, editor, follow_drag(self, x));
    break;
  case AT_SCROLL_BAR:
    drag_thumb(self, x);
    break;
  case AT_CELLS:
  case AT_CUE_ROW:
    browser_scrub(&editor->scenes, position_at(self, editor, x));
    break;
  case AT_CUE:
    drag_cue(self, editor, x);
    break;
  default:
    break;
  }
}

void strip_release(strip *self, scene_editor *editor, int x, bool dragged) {
  strip_hit held = self->held;
  self->held = (strip_hit){0};
  editor_drop(editor);
  if (dragged) return;
  if (held.target == AT_POSES) show_pose(editor, clamp_pose(self, self->held_at));
  if (held.target == AT_CUT) editor_accept_cut(editor, held.number);
  if (held.target == AT_CUE_ROW) {
    int pose = (int)position_at(self, editor, x);
    editor_apply(editor, (scene_edit){EDIT_ADD_CUE, .name = "cue", .pose = pose});
    browser_scrub(&editor->scenes, pose);
  }
}
