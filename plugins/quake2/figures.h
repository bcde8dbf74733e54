// An actor for each player and corpse that the game shows as a player's model.
#ifndef QUAKE2_FIGURES_H
#define QUAKE2_FIGURES_H

// Destroys every actor. The next tick makes new ones.
void figures_clear(void);

// Destroys one entity's, if it has one.
void figures_drop(int number);

// As figures_clear, when their world has gone.
void figures_forget(void);

// After each of the game's frames: sets inputs, steps the rules, plays cues, and dresses entities.
void figures_tick(void);

#endif
