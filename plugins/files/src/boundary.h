// How far the files of one folder may reach. A folder that came from a stranger may hold links to
// anywhere, and a mod's manifest may name any folder on disk.
#ifndef MD25_FILES_BOUNDARY_H
#define MD25_FILES_BOUNDARY_H

#include "context.h"

typedef enum boundary_kind {
  BOUNDARY_NONE,    // the program's own files, and a file that the user typed
  BOUNDARY_FOLDER,  // links must stay inside the folder
  BOUNDARY_GAME,    // the same, but the user gave it to --game, so other folders may link into it
  BOUNDARY_BORROWED // the user never named it, so only a game's files may be read from it
} boundary_kind;

typedef struct boundary {
  boundary_kind kind;
  const char *folder; // a real path; NULL with BOUNDARY_NONE
} boundary;

// Whether a path on disk ends up inside, once every link is followed.
bool boundary_holds(boundary limit, const char *path);

// Whether a file in a borrowed folder is a game's or a character's, and so not a private one.
// `real` is its real path. An image also passes if it is named by one of `models`, the real paths
// of models and sidecars, that is in the same folder or below.
bool boundary_lends_file(files_context *context, boundary limit, const char *real,
                         const name_set *models);

// The same for an entry of a borrowed archive. `beside` holds the files in the entry's folder, and
// `described` is whether a character.lua is there or above.
bool boundary_lends_entry(boundary limit, const char *name, const name_set *beside, bool described);

#endif
