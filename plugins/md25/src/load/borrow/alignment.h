// How a borrower's bones lie in a lender's. Rigs from one tool share their axes, whatever pose each
// rests in. Those of two makers do not, so their rest poses must be made to agree instead.
#ifndef MD25_LOAD_ALIGNMENT_H
#define MD25_LOAD_ALIGNMENT_H

#include "load/borrow/pairing.h"

// Sets the pairing's `offsets` and all after it. Between makers, it moves the body by the hips, and
// scales that by the length of the legs.
void mdi_align_bones(pairing *p);

#endif
