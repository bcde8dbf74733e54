#include "sounds.h"

#include "engine.h"
#include "game_folder.h"
#include "packed_folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CUES = 1024 }; // names that are remembered, as rules can make them up without end

struct cue_sounds {
  cue_sounds *next;
  int handles[TABLE_MAX_VALUES];
  int count, turn;
  char name[];
};

// The engine trusts a WAV's header, and reads only whole numbers of 8 or 16 bits.
static bool is_usable_wav(const uint8_t *bytes, size_t size) {
  enum { HEADER_SIZE = 44, PCM = 1 };
  if (size <= HEADER_SIZE || memcmp(bytes + 8, "WAVEfmt ", 8) != 0) return false;
  int format = bytes[20] + 256 * bytes[21], channels = bytes[22] + 256 * bytes[23];
  int rate = bytes[24] + 256 * bytes[25], bits = bytes[34] + 256 * bytes[35];
  return format == PCM && channels == 1 && rate > 0 && (bits == 8 || bits == 16);
}

// Returns false if the mod has no such file. One that is newer than the pack goes unconverted.
static bool load_own(const sounds *self, const md25_host *host, const char *path, int *handle) {
  md25_file file = {0};
  if (host->read_file(host->user, path, &file) != MD25_FILE_READ) return false;
  char copy[64];
  snprintf(copy, sizeof copy, SOUND_FILE, content_hash(file.bytes, file.size));
  bool is_there = game_folder_has(self->folder, copy) ||
                  (is_usable_wav(file.bytes, file.size) &&
                   game_folder_write(self->folder, copy, file.bytes, file.size));
  host->release_file(host->user, &file);
  *handle = is_there ? engine_load_sound(copy) : 0;
  if (!*handle) engine_say("%s: warning: the game cannot play it; run \"md25 pack\" again", path);
  return true;
}

static bool leaves_mod(const char *written) {
  char path[PATH_SIZE];
  system_path_from_engine(path, written); // for its slashes
  return system_is_absolute(path) || path[0] == '.' || strstr(path, "../");
}

static void load(const sounds *self, const running_mod *mod, cue_sounds *cue) {
  const md25_host *host = running_mod_host(mod);
  const table_row *row = game_table_find(running_mod_table(mod), "sound", cue->name);
  if (!row) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "sound/%s.wav", cue->name);
    cue->count = !leaves_mod(path) && load_own(self, host, path, &cue->handles[0]);
    return;
  }
  for (cue->count = 0; cue->count < row->value_count; cue->count++) {
    const char *path = row->values[cue->count];
    int *handle = &cue->handles[cue->count];
    bool climbs = leaves_mod(path);
    if (!climbs && load_own(self, host, path, handle)) continue;
    *handle = climbs ? 0 : engine_load_sound(path);
    if (!*handle)
      engine_say(TABLE_FILE ":%d: warning: neither the mod nor the game has %s", row->line, path);
  }
}

static cue_sounds *find(sounds *self, const running_mod *mod, const char *name) {
  cue_sounds *cue = self->known;
  while (cue && strcmp(cue->name, name) != 0) cue = cue->next;
  if (cue || self->known_count == MAX_CUES) return cue;
  size_t size = strlen(name) + 1;
  cue = calloc(1, sizeof *cue + size);
  if (!cue) return NULL;
  memcpy(cue->name, name, size);
  load(self, mod, cue);
  cue->next = self->known;
  self->known = cue;
  if (++self->known_count == MAX_CUES)
    engine_say("warning: the limit of %d names of cues is reached; others are silent", MAX_CUES);
  return cue;
}

void sounds_play(sounds *self, const running_mod *mod, const char *cue, int entity) {
  cue_sounds *found = find(self, mod, cue);
  if (!found || found->count == 0) return;
  if (found->handles[found->turn]) engine_play_sound(entity, found->handles[found->turn]);
  found->turn = (found->turn + 1) % found->count;
}

void sounds_forget(sounds *self) {
  while (self->known) {
    cue_sounds *next = self->known->next;
    free(self->known);
    self->known = next;
  }
  self->known_count = 0;
}
