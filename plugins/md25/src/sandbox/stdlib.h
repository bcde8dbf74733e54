// The part of Lua's standard library that rules get.
#ifndef MD25_SANDBOX_STDLIB_H
#define MD25_SANDBOX_STDLIB_H

#include "sandbox/limits.h"
#include "sandbox/stdlib_order.h"
#include "sandbox/unknown_names.h"

// Makes the globals. Until mdi_push_environment, they are an ordinary table that C can add to.
void mdi_open_stdlib(lua_State *L);

// As math.random() gives: from 0, up to but not including 1.
double mdi_random_fraction(lua_State *L);

// Pushes the read-only view of the globals that every file runs in.
void mdi_push_environment(lua_State *L);

#endif
