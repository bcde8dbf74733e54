#include "workbench/ui/pane.h"

#include "base/memory.h"

#include <stdlib.h>

static const SDL_Color backing = {8, 11, 17, 170};

// Returns false if the point is behind the camera, or far out of sight.
static bool project(const pane *self, vec3s point, SDL_FPoint *at) {
  float width = (float)self->area.w, height = (float)self->area.h;
  mat4s to_screen = camera_view_projection(&self->camera, width / height, self->size);
  vec4s seen = glms_mat4_mulv(to_screen, glms_vec4(point, 1));
  if (!(fabsf(seen.x) < 2 * seen.w && fabsf(seen.y) < 2 * seen.w)) return false;
  *at = (SDL_FPoint){(float)self->area.x + width * (1 + seen.x / seen.w) / 2,
                     (float)self->area.y + height * (1 - seen.y / seen.w) / 2};
  return true;
}

vec3s pane_ray(const pane *self, SDL_Point at) {
  float width = (float)self->area.w, height = (float)self->area.h;
  vec3s seen = {{2 * ((float)(at.x - self->area.x) + 0.5F) / width - 1,
                 1 - 2 * ((float)(at.y - self->area.y) + 0.5F) / height, 1}};
  return glms_vec3_normalize(
      glms_mat3_mulv(camera_screen_to_ray(&self->camera, width / height), seen));
}

bool pane_pick(const pane *self, const md25_api *api, const md25_pose *pose, SDL_Point at,
               md25_hit *hit) {
  const float depth = 100; // behind the camera's target, in sizes of the character
  if (self->size == 0 || !SDL_PointInRect(&at, &self->area)) return false;
  vec3s eye = camera_eye(&self->camera);
  vec3s beyond =
      glms_vec3_muladds(pane_ray(self, at), self->camera.distance + depth * self->size, eye);
  return api->pose_ray(pose, eye.raw, beyond.raw, hit);
}

// The line is clipped to the four sides of the view, so that a line may pass the camera.
void pane_draw_line(const pane *self, const ui *gui, vec3s from, vec3s to, SDL_Color colour) {
  mat4s to_screen =
      camera_view_projection(&self->camera, (float)self->area.w / (float)self->area.h, self->size);
  vec4s a = glms_mat4_mulv(to_screen, glms_vec4(from, 1)),
        b = glms_mat4_mulv(to_screen, glms_vec4(to, 1));
  float first = 0, last = 1;
  for (int side = 0; side < 4; side++) {
    float sign = side % 2 ? 1 : -1.0F;
    float at_a = a.w + sign * a.raw[side / 2], at_b = b.w + sign * b.raw[side / 2];
    if (at_a < 0 && at_b < 0) return;
    if (at_a < 0) first = fmaxf(first, at_a / (at_a - at_b));
    if (at_b < 0) last = fminf(last, at_a / (at_a - at_b));
  }
  SDL_FPoint start, end;
  if (first < last && project(self, glms_vec3_lerp(from, to, first), &start) &&
      project(self, glms_vec3_lerp(from, to, last), &end))
    overlay_line(gui->text, start, end, (float)gui->em / 9, colour);
}

void pane_draw_box(const pane *self, const ui *gui, md25_box box, SDL_Color colour) {
  for (int edge = 0; edge < 12; edge++) {
    int along = edge / 4, second = (along + 1) % 3, third = (along + 2) % 3;
    vec3s from;
    from.raw[along] = box.low[along];
    from.raw[second] = (edge & 1 ? box.high : box.low)[second];
    from.raw[third] = (edge & 2 ? box.high : box.low)[third];
    vec3s to = from;
    to.raw[along] = box.high[along];
    pane_draw_line(self, gui, from, to, colour);
  }
}

void pane_draw_shapes(const pane *self, const ui *gui, const md25_api *api, const md25_pose *pose,
                      vec3s offset) {
  static const SDL_Color colour = {255, 110, 220, 230};
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    int count = api->shape_edges(part->shape, part->matrix, NULL, 0);
    md25_line *lines = allocate((size_t)count, sizeof *lines);
    api->shape_edges(part->shape, part->matrix, lines, count);
    for (md25_line *line = lines; line < lines + count; line++) {
      vec3s ends[2];
      for (int i = 0; i < 2; i++) glm_vec3_add(line->ends[i], offset.raw, ends[i].raw);
      pane_draw_line(self, gui, ends[0], ends[1], colour);
    }
    free(lines);
  }
}

static SDL_Rect tag_at(ui *gui, SDL_FPoint middle, const char *name) {
  int width = ui_width(gui, name) + gui->em / 2;
  return (SDL_Rect){(int)middle.x - width / 2, (int)middle.y - gui->row / 2, width, gui->row};
}

