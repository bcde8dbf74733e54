// What the window has open: a character under its rules, with a host of its own. The next is opened
// beside it, so that a failure leaves it as it was.
#ifndef ENGINE_STAGE_H
#define ENGINE_STAGE_H

#include "commands/command_host.h"
#include "session/live_session.h"
#include "workbench/prop_view.h"

// What to open, as it would be typed after "md25 view". Any may be NULL.
typedef struct stage_choice {
  const char *character; // or a mod; NULL for the demo
  const char *game;      // laid over those on the command line
  const char *rules;
} stage_choice;

typedef struct stage {
  stage_choice choice;
  name_set strings; // owns the choice's
  options chosen;   // with the choice in them, and then the mod's character and rules
  command_host files;
  live_session live;
  prop_view scenery;
  bool is_ready;    // or else only close it, or ask stage_can_be_mended
  char *recordings; // the folder that `live` has for them, or NULL
} stage;

// `given` is the command line, which must outlive the stage. If it is not ready, an error has been
// reported. This and closing both take the reports away from any other stage's session.
stage *stage_open(const command *viewer, const options *given, stage_choice choice);
void stage_close(stage *self); // NULL is ignored

// Whether a stage that is not ready is a mod on disk, with a mistake in a file that `live` watches.
bool stage_can_be_mended(const stage *self);

// In place of the working folder: the mod's, or else the user's documents.
void stage_record_in_own_folder(stage *self);

#endif
