#include "formats/sidecar/animation_cfg.h"

#include "formats/common/tokenizer.h"

#include <math.h>
#include <stdlib.h>

#define ROW "first count looping fps"

enum { GESTURE = 6, ATTACK = 7, ATTACK2 = 8, WALKCR = 13, WALK = 14, NEEDED_ROWS = 25, ROWS = 31 };

static const char *const row_names[ROWS] = {
    "BOTH_DEATH1",   "BOTH_DEAD1",      "BOTH_DEATH2",  "BOTH_DEAD2",     "BOTH_DEATH3",
    "BOTH_DEAD3",    "TORSO_GESTURE",   "TORSO_ATTACK", "TORSO_ATTACK2",  "TORSO_DROP",
    "TORSO_RAISE",   "TORSO_STAND",     "TORSO_STAND2", "LEGS_WALKCR",    "LEGS_WALK",
    "LEGS_RUN",      "LEGS_BACK",       "LEGS_SWIM",    "LEGS_JUMP",      "LEGS_LAND",
    "LEGS_JUMPB",    "LEGS_LANDB",      "LEGS_IDLE",    "LEGS_IDLECR",    "LEGS_TURN",
    "TORSO_GETFLAG", "TORSO_GUARDBASE", "TORSO_PATROL", "TORSO_FOLLOWME", "TORSO_AFFIRMATIVE",
    "TORSO_NEGATIVE"};

// Scenes that have no row. Quake 3 makes the first two by reversing one. The other two are
// variants, which do the job of its ANIM_TOGGLEBIT.
static const struct {
  const char *name;
  int row;
  bool reverses;
} derived[] = {{"LEGS_BACKCR", WALKCR, true},
               {"LEGS_BACKWALK", WALK, true},
               {"TORSO_ATTACK_B", ATTACK, false},
               {"TORSO_ATTACK2_B", ATTACK2, false}};

typedef struct config {
  md25_scene rows[ROWS];
  int row_count;
  bool fixed_legs, fixed_torso;
} config;

static void read_keyword(tokenizer *t, span token, config *out, bool warns) {
  static const char *const unused[] = {"sex", "footsteps", "headoffset"};
  bool legs = mdi_span_is(token, "fixedlegs"), torso = mdi_span_is(token, "fixedtorso"),
       known = legs || torso;
  out->fixed_legs |= legs;
  out->fixed_torso |= torso;
  if (known) return;
  for (int i = 0; i < COUNT_OF(unused); i++) known |= mdi_span_is(token, unused[i]);
  if (!known && warns) {
    mdi_warn(t->load, t->where,
             "\"%.*s\" is no keyword, so its line is skipped; put // before a remark",
             QUOTED(token));
  }
  while (mdi_next_on_line(t, &token)) continue;
}

static md25_scene read_row(tokenizer *t, span first) {
  md25_scene s = {.first = (int)mdi_token_as_number(t, first, "first pose", ROW),
                  .rows = 1,
                  .line = t->where.line};
  int count = (int)mdi_take_number(t, "count", ROW);
  int looping = (int)mdi_take_number(t, "number of looping poses", ROW);
  double fps = mdi_take_number(t, "rate", ROW);
  if (count == 0 && s.first > 0) s.first--; // which is what Quake 3 shows
  s.count = count == 0 ? 1 : abs(count);
  s.reversed = count < 0 || fps < 0; // Jedi Academy's files reverse a row by its rate
  s.loop = looping > 0;
  s.lead_in = s.loop && looping < s.count ? s.count - looping : 0;
  s.fps = fabs(fps) >= 0.01 ? (float)fabs(fps) : 1;
  return s;
}

static void read_config(tokenizer *t, config *out, bool warns) {
  for (span token; out->row_count < ROWS && mdi_next_token(t, &token);) {
    bool numeric = token.length > 0 && is_digit(token.start[0]);
    if (!numeric && out->row_count >= NEEDED_ROWS) break;
    if (!numeric && out->row_count == 0) {
      read_keyword(t, token, out, warns);
    } else {
      out->rows[out->row_count++] = read_row(t, token);
    }
  }
  if (out->row_count >= NEEDED_ROWS) return;
  mdi_fail(t->load,
           (place){t->where.file, out->row_count > 0 ? out->rows[out->row_count - 1].line : 0},
           "it has %d of the %d rows that a player needs, and stops before %s; add them, as " ROW,
           out->row_count, NEEDED_ROWS, row_names[out->row_count]);
}

// The file numbers the legs' poses as if they came after the torso's, which lower.md3 lacks.
static void place_rows(config *c) {
  int torso_poses = c->rows[WALKCR].first - c->rows[GESTURE].first;
  for (int i = 0; i < ROWS; i++) {
    if (i >= WALKCR && i < NEEDED_ROWS) c->rows[i].first -= torso_poses;
    c->rows[i].whole = i < GESTURE;
  }
}

scene_list mdi_read_animation_cfg(loader *load, const char *path, md25_file file, bool legs,
                                  int pose_count) {
  tokenizer t = mdi_tokenize(load, path, file);
  config c = {0};
  read_config(&t, &c, legs); // both halves read the file, and one warning will do
  place_rows(&c);
  const char *own = legs ? "LEGS_" : "TORSO_";
  scene scenes[ROWS + COUNT_OF(derived)];
  int count = 0;
  for (int i = 0; i < ROWS; i++) {
    if (!c.rows[i].whole && !mdi_starts_with(row_names[i], own)) continue;
    if (i >= c.row_count) c.rows[i] = c.rows[GESTURE];
    c.rows[i].name = row_names[i];
    mdi_clamp_scene(load, (place){path, c.rows[i].line}, &c.rows[i], pose_count, false);
    scenes[count++] = (scene){.info = c.rows[i]};
  }
  for (int i = 0; i < COUNT_OF(derived); i++) {
    if (!mdi_starts_with(derived[i].name, own)) continue;
    scenes[count] = (scene){.info = c.rows[derived[i].row]};
    scenes[count].info.name = derived[i].name;
    scenes[count++].info.reversed ^= derived[i].reverses;
  }
  scene_list list = mdi_keep_scenes(load, scenes, count, path);
  list.fixed = legs ? c.fixed_legs : c.fixed_torso;
  list.default_scene = mdi_find_scene(&list, legs ? "LEGS_IDLE" : "TORSO_STAND");
  return list;
}
