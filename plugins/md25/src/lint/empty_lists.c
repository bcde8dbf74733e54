#include "lint/empty_lists.h"

#include "lint/guards.h"

// Where a mod gives a setting its value: a field of that name, at best one that is `{}`. Failing
// that, it is the key itself.
static const node *find_declaration(reading *r, const node *key) {
  const node *named = key, *empty = NULL;
  for (const node *n = r->tree.first; n && --r->work_left > 0; n = n->next) {
    if (n->type != NODE_FIELD || !n->left || r->is_stock[n->source]) continue;
    if (!same_text(n->left->text, key->text)) continue;
    named = n;
    if (!empty && n->right->type == NODE_TABLE && !n->right->items) empty = n;
  }
  return empty ? empty : named;
}

static void check_setting(reading *r, const node *n) {
  lua_State *L = r->lua;
  int top = lua_gettop(L);
  const node *key = mdi_push_setting_value(r, n);
  if (key && lua_istable(L, -1) && lua_rawlen(L, -1) == 0) {
    mdi_warn_at(r, find_declaration(r, key),
                lua_pushfstring(L,
                                "the setting \"%s\" is an empty list, but the rules take a scene "
                                "from it; name at least one",
                                mdi_keep_span(r, key->text)));
  }
  lua_settop(L, top);
}

// `n`, which may be NULL, gives the list. `is_private` says that no other code can have filled it.
static void check_list(reading *r, const node *n, bool is_private) {
  if (!n || !enter(r)) return;
  const variable *v = n->variable;
  if (v) {
    const node_list *i = v->is_assigned || mdi_is_guarded(r, n) ? NULL : v->values;
    for (; i && r->work_left > 0; i = i->next)
      check_list(r, i->item, is_private && v->mention_count == 1);
  } else if (n->type == NODE_OR || n->type == NODE_AND) {
    if (n->type == NODE_OR) check_list(r, n->left, is_private);
    check_list(r, n->right, is_private && n->type == NODE_AND); // `list or {}` may never come to it
  } else if (n->type == NODE_TABLE && !n->items && is_private && !mdi_is_guarded(r, n)) {
    mdi_warn_at(r, n, "this list is empty, but the rules take a scene from it; name at least one");
  } else if (mdi_type_of_setting(r, n) == LUA_TTABLE && !mdi_is_guarded(r, n)) {
    check_setting(r, n);
  }
  leave(r);
}

void mdi_lint_empty_lists(reading *r) {
  for (const node *n = r->tree.first; n; n = n->next) {
    if (mdi_owner_of_call(r, n, "cycle").role == ROLE_MD25)
      check_list(r, item_at(n->items, 0), true);
    if (mdi_target_of_play(r, n).role) check_list(r, item_at(n->items, 1), true);
  }
}
