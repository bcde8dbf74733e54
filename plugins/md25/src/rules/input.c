// `input` and its events.
#include "rules/bindings.h"

enum { TIME_INPUT = -1 };

static const char *const event_fields[] = {"count", "time"};

static int read_event(lua_State *L) {
  input_value event = mdi_check_event(L, 1);
  if (mdi_check_key(L, 2, "event field", event_fields, COUNT_OF(event_fields)) == 0) {
    lua_pushinteger(L, event.count);
  } else {
    lua_pushnumber(L, event.number);
  }
  return 1;
}

input_value mdi_check_event(lua_State *L, int index) {
  const proxy *event = to_proxy(L, index, PROXY_EVENT);
  if (event) return script_of(L)->current->inputs[event->index];
  if (lua_isnone(L, index)) mdi_raise(L, "the event is missing; give one next, such as input.fire");
  if (!lua_istable(L, index)) {
    mdi_raise(L, "expected an event, not %s; declare it in input with md25.event",
              luaL_typename(L, index));
  }
  lua_getfield(L, index, "count");
  lua_getfield(L, index, "time");
  input_value value = {.count = (int64_t)mdi_check_number(L, -2, "an event's count")};
  value.number = mdi_check_number(L, -1, "an event's time");
  lua_pop(L, 2);
  return value;
}

// The upvalue maps each name to an input's number, or to its proxy if it is an event.
static int read_input(lua_State *L) {
  if (mdi_push_known(L, "input") == LUA_TUSERDATA) return 1;
  const script *s = script_of(L);
  int index = (int)lua_tointeger(L, -1);
  if (index == TIME_INPUT) {
    lua_pushnumber(L, s->mixer.now);
    return 1;
  }
  const input_value *value = &s->current->inputs[index];
  switch (s->inputs[index].type) {
  case MD25_FLAG:
    lua_pushboolean(L, value->number != 0);
    break;
  case MD25_TEXT:
    lua_pushstring(L, value->text ? value->text : s->inputs[index].text);
    break;
  default:
    lua_pushnumber(L, value->number);
  }
  return 1;
}

static int refuse_write(lua_State *L) {
  mdi_raise(L, "cannot set \"%s\": inputs come from the host; keep your own values in state",
            mdi_push_text(L, 2));
}

void mdi_push_input_proxy(lua_State *L) {
  const script *s = script_of(L);
  lua_createtable(L, 0, s->input_count + 1);
  lua_pushinteger(L, TIME_INPUT);
  lua_setfield(L, -2, "time");
  for (int i = 0; i < s->input_count; i++) {
    if (s->inputs[i].type == MD25_EVENT) {
      push_proxy(L, PROXY_EVENT, i);
      mdi_seal_with_keys(L, "event", -2, read_event, refuse_write);
    } else {
      lua_pushinteger(L, i);
    }
    lua_setfield(L, -2, s->inputs[i].name);
  }
  push_proxy(L, PROXY_INPUT, 0);
  mdi_seal_with_keys(L, "input", -2, read_input, refuse_write);
  lua_remove(L, -2);
}
