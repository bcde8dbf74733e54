// Which of the images beside a player are its skins. People publish what split writes, so a
// photograph or a screenshot that lies in the same folder must stay behind.
#ifndef ENGINE_SPLIT_SKIN_CHOICE_H
#define ENGINE_SPLIT_SKIN_CHOICE_H

#include "split/source/source_player.h"

// Fills in the player's `skins` and `icons`, and replaces each model's `image` if it is no skin.
// `named` are further skins for the body, as the user typed them. Warns of each image that is left
// out. Returns false after reporting an error.
bool skins_choose(source_player *player, const char *const *named, int named_count);

#endif
