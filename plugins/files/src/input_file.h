// Reading a whole file from disk, as bytes or as text.
#ifndef MD25_FILES_INPUT_FILE_H
#define MD25_FILES_INPUT_FILE_H

#include <stddef.h>

typedef struct input_file {
  char *bytes; // for the caller to free; NULL if the file could not be read
  size_t size;
  const char *problem; // why not; valid until the next read
} input_file;

enum { LARGEST_FILE = 256 << 20 };
extern const char input_file_too_large[]; // the problem with one that is larger
extern const char input_file_no_memory[]; // and with any, if memory runs out

// The problem that errno stands for.
const char *input_file_problem(void);

// Pipes work too.
input_file input_file_read(const char *path);

// If the bytes are a Git LFS pointer or a web page, frees them and gives that as the problem. Any
// other file comes back as it is.
input_file input_file_genuine(input_file file);

// Turns UTF-8, UTF-16 or Windows-1252 into a UTF-8 string with no byte order mark and '\n' for each
// line end, for the caller to free. Returns NULL if the bytes are not text, or with errno ENOMEM.
char *input_file_text(const char *bytes, size_t size);

#endif
