// Decodes a text file to UTF-8, whichever encoding and line ends its editor saved it with.
#ifndef MD25_BASE_ENCODING_H
#define MD25_BASE_ENCODING_H

#include <md25/md25.h>

enum { MAX_TEXT_MIB = 16 };

typedef enum encoding { ENCODING_PLAIN, ENCODING_MARKED_UTF8, ENCODING_UTF16 } encoding;

typedef struct decoded_text {
  char *text; // terminated UTF-8, with '\n' for every line end
  encoding saved_as;
  int zero_line; // where a zero byte cut the text short, or 0
} decoded_text;

static inline size_t decoded_capacity(md25_file file) {
  return file.size * 3 + 1;
}

// Reads UTF-8, UTF-16 or Windows-1252, with any line ends, into decoded_capacity(file) bytes.
decoded_text mdi_decode_text(md25_file file, char *buffer);

// A checkout or a download that went wrong leaves a text in a file's place: a Git LFS pointer, or a
// web page. For such bytes, this says which and what to do, starting "it is". Otherwise it is NULL.
const char *mdi_failed_download(md25_file file);

#endif
