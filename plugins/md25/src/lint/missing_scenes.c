#include "lint/missing_scenes.h"

#include "lint/guards.h"
#include "sandbox/frozen_table.h"
#include "sandbox/stdlib.h"

typedef struct search {
  reading *reading;
  bool stand_in;
  bool has_prefixes;    // some file calls part:prefix
  bool asks_settings;   // a setting is given to a question
  bool bars_transition; // so a state of some machine may never be entered
  node_list *asked;     // the strings that may be given to a question
  const node *use;      // the call or the store whose names are being checked
} search;

// ---- The character's scenes --------------------------------------------------------------------

// Whether a scene is NAME, or PREFIX_NAME if there may be prefixes.
static bool stands_for(const search *s, span scene_name, const char *name) {
  int start = scene_name.length - (int)strlen(name);
  if (start < 0 || (start > 0 && !(s->has_prefixes && scene_name.start[start - 1] == '_')))
    return false;
  return mdi_span_is((span){scene_name.start + start, scene_name.length - start}, name);
}

// NAME, given NAME_a.
static span without_variant(span name) {
  bool is_variant = name.length > 2 && name.start[name.length - 2] == '_' &&
                    is_letter(name.start[name.length - 1]);
  return (span){name.start, name.length - (is_variant ? 2 : 0)};
}

// Looks in one track, or in all if that is -1. It offers `nearest` the names that it passes.
static bool has_scene(const search *s, int only_track, suggestion *nearest, bool as_variants) {
  const md25_character *character = s->reading->context->character;
  for (int t = 0; t < character->track_count; t++) {
    const scene_list *scenes = &character->tracks[t].scenes;
    if (only_track >= 0 && t != only_track) continue;
    if (mdi_find_scene(scenes, nearest->wanted) >= 0) return true;
    for (int i = 0; i < scenes->count && (s->reading->work_left -= 10) > 0; i++) {
      span name = whole_text(scenes->items[i].info.name);
      if (stands_for(s, name, nearest->wanted)) return true;
      if (as_variants && stands_for(s, without_variant(name), nearest->wanted)) return true;
      mdi_suggest(nearest, name.start);
    }
  }
  return false;
}

static bool is_asked(const search *s, const char *name) {
  for (const node_list *a = s->asked; a && --s->reading->work_left > 0; a = a->next) {
    if (mdi_span_is(a->item->text, name)) return true;
  }
  return false;
}

// The first string that spells a name, outside the stock rules if it is there too. For a name that
// the rules work out, it is where they begin.
static const node *find_string(reading *r, const char *name) {
  const node *found = r->tree.first;
  for (const node *n = r->tree.first; n && --r->work_left > 0; n = n->next) {
    if (n->type != NODE_STRING || !spells(n->text, name)) continue;
    found = n;
    if (!r->is_stock[n->source]) break;
  }
  return found;
}

static void warn(const search *s, const node *where, const char *lack, const suggestion *nearest) {
  lua_State *L = s->reading->lua;
  int top = lua_gettop(L);
  mdi_warn_at(s->reading, where,
              lua_pushfstring(L, "%s \"%s\"; %s", lack, nearest->wanted, mdi_advise(nearest).text));
  lua_settop(L, top);
}

// ---- Names that are asked about ----------------------------------------------------------------

// Notes every string that may be in a value, or in a table that it comes from.
static void note_asked(search *s, const node *n) {
  reading *r = s->reading;
  if (!n || !enter(r)) return;
  n = mdi_source_of_value(r, n);
  if (n->type == NODE_STRING && (r->work_left -= 20) > 0)
    mdi_prepend_node(r->lua, &r->tree, &s->asked, n);
  s->asks_settings |= mdi_meaning_of(r, n).role == ROLE_SETTINGS;
  variable *v = n->variable;
  node_list *values = v ? v->values : n->items;
  if (v) v->values = NULL; // so that one which is made from itself is gone through once
  for (const node_list *i = values; i && r->work_left > 0; i = i->next) note_asked(s, i->item);
  if (v) v->values = values;
  note_asked(s, n->left);
  if (n->type != NODE_INDEX) note_asked(s, n->right);
  leave(r);
}

