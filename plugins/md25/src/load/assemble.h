// Loads everything that a character's layout names, and joins it up.
#ifndef MD25_LOAD_ASSEMBLE_H
#define MD25_LOAD_ASSEMBLE_H

#include "model/character.h"

// `path` is a folder or a model. All of the character is kept; its host and memory are left unset.
md25_character *mdi_assemble_character(loader *load, const char *path,
                                       const md25_character_options *options);

#endif
