// How fast the keys move a character.
#ifndef ENGINE_PACE_H
#define ENGINE_PACE_H

#include "play/tried_settings.h"

// Units a second.
typedef struct pace {
  double run, walk;
} pace;

extern const pace player_pace;

// The fastest and the slowest @speed of the character's loops. If it has none, the settings
// `run_speed` and `walk_speed`, and failing those a player's. `rules` is NULL on a server.
pace pace_of_monster(const md25_api *api, const md25_character *character, md25_rules *rules,
                     const tried_settings *tried);

#endif
