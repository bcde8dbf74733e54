// The parts of the target for Quake 2. They make a package's models, skins and sounds into ones
// that a stock client shows and plays. Each call reports through package.h, and goes on after an
// error.
#ifndef ENGINE_PACK_QUAKE2_H
#define ENGINE_PACK_QUAKE2_H

#include "pack/package.h"

// The arguments that start a deathmatch which only this machine can join.
#define QUAKE2_MATCH                                                                               \
  "+set ip 127.0.0.1 +set public 0 +set deathmatch 1 +set maxclients 8 +map q2dm1"

// Each model that others can see becomes a sound MD2, whose header lists its image in every skin,
// once each, the default first. Those of the first person are never sent, and are left alone.
void quake2_convert_models(package *packed);

// The file that the game loads for a mesh, for the caller to free. An MD2 keeps its name. A model
// of another format stays for the plugin to read, and has a twin with ".md2" after its name.
char *quake2_model_name(const package *packed, const md25_mesh *mesh);

// Each WAV under sound/.
void quake2_convert_sounds(package *packed);

#endif
