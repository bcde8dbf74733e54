// What a new mod starts with.
#ifndef ENGINE_STARTER_H
#define ENGINE_STARTER_H

#include "files/new_files.h"
#include "mod/mod.h"
#include "mod/subject.h"

// Writes every file of a planned mod, which must lie over the subject's host. The subject is its
// character, with that character's own rules. Returns false after reporting an error.
bool starter_write(new_files *files, mod *planned, subject *of);

#endif
