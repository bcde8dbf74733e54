// Stands in for Quake 2's own game library, with one player who runs forward. Each frame it calls
// import 43, with which the engine checks the state that a game runs in.
#include "quake2.h"

#include <stddef.h>

typedef struct trace {
  int all_solid, start_solid;
  float fraction;
  int rest[11];
} trace;

typedef trace tracer(const float *start, const float *mins, const float *maxs, const float *end,
                     q2_entity *ignored, int mask);

static q2_imports engine;
static q2_entity entities[Q2_MAX_ENTITIES];
static q2_player player = {.velocity = {260 * 8, 150 * 8},
                           .view_angles = {[Q2_YAW] = 30},
                           .move_flags = Q2_ON_GROUND,
                           .stats = {0, 100}};

static void do_nothing(void) {
}

static void spawn(const char *map, const char *text, const char *spawn_point) {
  (void)map, (void)text, (void)spawn_point;
  player.weapon_model = engine.model_number("models/weapons/v_blast/tris.md2");
  entities[1] = (q2_entity){
      .state = {.number = 1, .models = {Q2_PLAYER_MODEL}}, .player = &player, .in_use = 1};
}

// `trace` returns a struct, which compilers do in different ways. So the wrapper must hand over the
// engine's own function.
static void run_frame(void) {
  const float *origin = entities[1].state.origin;
  trace hit = ((tracer *)engine.unused_12)(origin, NULL, NULL, origin, &entities[1], 7);
  if (hit.fraction != 7) engine.error("trace gave %g", hit.fraction);
  engine.unused_43();
}

__declspec(dllexport) q2_exports *GetGameAPI(q2_imports *imports) {
  static q2_exports exports = {.version = Q2_VERSION,
                               .init = do_nothing,
                               .shutdown = do_nothing,
                               .spawn = spawn,
                               .run_frame = run_frame,
                               .entities = (char *)entities,
                               .stride = sizeof *entities,
                               .count = 2,
                               .capacity = Q2_MAX_ENTITIES};
  engine = *imports;
  return &exports;
}
