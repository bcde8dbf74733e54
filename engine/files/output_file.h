// Writing a file all at once: a failure leaves any earlier file of that name whole.
#ifndef ENGINE_OUTPUT_FILE_H
#define ENGINE_OUTPUT_FILE_H

#include <stdbool.h>
#include <stdio.h>

// Fills the stream. It need not check its writes; it returns false for any other failure, after
// reporting it.
typedef bool output_writer(FILE *stream, void *user);

// Returns false after reporting an error. A pipe or a device is written directly.
bool output_file_write(const char *path, output_writer *write, void *user);

#endif
