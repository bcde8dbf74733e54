#include "bake/parts/sidecars.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool is_same_joint(const gltf_joint *a, const gltf_joint *b) {
  for (int i = 0; i < 4; i++) {
    if (a->rotation.raw[i] != b->rotation.raw[i]) return false;
  }
  return glms_vec3_eqv(a->translation, b->translation) && glms_vec3_eqv(a->scale, b->scale);
}

static bool have_same_poses(const gltf *file, const move *a, const move *b) {
  if (a->half != b->half || a->count != b->count || a->rows != b->rows) return false;
  for (int i = 0; i < a->rows * a->count; i++) {
    for (int k = 0; k < file->node_count; k++) {
      if (!is_same_joint(&a->poses[i].joints[k], &b->poses[i].joints[k])) return false;
    }
    for (int k = 0; k < file->morph_count; k++) {
      if (a->poses[i].morph_weights[k] != b->poses[i].morph_weights[k]) return false;
    }
  }
  return true;
}

static move_place place_move(pose_layout *self, const gltf *file, const move *played) {
  for (int i = 0; i < self->count; i++) {
    const move_place *earlier = &self->places[i];
    if (have_same_poses(file, earlier->played, played))
      return (move_place){played, true, {earlier->first[0], earlier->first[1]}};
  }
  move_place place = {played, false, {-1, -1}};
  for (half which = HALF_LOWER; which <= HALF_UPPER; which++) {
    if (played->half == (which == HALF_LOWER ? MOVE_TORSO : MOVE_LEGS)) continue;
    place.first[which] = self->pose_counts[which];
    self->pose_counts[which] += played->rows * played->count;
  }
  return place;
}

pose_layout pose_layout_of(const gltf *file, const move_list *moves) {
  pose_layout self = {.places = allocate((size_t)moves->count, sizeof(move_place))};
  for (move_half kind = MOVE_LEGS; kind <= MOVE_WHOLE; kind++) {
    for (int i = 0; i < moves->count; i++) {
      if (moves->moves[i].half != kind) continue;
      move_place place = place_move(&self, file, &moves->moves[i]);
      self.places[self.count++] = place;
    }
  }
  return self;
}

// The scenes whose waists are the three sets of offset.dat. Each stands for all that start so.
static const char *const stances[] = {"stand", "run", "crouch"};

static int stance_of(const move *played) {
  for (int i = 0; i < COUNT_OF(stances); i++) {
    if (played->half == MOVE_LEGS && text_starts_with(played->name, stances[i])) return i;
  }
  return 0;
}

// Only the legs have the cues and the speed of a whole move, or the game would hear each twice.
static buffer annotate(const move *played, half which) {
  buffer notes = {0};
  if (played->half == MOVE_WHOLE && which == HALF_UPPER) return notes;
  if (stance_of(played) > 0) buffer_print(&notes, " @offset %d", stance_of(played) + 1);
  if (played->speed > 0) buffer_print(&notes, " @speed %.4g", played->speed);
  for (int i = 0; i < played->cue_count; i++)
    buffer_print(&notes, " @cue %d %s", played->cues[i].pose, played->cues[i].name);
  return notes;
}

static void print_move(buffer *text, const move_place *place, half which) {
  const move *played = place->played;
  for (int variant = 0; variant < (played->has_variants ? 2 : 1); variant++) {
    char name[MOVE_NAME_SIZE + 2];
    SDL_snprintf(name, sizeof name, played->has_variants ? "%s_%c" : "%s", played->name,
                 'a' + variant);
    scene_line line = {
        name,          place->first[which],       played->count, played->rows, played->fps,
        played->loops, played->half == MOVE_WHOLE};
    player_print_scene(text, &line, annotate(played, which));
  }
}

static const char torso_comment[] =
    "// aimW holds a rifle, aimP a pistol, and aimH a grenade or nothing.\n"
    "// The rules alternate between _a and _b, so that every shot changes `frame`.\n";

buffer pose_layout_sidecar(const pose_layout *self, half which) {
  static const char *const comments[] = {[MOVE_LEGS] =
                                             "// These carry any of the torso's own scenes.\n",
                                         [MOVE_TORSO] = torso_comment,
                                         [MOVE_WHOLE] = "// Both halves play these together.\n"};
  buffer text = {0};
  buffer_print(&text, "%s", player_sidecar_heading(which));
  for (int i = 0; i < self->count; i++) {
    const move_place *place = &self->places[i];
    if (place->first[which] < 0) continue;
    if (i == 0 || place[-1].played->half != place->played->half)
      buffer_print(&text, "\n%s", comments[place->played->half]);
    print_move(&text, place, which);
  }
  return text;
}

static vec3s mean_waist(const pose_layout *self, const mat4s *waists, const char *name) {
  for (int i = 0; i < self->count; i++) {
    const move *played = self->places[i].played;
    if (played->half != MOVE_LEGS || strcmp(played->name, name) != 0) continue;
    const mat4s *own = &waists[self->places[i].first[HALF_LOWER]];
    vec3s sum = GLMS_VEC3_ZERO_INIT;
    for (int k = 0; k < played->count; k++) sum = glms_vec3_add(sum, glms_vec3(own[k].col[3]));
    return glms_vec3_divs(sum, (float)played->count);
  }
  return glms_vec3(waists[0].col[3]);
}

buffer pose_layout_offsets(const pose_layout *self, const mat4s *waists) {
  return player_offset_file(mean_waist(self, waists, stances[0]),
                            mean_waist(self, waists, stances[1]),
                            mean_waist(self, waists, stances[2]));
}
