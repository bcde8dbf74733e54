// Checks the values that rules pass to C. A bad one raises an error at the calling line.
#ifndef MD25_BINDINGS_ARGUMENTS_H
#define MD25_BINDINGS_ARGUMENTS_H

#include "bindings/context.h"
#include "sandbox/frozen_table.h"

typedef enum proxy_kind {
  PROXY_RIG,
  PROXY_PART,
  PROXY_INPUT,
  PROXY_EVENT,
  PROXY_STATE,
  PROXY_EVENT_DEFAULT // md25.event
} proxy_kind;

// A userdata that stands for something of whichever actor is running.
typedef struct proxy {
  proxy_kind kind;
  int index; // of a part or an input
} proxy;

static inline void push_proxy(lua_State *L, proxy_kind kind, int index) {
  *(proxy *)lua_newuserdatauv(L, sizeof(proxy), PROXY_IS_WRITABLE) = (proxy){kind, index};
}

// NULL unless the value is a proxy of that kind. Rules cannot make userdata, so the size tells.
static inline const proxy *to_proxy(lua_State *L, int index, proxy_kind kind) {
  const proxy *found = to_userdata(L, index, sizeof(proxy));
  return found && found->kind == kind ? found : NULL;
}

// The part that a method was called on; or NULL for the rig, which stands for each part that has
// the scene.
static inline const part *check_self(lua_State *L, const char *method) {
  const proxy *self = to_proxy(L, 1, PROXY_PART);
  if (self) return &context_of(L)->character->parts[self->index];
  if (to_proxy(L, 1, PROXY_RIG)) return NULL;
  mdi_raise(L, "call %s with a colon, as in part:%s(...)", method, method);
}

// Gives a number, a boolean or a string as the host sees one; a string stays Lua's. Returns false,
// and leaves `value` alone, for any other type.
bool mdi_to_value(lua_State *L, int index, md25_value *value);

// The errors of the two checks below.
_Noreturn void mdi_refuse_number(lua_State *L, int index, const char *what);
_Noreturn void mdi_refuse_follower(lua_State *L, const part *p);

// A finite number. `what` names it in the error.
static inline double mdi_check_number(lua_State *L, int index, const char *what) {
  double value;
  if (!to_number(L, index, &value) || !(fabs(value) <= LARGEST_NUMBER))
    mdi_refuse_number(L, index, what);
  return value;
}

// Raises an error if the part follows another, and so does not choose its own scenes.
static inline void mdi_check_leads(lua_State *L, const part *p) {
  if (p->follows) mdi_refuse_follower(L, p);
}

#endif