static void draw_tag(ui *gui, SDL_Rect tag, const char *name, SDL_Color colour) {
  ui_fill(gui, tag, backing);
  ui_text(gui, tag, UI_CENTRE, colour, "%s", name);
}

void pane_draw_tag(const pane *self, ui *gui, vec3s point, const char *name, SDL_Color colour) {
  SDL_FPoint at;
  if (project(self, point, &at)) draw_tag(gui, tag_at(gui, at, name), name, colour);
}

// Names stand at the pane's side, clear of the actor and of one another.
typedef struct margin {
  SDL_Rect tags[32];
  int count;
} margin;

static bool is_taken(const margin *names, SDL_Rect place) {
  for (int i = 0; i < names->count; i++) {
    if (SDL_HasIntersection(&names->tags[i], &place)) return true;
  }
  return false;
}

static void name_point(const pane *self, ui *gui, margin *names, SDL_FPoint point, const char *name,
                       SDL_Color colour) {
  static const SDL_Color leader = {218, 224, 233, 80};
  if (names->count == COUNT_OF(names->tags)) return;
  SDL_Rect tag = tag_at(gui, point, name), room = inset(self->area, gui->em, 0);
  bool on_right = point.x > (float)room.x + (float)room.w / 2 + (float)gui->em;
  tag.x = on_right ? room.x + room.w - tag.w : room.x;
  while (is_taken(names, tag)) tag.y += 2;
  names->tags[names->count++] = tag;
  SDL_FPoint edge = {(float)(tag.x + (on_right ? 0 : tag.w)), (float)tag.y + (float)tag.h / 2};
  overlay_line(gui->text, edge, point, 1, leader);
  draw_tag(gui, tag, name, colour);
}

// Draws a matrix's three axes, and finds its origin on screen. Returns false if that is out of
// sight.
static bool draw_frame(const pane *self, const ui *gui, const float matrix[16], SDL_FPoint *from) {
  static const SDL_Color colours[] = {{255, 80, 70, 255}, {90, 230, 90, 255}, {90, 150, 255, 255}};
  vec3s origin = {{matrix[12], matrix[13], matrix[14]}};
  if (!project(self, origin, from)) return false;
  for (int axis = 0; axis < 3; axis++) {
    const float *along = &matrix[4 * axis];
    vec3s arm = glms_vec3_scale_as((vec3s){{along[0], along[1], along[2]}}, self->size / 7);
    SDL_FPoint to;
    if (!project(self, glms_vec3_add(origin, arm), &to)) continue;
    overlay_line(gui->text, *from, to, (float)gui->em / 5, colours[axis]);
  }
  return true;
}

void pane_draw_attachment(const pane *self, ui *gui, const float matrix[16], const char *name) {
  SDL_FPoint at;
  if (draw_frame(self, gui, matrix, &at)) name_point(self, gui, &(margin){0}, at, name, ui_accent);
}

static bool project_bone(const pane *self, const md25_api *api, const md25_part *part, int bone,
                         SDL_FPoint *at) {
  float matrix[16];
  return api->part_attachment(part, part->mesh->bones[bone].name, matrix) &&
         project(self, (vec3s){{matrix[12], matrix[13], matrix[14]}}, at);
}

// Bones are too many to name, so each is a dot, with a line to its parent.
static void draw_skeleton(const pane *self, const ui *gui, const md25_api *api,
                          const md25_part *part) {
  static const SDL_Color joint = {255, 255, 255, 255}, limb = {255, 200, 70, 255};
  float width = (float)gui->em / 7;
  for (int i = 0; i < part->mesh->bone_count; i++) {
    SDL_FPoint at, above;
    int parent = part->mesh->bones[i].parent;
    if (!project_bone(self, api, part, i, &at)) continue;
    if (parent >= 0 && project_bone(self, api, part, parent, &above))
      overlay_line(gui->text, above, at, width, limb);
    overlay_line(gui->text, (SDL_FPoint){at.x - width, at.y}, (SDL_FPoint){at.x + width, at.y},
                 2 * width, joint);
  }
}

void pane_draw_axes(const pane *self, ui *gui, const md25_api *api, const md25_pose *pose) {
  margin names = {0};
  SDL_FPoint at;
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    if (draw_frame(self, gui, part->matrix, &at)) {
      name_point(self, gui, &names, at, part->name, ui_plain);
    }
    const char *name = NULL;
    draw_skeleton(self, gui, api, part);
    for (int i = part->mesh->bone_count; (name = api->mesh_attachment(part->mesh, i)); i++) {
      float matrix[16];
      if (api->part_attachment(part, name, matrix) && draw_frame(self, gui, matrix, &at)) {
        name_point(self, gui, &names, at, name, ui_accent);
      }
    }
  }
}
