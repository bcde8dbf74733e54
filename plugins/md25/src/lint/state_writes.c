#include "lint/state_writes.h"

// The key of the state that a table is under, at any depth, or NULL.
static const node *key_in_state(reading *r, const node *table) {
  if (!enter(r)) return NULL;
  const node *n = mdi_source_of_value(r, table), *key = NULL;
  if (n->type == NODE_INDEX)
    key = mdi_meaning_of(r, n->left).role == ROLE_STATE ? n->right : key_in_state(r, n->left);
  leave(r);
  return key && key->type == NODE_STRING ? key : NULL;
}

static bool is_function(reading *r, const node *n) {
  n = mdi_source_of_value(r, n);
  if (n->type != NODE_GLOBAL) return n->type == NODE_FUNCTION;
  return spells(n->text, "print") || spells(n->text, "tostring") || spells(n->text, "error");
}

static bool is_blank(const node *n) {
  if (n->type == NODE_TABLE) return !n->items;
  return n->type == NODE_CONSTANT && (spells(n->text, "nil") || spells(n->text, "false"));
}

// Whether the rules take anything out from under a key, so that a function may be gone by the end
// of its tick.
static bool is_cleared(reading *r, const node *key) {
  for (const node *n = r->tree.first; n && --r->work_left > 0; n = n->next) {
    const node *table = mdi_calls_member(n, "remove") ? item_at(n->items, 0) : NULL;
    if (n->type == NODE_STORE && is_blank(n->right)) table = n->left;
    const node *other = table ? key_in_state(r, table) : NULL;
    if (other && same_text(other->text, key->text)) return true;
  }
  return false;
}

// The words are those of a failed save, so that a write which has run is named only once.
static void check_write(reading *r, const node *table, const node *value) {
  const node *key = value && is_function(r, value) ? key_in_state(r, table) : NULL;
  if (!key || is_cleared(r, key)) return;
  mdi_warn_at(r, table,
              lua_pushfstring(r->lua,
                              "cannot save state.%s, which holds a function; keep to plain data",
                              mdi_keep_span(r, key->text)));
  lua_pop(r->lua, 1);
}

void mdi_lint_state_writes(reading *r) {
  for (const node *n = r->tree.first; n; n = n->next) {
    if (r->is_stock[n->source]) continue;
    if (n->type == NODE_STORE) check_write(r, n->left->left, n->right);
    if (mdi_calls_member(n, "insert") && spells(n->left->left->text, "table"))
      check_write(r, item_at(n->items, 0), item_at(n->items, item_at(n->items, 2) ? 2 : 1));
  }
}
