// What is certain about an expression's value, whichever way the rules run.
#ifndef MD25_LINT_VALUES_H
#define MD25_LINT_VALUES_H

#include "bindings/context.h"
#include "lint/syntax.h"

// One reading of a program's files.
typedef struct reading {
  lua_State *lua;
  const rules_context *context;
  syntax tree;
  node_list *stores;          // every NODE_STORE
  bool is_stock[MAX_SOURCES]; // such a file is followed into, but not warned of
  int64_t work_left;          // in steps; at 0 nothing more is certain, and nothing is reported
  int depth;                  // of the steps in progress
  bool in_relay;              // guards.c is looking at what gave a value
} reading;

// Each step of a search that may go round, or far, begins with `enter`, and if that allows it, ends
// with `leave`.
static inline bool enter(reading *r) {
  enum { MAX_DEPTH = 64 };
  if (r->depth == MAX_DEPTH || --r->work_left <= 0) return false;
  r->depth++;
  return true;
}

static inline void leave(reading *r) {
  r->depth--;
}

// Gives parameters their values: md25's own to the functions that it calls, and the arguments of
// each call whose function is certain. Call it once, after parsing.
void mdi_link_calls(reading *r);

// The expression that made a value, by way of variables that never change, fields, results and
// `require`. It is `n` itself if that is as far as is certain.
const node *mdi_source_of_value(reading *r, const node *n);

// Whether `n` is the value that an expression made, or a variable or a parameter that is given it.
bool mdi_may_be(reading *r, const node *n, const node *made);

meaning mdi_meaning_of(reading *r, const node *n);

// Whether `n` is a call of a field or a method of this name.
bool mdi_calls_member(const node *n, const char *name);

// The same, but it may be by way of an alias, as after `local cycle = md25.cycle`. Returns what the
// member's owner is; that is unknown for any other node.
meaning mdi_owner_of_call(reading *r, const node *n, const char *name);

// The part or the rig that `n` plays a scene on, if it is a call of play, oneshot or move.
meaning mdi_target_of_play(reading *r, const node *n);

// If `n` is a setting, or a field of one at any depth, this pushes the value that the rules see,
// and returns its last key. Otherwise it returns NULL.
const node *mdi_push_setting_value(reading *r, const node *n);

// The Lua type of that value, or LUA_TNONE.
int mdi_type_of_setting(reading *r, const node *n);

// A terminated copy, which lasts as long as the reading.
const char *mdi_keep_span(reading *r, span text);

// Reports a warning at a node's line, unless that is in the stock rules.
void mdi_warn_at(reading *r, const node *n, const char *text);

#endif
