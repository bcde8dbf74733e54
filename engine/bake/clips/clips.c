#include "bake/clips/clips.h"

#include "bake/clips/clip_motion.h"
#include "bake/clips/retarget.h"
#include "bake/rig/limbs.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "write/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Added to a rank. A name says more than a motion does, and a lender's good match comes between the
// character's own good and weak ones.
enum { BY_MOTION = CLIP_WEAK_MATCH / 4, LENT = CLIP_WEAK_MATCH / 2 };
enum { KEY_SIZE = MOVE_NAME_SIZE + 8, MOST_NAMES_LISTED = 12 };
static const float SAME_POSE = 0.01F;  // a share of the height, rms
static const float LEAST_STEP = 0.05F; // a share of the height

// A file that has clips.
typedef struct clip_source {
  const rig *body;
  retarget *onto_character; // NULL for the character's own
  gltf_pose pose;           // room for one of a lender's
} clip_source;

typedef struct listed_clip {
  clip_source *source;
  const gltf_clip *clip;
  char *name;         // no other has it
  char *words;        // of its name
  char *motion_words; // those and what it is seen to do, or NULL if its name is trusted
  bool is_t_pose;
} listed_clip;

struct clip_library {
  const rig *character;
  recipe *choices;
  body_points points;
  clip_source *sources;
  listed_clip *clips;
  int source_count, clip_count;
  bool failed;
};

// ---- Poses -------------------------------------------------------------------------------------

static clip_cut whole_clip(const clip_library *self, int index) {
  const listed_clip *listed = &self->clips[index];
  return (clip_cut){.clip = index,
                    .end = listed->clip->end - listed->clip->start,
                    .is_lent = listed->source->onto_character != NULL};
}

void clips_pose(clip_library *self, const clip_cut *cut, float time, gltf_pose *pose) {
  const gltf_clip *clip = self->clips[cut->clip].clip;
  clip_source *source = self->clips[cut->clip].source;
  gltf_sample(source->body->file, clip, clip->start + time,
              source->onto_character ? &source->pose : pose);
  if (source->onto_character) retarget_pose(source->onto_character, &source->pose, pose);
}

take clips_take(clip_library *self, const clip_cut *cut) {
  take taken = take_create(self->character, cut->end - cut->start, false);
  for (int i = 0; i < taken.count; i++)
    clips_pose(self, cut, glm_lerp(cut->start, cut->end, take_phase(&taken, i)), &taken.poses[i]);
  return taken;
}

bool clips_loops(clip_library *self, const clip_cut *cut) {
  take ends = take_create(self->character, 0, false);
  clips_pose(self, cut, cut->start, &ends.poses[0]);
  clips_pose(self, cut, cut->end, &ends.poses[1]);
  take_hold_in_place(&ends);
  float apart = body_points_distance(&self->points, &ends.poses[0], &ends.poses[1]);
  take_free(&ends);
  return apart < SAME_POSE * self->character->height;
}

move clips_sample(clip_library *self, const clip_cut *cut, clip_sampling how) {
  take taken = clips_take(self, cut);
  if (how.in_place) take_hold_in_place(&taken);
  if (how.loops) take_close(&taken);
  if (how.seconds > 0) taken.seconds = how.seconds;
  move made = take_thin(&taken, &self->points, MOVE_WHOLE, how.most_poses);
  take_free(&taken);
  return made;
}

body_points *clips_points(clip_library *self) {
  return &self->points;
}

// ---- The list ----------------------------------------------------------------------------------

// With no folder and no extension. Free it.
static char *file_title(const gltf *file) {
  const char *name = file->path ? file->path : "";
  for (const char *at = name; *at; at++) {
    if (*at == '/' || *at == '\\') name = at + 1;
  }
  return text_slice(name, (size_t)name_stem_length(name));
}

static int find_name(const clip_library *self, const char *name) {
  for (int i = 0; i < self->clip_count; i++) {
    if (!strcmp(self->clips[i].name, name)) return i;
  }
  return -1;
}

