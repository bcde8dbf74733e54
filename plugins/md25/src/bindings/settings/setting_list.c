#include "bindings/settings/setting_list.h"

#include "bindings/arguments.h"
#include "sandbox/frozen_table.h"
#include "sandbox/stdlib.h"

#include <math.h>
#include <stdio.h>

// ---- Names -------------------------------------------------------------------------------------

static bool can_follow_a_dot(const char *key, size_t length) {
  static const char *const reserved[] = {"and",   "break", "do",       "else", "elseif", "end",
                                         "false", "for",   "function", "goto", "if",     "in",
                                         "local", "nil",   "not",      "or",   "repeat", "return",
                                         "then",  "true",  "until",    "while"};
  for (size_t i = 0; i < length; i++) {
    int lower = key[i] | 0x20;
    if (!(lower >= 'a' && lower <= 'z') && key[i] != '_' && !(i > 0 && is_digit(key[i])))
      return false;
  }
  for (int i = 0; i < COUNT_OF(reserved); i++) {
    if (strcmp(key, reserved[i]) == 0) return false;
  }
  return length > 0;
}

static void push_quoted(lua_State *L, const char *text, size_t length) {
  lua_pushliteral(L, "\"");
  for (size_t i = 0; i < length; i++) {
    unsigned char byte = (unsigned char)text[i];
    bool plain = byte >= ' ' && byte != 0x7F && byte != '"' && byte != '\\';
    char piece[8];
    snprintf(piece, sizeof piece, plain ? "%c" : "\\%03d", byte);
    lua_pushstring(L, piece);
    lua_concat(L, 2);
  }
  lua_pushliteral(L, "\"");
  lua_concat(L, 2);
}

// Pushes the name of what the table called `outer` holds under a key. The outermost is called "".
static const char *push_name(lua_State *L, const char *outer, int key) {
  size_t length = 0;
  const char *text = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &length) : NULL;
  if (text && can_follow_a_dot(text, length))
    return lua_pushfstring(L, *outer ? "%s.%s" : "%s%s", outer, text);
  if (text) {
    push_quoted(L, text, length);
  } else {
    mdi_push_text(L, key);
  }
  return lua_pushfstring(L, "%s[%s]", outer, lua_tostring(L, -1));
}

// ---- Values ------------------------------------------------------------------------------------

static void describe(lua_State *L, int index, md25_setting *into) {
  if (lua_istable(L, index)) into->kind = MD25_SETTING_TABLE;
  if (lua_isfunction(L, index)) into->kind = MD25_SETTING_FUNCTION;
  if (mdi_to_value(L, index, &into->value) && into->value.text)
    into->value.text = mdi_keep_string(L, &context_of(L)->memory, into->value.text);
}

static const md25_value *find_override(override_list overrides, const md25_setting *setting) {
  for (int i = 0; setting->kind == MD25_SETTING_VALUE && i < overrides.count; i++) {
    const md25_override *item = &overrides.items[i];
    bool is_valid =
        item->value.type == MD25_TEXT ? item->value.text != NULL : !isnan(item->value.number);
    if (is_valid && item->value.type == setting->value.type && item->name &&
        strcmp(item->name, setting->name) == 0)
      return &item->value;
  }
  return NULL;
}

// A whole number is an integer, as it would be if it were written in the file.
static void push_value(lua_State *L, const md25_value *value) {
  if (value->type == MD25_TEXT) {
    lua_pushstring(L, value->text);
  } else if (value->type == MD25_FLAG) {
    lua_pushboolean(L, value->number != 0);
  } else if (value->number == floor(value->number) && fabs(value->number) < 1e15) {
    lua_pushinteger(L, (lua_Integer)value->number);
  } else {
    lua_pushnumber(L, value->number);
  }
}

// ---- The list ----------------------------------------------------------------------------------

// Returns its number.
static int append(lua_State *L, md25_setting setting) {
  rules_context *context = context_of(L);
  setting_list *list = &context->setting_list;
  md25_setting *items =
      mdi_grow(context->box.host, list->items, list->count, &list->capacity, sizeof *items);
  if (!items) mdi_raise(L, "out of memory");
  list->items = items;
  items[list->count] = setting;
  return list->count++;
}

// Lists what is in the table on top, which has the number `parent` and the name `outer`.
static void list_table(lua_State *L, override_list overrides, int parent, const char *outer) {
  grow_lua_stack(L);
  mdi_thaw(L, -1);
  int table = lua_gettop(L), count = mdi_push_sorted_keys(L, table);
  int keys = table + 1, key = table + 2, value = table + 3;
  for (int i = 1; i <= count; i++, lua_settop(L, keys)) {
    lua_rawgeti(L, keys, i);
    lua_pushvalue(L, key);
    lua_rawget(L, table);
    md25_setting setting = {.size = sizeof setting, .parent = parent};
    setting.name = mdi_keep_string(L, &context_of(L)->memory, push_name(L, outer, key));
    lua_settop(L, value);
    describe(L, value, &setting);
    int number = append(L, setting);
    if (setting.kind == MD25_SETTING_TABLE) list_table(L, overrides, number, setting.name);

    const md25_value *tried = find_override(overrides, &setting);
    if (!tried) continue;
    lua_pop(L, 1);
    push_value(L, tried);
    lua_rawset(L, table);
  }
}

void mdi_list_settings(lua_State *L, override_list overrides) {
  int base = lua_gettop(L);
  context_of(L)->setting_list.is_made = true;
  lua_rawgeti(L, LUA_REGISTRYINDEX, context_of(L)->refs.settings);
  list_table(L, overrides, -1, "");
  lua_settop(L, base);
}
