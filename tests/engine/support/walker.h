// A monster of three cubes, a body and two feet, whose poses have no useful names.
#ifndef TEST_WALKER_H
#define TEST_WALKER_H

// Where each of its actions starts. In the walk, a planted foot goes back 2 units a pose.
enum { WALKER_IDLE = 0, WALKER_WALK = 8, WALKER_ATTACK = 24, WALKER_DEATH = 32, WALKER_POSES = 40 };

// Writes the model, with no sidecar, and its blue skin.
void write_walker(void); // walker.md2

#endif
