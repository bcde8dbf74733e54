#include "trace/tracer.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "trace/scene_starts.h"

#include <cglm/common.h>
#include <math.h>
#include <stdlib.h>

typedef struct tracer {
  session *run;
  starts *starts; // NULL unless the kind is TRACE_CHANGES
  row next;
  row_sink *sink;
  void *user;
} tracer;

static bool send_row(tracer *self) {
  bool taken = self->sink(&self->next, self->user);
  row_clear(&self->next);
  return taken;
}

static bool send_header(tracer *self, bool cues) {
  static const char *const of_parts[] = {"scene", "frame", "frame2", "lerpfrac", "x",
                                         "y",     "z",     "yaw",    "poses"};
  static const char *const of_actors[] = {"actor", "actor_x", "actor_y", "actor_z"};
  row_add(&self->next, "time");
  row_add(&self->next, "part");
  if (cues) row_add(&self->next, "cue");
  for (int i = 0; !cues && i < COUNT_OF(of_parts); i++) row_add(&self->next, of_parts[i]);
  int actor_columns = cues ? 1 : COUNT_OF(of_actors);
  for (int i = 0; self->run->client && i < actor_columns; i++) row_add(&self->next, of_actors[i]);
  return send_row(self);
}

static void add_blend(row *to, const md25_part *part) {
  char *pairs = text_copy("");
  for (int i = 0; i < part->weight_count; i++) {
    const md25_weight *blend = &part->weights[i];
    if (fabsf(blend->weight) < 5e-7F) continue; // it would read as 0
    char *longer = text_format("%s%s%d:%s", pairs, *pairs ? " " : "", blend->pose,
                               number_format(blend->weight, TRACE_FINE).text);
    free(pairs);
    pairs = longer;
  }
  row_add(to, pairs);
  free(pairs);
}

static bool send_part(tracer *self, const posed_actor *seen, const md25_part *part) {
  row *to = &self->next;
  const float *matrix = part->matrix;
  row_add_number(to, self->run->now, TRACE_FINE);
  row_add_name(to, part->name);
  row_add_name(to, part->scene->name);
  row_add_number(to, part->frames[0], 0);
  row_add_number(to, part->frames[1], 0);
  row_add_number(to, part->slot_weights[1], TRACE_FINE);
  for (int axis = 0; axis < 3; axis++) row_add_number(to, matrix[12 + axis], TRACE_COARSE);
  row_add_number(to, atan2((double)matrix[1], (double)matrix[0]) * 180 / GLM_PI, TRACE_COARSE);
  add_blend(to, part);
  if (seen->name) {
    row_add_name(to, seen->name);
    for (int axis = 0; axis < 3; axis++) row_add_number(to, seen->position[axis], TRACE_COARSE);
  }
  return send_row(self);
}

static bool send_actors(tracer *self) {
  session *run = self->run;
  int count = session_pose_actors(run, run->now);
  for (const posed_actor *seen = run->actors; seen < run->actors + count; seen++) {
    for (int i = 0; i < seen->pose.part_count; i++) {
      const md25_part *part = &seen->pose.parts[i];
      bool wanted = !self->starts || starts_poll(self->starts, run, seen, part);
      if (wanted && !send_part(self, seen, part)) return false;
    }
  }
  return true;
}

static bool send_cues(tracer *self) {
  for (session_cue cue; session_next_cue(self->run, &cue);) {
    row_add_number(&self->next, cue.time, TRACE_FINE);
    if (cue.part) {
      row_add_name(&self->next, cue.part);
    } else {
      row_add(&self->next, "-"); // a rule raised it
    }
    row_add_name(&self->next, cue.name);
    if (cue.actor) row_add_name(&self->next, cue.actor);
    if (!send_row(self)) return false;
  }
  return true;
}

double tracer_usual_end(const session *run) {
  return run->scenario->end + 1;
}

static bool may_go_on(const session *run, double seconds) {
  if (!system_stop_requested()) return true;
  return FAIL(NULL, 0, "stopped at %g of %g seconds, so the trace is not whole",
              session_next_time(run), seconds);
}

bool tracer_run(session *run, trace_kind kind, double seconds, row_sink *sink, void *user) {
  if (!simulation_can_reach(run->hz, seconds)) return false;
  // The allowance keeps a last tick that rounding has put just past the end.
  int64_t last_tick = (int64_t)(seconds * run->hz + 1e-6);
  tracer self = {.run = run, .sink = sink, .user = user};
  if (kind == TRACE_CHANGES) self.starts = starts_create();

  bool going = send_header(&self, kind == TRACE_CUES);
  while (going && run->ticks <= last_tick) {
    going = may_go_on(run, seconds) &&
            (self.starts ? starts_tick(self.starts, run) : session_tick(run));
    going = going && (kind == TRACE_CUES ? send_cues(&self) : send_actors(&self));
  }
  free(self.starts);
  return going;
}
