// The engine's shader for each of the character's images.
#ifndef QUAKE3_SKINS_H
#define QUAKE3_SKINS_H

#include "packed_folder.h"

#include <md25/md25.h>

typedef struct known_skin {
  md25_skin skin;
  int shader;
} known_skin;

typedef struct spare_skin {
  uint64_t hash;
  int style;
  int shader;
} spare_skin;

// Set `folder`, and zero the rest.
typedef struct skins {
  const char *folder; // the packed one
  known_skin *known;  // which point into the character
  int known_count;
  spare_skin spares[SPARE_COUNT]; // the engine keeps their images until the module stops
  int spare_count;
} skins;

// A skin that cannot be shown gets a message, once, and the bare shader.
int skins_shader(skins *self, const md25_host *host, const md25_skin *skin);

// Loads the default skin of all that others can see, so that no frame waits for it.
void skins_load_default(skins *self, const md25_host *host, const md25_character *character);

// Call it when the character is reloaded, and at the end.
void skins_forget(skins *self);

#endif
