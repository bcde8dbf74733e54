// Where a player is cut, as the options --waist and --neck give it.
#ifndef ENGINE_SPLIT_CUT_HEIGHTS_H
#define ENGINE_SPLIT_CUT_HEIGHTS_H

enum { NO_NECK = 100 }; // a neck at the very top

// Percentages of the height in pose 0, from sole to crown. 0 asks for a guess.
typedef struct cut_heights {
  double waist, neck;
} cut_heights;

#endif
