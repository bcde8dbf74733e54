// Where the wrapper is, and the real client module.
#ifndef QUAKE3_LIBRARIES_H
#define QUAKE3_LIBRARIES_H

#include "engine.h"

typedef struct real_module {
  system_library *library;
  module_main *main; // NULL unless it is open
  char path[PATH_SIZE];
} real_module;

// Opens the module that the variable md25_game names, or else the game's own, and has it make its
// calls through `call`. On failure it leaves the game with an error.
void real_module_open(real_module *module, engine_call *call);
void real_module_close(real_module *module);

// The packed folder: the one above that which holds the wrapper.
void find_packed_folder(char folder[PATH_SIZE]);

#endif