// ---- Names that are played ---------------------------------------------------------------------

// Running the rules has named that mistake already.
static bool has_failed_at(const sandbox *box, const node *n) {
  for (int i = 0; i < box->report_count; i++) {
    if (box->failed_at[i].file == box->sources[n->source].path && box->failed_at[i].line == n->line)
      return true;
  }
  return false;
}

static void check_name(search *s, const node *name) {
  reading *r = s->reading;
  if (name->text.length > MAX_STRING_BYTES || (r->work_left -= name->text.length) <= 0) return;
  suggestion nearest = {.wanted = mdi_keep_span(r, name->text)};
  if (strchr(nearest.wanted, '\\') || has_scene(s, -1, &nearest, false)) return;
  if (is_asked(s, nearest.wanted) || has_failed_at(&r->context->box, s->use)) return;
  if (s->bars_transition && !nearest.close) return;
  if (!mdi_is_guarded(r, s->use) && !mdi_is_guarded(r, name))
    warn(s, name, "no part has the scene", &nearest);
}

// Checks a setting's name, or its list of names, and pops it.
static void check_setting(search *s) {
  lua_State *L = s->reading->lua;
  int value = lua_gettop(L), count = lua_istable(L, value) ? (int)lua_rawlen(L, value) : 1;
  for (int i = 1; i <= count && !s->asks_settings; i++, lua_settop(L, value)) {
    if (lua_istable(L, value)) lua_rawgeti(L, value, i);
    if (lua_type(L, -1) != LUA_TSTRING) continue;
    const node *name = find_string(s->reading, lua_tostring(L, -1));
    if (name->type == NODE_STRING && spells(name->text, lua_tostring(L, -1))) check_name(s, name);
  }
  lua_settop(L, value - 1);
}

// Whether `n`, which may be NULL, reads a variable. For a parameter, any other that is not one of
// md25's objects counts too, as each call brings its own pair.
static bool reads_variable(reading *r, const node *n, const variable *v) {
  if (!n) return false;
  if (!enter(r)) return true;
  bool is_paired = v->is_parameter && n->variable && n->variable->is_parameter;
  bool found = n->variable == v || (is_paired && !mdi_meaning_of(r, n).role) ||
               reads_variable(r, n->left, v) || reads_variable(r, n->right, v);
  for (const node_list *a = n->items; a && !found; a = a->next)
    found = reads_variable(r, a->item, v);
  leave(r);
  return found;
}

// A variable's values all reach its use unless the rules look at it first, or work on it.
static bool passes_values_on(reading *r, const node *use) {
  const variable *v = use->variable;
  for (const guard *g = use->guard; g; g = g->outer) {
    if (reads_variable(r, g->condition, v)) return false;
  }
  for (const node_list *i = v->values; i && v->is_assigned; i = i->next) {
    const node *value = i->item;
    if (value->type != NODE_STRING && (value->type != NODE_OTHER || value->left)) return false;
  }
  return !v->is_examined;
}

// Whether the rules may replace or remove an item of a table.
static bool is_edited(reading *r, const node *table) {
  for (const node *n = r->tree.first; n && --r->work_left > 0; n = n->next) {
    const node *object = n->type == NODE_STORE ? n->left->left : NULL;
    if (mdi_calls_member(n, "remove")) object = item_at(n->items, 0);
    if (object && mdi_may_be(r, object, table)) return true;
  }
  return false;
}

// Whether `n` is the item of a `for`, or `list[math.random(...)]`.
static bool picks_any_item(reading *r, const node *n) {
  if (n->type != NODE_INDEX) return false;
  return !n->right || mdi_calls_member(mdi_source_of_value(r, n->right), "random");
}

