// What New mod, Edit rules and Show folder do with what the window has open. Each returns a path
// for the caller to show and free, or NULL after reporting an error.
#ifndef ENGINE_MODDING_H
#define ENGINE_MODDING_H

#include "commands/window/stage.h"

// Runs `init` for the character, in a new folder among the user's documents.
char *modding_start(const stage *open, const command *init);

char *modding_edit_rules(const stage *open);

// The mod's folder, or else that of a character on disk.
char *modding_show_folder(const stage *open);

#endif
