// A temporary folder to work in, which is removed on leaving. cmocka's `state` is not used.
#ifndef TEST_SCRATCH_H
#define TEST_SCRATCH_H

int enter_scratch(void **state);
int leave_scratch(void **state);
const char *scratch_folder(void);

#endif