// "Run", or a lender's "file/Run". A name that is empty or taken has a number, as in "Run 2".
static char *name_clip(const clip_library *self, const listed_clip *listed, const char *title) {
  bool is_lent = listed->source->onto_character;
  const char *own = listed->clip->name + strspn(listed->clip->name, " ");
  char *plain = text_format("%s%s%s", is_lent ? title : "", is_lent ? "/" : "", own);
  text_sanitize(plain);
  for (size_t end = strlen(plain); end > 0 && plain[end - 1] == ' ';) plain[--end] = '\0';
  char *name = *own ? text_copy(plain) : text_format("%sclip 1", plain);
  for (int number = 2; find_name(self, name) >= 0 || !text_compare(name, "none"); number++) {
    free(name);
    name = text_format(*own ? "%s %d" : "%sclip %d", plain, number);
  }
  free(plain);
  return name;
}

static void judge_motion(clip_library *self, int index) {
  listed_clip *listed = &self->clips[index];
  clip_cut cut = whole_clip(self, index);
  take taken = clips_take(self, &cut);
  const char *seen = clip_motion_words(&taken, &self->points);
  listed->motion_words = text_format("%s%s%s", listed->words, *listed->words ? " " : "", seen);
  take_free(&taken);
}

// A clip that moves the feet is more than that, for a split player's legs may be animated alone.
static bool stays_in_t_pose(const listed_clip *listed) {
  const gltf_clip *clip = listed->clip;
  clip_source *source = listed->source;
  const rig *body = source->body;
  vec3s first_feet[2];
  for (int third = 0; third < 3; third++) {
    float time = glm_lerp(clip->start, clip->end, (float)third / 3);
    gltf_sample(body->file, clip, time, &source->pose);
    if (!is_t_pose(body, &source->pose)) return false;
    for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
      vec3s foot = limb_tip(body->file, &source->pose, &body->legs[side]);
      if (third == 0) first_feet[side] = foot;
      if (glms_vec3_distance(foot, first_feet[side]) > LEAST_STEP * body->height) return false;
    }
  }
  return true;
}

static void list_clips(clip_library *self, clip_source *source) {
  const gltf *file = source->body->file;
  char *title = file_title(file);
  for (int i = 0; i < file->clip_count; i++) {
    listed_clip listed = {source, &file->clips[i], .words = clip_words(file->clips[i].name)};
    bool is_nameless = !*listed.words;
    if (is_nameless) {
      free(listed.words);
      listed.words = clip_words(title);
    }
    listed.name = name_clip(self, &listed, title);
    listed.is_t_pose = stays_in_t_pose(&listed);
    self->clips = grow_array(self->clips, self->clip_count, sizeof *self->clips);
    self->clips[self->clip_count++] = listed;
    if (is_nameless || file->clip_count == 1) judge_motion(self, self->clip_count - 1);
  }
  free(title);
}

clip_library *clips_create(const rig *character, const rig *lenders, int lender_count,
                           recipe *choices) {
  clip_library *self = allocate(1, sizeof *self);
  *self = (clip_library){character, choices, body_points_create(character),
                         .source_count = 1 + lender_count};
  self->sources = allocate((size_t)self->source_count, sizeof *self->sources);
  for (int i = 0; i < self->source_count; i++) {
    const rig *body = i > 0 ? &lenders[i - 1] : character;
    self->sources[i] = (clip_source){body, i > 0 ? retarget_create(body, character) : NULL,
                                     gltf_pose_create(body->file)};
    list_clips(self, &self->sources[i]);
  }
  return self;
}

void clips_free(clip_library *self) {
  if (!self) return;
  for (int i = 0; i < self->clip_count; i++) {
    free(self->clips[i].name);
    free(self->clips[i].words);
    free(self->clips[i].motion_words);
  }
  for (int i = 0; i < self->source_count; i++) {
    if (self->sources[i].onto_character) retarget_free(self->sources[i].onto_character);
    gltf_pose_free(&self->sources[i].pose);
  }
  body_points_free(&self->points);
  free(self->clips);
  free(self->sources);
  free(self);
}

bool clips_failed(const clip_library *self) {
  return self->failed;
}

// As the recipe spells it.
static const char *clips_name(const clip_library *self, const clip_cut *cut) {
  return self->clips[cut->clip].name;
}

// ---- Choosing ----------------------------------------------------------------------------------

