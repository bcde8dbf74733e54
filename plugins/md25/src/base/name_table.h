// Finds a number by its name, without a search through all the names.
#ifndef MD25_BASE_NAME_TABLE_H
#define MD25_BASE_NAME_TABLE_H

#include "base/loader.h"

// It lives in scratch memory, and does not copy the names. A zeroed one is empty.
typedef struct name_table {
  struct name_node *root;
  bool heeds_case;
} name_table;

// -1 if the name is not there.
int mdi_look_up(const name_table *names, span name);

// A name keeps the first number that it is given, which is returned.
int mdi_enter_name(loader *load, name_table *names, span name, int number);

#endif
