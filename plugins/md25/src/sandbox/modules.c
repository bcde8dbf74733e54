#include "sandbox/modules.h"

#include "base/builtin_files.h"
#include "base/encoding.h"
#include "sandbox/lua_tokens.h"
#include "sandbox/stdlib.h"

#include <stdio.h>
#include <string.h>

#define STOCK_FOLDER "scripts/anim/"
#define SHARED_FOLDER STOCK_FOLDER "common/"

static const char first_folder_key = 0, last_folder_key = 0; // their addresses are registry keys

// ---- Compiling ---------------------------------------------------------------------------------

// Turns Unicode's spaces, which come with code pasted from a web page, into plain ones for Lua.
// Strings and comments keep theirs.
static void flatten_blanks(char *text) {
  char *out = text;
  while (*text) {
    size_t kept = mdi_literal_length(text);
    int blank = kept > 0 ? 0 : mdi_blank_length(text);
    if (blank > 1) {
      *out++ = ' ';
      text += blank;
    } else {
      for (const char *end = text + (kept > 0 ? kept : 1); text < end;) *out++ = *text++;
    }
  }
  *out = '\0';
}

// Takes a copy of a file as the next source, and releases the file before anything can be raised.
static int add_source(lua_State *L, const char *path, md25_file file, bool from_host) {
  sandbox *box = sandbox_of(L);
  bool fits = box->source_count < MAX_SOURCES && file.size <= (size_t)MAX_TEXT_MIB << 20;
  source added = {.path = fits ? mdi_copy_text(box->host, path) : NULL};
  added.text = added.path ? mdi_allocate(box->host, decoded_capacity(file)) : NULL;
  int zero_line = added.text ? mdi_decode_text(file, added.text).zero_line : 0;
  const char *problem = mdi_failed_download(file);
  if (from_host) box->host->release_file(box->host->user, &file);
  if (!added.text) mdi_free(box->host, added.path);
  if (!fits) {
    mdi_raise(L, "%s is over the limit of %d Lua files of %d MiB each", path, MAX_SOURCES,
              MAX_TEXT_MIB);
  }
  if (!added.text) mdi_raise(L, "out of memory");
  int index = box->source_count++;
  box->sources[index] = added;
  if (problem) mdi_raise_at(L, index, 0, "%s", problem);
  if (added.text[0] == LUA_SIGNATURE[0]) {
    mdi_raise_at(L, index, 0, "this is compiled Lua, which cannot be checked; give the source");
  }
  if (zero_line > 0) mdi_raise_at(L, index, zero_line, "a zero byte; save the file as plain text");
  flatten_blanks(added.text);
  return index;
}

// Gives the compiler the text that is left, a piece at a time, so that a limit can stop it.
static const char *read_piece(lua_State *L, void *rest, size_t *size) {
  enum { PIECE_BYTES = 1024 };
  const char **text = rest, *piece = *text;
  for (*size = 0; *size < PIECE_BYTES && piece[*size];) ++*size;
  *text += *size;
  mdi_check_time(L, (int64_t)*size);
  return piece;
}

// Compiles and runs a source, and pushes its result. `module` is the name given to require, if any.
static void run_source(lua_State *L, int index, const char *module) {
  source *file = &sandbox_of(L)->sources[index];
  char name[16];
  snprintf(name, sizeof name, "=[%d]", index);
  const char *text = file->text + (file->text[0] == '#' ? strcspn(file->text, "\n") : 0);
  if (lua_load(L, read_piece, &text, name, "t") != LUA_OK) mdi_rethrow(L);
  mdi_push_environment(L);
  lua_setupvalue(L, -2, 1);
  file->running = true;
  if (module) lua_pushstring(L, module);
  lua_call(L, module ? 1 : 0, 1);
  file->running = false;
}

// ---- Finding -----------------------------------------------------------------------------------

static bool is_running(const sandbox *box, const char *path, bool stock) {
  for (int i = 0; i < box->source_count; i++) {
    const source *file = &box->sources[i];
    if (file->running && file->stock == stock && strcmp(file->path, path) == 0) return true;
  }
  return false;
}

static bool read_from_host(lua_State *L, const char *path, md25_file *file) {
  const md25_host *host = sandbox_of(L)->host;
  md25_file_status status = host->read_file(host->user, path, file);
  if (status == MD25_FILE_UNREADABLE)
    mdi_raise(L, "%s cannot be read; check its permissions", path);
  return status == MD25_FILE_READ;
}

