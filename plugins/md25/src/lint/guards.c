#include "lint/guards.h"

bool mdi_is_question(const node *n) {
  static const char *const methods[] = {"has", "first", "variants", "speed", "part"};
  for (int i = 0; i < COUNT_OF(methods); i++) {
    if (mdi_calls_member(n, methods[i])) return true;
  }
  return false;
}

// Whether `n` is a setting that may switch code off. A number is taken for one only where it is
// compared with a constant; any other is a threshold or a rate.
static bool is_switch(reading *r, const node *n) {
  if (n->type == NODE_COMPARE &&
      (n->left->type == NODE_CONSTANT || n->right->type == NODE_CONSTANT))
    return mdi_type_of_setting(r, n->left->type == NODE_CONSTANT ? n->right : n->left) != LUA_TNONE;
  int type = mdi_type_of_setting(r, n);
  return type != LUA_TNONE && type != LUA_TNUMBER;
}

static bool is_pcall(const node *n) {
  return n->type == NODE_CALL && n->left->type == NODE_GLOBAL &&
         (spells(n->left->text, "pcall") || spells(n->left->text, "xpcall"));
}

// Whether `n` is a call that tells characters apart, though it names no scene that may be missing.
static bool is_probe(const node *n) {
  return is_pcall(n) || mdi_calls_member(n, "cue_time") || mdi_calls_member(n, "loops");
}

// Whether a track has a scene. `only_track` may be -1, for any.
static bool has_scene(reading *r, int only_track, const node *name) {
  const md25_character *character = r->context->character;
  if ((r->work_left -= name->text.length) <= 0) return false;
  const char *text = mdi_keep_span(r, name->text);
  for (int t = 0; t < character->track_count; t++) {
    if (only_track >= 0 && t != only_track) continue;
    if (mdi_find_scene(&character->tracks[t].scenes, text) >= 0) return true;
  }
  return false;
}

// Whether `n` compares a part's scene with a name that the character lacks.
static bool awaits_absent_scene(reading *r, const node *n) {
  if (n->type != NODE_COMPARE) return false;
  bool scene_first = mdi_meaning_of(r, n->left).role == ROLE_SCENE;
  if (!scene_first && mdi_meaning_of(r, n->right).role != ROLE_SCENE) return false;
  const node *name = mdi_source_of_value(r, scene_first ? n->right : n->left);
  return name->type != NODE_STRING || !has_scene(r, -1, name);
}

static bool is_literal(const node *n) {
  return n->type == NODE_CONSTANT || n->type == NODE_STRING;
}

// Whether `n` is the same on every tick: it compares two literals, or is a named field of one of
// the rules' own tables, to which the text gives no certain value.
static bool is_fixed(reading *r, const node *n) {
  if (n->type == NODE_COMPARE)
    return is_literal(mdi_source_of_value(r, n->left)) &&
           is_literal(mdi_source_of_value(r, n->right));
  return n->type == NODE_INDEX && n->right && n->right->type == NODE_STRING &&
         mdi_source_of_value(r, n->left)->type == NODE_TABLE;
}

static bool depends_on_setup(reading *r, const node *n);

static bool is_barred(reading *r, const node *n) {
  for (const guard *g = n->guard; g; g = g->outer) {
    if (mdi_may_bar(r, g->condition, g->holds)) return true;
  }
  return false;
}

static bool is_set_up(reading *r, const node *value) {
  return is_barred(r, value) || depends_on_setup(r, value);
}

// Whether `n` is a variable, a key of the state or a function's result that may pass an answer on,
// as after `if b:has "swim" then state.mode = "swim" end`. A value may be made from itself, so this
// goes only one step.
static bool relays_setup(reading *r, const node *n) {
  if (r->in_relay) return false;
  r->in_relay = true;
  bool found = false;
  if (n->variable && n->variable->is_assigned) {
    for (const node_list *i = n->variable->values; i && !found; i = i->next)
      found = is_set_up(r, i->item);
  } else if (n->type == NODE_INDEX && n->right && mdi_meaning_of(r, n->left).role == ROLE_STATE) {
    for (const node_list *s = r->stores; s && !found && --r->work_left > 0; s = s->next)
      found = same_text(s->item->left->right->text, n->right->text) && is_set_up(r, s->item->right);
  } else if (n->type == NODE_CALL) {
    const function *callee = mdi_source_of_value(r, n->left)->function;
    for (const node *m = r->tree.first; callee && m && !found && --r->work_left > 0; m = m->next)
      found = m->type == NODE_RETURN && m->owner == callee && is_set_up(r, m->left);
  }
  r->in_relay = false;
  return found;
}

