// Turning a classic Quake 2 player into the files of an MD2.5 folder.
//
//   source_player -> anatomy -> aim rig -> for each part and pose: waist_fit, aim, md2_files
#ifndef ENGINE_SPLIT_H
#define ENGINE_SPLIT_H

#include "split/aiming_arms.h"
#include "split/cut_heights.h"
#include "split/source/source_player.h"
#include "write/bundle.h"

// What may be guessed wrongly. Zero asks for a guess, and is replaced by it.
typedef struct split_choices {
  cut_heights cuts;
  aiming_arms aim_with;
} split_choices;

// Adds the files, for a folder that will be players/NAME in a game: an MD2 names its skin by its
// path from there. Returns false after reporting an error.
bool split_player(const source_player *player, const char *name, split_choices *choices,
                  bundle *files);

#endif
