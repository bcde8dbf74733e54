// Cuts a .framegroups sidecar into lines of fields, forgiving the ways in which people write them.
#ifndef MD25_FORMATS_SIDECAR_SIDECAR_LINES_H
#define MD25_FORMATS_SIDECAR_SIDECAR_LINES_H

#include "base/loader.h"

// Something that we read as its author meant, and that DarkPlaces reads otherwise.
typedef enum quirk {
  QUIRK_MARK,
  QUIRK_UTF16,
  QUIRK_BLANK,
  QUIRK_COMMENT_SIGN,
  QUIRK_STUCK_COMMENT,
  QUIRK_JOINED_LINES,
  QUIRK_SEPARATOR,
  QUIRK_QUOTES,
  QUIRK_DECIMAL_COMMA,
  QUIRK_NOTATION,
  QUIRK_LOOP_WORD,
  QUIRK_EARLY_NAME,
  QUIRK_SPACED_NAME,
  QUIRK_LONG_NAME,
  QUIRK_COUNT
} quirk;

enum { MAX_FIELDS = 16 }; // any more on a line are dropped
enum { MAX_COMMENTS = 16 };

typedef struct sidecar_line {
  place where;
  span fields[MAX_FIELDS];
  int field_count;
  span comments[MAX_COMMENTS]; // after the first field
  int comment_count;
  int first_trailing;    // the first comment after the last field
  char separator;        // ',' or ';' if one follows the first field
  bool packed;           // and no blank follows that
  bool needs_separators; // blanks alone would not have split its fields
  bool pose_list;        // it opens like FTEQW's "4,5,6,5 4 10 1"
} sidecar_line;

typedef struct sidecar_scanner {
  loader *load;
  place where;
  const char *next;
  uint32_t quirks_reported; // a bit for each
} sidecar_scanner;

sidecar_scanner mdi_scan_sidecar(loader *load, const char *path, md25_file file);

// Reads the next line that has fields. Returns false at the end of the file.
bool mdi_next_line(sidecar_scanner *scanner, sidecar_line *line);

// Warns of each kind of quirk once in a file.
void mdi_note_quirk(sidecar_scanner *scanner, place where, quirk kind);

bool mdi_starts_as_number(span field);

#endif