// A file that is still running is passed over, so a mod's player.lua can extend the stock one.
static bool run_once(lua_State *L, const char *path, bool stock, const char *module) {
  sandbox *box = sandbox_of(L);
  if (is_running(box, path, stock)) return false;
  grow_lua_stack(L);
  int base = lua_gettop(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, "md25.results");
  const char *key = lua_pushfstring(L, "%s:%s", stock ? "stock" : "host", path);
  if (lua_getfield(L, base + 1, key) == LUA_TNIL) {
    md25_file file = {0};
    if (!(stock ? mdi_builtin_file(path, &file) : read_from_host(L, path, &file))) {
      lua_settop(L, base);
      return false;
    }
    int index = add_source(L, path, file, !stock);
    box->sources[index].stock = stock;
    box->sources[index].shared = strncmp(path, SHARED_FOLDER, strlen(SHARED_FOLDER)) == 0;
    run_source(L, index, module);
    if (lua_isnil(L, -1)) lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, base + 1, key);
  }
  lua_copy(L, -1, base + 1);
  lua_settop(L, base + 1);
  return true;
}

bool mdi_run_file(lua_State *L, const char *path) {
  return run_once(L, path, false, NULL);
}

void mdi_run_builtin_file(lua_State *L, const char *path) {
  if (!run_once(L, path, true, NULL)) mdi_raise(L, "the plugin was built without %s", path);
}

static void check_module_name(lua_State *L, const char *name) {
  bool valid = name[0] != '\0' && strlen(name) < 256;
  for (const char *c = name; *c && valid; c++) {
    bool separator = *c == '.' || *c == '/';
    valid = separator ? c > name && c[1] && !strchr("./", c[1]) : !strchr("\\:", *c);
  }
  if (valid && !mdi_ends_with(name, ".lua")) return;
  mdi_raise(L, "\"%s\" is no module name; write it like \"player\" or \"lib.aim\", with no .lua",
            name);
}

// Looks in the folder that the registry holds under `key`, if it holds one.
static bool run_in_folder(lua_State *L, const void *key, const char *stem, const char *module) {
  return lua_rawgetp(L, LUA_REGISTRYINDEX, key) == LUA_TSTRING &&
         run_once(L, lua_pushfstring(L, "%s%s.lua", lua_tostring(L, -1), stem), false, module);
}

bool mdi_run_module(lua_State *L, const char *name) {
  check_module_name(L, name);
  int base = lua_gettop(L);
  const char *stem = luaL_gsub(L, name, ".", "/");
  const char *stock = lua_pushfstring(L, STOCK_FOLDER "%s.lua", stem);
  bool found = run_in_folder(L, &first_folder_key, stem, name) || run_once(L, stock, false, name) ||
               run_once(L, stock, true, name) || run_in_folder(L, &last_folder_key, stem, name);
  if (found) lua_copy(L, -1, base + 1);
  lua_settop(L, base + found);
  return found;
}

bool mdi_module_has_run(lua_State *L, const char *name) {
  const sandbox *box = sandbox_of(L);
  const char *tail = lua_pushfstring(L, "/%s.lua", luaL_gsub(L, name, ".", "/"));
  bool found = false;
  for (int i = 0; i < box->source_count; i++) {
    const char *path = box->sources[i].path;
    found |= mdi_ends_with(path, tail) || mdi_same_name(path, tail + 1);
  }
  lua_pop(L, 2);
  return found;
}

bool mdi_is_stock_text(const source *file) {
  md25_file stock;
  return mdi_builtin_file(file->path, &stock) && stock.size == strlen(file->text) &&
         memcmp(stock.bytes, file->text, stock.size) == 0;
}

static int require(lua_State *L) {
  enum { SEARCH_COST = 10000 };
  const char *name = luaL_checkstring(L, 1);
  if (lua_getfield(L, lua_upvalueindex(1), name) != LUA_TNIL) return 1;
  mdi_charge(L, SEARCH_COST);
  sandbox_of(L)->require_count++;
  if (mdi_run_module(L, name)) return 1;
  mdi_raise(L,
            "no module \"%s\" beside the rules or in " STOCK_FOLDER ", or else it requires itself; "
            "check the name",
            name);
}

void mdi_open_require(lua_State *L, const char *first_folder, const char *last_folder) {
  lua_pushcclosure(L, require, 1);
  lua_setglobal(L, "require");
  lua_pushstring(L, first_folder);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &first_folder_key);
  lua_pushstring(L, last_folder);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &last_folder_key);
}
