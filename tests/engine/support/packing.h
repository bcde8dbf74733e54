// What the tests of md25 pack share.
#ifndef TEST_PACKING_H
#define TEST_PACKING_H

// The names in an archive as Python reads them, each with a space before and after it.
char *names_in_archive(const char *path);

// The checksum and the name of each file in and below a folder, and the name of each folder.
char *contents_of_folder(const char *path);

#endif
