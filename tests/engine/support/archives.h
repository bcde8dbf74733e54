// Small PAK and PK3 files, made to order.
#ifndef TEST_ARCHIVES_H
#define TEST_ARCHIVES_H

#include <stddef.h>

typedef struct packed {
  const char *name;
  const char *text; // NULL to take box.tga or box.md2 from the disk, as the name suggests
} packed;

#define ITEMS(...) ((const packed[]){__VA_ARGS__, {NULL, NULL}})

// Folders on the way are made.
void write_pak(const char *path, const packed *items);
void write_pk3(const char *path, const packed *items);

void put_int(char *at, size_t value);

#endif
