#include "workbench/prop_view.h"

#include "base/report.h"
#include "base/text.h"
#include "render/camera.h"

#include <stdlib.h>
#include <string.h>

static const float range = 8192;

bool prop_view_open(prop_view *self, const host *owner, const prop_setup *setups, int count) {
  *self = (prop_view){.setups = setups, .setup_count = count, .latest_shot.time = -INFINITY};
  return props_open(&self->props, owner, setups, count);
}

void prop_view_close(prop_view *self) {
  props_close(&self->props);
  free(self->fault);
}

void prop_view_reload(prop_view *self, const host *owner) {
  props fresh;
  bool loaded = props_open(&fresh, owner, self->setups, self->setup_count);
  props_close(loaded ? &self->props : &fresh);
  if (loaded) self->props = fresh;
  free(self->fault);
  self->fault = loaded ? NULL : text_copy(report_latest(MD25_ERROR));
}

static bool has_fired(const recorded_session *current) {
  const history *past = &current->history;
  for (int i = past->mark_count - 1; i >= 0; i--) {
    const mark *happened = &past->marks[i];
    if (happened->kind != MARK_CUE) continue;
    if (happened->time < current->session.now) break;
    if (strcmp(happened->text, "shot") == 0) return true;
  }
  return false;
}

void prop_view_tick(prop_view *self, recorded_session *current, const controller *shooter) {
  double now = current->session.now;
  props_step(&self->props, now);
  if (self->props.count == 0 || !has_fired(current)) return;

  float pitch = shooter->pitch ? (float)fmod(shooter->pitch->number, 360) : 0;
  vec3s eye = controller_eye(shooter);
  vec3s end = glms_vec3_muladds(direction_from_angles((float)controller_heading(shooter), -pitch),
                                range, eye);
  md25_hit hit;
  const prop *struck = props_shoot(&self->props, eye, end, now, &hit);
  self->latest_shot = (shot_line){eye, end, now, struck != NULL};
  if (!struck) return;
  glm_vec3_copy(hit.position, self->latest_shot.to.raw);
  char *text = text_format("hit %s: %s, triangle %d", struck->name,
                           self->props.api->character_part(struck->run.character, hit.part)->name,
                           hit.triangle);
  history_mark(&current->history, now, MARK_PRINT, text);
  free(text);
}
