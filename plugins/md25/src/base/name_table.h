// A map from names to numbers, for use during a load.
#ifndef MD25_BASE_NAME_TABLE_H
#define MD25_BASE_NAME_TABLE_H

#include "base/loader.h"

// The table is in scratch memory, and points to the caller's names. A zeroed one is empty.
typedef struct name_table {
  struct name_node *root;
  bool case_sensitive;
} name_table;

// -1 if the name is not there.
int mdi_find_name(const name_table *names, span name);

// Returns the name's number: `number`, unless the name was there already.
int mdi_insert_name(loader *load, name_table *names, span name, int number);

#endif
