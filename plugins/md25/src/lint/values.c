#include "lint/values.h"

#include "sandbox/frozen_table.h"

bool mdi_calls_member(const node *n, const char *name) {
  if (n->type != NODE_CALL || n->left->type != NODE_INDEX) return false;
  return n->left->right->type == NODE_STRING && spells(n->left->right->text, name);
}

const char *mdi_keep_span(reading *r, span text) {
  char *copy = mdi_keep_array(r->lua, &r->tree.memory, text.length + 1, 1);
  return memcpy(copy, text.start, (size_t)text.length);
}

void mdi_warn_at(reading *r, const node *n, const char *text) {
  sandbox *box = sandbox_of(r->lua);
  if (r->is_stock[n->source] || r->work_left <= 0) return;
  mdi_report_once(box, MD25_WARNING, (place){box->sources[n->source].path, n->line}, text);
}

// ---- Where a value was made --------------------------------------------------------------------

// The string that an expression is certain to be, or NULL. `n` may be NULL.
static const node *string_of(reading *r, const node *n) {
  if (n) n = mdi_source_of_value(r, n);
  return n && n->type == NODE_STRING ? n : NULL;
}

static const node *required_name(reading *r, const node *call) {
  bool is_require = call->left->type == NODE_GLOBAL && spells(call->left->text, "require");
  return is_require ? string_of(r, item_at(call->items, 0)) : NULL;
}

static bool is_file_of_module(const char *path, span module) {
  int start = (int)strlen(path) - module.length - (int)strlen(".lua");
  if (start < 0 || (start > 0 && path[start - 1] != '/')) return false;
  for (int i = 0; i < module.length; i++) {
    if (path[start + i] != (module.start[i] == '.' ? '/' : module.start[i])) return false;
  }
  return true;
}

// What the module returns, if just one other file has its name.
static const node *result_of_module(reading *r, const node *name) {
  const sandbox *box = &r->context->box;
  const node *result = NULL;
  int count = 0;
  for (int i = 0; i < box->source_count; i++, r->work_left--) {
    if (i == name->source || !is_file_of_module(box->sources[i].path, name->text)) continue;
    result = r->tree.results[i];
    count++;
  }
  return count == 1 ? result : NULL;
}

static const node *result_of_call(reading *r, const node *call) {
  const node *module = required_name(r, call);
  if (module) return result_of_module(r, module);
  const function *callee = mdi_source_of_value(r, call->left)->function;
  return callee ? callee->result : NULL;
}

bool mdi_may_be(reading *r, const node *n, const node *made) {
  n = mdi_source_of_value(r, n);
  for (const node_list *i = n->variable ? n->variable->values : NULL; i; i = i->next) {
    if (r->work_left <= 0 || mdi_source_of_value(r, i->item) == made) return true;
  }
  return n == made;
}

static bool is_key(const node *written, const node *key) {
  return written && written->type == NODE_STRING && same_text(written->text, key->text);
}

// A field's value, if it is given just one, and no store that might be to this table has its key.
static const node *value_of_field(reading *r, const node *index) {
  const node *table = mdi_source_of_value(r, index->left);
  const node *key = table->type == NODE_TABLE ? string_of(r, index->right) : NULL, *value = NULL;
  if (!key) return NULL;
  int count = 0;
  for (const node_list *f = table->items; f && --r->work_left > 0; f = f->next) {
    if (is_key(f->item->left, key)) value = f->item->right, count++;
  }
  for (const node_list *s = r->stores; s && --r->work_left > 0; s = s->next) {
    const node *target = s->item->left, *object = target->left;
    bool has_key = is_key(target->right, key);
    if (!has_key && (target->right->type == NODE_STRING || !object->variable)) continue;
    if (object->variable) object = mdi_source_of_value(r, object);
    if (object == table && has_key) {
      value = s->item->right, count++;
    } else if (has_key ? object->type != NODE_TABLE : mdi_may_be(r, object, table)) {
      return NULL;
    }
  }
  return count == 1 ? value : NULL;
}

const node *mdi_source_of_value(reading *r, const node *n) {
  if (!enter(r)) return n;
  const node *earlier = NULL;
  const variable *v = n->variable;
  if (v && !v->is_parameter && !v->is_assigned) earlier = item_at(v->values, 0);
  if (n->type == NODE_INDEX) earlier = value_of_field(r, n);
  if (n->type == NODE_CALL) earlier = result_of_call(r, n);
  if (earlier) n = mdi_source_of_value(r, earlier);
  leave(r);
  return n;
}

// ---- What a value is to md25 -------------------------------------------------------------------

static const meaning unknown = {ROLE_UNKNOWN, 0};

static meaning either(meaning a, meaning b) {
  if (a.role != b.role) return unknown;
  if (a.role != ROLE_PART || a.index == b.index) return a;
  return (meaning){ROLE_PART,
                   a.index == ABSENT_PART || b.index == ABSENT_PART ? ABSENT_PART : SOME_PART};
}

