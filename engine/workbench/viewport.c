#include "workbench/viewport.h"

#include "base/memory.h"
#include "render/caption.h"
#include "render/first_person.h"

#include <stdlib.h>

enum { PANE_GAP = 2 }; // pixels

static const float draw_distance = 100; // how far others are seen, in sizes of the character

void viewport_init(viewport *self, render_context *graphics, controls *state, camera viewpoint) {
  *self = (viewport){.render_context = graphics, .controls = state, .viewpoint = viewpoint};
  self->others = allocate(MOST_SLOTS + MOST_PROPS, sizeof *self->others);
  self->at_eye = allocate(1, sizeof *self->at_eye);
}

void viewport_free(viewport *self) {
  free(self->others);
  free(self->at_eye);
}

void viewport_set_session(viewport *self, const session *run) {
  self->floor_height = geometry_floor_height(run->api, run->character);
  self->counted_at = -INFINITY; // the link may be a new one
}

// ---- Pictures ----------------------------------------------------------------------------------

// Frames the first pose, with room for it to jump, turn and fall, and on a server for the other
// players.
static void frame_pose(viewport *self, const session *run, const md25_pose *pose) {
  sphere bounds = geometry_pose_bounds(run->api, pose);
  self->size = bounds.radius;

  camera viewpoint = self->viewpoint;
  viewpoint.target = bounds.centre;
  if (viewpoint.distance == 0) viewpoint.distance = (run->client ? 15 : 5.4F) * bounds.radius;
  if (hypotf(bounds.centre.x, bounds.centre.y) < bounds.radius / 2) {
    viewpoint.target.x = viewpoint.target.y = 0; // the axis that a character turns about
  }
  controls_set_camera(self->controls, viewpoint);
}

static render_view compose_view(viewport *self, const viewport_frame *frame,
                                const posed_actor *subject, SDL_Rect area) {
  if (self->size == 0 || (self->framed_at_eye && !frame->show.first_person)) {
    frame_pose(self, frame->run, &subject->pose);
    self->framed_at_eye = frame->show.first_person;
  }
  float height = (float)subject->position[2];
  render_view picture = {.pose = &subject->pose,
                         .bounds = geometry_pose_bounds(frame->run->api, &subject->pose),
                         .others = self->others,
                         .camera = controls_camera(self->controls),
                         .size = self->size,
                         .floor_height = self->floor_height - height,
                         .travelled = {subject->position[0], subject->position[1]},
                         .wireframe = frame->show.wireframe,
                         .bare = !frame->show.skins};
  picture.camera.target.z -= 0.25F * height; // lags, so that a jump is seen to rise
  picture.camera.distance *= fmaxf(1, 0.8F * (float)area.h / (float)area.w);
  return picture;
}

// Finds where another actor is relative to `own`. Returns false if it is too far to be seen.
static bool locate(const viewport *self, const posed_actor *own, const posed_actor *other,
                   vec3s *offset) {
  for (int axis = 0; axis < 3; axis++) {
    offset->raw[axis] = (float)(other->position[axis] - own->position[axis]);
  }
  return glms_vec3_norm(*offset) <= draw_distance * self->size;
}

// From world space to the picture's, in which the user's own actor is at the origin.
static vec3s offset_of_props(const viewport *self, const posed_actor *own) {
  return (vec3s){{-(float)own->position[0], -(float)own->position[1],
                  self->floor_height - (float)own->position[2]}};
}

static void add_moved(viewport *self, render_view *picture, const md25_pose *pose, vec3s offset) {
  md25_pose *moved = &self->others[picture->other_count++];
  *moved = *pose;
  for (md25_part *part = moved->parts; part < moved->parts + moved->part_count; part++) {
    glm_vec3_add(&part->matrix[12], offset.raw, &part->matrix[12]);
  }
}

static void add_other(viewport *self, render_view *picture, const posed_actor *own,
                      const posed_actor *other) {
  vec3s offset;
  if (!locate(self, own, other, &offset)) return;
  picture->spread = fmaxf(picture->spread, glms_vec3_norm(offset));
  add_moved(self, picture, &other->pose, offset);
}

