// A rigged humanoid, from its glTF to an MD2.5 folder.
//
//   recipe -> file -> rig -> weapons -> clips, own and lent -> moves -> parts -> folder
#ifndef ENGINE_BAKE_H
#define ENGINE_BAKE_H

#include "bake/bake_request.h"

// Prints the guesses, and the names of the files. Returns false after reporting an error, and then
// the folder is as it was.
bool bake_player(const bake_request *request);

#endif
