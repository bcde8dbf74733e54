// Finding what to check: in an operand, and in the folders, archives and mods below it.
#ifndef ENGINE_FIND_FILES_H
#define ENGINE_FIND_FILES_H

#include "check/checker.h"

// Takes any operand but a rule file, which commands/check.c sets aside to run on each character.
void check_operand(checker *self, const char *typed);

#endif