// Checks each string that is certain to be played if its branch runs. `n` may be NULL.
static void check_names(search *s, const node *n) {
  reading *r = s->reading;
  if (!n || (n->variable && !passes_values_on(r, n)) || !enter(r)) return;
  const node *made = mdi_source_of_value(r, n);
  if (made != n) {
    check_names(s, made);
  } else if (n->type == NODE_STRING) {
    check_name(s, n);
  } else if (n->variable || (n->type == NODE_TABLE && !is_edited(r, n))) {
    for (const node_list *i = n->variable ? n->variable->values : n->items; i && r->work_left > 0;
         i = i->next)
      check_names(s, i->item);
  } else if (n->type == NODE_OR || n->type == NODE_AND || (n->type == NODE_FIELD && !n->left)) {
    if (n->type == NODE_OR) check_names(s, n->left);
    check_names(s, n->right);
  } else if (picks_any_item(r, n)) {
    check_names(s, n->left);
  } else if (mdi_owner_of_call(r, n, "cycle").role == ROLE_MD25) {
    check_names(s, item_at(n->items, 0));
  } else if (!mdi_is_guarded(r, n) && mdi_push_setting_value(r, n)) {
    check_setting(s);
  }
  leave(r);
}

static void check_use(search *s, const node *n) {
  bool is_call = n->type == NODE_CALL;
  if (!is_call && (n->type != NODE_STORE || mdi_meaning_of(s->reading, n->left).role != ROLE_FRAME))
    return;
  meaning target =
      is_call ? mdi_target_of_play(s->reading, n) : mdi_meaning_of(s->reading, n->left->left);
  bool is_named = target.role == ROLE_PART && target.index >= 0;
  bool is_any = target.role == ROLE_RIG || (target.role == ROLE_PART && target.index == SOME_PART);
  s->use = n;
  if (is_named || (is_any && !s->stand_in))
    check_names(s, is_call ? item_at(n->items, 1) : n->right);
}

// ---- Names that are wanted ---------------------------------------------------------------------

// The list is on top of the stack.
static void check_wanted(const search *s, const char *part_name) {
  lua_State *L = s->reading->lua;
  const md25_character *character = s->reading->context->character;
  int list = lua_gettop(L), index = mdi_find_part(character, part_name);
  if ((index < 0 && strcmp(part_name, "rig") != 0) || !mdi_thaw(L, list)) return;
  for (int i = 1; lua_rawgeti(L, list, i) == LUA_TSTRING; i++, lua_settop(L, list)) {
    suggestion nearest = {.wanted = lua_tostring(L, -1)};
    if (has_scene(s, index < 0 ? -1 : character->parts[index].track, &nearest, true)) continue;
    if (is_asked(s, nearest.wanted)) continue;
    warn(s, find_string(s->reading, nearest.wanted),
         index < 0 ? "nothing will play, as no part has the scene"
                   : lua_pushfstring(L, "nothing will play, as the %s has no scene", part_name),
         &nearest);
  }
}

static void check_wants(const search *s) {
  lua_State *L = s->reading->lua;
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->reading->context->refs.rule_sets);
  int sets = lua_gettop(L), wants = sets + 2, keys = sets + 3;
  for (int i = 1; lua_rawgeti(L, sets, i) == LUA_TTABLE; i++, lua_settop(L, sets)) {
    lua_pushliteral(L, "wants");
    lua_rawget(L, -2);
    int count = mdi_thaw(L, wants) ? mdi_push_sorted_keys(L, wants) : 0;
    for (int k = 1; k <= count; k++, lua_settop(L, keys)) {
      if (lua_rawgeti(L, keys, k) != LUA_TSTRING) continue;
      lua_pushvalue(L, -1);
      lua_rawget(L, wants);
      check_wanted(s, lua_tostring(L, -2));
    }
  }
  lua_settop(L, sets - 1);
}

void mdi_lint_scenes(reading *r, bool stand_in) {
  search s = {.reading = r, .stand_in = stand_in};
  bool lists_scenes = false; // then any condition may be a guard
  for (const node *n = r->tree.first; n; n = n->next) {
    s.has_prefixes |= mdi_calls_member(n, "prefix");
    if (r->is_stock[n->source]) continue;
    lists_scenes |= mdi_calls_member(n, "scenes");
    if (mdi_is_question(n)) note_asked(&s, item_at(n->items, 1));
    s.bars_transition |=
        n->type == NODE_RETURN && n->owner->is_condition && mdi_may_bar(r, n->left, true);
  }
  for (const node *n = r->tree.first; n && !lists_scenes; n = n->next) {
    if (!r->is_stock[n->source]) check_use(&s, n);
  }
  check_wants(&s);
}
