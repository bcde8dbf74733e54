// From the name that a rule gives to a scene's number. Prefixes let a name such as "run" stand for
// "pistol_run" where a part has that scene. They last for one tick, so actors do not store them.
#ifndef MD25_BINDINGS_SCENE_NAMES_H
#define MD25_BINDINGS_SCENE_NAMES_H

#include "bindings/context.h"

enum { MAX_PREFIXES = 16 };

// A track's. The table of refs.prefix_lists keeps the strings alive.
typedef struct prefix_list {
  int count; // unless the track's bit in tick.prefixed is clear
  const char *items[MAX_PREFIXES];
} prefix_list;

// Call it once, before any tick.
void mdi_make_prefix_lists(lua_State *L);

// part:prefix(list)
int mdi_set_prefixes(lua_State *L);

static inline int prefix_count(const rules_context *context, int track_index) {
  return context->tick.prefixed >> track_index & 1 ? context->prefixes[track_index].count : 0;
}

// The scene of that very name, whatever the track's prefixes, or -1.
int mdi_find_plain_scene(lua_State *L, int track_index, const char *name);

// The scene that a name stands for under a track's prefixes, or -1.
int mdi_resolve_scene(lua_State *L, int track_index, const char *name);

// mdi_check_scene, for any value but the name of one of the track's scenes.
int mdi_check_scene_number(lua_State *L, int index, int track_index);

// The value at `index` as a scene of a track, by name or by number. A number may be out of range.
static inline int mdi_check_scene(lua_State *L, int index, int track_index) {
  const char *name = to_string(L, index);
  int number = name ? mdi_resolve_scene(L, track_index, name) : -1;
  return number >= 0 ? number : mdi_check_scene_number(L, index, track_index);
}

// Offers each scene's name to a search for a mistyped one.
void mdi_suggest_scenes(lua_State *L, suggestion *nearest, const scene_list *scenes);

// From `first` up to but not including `end`.
typedef struct track_range {
  int first, end;
} track_range;

// A part's own track, or for NULL all of the rig's.
static inline track_range tracks_of(lua_State *L, const part *p) {
  if (p) return (track_range){p->track, p->track + 1};
  return (track_range){0, rig_track_count(context_of(L)->character)};
}

// Raises the error for a name that none of the rig's tracks has.
_Noreturn void mdi_refuse_rig_scene(lua_State *L, const char *name);

#endif
