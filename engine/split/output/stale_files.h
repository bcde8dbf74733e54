// What an earlier split left in the output folder. Such a file would still be loaded: skin_l.tga in
// place of the new skin_l.png, or a weapon that the player no longer has.
//
// No list of a split's files is kept, so they are known by their names, their contents and their
// dates. A split writes l_tris.md2 and u_tris.md2 first and h_tris.md2 last, and so a file that is
// dated between those is as the split wrote it.
#ifndef ENGINE_SPLIT_STALE_FILES_H
#define ENGINE_SPLIT_STALE_FILES_H

#include "split/source/source_player.h"

// Puts the files in the folder. With `force` it also removes those of an earlier split, or renames
// them to NAME.old if the user may have had a hand in them. Returns false after reporting an error.
bool stale_files_replace(bundle *files, const source_player *player, const char *folder,
                         bool force);

#endif
