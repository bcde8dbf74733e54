#include "load/description/table_reader.h"

#include "base/path.h"
#include "sandbox/stdlib.h"

#include <math.h>
#include <string.h>

enum { MAX_SEARCHED_BYTES = 32 << 20 };

void mdi_read_in_sandbox(loader *load, const char *subject, lua_CFunction read, void *job) {
  sandbox *box = mdi_scratch(load, 1, sizeof *box);
  bool succeeded = mdi_sandbox_open(box, load->host, (place){subject, 0}) &&
                   mdi_sandbox_call(box, read, job, LOAD_BUDGET);
  mdi_sandbox_close(box);
  if (!succeeded) mdi_abandon(load);
}

static const char *source_text(const reader *r) {
  return sandbox_of(r->lua)->sources[0].text;
}

// Each search reads the whole text, so a huge file with many entries gets only its first lines.
place mdi_place_of_value(const reader *r) {
  if (r->out->searched_bytes > MAX_SEARCHED_BYTES) return (place){r->path, 0};
  r->out->searched_bytes += strlen(source_text(r));
  return (place){r->path, mdi_line_of_value(source_text(r), &r->at)};
}

static _Noreturn void raise_at_value(const reader *r, const char *message) {
  int line = mdi_line_of_value(source_text(r), &r->at);
  if (r->at.part) mdi_raise_at(r->lua, 0, line, "%s (in the part \"%s\")", message, r->at.part);
  mdi_raise_at(r->lua, 0, line, "%s", message);
}

void mdi_refuse(const reader *r, const char *word, const char *wanted) {
  raise_at_value(r, lua_pushfstring(r->lua, "%s must be %s", word, wanted));
}

// For the value on top of the stack.
static reader reader_within(const reader *r, const char *key, int item) {
  reader inner = *r;
  inner.at = (value_path){.outer = &r->at, .key = key, .item = item, .part = r->at.part};
  if (lua_type(r->lua, -1) == LUA_TSTRING) inner.at.spelling = lua_tostring(r->lua, -1);
  if (lua_isboolean(r->lua, -1)) inner.at.spelling = lua_toboolean(r->lua, -1) ? "true" : "false";
  inner.at.is_number = lua_type(r->lua, -1) == LUA_TNUMBER;
  return inner;
}

reader mdi_push_item(const reader *r, int index) {
  lua_rawgeti(r->lua, -1, index + 1);
  return reader_within(r, NULL, index + 1);
}

const char *mdi_as_text(const reader *r, const char *key) {
  if (lua_type(r->lua, -1) != LUA_TSTRING) mdi_refuse(r, key, "a string, in quotes");
  char *text = mdi_keep_string(r->lua, &r->load->kept, lua_tostring(r->lua, -1));
  mdi_make_printable(text);
  return text;
}

const char *mdi_as_file(const reader *r, const char *key) {
  char *file = (char *)mdi_as_text(r, key);
  char *relative = file + (file[0] == '/');
  if (!mdi_confine_path(relative) || !relative[0]) {
    mdi_refuse(
        r, lua_tostring(r->lua, -1),
        "a file in the character's folder or below it, or \"/\" and a name on the search path");
  }
  return file;
}

bool mdi_as_flag(const reader *r, const char *key) {
  if (!lua_isboolean(r->lua, -1)) mdi_refuse(r, key, "true or false");
  return lua_toboolean(r->lua, -1);
}

int mdi_as_list(const reader *r, const char *key, int most, const char *example) {
  int count = lua_istable(r->lua, -1) ? mdi_push_sorted_keys(r->lua, -1) : -1;
  lua_pop(r->lua, 1);
  if (count < 0 || (size_t)count != lua_rawlen(r->lua, -1)) mdi_refuse(r, key, example);
  if (count > most)
    mdi_refuse(r, key, lua_pushfstring(r->lua, "within the limit of %d items", most));
  return count;
}

void mdi_as_record(const reader *r, const char *key, const char *example, entry_reader *read,
                   void *into) {
  lua_State *L = r->lua;
  if (!lua_istable(L, -1)) mdi_refuse(r, key, example);
  int table = lua_gettop(L), count = mdi_push_sorted_keys(L, table);
  for (int i = 1; i <= count; i++, lua_settop(L, table + 1)) {
    if (lua_rawgeti(L, table + 1, i) != LUA_TSTRING) mdi_refuse(r, key, example);
    lua_pushvalue(L, -1);
    lua_rawget(L, table);
    reader entry = reader_within(r, lua_tostring(L, -2), 0);
    read(&entry, entry.at.key, into);
  }
  lua_settop(L, table);
}

int mdi_known_key(const reader *r, const char *key, const char *const *valid, int count) {
  suggestion nearest = {.wanted = key};
  for (int i = 0; i < count; i++) {
    if (strcmp(key, valid[i]) == 0) return i;
    mdi_suggest(&nearest, valid[i]);
  }
  raise_at_value(r,
                 lua_pushfstring(r->lua, "unknown key \"%s\"; %s", key, mdi_advise(&nearest).text));
}

double mdi_as_number(const reader *r, const char *key) {
  if (lua_type(r->lua, -1) != LUA_TNUMBER || !(fabs(lua_tonumber(r->lua, -1)) < 1e9))
    mdi_refuse(r, key, "a number, of less than a thousand million");
  return lua_tonumber(r->lua, -1);
}

void mdi_as_numbers(const reader *r, const char *key, const char *example, int count,
                    double *numbers) {
  if (mdi_as_list(r, key, INT32_MAX, example) != count) mdi_refuse(r, key, example);
  for (int i = 0; i < count; i++, lua_pop(r->lua, 1)) {
    reader item = mdi_push_item(r, i);
    if (lua_type(r->lua, -1) != LUA_TNUMBER) mdi_refuse(&item, key, example);
    numbers[i] = mdi_as_number(&item, key);
  }
}