static meaning meaning_of_variable(reading *r, variable *v) {
  if (v->has_meaning || !v->values) return v->meaning;
  v->has_meaning = true;
  meaning all = mdi_meaning_of(r, v->values->item);
  for (const node_list *other = v->values->next; other && all.role; other = other->next)
    all = either(all, mdi_meaning_of(r, other->item));
  return v->meaning = all;
}

static meaning part_named(const reading *r, const node *name) {
  const md25_character *character = r->context->character;
  for (int i = 0; name && i < character->part_count; i++) {
    if (spells(name->text, character->parts[i].info.name)) return (meaning){ROLE_PART, i};
  }
  return (meaning){ROLE_PART, name ? ABSENT_PART : SOME_PART};
}

static meaning event_named(const reading *r, span name) {
  for (int i = 0; i < r->context->input_count; i++) {
    const md25_input_info *info = &r->context->inputs[i];
    if (info->type == MD25_EVENT && spells(name, info->name)) return (meaning){ROLE_EVENT, i};
  }
  return unknown;
}

static meaning field_of_part(span key) {
  static const struct {
    const char *key;
    role role;
  } fields[] = {{"frame", ROLE_FRAME},  {"frame2", ROLE_FRAME}, {"frame3", ROLE_FRAME},
                {"frame4", ROLE_FRAME}, {"scene", ROLE_SCENE},  {"first_scene", ROLE_TRAIT},
                {"name", ROLE_TRAIT},   {"model", ROLE_TRAIT},  {"skin", ROLE_TRAIT},
                {"fixed", ROLE_TRAIT}};
  for (int i = 0; i < COUNT_OF(fields); i++) {
    if (spells(key, fields[i].key)) return (meaning){fields[i].role, 0};
  }
  return unknown;
}

static meaning meaning_of_index(reading *r, const node *n) {
  role object = mdi_meaning_of(r, n->left).role;
  const node *key = object ? string_of(r, n->right) : NULL;
  if (object == ROLE_RIG) return part_named(r, key);
  if (!key) return unknown;
  if (object == ROLE_INPUT) return event_named(r, key->text);
  if (object == ROLE_PART) return field_of_part(key->text);
  return object == ROLE_MD25 && spells(key->text, "character") ? (meaning){ROLE_RIG, 0} : unknown;
}

static meaning meaning_of_call(reading *r, const node *n) {
  const node *module = required_name(r, n);
  if (module && spells(module->text, "md25")) return (meaning){ROLE_MD25, 0};
  bool is_root = mdi_calls_member(n, "root");
  if (!is_root && !mdi_calls_member(n, "part")) return unknown;
  if (mdi_meaning_of(r, n->left->left).role != ROLE_RIG) return unknown;
  return part_named(r, is_root ? NULL : string_of(r, item_at(n->items, 1)));
}

// Of `a or b`, and of `c and a or b`.
static meaning meaning_of_choice(reading *r, const node *n) {
  const node *first = n->left->type == NODE_AND ? n->left->right : n->left;
  return either(mdi_meaning_of(r, first), mdi_meaning_of(r, n->right));
}

meaning mdi_meaning_of(reading *r, const node *n) {
  if (!enter(r)) return unknown;
  n = mdi_source_of_value(r, n);
  meaning found = unknown;
  if (n->variable) found = meaning_of_variable(r, n->variable);
  if (n->type == NODE_INDEX) found = meaning_of_index(r, n);
  if (n->type == NODE_CALL) found = meaning_of_call(r, n);
  if (n->type == NODE_KEY && mdi_meaning_of(r, n->left).role == ROLE_RIG) found.role = ROLE_TRAIT;
  if (n->type == NODE_OR) found = meaning_of_choice(r, n);
  leave(r);
  return found;
}

meaning mdi_owner_of_call(reading *r, const node *n, const char *name) {
  if (n->type != NODE_CALL) return unknown;
  const node *callee = n->left->variable ? mdi_source_of_value(r, n->left) : n->left;
  bool is_member = callee->type == NODE_INDEX && callee->right &&
                   callee->right->type == NODE_STRING && spells(callee->right->text, name);
  return is_member ? mdi_meaning_of(r, callee->left) : unknown;
}

meaning mdi_target_of_play(reading *r, const node *n) {
  static const char *const methods[] = {"play", "oneshot", "move"};
  for (int i = 0; i < COUNT_OF(methods); i++) {
    role owner = mdi_owner_of_call(r, n, methods[i]).role;
    if ((owner == ROLE_RIG || owner == ROLE_PART) && n->items)
      return mdi_meaning_of(r, n->items->item);
  }
  return unknown;
}

// ---- Settings ----------------------------------------------------------------------------------

