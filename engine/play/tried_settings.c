#include "play/tried_settings.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void free_item(md25_override item) {
  free((char *)item.name);
  free((char *)item.value.text);
}

void tried_settings_free(tried_settings *self) {
  for (int i = 0; i < self->count; i++) free_item(self->items[i]);
  free(self->items);
  *self = (tried_settings){0};
}

static void append(tried_settings *self, const char *name, md25_value value) {
  if (value.text) value.text = text_copy(value.text);
  self->items = grow_array(self->items, self->count, sizeof *self->items);
  self->items[self->count++] = (md25_override){text_copy(name), value};
}

tried_settings tried_settings_copy(const tried_settings *self) {
  tried_settings copy = {0};
  for (int i = 0; i < self->count; i++) append(&copy, self->items[i].name, self->items[i].value);
  return copy;
}

static void replace(tried_settings *self, tried_settings with) {
  tried_settings_free(self);
  *self = with;
}

static bool is_declared_value(const md25_setting *setting, md25_value value) {
  return value.type == MD25_TEXT ? strcmp(value.text, setting->value.text) == 0
                                 : value.number == setting->value.number;
}

void tried_settings_set(tried_settings *self, const md25_setting *setting, md25_value value) {
  tried_settings next = {0};
  for (int i = 0; i < self->count; i++) {
    const md25_override *item = &self->items[i];
    if (strcmp(item->name, setting->name) != 0) append(&next, item->name, item->value);
  }
  if (!is_declared_value(setting, value)) append(&next, setting->name, value);
  replace(self, next);
}

const md25_value *tried_settings_find(const tried_settings *self, const md25_setting *setting) {
  for (int i = 0; setting->kind == MD25_SETTING_VALUE && i < self->count; i++) {
    const md25_override *item = &self->items[i];
    if (item->value.type == setting->value.type && strcmp(item->name, setting->name) == 0)
      return &item->value;
  }
  return NULL;
}

md25_value tried_settings_value(const tried_settings *self, const md25_setting *setting) {
  const md25_value *tried = tried_settings_find(self, setting);
  return tried ? *tried : setting->value;
}

void tried_settings_prune(tried_settings *self, const md25_api *api, md25_rules *rules) {
  tried_settings kept = {0};
  const md25_setting *setting;
  for (int i = 0; self->count > 0 && (setting = api->rules_setting(rules, i)); i++) {
    const md25_value *tried = tried_settings_find(self, setting);
    if (tried && !is_declared_value(setting, *tried)) append(&kept, setting->name, *tried);
  }
  replace(self, kept);
}

const char *setting_key(const md25_api *api, md25_rules *rules, const md25_setting *setting) {
  const md25_setting *table = api->rules_setting(rules, setting->parent);
  const char *key = setting->name + (table ? strlen(table->name) : 0);
  return key + (*key == '.');
}

// ---- As Lua ------------------------------------------------------------------------------------

typedef struct lua_writer {
  const tried_settings *tried;
  const md25_api *api;
  md25_rules *rules;
  char *text;
} lua_writer;

static void put(lua_writer *self, const char *piece) {
  char *longer = text_format("%s%s", self->text, piece);
  free(self->text);
  self->text = longer;
}

static void put_indent(lua_writer *self, int depth) {
  for (int i = 0; i < depth; i++) put(self, "  ");
}

static void put_string(lua_writer *self, const char *text) {
  put(self, "\"");
  for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
    char piece[8];
    bool is_control = *byte < ' ' || *byte == 0x7F;
    snprintf(piece, sizeof piece,
             is_control              ? "\\%03d"
             : strchr("\"\\", *byte) ? "\\%c"
                                     : "%c",
             *byte);
    put(self, piece);
  }
  put(self, "\"");
}

static void put_value(lua_writer *self, md25_value value) {
  if (value.type == MD25_TEXT) {
    put_string(self, value.text);
  } else if (value.type == MD25_FLAG) {
    put(self, value.number != 0 ? "true" : "false");
  } else if (isinf(value.number)) {
    put(self, value.number > 0 ? "math.huge" : "-math.huge");
  } else {
    put(self, number_format_exactly(value.number).text);
  }
}

// The number of the first setting after this one and all that it holds.
static int end_of(const lua_writer *self, int index) {
  int end = index + 1;
  for (const md25_setting *next;
       (next = self->api->rules_setting(self->rules, end)) && next->parent >= index;)
    end++;
  return end;
}

static bool holds_tried(const lua_writer *self, int index) {
  for (int end = end_of(self, index); index < end; index++) {
    if (tried_settings_find(self->tried, self->api->rules_setting(self->rules, index))) return true;
  }
  return false;
}

// A table with an item 1 replaces the old one whole, so if that item is written, all must be.
static bool changes_first_item(const lua_writer *self, int table) {
  for (int i = table + 1, end = end_of(self, table); i < end; i = end_of(self, i)) {
    const md25_setting *item = self->api->rules_setting(self->rules, i);
    if (strcmp(setting_key(self->api, self->rules, item), "[1]") == 0) return holds_tried(self, i);
  }
  return false;
}

// Writes the table of that number, or the outermost for -1. Unless `whole`, only what is tried.
static void put_table(lua_writer *self, int table, int depth, bool whole) {
  whole = whole || changes_first_item(self, table);
  put(self, "{\n");
  for (int i = table + 1, end = end_of(self, table); i < end; i = end_of(self, i)) {
    if (!whole && !holds_tried(self, i)) continue;
    const md25_setting *item = self->api->rules_setting(self->rules, i);
    put_indent(self, depth + 1);
    put(self, setting_key(self->api, self->rules, item));
    put(self, " = ");
    if (item->kind == MD25_SETTING_TABLE) put_table(self, i, depth + 1, whole);
    if (item->kind == MD25_SETTING_VALUE) put_value(self, tried_settings_value(self->tried, item));
    if (item->kind == MD25_SETTING_FUNCTION) put(self, "error \"copy this function here\"");
    put(self, ",\n");
  }
  put_indent(self, depth);
  put(self, "}");
}

char *tried_settings_as_lua(const tried_settings *self, const md25_api *api, md25_rules *rules) {
  lua_writer writer = {self, api, rules, text_copy("settings = ")};
  put_table(&writer, -1, 0, false);
  put(&writer, ",\n");
  return writer.text;
}
