#include "lint/conditions.h"

// The input's number, or -1 if `n` may be no event. A helper that uses its parameter as an event
// tests it only in case it was left out.
static int event_in(reading *r, const node *n) {
  if (n->variable && n->variable->is_parameter && n->variable->is_used) return -1;
  meaning found = mdi_meaning_of(r, n);
  return found.role == ROLE_EVENT ? found.index : -1;
}

static void warn_of_event(reading *r, const node *n, int event, const char *fault) {
  const char *name = r->context->inputs[event].name;
  mdi_warn_at(r, n,
              lua_pushfstring(r->lua,
                              "input.%s is an event, so %s; test input.%s.fresh, or "
                              "md25.within(input.%s, seconds)",
                              name, fault, name, name));
  lua_pop(r->lua, 1);
}

// Whether the same expression goes on to read the event that `n` tests. The first half of
// `event and event.fresh` is needless, but no mistake.
static bool is_read_later(reading *r, const node *n, int event) {
  for (const node *later = n->next; later && r->work_left > 0; later = later->next) {
    if (later->type == NODE_TEST || later->type == NODE_STORE || later->type == NODE_RETURN) break;
    if (later->guard != n->guard && event_in(r, later) == event) return true;
  }
  return false;
}

// `n` is taken as true or false.
static void check_test(reading *r, const node *n) {
  if (!enter(r)) return;
  const variable *v = n->variable;
  int event = n->type == NODE_OR ? -1 : event_in(r, n);
  if (event >= 0) {
    if (!is_read_later(r, n, event)) warn_of_event(r, n, event, "as a condition it is always true");
  } else if (n->type == NODE_AND) {
    check_test(r, n->right); // its left is a test wherever it stands
  } else if (n->type == NODE_OR) {
    check_test(r, n->left);
    check_test(r, n->right);
  } else if (v && !v->is_used && !v->is_assigned && v->values && !v->values->next) {
    check_test(r, v->values->item);
  }
  leave(r);
}

// Whether a value is certain to be a string.
static bool is_name(reading *r, const node *n) {
  if (!enter(r)) return false;
  n = mdi_source_of_value(r, n);
  bool found = n->type == NODE_STRING || mdi_meaning_of(r, n).role == ROLE_SCENE;
  if (n->type == NODE_OR) {
    found =
        is_name(r, n->left->type == NODE_AND ? n->left->right : n->left) && is_name(r, n->right);
  } else if (n->variable && n->variable->values && !n->variable->is_assigned) {
    found = true;
    for (const node_list *i = n->variable->values; i && found; i = i->next)
      found = is_name(r, i->item);
  }
  leave(r);
  return found;
}

static void check_comparison(reading *r, const node *n, const node *other) {
  other = mdi_source_of_value(r, other);
  int event = other->type == NODE_STRING || other->type == NODE_CONSTANT ? event_in(r, n) : -1;
  if (event >= 0 && !(spells(other->text, "nil") && is_read_later(r, n, event)))
    warn_of_event(r, n, event, "it never equals a plain value");
  if (mdi_meaning_of(r, n).role != ROLE_FRAME || !is_name(r, other)) return;
  const char *name = other->type == NODE_STRING
                         ? lua_pushfstring(r->lua, "\"%s\"", mdi_keep_span(r, other->text))
                         : lua_pushliteral(r->lua, "a name");
  mdi_warn_at(r, n,
              lua_pushfstring(r->lua,
                              "a part's frame reads back as a number, so it never equals %s; "
                              "compare its .scene, which is the name of the scene in .frame",
                              name));
  lua_pop(r->lua, 2);
}

void mdi_lint_conditions(reading *r) {
  for (const node *n = r->tree.first; n; n = n->next) {
    if (r->is_stock[n->source]) continue;
    if (n->type == NODE_TEST || n->type == NODE_NOT || n->type == NODE_AND ||
        (n->type == NODE_RETURN && n->owner->is_condition) ||
        (n->type == NODE_OR && event_in(r, n->left) >= 0 && event_in(r, n->right) >= 0)) {
      check_test(r, n->left);
    } else if (n->type == NODE_COMPARE) {
      check_comparison(r, n->left, n->right);
      check_comparison(r, n->right, n->left);
    }
  }
}
