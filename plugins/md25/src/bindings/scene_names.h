// From the name that a rule gives to a scene's number. Prefixes let a name such as "run" stand for
// "pistol_run" where a part has that scene. They last for one tick, so actors do not store them.
#ifndef MD25_BINDINGS_SCENE_NAMES_H
#define MD25_BINDINGS_SCENE_NAMES_H

#include "bindings/context.h"

// part:prefix(list)
int mdi_set_prefixes(lua_State *L);

// Pushes a track's `n`th prefix, from 1. If there is none, pushes nothing and returns false.
bool mdi_push_prefix(lua_State *L, int track_index, int n);

// The scene that a name stands for under a track's prefixes, or -1.
int mdi_resolve_scene(lua_State *L, int track_index, const char *name);

// The value at `index` as a scene of a track, by name or by number. A number may be out of range.
int mdi_check_scene(lua_State *L, int index, int track_index);

// Offers each scene's name to a search for a mistyped one.
void mdi_suggest_scenes(lua_State *L, suggestion *nearest, const scene_list *scenes);

#endif
