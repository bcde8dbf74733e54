#include "sounds.h"

#include "base/text.h"
#include "numbers.h"
#include "server.h"
#include "table.h"

#include <stdio.h>
#include <string.h>

// A client puts "sound/" before a name.
enum { NAME_SIZE = Q2_PATH_SIZE - (sizeof "sound/" - 1), MAX_FILES = 256 };

enum { ANY_CHANNEL = 0, FULL_VOLUME = 1, USUAL_ATTENUATION = 1 };

static char files[MAX_FILES][NAME_SIZE]; // those in the mod's sound/
static int file_count;
static unsigned turn;
static bool ran_short; // of numbers, on this map

static bool fits(const char *name) {
  return strlen(name) < NAME_SIZE;
}

static void add_file(void *list, const char *name) {
  (void)list;
  const char *dot = strrchr(name, '.');
  if (!dot || !mdi_same_name(dot, ".wav") || !fits(name) || file_count == MAX_FILES) return;
  snprintf(files[file_count++], NAME_SIZE, "%s", name);
}

void sounds_precache(void) {
  ran_short = false;
  file_count = 0;
  if (!running_mod_world(mod)) return;
  const md25_host *host = running_mod_host(mod);
  host->list_folder(host->user, "sound", add_file, NULL);
  for (int i = 0; i < file_count; i++) numbers_request(SOUND_NUMBERS, files[i]);

  for (const table_row *row = NULL; (row = table_next("sound", row)) != NULL;) {
    for (int i = 0; i < row->value_count; i++) {
      if (fits(row->values[i]))
        numbers_request(SOUND_NUMBERS, row->values[i]);
      else
        server_warn(TABLE_PATH, row->line, "a sound's name may have %d bytes", NAME_SIZE - 1);
    }
  }
}

static const char *choose_file(const char *cue) {
  char name[NAME_SIZE + 1];
  snprintf(name, sizeof name, "%s.wav", cue);
  for (int i = 0; i < file_count; i++) {
    if (mdi_same_name(files[i], name)) return files[i];
  }
  const table_row *row = table_find("sound", cue);
  return row ? row->values[turn++ % (unsigned)row->value_count] : NULL;
}

bool sounds_play(q2_entity *source, const char *cue) {
  const char *file = choose_file(cue);
  if (!file || !fits(file)) return false;
  int number = numbers_borrow(SOUND_NUMBERS, file);
  if (number == NUMBER_NOT_YET) return false;
  if (number == NO_NUMBER) {
    server_say_once(&ran_short, "this map leaves too few sound numbers, so some cues are silent");
    return false;
  }
  engine.sound(source, ANY_CHANNEL, number, FULL_VOLUME, USUAL_ATTENUATION, 0);
  return true;
}
