// How each game is started on this system. Every `folder` is the absolute path of a packed one.
#ifndef ENGINE_PACK_SYSTEM_H
#define ENGINE_PACK_SYSTEM_H

#include "pack/package.h"

// Adds any file that the commands below need, in the package's folder where the engine looks: ""
// for the top.
void system_add_start_files(package *packed, const char *engine_folder);

// Whether Quake 2's command line can hold a folder's name. Returns false after reporting an error.
bool system_quake2_takes_name(const char *name);

// Each prints a command, with the words that lead up to it. The second prints only its reason, and
// returns false, if there can be no command.
void system_print_quake2_start(const package *packed, const char *folder);
bool system_print_quake3_start(const package *packed, const char *folder);

// The first word of the command that starts DarkPlaces.
extern const char system_darkplaces[];

#endif
