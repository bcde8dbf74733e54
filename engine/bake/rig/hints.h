// What the words in a node's name suggest that it is. Shape decides, and these tip the balance.
#ifndef ENGINE_RIG_HINTS_H
#define ENGINE_RIG_HINTS_H

enum {
  HINT_LEFT = 1 << 0,
  HINT_RIGHT = 1 << 1,
  HINT_ARM = 1 << 2,
  HINT_LEG = 1 << 3,
  HINT_UPPER = 1 << 4, // a limb's first bone
  HINT_LOWER = 1 << 5, // its second
  HINT_END = 1 << 6,   // a hand or a foot
  HINT_HEAD = 1 << 7,
  HINT_EXTRA = 1 << 8,   // a wing, a hat, a twist bone: none of the body's main bones
  HINT_CONTROL = 1 << 9, // an animator's handle, which is an extra unless it moves the mesh itself
  HINT_PROP = 1 << 10,
  HINT_PELVIS = 1 << 11,
};

unsigned name_hints(const char *name);

#endif