// Whether a value, which may be NULL, comes from the character or from a switch.
static bool depends_on_setup(reading *r, const node *n) {
  if (!n) return false;
  if (!enter(r)) return true;
  const node *made = mdi_source_of_value(r, n);
  bool found = mdi_is_question(made) || is_probe(made) || is_switch(r, made) ||
               awaits_absent_scene(r, made) || mdi_meaning_of(r, made).role == ROLE_TRAIT ||
               relays_setup(r, made);
  bool is_number = !found && mdi_type_of_setting(r, made) == LUA_TNUMBER;
  if (!found && !is_number && made->type != NODE_TABLE && !mdi_meaning_of(r, made).role) {
    const variable *v = made->variable;
    const node_list *i = !v ? made->items : v->is_assigned ? NULL : v->values;
    for (; i && !found; i = i->next, r->work_left--) found = depends_on_setup(r, i->item);
    found = found || depends_on_setup(r, made->left) || depends_on_setup(r, made->right);
  }
  leave(r);
  return found;
}

// What a call of `has` gives: 0, 1, or -1 if that is not certain.
static int answer_of_has(reading *r, const node *call) {
  const md25_character *character = r->context->character;
  const node *name = item_at(call->items, 1);
  if (name) name = mdi_source_of_value(r, name);
  if (!name || name->type != NODE_STRING) return -1;
  meaning asked = mdi_meaning_of(r, call->items->item);
  bool is_part = asked.role == ROLE_PART && asked.index >= 0;
  if (!is_part && asked.role != ROLE_RIG && rig_track_count(character) > 1) return -1;
  return has_scene(r, is_part ? character->parts[asked.index].track : -1, name);
}

bool mdi_may_bar(reading *r, const node *n, bool holds) {
  if (!enter(r)) return true;
  n = mdi_source_of_value(r, n);
  bool bars;
  if (n->type == NODE_NOT) {
    bars = mdi_may_bar(r, n->left, !holds);
  } else if (n->type == (holds ? NODE_AND : NODE_OR)) {
    bars = mdi_may_bar(r, n->left, holds) || mdi_may_bar(r, n->right, holds);
  } else if (n->type == NODE_AND || n->type == NODE_OR) {
    bars = mdi_may_bar(r, n->left, holds) && mdi_may_bar(r, n->right, holds);
  } else if (is_literal(n)) {
    bool is_false =
        n->type == NODE_CONSTANT && (spells(n->text, "false") || spells(n->text, "nil"));
    bars = is_false == holds;
  } else if (mdi_calls_member(n, "has")) {
    bars = answer_of_has(r, n) != holds;
  } else if (mdi_push_setting_value(r, n)) {
    bars = lua_toboolean(r->lua, -1) != holds;
    lua_pop(r->lua, 1);
  } else {
    bars = is_fixed(r, n) || depends_on_setup(r, n);
  }
  leave(r);
  return bars;
}

// Whether a function is written as the argument of a pcall, which catches what it raises.
static bool is_protected(reading *r, const function *f) {
  for (const node *n = r->tree.first; n && --r->work_left > 0; n = n->next) {
    if (!is_pcall(n) || !n->items) continue;
    if (mdi_source_of_value(r, n->items->item)->function == f) return true;
  }
  return false;
}

bool mdi_is_guarded(reading *r, const node *n) {
  if (!n->owner) return true; // an argument that was left out
  if (!enter(r)) return true;
  bool guarded = is_protected(r, n->owner) || is_barred(r, n);
  if (!guarded && n->owner->calls) {
    guarded = true;
    for (const node_list *call = n->owner->calls; call && guarded; call = call->next)
      guarded = call->item->owner == n->owner || mdi_is_guarded(r, call->item);
  }
  leave(r);
  return guarded;
}
