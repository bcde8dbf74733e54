#include "bindings/timing.h"

#include "bindings/arguments.h"
#include "bindings/input.h"

#include <math.h>

static mixer *check_tick(lua_State *L, const char *function) {
  rules_context *context = context_of(L);
  if (context->tick.anim) return &context->mixer;
  mdi_raise(L, "md25.%s needs a tick's time; call it from update", function);
}

// Returns false if `since` has yet to happen: it is false, -math.huge, or an event with a count of
// 0.
static bool check_since(lua_State *L, double *time) {
  if (lua_isboolean(L, 1) && !lua_toboolean(L, 1)) return false;
  if (lua_type(L, 1) == LUA_TNUMBER) {
    if (lua_tonumber(L, 1) == -HUGE_VAL) return false;
    *time = mdi_check_number(L, 1, "the time");
    return true;
  }
  if (!lua_istable(L, 1) && !to_proxy(L, 1, PROXY_EVENT))
    mdi_raise(L, "md25.within takes an event or a time, not %s", luaL_typename(L, 1));
  input_value event = mdi_check_event(L, 1);
  *time = event.number;
  return event.count > 0;
}

int mdi_within(lua_State *L) {
  mixer *m = check_tick(L, "within");
  double since, seconds = mdi_check_number(L, 2, "the number of seconds");
  // The answer and the waking compare the time with the same sum, so they round alike.
  bool is_within = check_since(L, &since) && m->now < since + seconds;
  if (is_within && since + seconds < m->valid_until) m->valid_until = since + seconds;
  lua_pushboolean(L, is_within);
  return 1;
}

int mdi_approach(lua_State *L) {
  mixer *m = check_tick(L, "approach");
  double value = mdi_check_number(L, 1, "the value"), target = mdi_check_number(L, 2, "the target");
  double per_second = mdi_check_number(L, 3, "the speed");
  if (per_second < 0) mdi_raise(L, "md25.approach takes a speed of 0 or more");
  if (value == (float)target) value = target; // as a part's x, y, z and scale round it
  // Even a step that arrives depends on the time, as a shorter one might not.
  if (value != target && per_second > 0) m->valid_until = m->now;
  double step = m->now > m->last ? per_second * (m->now - m->last) : 0;
  bool arrives = value < target ? value + step >= target : value - step <= target;
  lua_pushnumber(L, arrives ? target : value < target ? value + step : value - step);
  return 1;
}

int mdi_wrap(lua_State *L) {
  double degrees = mdi_check_number(L, 1, "the angle");
  // Up to a turn and a half, taking one turn off is exact, and far quicker than `remainder`.
  if (fabs(degrees) > 180)
    degrees = fabs(degrees) <= 540 ? degrees - copysign(360, degrees) : remainder(degrees, 360);
  lua_pushnumber(L, degrees == 180 ? -180 : degrees + 0.0); // adding 0 turns -0 into 0
  return 1;
}

// It gives one of its arguments as it is, so an integer stays one, and any of them may be infinite.
int mdi_clamp(lua_State *L) {
  enum { VALUE = 1, LEAST, MOST };
  double value, least, most;
  if (!to_number(L, VALUE, &value) || !to_number(L, LEAST, &least) || !to_number(L, MOST, &most))
    mdi_raise(L, "md25.clamp takes three numbers: a value, the least and the most");
  int chosen = value > most ? MOST : VALUE;
  lua_pushvalue(L, (value > most ? most : value) <= least ? LEAST : chosen);
  return 1;
}
