#include "entities.h"

#include "server.h"

#include <math.h>
#include <string.h>

// The effects that colour a model: a shell, quad damage, invulnerability, and three of Ground
// Zero's. Trails and lights stay on the player's own entity, or each would show twice.
static const uint32_t shell_effects =
    0x100 | 0x8000 | 0x10000 | 0x8000000 | 0x10000000 | 0x40000000;

static const float spare_reach = 32; // of the box by which the engine decides who can see a spare

// An entity above all of the game's. It carries the same piece for as long as that is shown, so
// that clients can blend from one snapshot to the next.
typedef struct spare {
  int wearer, piece_id;
  long long claimed; // the latest tick in which it was; 0 if never
} spare;

static spare spares[Q2_MAX_ENTITIES];
static long long tick;
static bool ran_short; // on this map

// What undressing has to undo.
static q2_state originals[Q2_MAX_ENTITIES];
static int dressed[Q2_MAX_ENTITIES], dressed_count;
static int shown_spares[Q2_MAX_ENTITIES], shown_count;

static int capacity(void) {
  return game->capacity < Q2_MAX_ENTITIES ? game->capacity : Q2_MAX_ENTITIES;
}

void entities_clear(void) {
  memset(spares, 0, sizeof spares);
  ran_short = false;
}

void entities_begin_tick(void) {
  tick++;
}

// Returns 0 if none is free. One that the last snapshot had is not, or a client would blend from
// it.
static int claim_spare(int wearer, int piece_id) {
  int found = 0;
  for (int number = capacity() - 1; number >= game->count; number--) {
    const spare *at = &spares[number];
    if (at->wearer == wearer && at->piece_id == piece_id) {
      found = number;
      break;
    }
    if (!found && (!at->claimed || at->claimed < tick - 1)) found = number;
    if (!at->claimed) break; // nor has any below it been
  }
  if (found) spares[found] = (spare){wearer, piece_id, tick};
  return found;
}

static void put_on(q2_state *state, const q2_state *wearer, const piece *worn) {
  for (int axis = 0; axis < 3; axis++) {
    state->origin[axis] = wearer->origin[axis] + worn->offset[axis];
    state->previous_origin[axis] = wearer->previous_origin[axis] + worn->offset[axis];
    state->angles[axis] = worn->angles[axis];
  }
  memcpy(state->models, worn->models, sizeof state->models);
  state->frame = worn->frame;
  state->skin = worn->skin;
}

static void show_spare(int number, const q2_state *wearer, const piece *worn) {
  q2_entity *entity = q2_entity_at(game, number);
  *entity = (q2_entity){
      .state = {.number = number,
                .effects = wearer->effects & shell_effects,
                .render_flags = wearer->render_flags},
      .in_use = true,
      .link_count = 1, // or linking would set the previous origin
      .mins = {-spare_reach, -spare_reach, -spare_reach},
      .maxs = {spare_reach, spare_reach, spare_reach},
  };
  put_on(&entity->state, wearer, worn);
  if (wearer->event == Q2_EVENT_TELEPORT || wearer->event == Q2_EVENT_CUT)
    entity->state.event = Q2_EVENT_CUT;
  engine.link(entity);
  shown_spares[shown_count++] = number;
}

static bool show_pieces(int wearer, const outfit *worn, int first) {
  int numbers[MAX_PIECES] = {0};
  for (int i = first; i < worn->count; i++) {
    numbers[i] = claim_spare(wearer, worn->pieces[i].id);
    if (numbers[i]) continue;
    server_say_once(&ran_short, "this map leaves too few entities, so some players are the "
                                "game's own");
    return false;
  }
  for (int i = first; i < worn->count; i++)
    show_spare(numbers[i], &q2_entity_at(game, wearer)->state, &worn->pieces[i]);
  return true;
}

// Keeps the box where it was, about an origin that has risen. From bit 5 it has its depth below the
// origin, and from bit 10 its height above a point 32 below that, both in steps of 8 units.
static int lower_box(int packed, float rise) {
  int steps = (int)lroundf(fminf(fmaxf(rise, -256), 256) / 8);
  int depth = (packed >> 5 & 31) + steps, height = (packed >> 10 & 63) - steps;
  if (!packed || depth < 0 || depth > 31 || height < 0 || height > 63) return packed;
  return (packed & 31) | depth << 5 | height << 10;
}

bool entities_dress(int number, const outfit *worn) {
  if (!show_pieces(number, worn, 1)) return false;
  q2_state *state = &q2_entity_at(game, number)->state;
  originals[number] = *state;
  dressed[dressed_count++] = number;
  const piece *own = worn->count > 0 ? &worn->pieces[0] : &(piece){0};
  put_on(state, &originals[number], own);
  state->packed_box = lower_box(state->packed_box, own->offset[2]);
  return true;
}

void entities_show(int number, const outfit *shown) {
  show_pieces(number, shown, 0);
}

void entities_undress(void) {
  while (dressed_count > 0) {
    int number = dressed[--dressed_count];
    q2_state *state = &q2_entity_at(game, number)->state;
    originals[number].event = state->event; // or it would happen again
    *state = originals[number];
  }
  while (shown_count > 0) {
    q2_entity *entity = q2_entity_at(game, shown_spares[--shown_count]);
    engine.unlink(entity);
    memset(entity, 0, sizeof *entity); // as the game expects of one that it has never used
  }
}

int entities_count(void) {
  return shown_count > 0 ? capacity() : game->count;
}