static void add_props(viewport *self, render_view *picture, const posed_actor *own,
                      const props *scenery) {
  vec3s offset = offset_of_props(self, own);
  for (const prop *p = scenery->items; p < scenery->items + scenery->count; p++) {
    sphere bounds = geometry_pose_bounds(scenery->api, &p->pose);
    float furthest = glms_vec3_norm(glms_vec3_add(bounds.centre, offset)) + bounds.radius;
    if (furthest > draw_distance * self->size + 2 * bounds.radius) continue;
    picture->spread = fmaxf(picture->spread, furthest);
    add_moved(self, picture, &p->pose, offset);
  }
}

// Whether a pose is in first person. One from the history is in whichever view was showing then.
static bool is_own_view(const md25_pose *pose) {
  for (int i = 0; i < pose->part_count; i++) {
    if (pose->parts[i].at_eye) return true;
  }
  return pose->part_count == 0;
}

static void look_from_eye(viewport *self, const session *run, render_view *picture) {
  const input *yaw = inputs_find(run->inputs, "yaw"), *pitch = inputs_find(run->inputs, "pitch");
  picture->camera.yaw = yaw ? (float)fmod(yaw->number, 360) + 180 : 180;
  picture->camera.pitch =
      pitch ? (float)SDL_clamp(pitch->number, -CAMERA_STEEPEST, CAMERA_STEEPEST) : 0;
  *self->at_eye = *picture->pose;
  first_person_view(picture, run->api, self->at_eye,
                    self->floor_height + controller_eye_height(&self->controls->controller));
}

static bool draw_pane(viewport *self, const viewport_frame *frame, const pane_actors *actors,
                      pane *place) {
  static const posed_actor nobody;
  if (actors->count == 0 && self->size == 0) return true;
  SDL_Rect area = place->area;
  canvas *surface = &self->render_context->canvas;
  if (!canvas_resize_for_window(surface, area.w, area.h)) return false;
  render_view picture = compose_view(self, frame, actors->count ? actors->actors : &nobody, area);
  picture.ghost = actors->ghost;
  if (frame->show.first_person && is_own_view(picture.pose))
    look_from_eye(self, frame->run, &picture);
  for (int i = 1; i < actors->count; i++) {
    add_other(self, &picture, actors->actors, &actors->actors[i]);
  }
  if (frame->prop_view && actors->count)
    add_props(self, &picture, actors->actors, &frame->prop_view->props);
  if (!renderer_draw(&self->render_context->renderer, &picture, surface)) return false;
  canvas_show(surface, (SDL_Rect){area.x, frame->window.y - area.y - area.h, area.w, area.h});
  *place = (pane){area, picture.camera, self->size};
  return true;
}

bool viewport_draw(viewport *self, const viewport_frame *frame) {
  SDL_Rect rest = frame->area;
  int width = (rest.w - PANE_GAP * (frame->pane_count - 1)) / frame->pane_count;
  for (int i = 0; i < frame->pane_count; i++) {
    pane *place = &self->panes[i];
    *place = (pane){.area = cut_left(&rest, width)};
    cut_left(&rest, PANE_GAP);
    if (SDL_RectEmpty(&place->area)) continue;
    if (!draw_pane(self, frame, &frame->contents[i], place)) return false;
  }
  return true;
}

bool viewport_pick(const viewport *self, const viewport_frame *frame, SDL_Point at, md25_hit *hit) {
  for (int i = 0; i < frame->pane_count; i++) {
    const pane_actors *shown = &frame->contents[i];
    if (shown->count && pane_pick(&self->panes[i], frame->run->api, &shown->actors->pose, at, hit))
      return true;
  }
  return false;
}

// ---- Lines -------------------------------------------------------------------------------------

static void draw_shot(const pane *place, const ui *gui, const viewport_frame *frame, vec3s offset) {
  const double seconds_shown = 0.4;
  const shot_line *line = &frame->prop_view->latest_shot;
  double faded = (frame->clock - line->time) / seconds_shown;
  if (faded < 0 || faded >= 1) return;
  SDL_Color colour = {255, 220, 120, (Uint8)(255 * (1 - faded))};
  vec3s end = glms_vec3_add(line->to, offset);
  pane_draw_line(place, gui, glms_vec3_add(line->from, offset), end, colour);
  md25_box spark = {{end.x - 1, end.y - 1, end.z - 1}, {end.x + 1, end.y + 1, end.z + 1}};
  if (line->hit) pane_draw_box(place, gui, spark, colour);
}

