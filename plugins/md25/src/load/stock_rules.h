// Chooses a character's stock rules by what it has, as data/layouts/rules.txt says.
#ifndef MD25_LOAD_STOCK_RULES_H
#define MD25_LOAD_STOCK_RULES_H

#include "model/character.h"

// The name of a module, in kept memory.
const char *mdi_choose_stock_rules(loader *load, const md25_character *character);

#endif
