#include "sandbox/errors.h"

#include "base/hash.h"
#include "sandbox/lua_tokens.h"

// ---- Where errors are --------------------------------------------------------------------------

static const char *skip_number(const char *text, int *number) {
  for (*number = 0; is_digit(*text) && *number < 100000000; text++) {
    *number = *number * 10 + (*text - '0');
  }
  return text;
}

// Reads "[N]:LINE: ". Returns what follows, or NULL if the text does not start so.
static const char *skip_place(const sandbox *box, const char *text, place *where) {
  int index, line;
  if (text[0] != '[') return NULL;
  text = skip_number(text + 1, &index);
  if (text[0] != ']' || text[1] != ':' || index >= box->source_count) return NULL;
  text = skip_number(text + 2, &line);
  if (text[0] != ':' || text[1] != ' ') return NULL;
  *where = (place){box->sources[index].path, line};
  return text + 2;
}

static int source_of(const lua_Debug *function) {
  int index;
  skip_number(function->short_src + 1, &index);
  return index;
}

static bool find_running_line(lua_State *L, lua_Debug *frame) {
  for (int level = 0; lua_getstack(L, level, frame); level++) {
    if (lua_getinfo(L, "Sl", frame) && frame->currentline > 0) return true;
  }
  return false;
}

place mdi_calling_place(lua_State *L) {
  lua_Debug frame;
  const sandbox *box = sandbox_of(L);
  if (!find_running_line(L, &frame)) return box->subject;
  return (place){box->sources[source_of(&frame)].path, frame.currentline};
}

static uint32_t pack_origin(int source_index, int line) {
  return (uint32_t)line * MAX_SOURCES + (uint32_t)source_index;
}

uint32_t mdi_choosing_origin(lua_State *L) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(L, level, &frame); level++) {
    if (!lua_getinfo(L, "Sl", &frame) || frame.currentline <= 0) continue;
    if (!sandbox_of(L)->sources[source_of(&frame)].shared)
      return pack_origin(source_of(&frame), frame.currentline);
  }
  return find_running_line(L, &frame) ? pack_origin(source_of(&frame), frame.currentline) : 0;
}

uint32_t mdi_origin_in_chunk(const char *chunk, int line) {
  int index;
  skip_number(chunk + strlen("=["), &index);
  return pack_origin(index, line);
}

place mdi_place_of_origin(const sandbox *box, uint32_t origin) {
  if (origin == 0) return (place){NULL, 0};
  return (place){box->sources[origin % MAX_SOURCES].path, (int)(origin / MAX_SOURCES)};
}

void mdi_blame(lua_State *L, uint32_t origin) {
  if (origin) sandbox_of(L)->subject = mdi_place_of_origin(sandbox_of(L), origin);
}

place mdi_place_of_word(const sandbox *box, int source_index, const char *word) {
  const source *file = &box->sources[source_index];
  span token = mdi_first_token(file->text), name = whole_text(word);
  while (token.length > 0 && !mdi_token_spells(token, name)) token = next_token(token);
  return (place){file->path, token.length > 0 ? mdi_line_of_token(file->text, token) : 0};
}

int mdi_calling_source(lua_State *L) {
  lua_Debug frame;
  return find_running_line(L, &frame) ? source_of(&frame) : 0;
}

int mdi_function_source(lua_State *L, int function) {
  lua_Debug about;
  lua_pushvalue(L, function);
  lua_getinfo(L, ">S", &about);
  return source_of(&about);
}

int mdi_locate_error(lua_State *L) {
  place where;
  lua_Debug frame;
  if (lua_type(L, 1) != LUA_TSTRING) return 1;
  const char *message = lua_tostring(L, 1);
  if (skip_place(sandbox_of(L), message, &where) || !find_running_line(L, &frame)) return 1;
  lua_pushfstring(L, "%s:%d: %s", frame.short_src, frame.currentline, message);
  return 1;
}

int mdi_describe_error(lua_State *L) {
  if (lua_type(L, 1) != LUA_TSTRING) {
    lua_pushfstring(L, "error() was given a %s; give it a message", luaL_typename(L, 1));
    lua_replace(L, 1);
  }
  return mdi_locate_error(L);
}

// ---- Raising errors ----------------------------------------------------------------------------

void mdi_rethrow(lua_State *L) {
  for (;;) lua_error(L); // which never returns, but is not declared so
}

void mdi_raise(lua_State *L, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  mdi_rethrow(L);
}

void mdi_raise_at(lua_State *L, int source_index, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  mdi_raise(L, "[%d]:%d: %s", source_index, line, message);
}

// ---- Reporting ---------------------------------------------------------------------------------

void mdi_report_once(sandbox *box, md25_severity severity, place where, const char *text) {
  uint64_t hash = mdi_hash_name(where.file) + ((uint64_t)where.line << 32);
  for (const char *c = text; *c; c++) {
    if (is_letter(*c)) hash = scramble(hash + (uint64_t)*c);
  }
  for (int i = 0; i < box->report_count; i++) {
    if (box->reported[i] == hash) return;
  }
  if (box->report_count == MAX_REPORTS) return;
  if (severity == MD25_ERROR) box->failed_at[box->report_count] = where;
  box->reported[box->report_count++] = hash;
  mdi_report(box->host, severity, where, "%s%s", text,
             box->report_count == MAX_REPORTS ? " (no more will be reported for these rules)" : "");
}

void mdi_report_error(sandbox *box, const char *reason) {
  place where = box->subject;
  const char *message = lua_type(box->lua, -1) == LUA_TSTRING ? lua_tostring(box->lua, -1) : "";
  const char *text = skip_place(box, message, &where);
  mdi_report_once(box, MD25_ERROR, where, reason ? reason : text ? text : message);
}