const node *mdi_push_setting_value(reading *r, const node *n) {
  lua_State *L = r->lua;
  n = mdi_source_of_value(r, n);
  const node *key = n->type == NODE_INDEX ? string_of(r, n->right) : NULL;
  if (!key || key->text.length > MAX_STRING_BYTES || !enter(r)) return NULL;
  grow_lua_stack(L);
  bool is_outermost = mdi_meaning_of(r, n->left).role == ROLE_SETTINGS;
  if (is_outermost) lua_rawgeti(L, LUA_REGISTRYINDEX, r->context->refs.settings);
  bool found = is_outermost || mdi_push_setting_value(r, n->left);
  leave(r);
  if (!found) return NULL;
  if (!mdi_thaw(L, -1)) {
    lua_pop(L, 1);
    return NULL;
  }
  lua_pushlstring(L, key->text.start, (size_t)key->text.length);
  lua_rawget(L, -2);
  lua_remove(L, -2);
  mdi_thaw(L, -1);
  return key;
}

int mdi_type_of_setting(reading *r, const node *n) {
  if (!mdi_push_setting_value(r, n)) return LUA_TNONE;
  int type = lua_type(r->lua, -1);
  lua_pop(r->lua, 1);
  return type;
}

// ---- Parameters --------------------------------------------------------------------------------

static void give_roles(function *f, bool is_condition) {
  static const role of_update[] = {ROLE_RIG, ROLE_INPUT, ROLE_STATE, ROLE_SETTINGS},
                    of_condition[] = {ROLE_INPUT, ROLE_STATE, ROLE_SETTINGS, ROLE_UNKNOWN};
  f->is_condition = is_condition;
  variable *v = f->last_parameter;
  for (int i = f->parameter_count; i-- > 0; v = v->outer) {
    v->has_meaning = true;
    if (i < COUNT_OF(of_update)) v->meaning.role = (is_condition ? of_condition : of_update)[i];
  }
}

// Finds the text of the function under a key of the table on top of the stack. Lua tells only its
// lines, so of several that end on one line, it is those that were written for that key.
static void link_callback(reading *r, const char *key, bool is_condition) {
  lua_State *L = r->lua;
  lua_Debug about;
  lua_pushstring(L, key);
  if (lua_rawget(L, -2) != LUA_TFUNCTION || lua_iscfunction(L, -1)) {
    lua_pop(L, 1);
    return;
  }
  int source_index = mdi_function_source(L, -1), count = 0;
  lua_getinfo(L, ">Su", &about);
  function *found = NULL;
  for (const node *n = r->tree.first; n && --r->work_left > 0; n = n->next) {
    function *f = n->function;
    if (!f || n->source != source_index || f->last_line != about.lastlinedefined) continue;
    if (f->parameter_count != about.nparams) continue;
    if (spells(f->name, key)) give_roles(f, is_condition);
    found = f, count++;
  }
  if (count == 1) give_roles(found, is_condition);
}

typedef void table_visitor(reading *r);

// Calls `visit` with each table of a list on top of the stack. Pops the list, which may be nil.
static void visit_list(reading *r, table_visitor *visit) {
  lua_State *L = r->lua;
  int list = lua_gettop(L);
  grow_lua_stack(L);
  for (int i = 1; mdi_thaw(L, list) && lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
    if (mdi_thaw(L, list + 1)) visit(r);
    lua_settop(L, list);
  }
  lua_settop(L, list - 1);
}

static void visit_field(reading *r, const char *key, table_visitor *visit) {
  lua_pushstring(r->lua, key);
  lua_rawget(r->lua, -2);
  visit_list(r, visit);
}

static void link_state(reading *r) {
  link_callback(r, "enter", false);
  link_callback(r, "update", false);
}

static void link_transition(reading *r) {
  link_callback(r, "when", true);
  link_callback(r, "unless", true);
}

static void link_machine(reading *r) {
  visit_field(r, "states", link_state);
  visit_field(r, "transitions", link_transition);
}

static void link_rules(reading *r) {
  link_callback(r, "before", false);
  link_callback(r, "update", false);
  visit_field(r, "machines", link_machine);
}

static void link_call(reading *r, const node *call) {
  static const node not_given = {.type = NODE_OTHER};
  function *f = mdi_source_of_value(r, call->left)->function;
  if (!f) return;
  mdi_prepend_node(r->lua, &r->tree, &f->calls, call);
  variable *v = f->last_parameter;
  for (int i = f->parameter_count; i-- > 0 && (r->work_left -= 20) > 0; v = v->outer) {
    const node *argument = item_at(call->items, i);
    mdi_prepend_node(r->lua, &r->tree, &v->values, argument ? argument : &not_given);
  }
}

void mdi_link_calls(reading *r) {
  for (const node *n = r->tree.first; n; n = n->next) {
    if (n->type == NODE_STORE) mdi_prepend_node(r->lua, &r->tree, &r->stores, n);
  }
  for (const node *n = r->tree.first; n; n = n->next) {
    if (n->type == NODE_CALL) link_call(r, n);
  }
  lua_rawgeti(r->lua, LUA_REGISTRYINDEX, r->context->refs.rule_sets);
  visit_list(r, link_rules);
}
