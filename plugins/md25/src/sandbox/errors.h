// Raises errors in rules, finds the file and line to blame, and reports them to the host.
#ifndef MD25_SANDBOX_ERRORS_H
#define MD25_SANDBOX_ERRORS_H

#include "sandbox/sandbox_state.h"

// Raises an error at the calling line. The format is lua_pushfstring's.
_Noreturn void mdi_raise(lua_State *L, const char *format, ...);

// Raises an error at a line of a source, by its index; line 0 is the whole file.
_Noreturn void mdi_raise_at(lua_State *L, int source_index, int line, const char *format, ...);

// Raises the value on top of the stack.
_Noreturn void mdi_rethrow(lua_State *L);

// Makes room for LUA_MINSTACK more values. luaL_checkstack would call a lack of memory an overflow.
static inline void grow_lua_stack(lua_State *L) {
  if (!lua_checkstack(L, LUA_MINSTACK)) mdi_raise(L, "out of memory");
}

// The line of the rules that is running.
place mdi_calling_place(lua_State *L);

// An origin is a source and a line, packed into 32 bits. 0 stands for no line, and unpacks to a
// NULL file.
place mdi_place_of_origin(const sandbox *box, uint32_t origin);

// The origin of the line that is running. For a line in a shared stock module it gives the line
// that called the module, unless a tail call has left no trace of that.
uint32_t mdi_choosing_origin(lua_State *L);

// Makes a line the place of errors that no running line explains. An origin of 0 changes nothing.
void mdi_blame(lua_State *L, uint32_t origin);

// The first line of a source on which `word` is a name or a whole string. It serves for mistakes
// that no running line can be blamed for.
place mdi_place_of_word(const sandbox *box, int source_index, const char *word);

// The index of the source that is running, and of the one that a Lua function comes from.
int mdi_calling_source(lua_State *L);
int mdi_function_source(lua_State *L, int function);

// Message handlers for lua_pcall, which put the running line before a message that has none. The
// second also turns an error that is no string into a message.
int mdi_locate_error(lua_State *L);
int mdi_describe_error(lua_State *L);

// Reports a message, unless it differs from an earlier one only in its numbers.
void mdi_report_once(sandbox *box, md25_severity severity, place where, const char *text);

// Reports the error on top of the stack, at its line. Any `reason` replaces its text.
void mdi_report_error(sandbox *box, const char *reason);

#endif