static void draw_lines(const viewport *self, const viewport_frame *frame, ui *gui,
                       const pane *place, const posed_actor *own) {
  const md25_api *api = frame->run->api;
  const md25_pose *pose = &own->pose;
  for (int i = 0; i < pose->part_count && !frame->show.first_person; i++) {
    if (SDL_strcmp(pose->parts[i].name, frame->selected) == 0)
      pane_draw_box(place, gui, api->part_bounds(&pose->parts[i]), ui_accent);
  }
  if (frame->show.axes && !frame->show.first_person) pane_draw_axes(place, gui, api, pose);
  if (frame->show.shapes && !frame->show.first_person)
    pane_draw_shapes(place, gui, api, pose, GLMS_VEC3_ZERO);
  if (!frame->prop_view) return;
  vec3s offset = offset_of_props(self, own);
  for (int i = 0; i < frame->prop_view->props.count && frame->show.shapes; i++)
    pane_draw_shapes(place, gui, api, &frame->prop_view->props.items[i].pose, offset);
  draw_shot(place, gui, frame, offset);
}

// ---- Labels ------------------------------------------------------------------------------------

static void name_actors(const viewport *self, ui *gui, const pane *place,
                        const pane_actors *actors) {
  for (const posed_actor *seen = actors->actors; seen < actors->actors + actors->count; seen++) {
    vec3s point;
    if (!seen->name || !locate(self, actors->actors, seen, &point)) continue;
    point.z += self->floor_height + 1.9F * self->size;
    pane_draw_tag(place, gui, point, seen->name, seen == actors->actors ? ui_accent : ui_plain);
  }
}

// Bytes a snapshot over the last whole second, so that the number follows the link's settings.
static double recent_payload(viewport *self, const session *run) {
  const simulated_link *link = run->simulated_link;
  if (run->now >= self->counted_at + 1) {
    payload total = {.snapshots = link->opening.snapshots + link->steady.snapshots,
                     .bytes = link->opening.bytes + link->steady.bytes};
    if (isfinite(self->counted_at)) {
      self->recent = (payload){.snapshots = total.snapshots - self->counted.snapshots,
                               .bytes = total.bytes - self->counted.bytes};
    }
    self->counted = total;
    self->counted_at = run->now;
  }
  return payload_average(&self->recent);
}

static void caption_pane(viewport *self, const viewport_frame *frame, ui *gui, int end) {
  const simulated_link *link = frame->run->simulated_link;
  const pane_actors *actors = &frame->contents[end];
  SDL_Rect area = inset(self->panes[end].area, gui->em / 2, gui->em / 2);
  ui_text(gui, cut_top(&area, gui->row), UI_CENTRE, ui_accent, end ? "Receiver" : "Sender");
  SDL_Rect note = cut_top(&area, gui->row);
  if (actors->count == 0) {
    ui_text(gui, note, UI_CENTRE, ui_plain, "nothing has arrived");
    return;
  }
  if (end == 0) {
    ui_text(gui, note, UI_CENTRE, ui_plain, "%.1f bytes a snapshot",
            recent_payload(self, frame->run));
  } else {
    ui_text(gui, note, UI_CENTRE, ui_plain, "%s, %.0f ms behind", wire_mode_name(link->mode),
            1000 * simulated_link_delay(link));
  }
  char scenes[96];
  caption_scenes(scenes, sizeof scenes, &actors->actors->pose);
  ui_text(gui, cut_top(&area, gui->row), UI_CENTRE, ui_plain, "%s", scenes);
}

void viewport_annotate(viewport *self, const viewport_frame *frame, ui *gui) {
  SDL_Rect outer = gui->clip;
  for (int i = 0; i < frame->pane_count; i++) {
    const pane *place = &self->panes[i];
    const pane_actors *actors = &frame->contents[i];
    if (place->size == 0) continue; // it was not drawn
    ui_clip(gui, place->area);
    name_actors(self, gui, place, actors);
    if (frame->pane_count > 1) caption_pane(self, frame, gui, i);
    if (actors->count) draw_lines(self, frame, gui, place, actors->actors);
  }
  ui_clip(gui, outer);
}