static int rank_of(const listed_clip *listed, const clip_role *role) {
  if (listed->is_t_pose) return CLIP_NO_MATCH;
  int rank = clip_rank(role, listed->words);
  if (rank == CLIP_NO_MATCH && listed->motion_words)
    rank = clip_rank(role, listed->motion_words) + BY_MOTION;
  return rank + (listed->source->onto_character ? LENT : 0);
}

static bool guess_clip(clip_library *self, const clip_role *role, clip_filter except,
                       clip_cut *cut) {
  int best = CLIP_NO_MATCH;
  for (int i = 0; i < self->clip_count; i++) {
    int rank = rank_of(&self->clips[i], role);
    for (int other = 0; other < except.used_count; other++) {
      if (except.used[other].clip == i) rank = CLIP_NO_MATCH;
    }
    if (rank >= best || (except.lent && self->clips[i].source->onto_character)) continue;
    best = rank;
    *cut = whole_clip(self, i);
    cut->is_weak = rank >= CLIP_WEAK_MATCH;
  }
  return best < CLIP_NO_MATCH;
}

// The user may leave out a lender's file, and need not mind capitals.
static int find_typed_name(const clip_library *self, const char *name) {
  int found = find_name(self, name);
  for (int i = 0; found < 0 && i < self->clip_count; i++) {
    const listed_clip *listed = &self->clips[i];
    if (!text_compare(listed->name, name) || !text_compare(listed->clip->name, name)) found = i;
  }
  return found;
}

static bool refuse_name(clip_library *self, const char *key, const char *name) {
  char *names = text_copy("");
  for (int i = 0; i < SDL_min(self->clip_count, MOST_NAMES_LISTED); i++) {
    char *longer = text_format("%s\"%s\", ", names, self->clips[i].name);
    free(names);
    names = longer;
  }
  recipe_refuse(self->choices, key, "there is no clip \"%s\"; try %s%s\"none\"%s", name, names,
                self->clip_count > MOST_NAMES_LISTED ? "another that `md25 scenes` lists, or " : "",
                strchr(name, '/') ? ", or --borrow its file" : "");
  free(names);
  self->failed = true;
  return false;
}

bool clips_choose_except(clip_library *self, const clip_role *role, clip_filter except,
                         clip_cut *cut) {
  char key[KEY_SIZE];
  SDL_snprintf(key, sizeof key, "clip.%s", role->name);
  const char *chosen = recipe_choice(self->choices, key);
  bool found = guess_clip(self, role, except, cut);
  recipe_guess(self->choices, key, role->about, "%s", found ? clips_name(self, cut) : "none");
  if (!chosen) return found;
  if (!text_compare(chosen, "none")) return false;
  int index = find_typed_name(self, chosen);
  if (index < 0) return refuse_name(self, key, chosen);
  *cut = whole_clip(self, index);
  return true;
}

bool clips_choose(clip_library *self, const clip_role *role, clip_cut *cut) {
  return clips_choose_except(self, role, (clip_filter){0}, cut);
}

// Reads "START END".
static bool parse_trim(const char *text, double *start, double *end) {
  size_t length = strcspn(text, " \t");
  char *first = text_slice(text, length);
  const char *second = text + length + strspn(text + length, " \t");
  bool parsed = number_parse(first, start) && number_parse(second, end);
  free(first);
  return parsed;
}

// A guess is rounded as the recipe shows it, so that a user who keeps it gets the same poses.
void clips_trim(clip_library *self, const clip_role *role, clip_cut *cut, float start, float end) {
  char key[KEY_SIZE];
  SDL_snprintf(key, sizeof key, "trim.%s", role->name);
  const char *chosen = recipe_choice(self->choices, key);
  double length = whole_clip(self, cut->clip).end;
  double from = round(1000.0 * start) / 1000, to = round(1000.0 * end) / 1000;
  recipe_guess(self->choices, key, "the clip's start and end, in seconds", "%g %g", from, to);
  if (chosen && (!parse_trim(chosen, &from, &to) || from < 0 || to < from || to > length + 0.01)) {
    recipe_refuse(self->choices, key, "give a start and an end within \"%s\", such as \"0 %.3g\"",
                  clips_name(self, cut), length);
    self->failed = true;
    return;
  }
  cut->start = (float)fmin(from, length);
  cut->end = (float)fmin(to, length);
}
