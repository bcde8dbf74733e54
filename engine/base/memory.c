#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

void memory_ran_out(void) {
  fputs("md25: error: out of memory\n", stderr);
  exit(EXIT_FAILURE);
}
