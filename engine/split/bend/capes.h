// Whatever grows from a player's top and hangs to its knees: a cape, a coat's tail or a wing.
#ifndef ENGINE_SPLIT_CAPES_H
#define ENGINE_SPLIT_CAPES_H

#include "split/body/anatomy.h"

// For each point, how freely it hangs: from 0 at a cape's root, and off any cape, to 1 at the hips
// and below. The caller frees it.
float *capes_find(const anatomy *biped);

#endif
