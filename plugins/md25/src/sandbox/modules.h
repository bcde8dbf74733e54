// Runs Lua files, which come from the host or from the stock, and never from anywhere else.
#ifndef MD25_SANDBOX_MODULES_H
#define MD25_SANDBOX_MODULES_H

#include "sandbox/sandbox.h"

// Adds the global `require`, which looks in `first_folder`, among the stock rules, and then in
// `last_folder`. A folder is NULL, or empty, or ends in '/'. The table on top of the stack, which
// is popped, holds the modules that need no file.
void mdi_open_require(lua_State *L, const char *first_folder, const char *last_folder);

// Each pushes what the file returns, or else pushes nothing and returns false, if there is no file.
bool mdi_run_file(lua_State *L, const char *path);
bool mdi_run_module(lua_State *L, const char *name);

// Pushes what one of the files that are compiled into the plugin returns. No host can replace it.
void mdi_run_builtin_file(lua_State *L, const char *path);

// Whether a module of this name has been run, from whichever folder.
bool mdi_module_has_run(lua_State *L, const char *name);

// Whether a file is one of the stock rules, unchanged. A host may serve those from its own folders,
// as the program does.
bool mdi_is_stock_text(const source *file);

#endif
