// Lets the plugin load a glTF, which it cannot read, by converting the file as it is asked for.
#ifndef ENGINE_GLTF_MODELS_H
#define ENGINE_GLTF_MODELS_H

#include "plugins/files/src/name_set.h"
#include "plugins/files/src/search_path.h"

#include <md25/md25.h>

// The latest conversion of a file. It serves until that, or one that it names, changes.
typedef struct converted_gltf {
  char *path;
  name_set sources;
  uint64_t hash;   // of the sources' bytes
  md25_file model; // empty if it failed
  char *error;     // why, or NULL
  int error_line;
} converted_gltf;

enum { GLTFS_KEPT = 4 };

// A zeroed one is empty.
typedef struct gltf_models {
  converted_gltf kept[GLTFS_KEPT];
  int next;         // the place in `kept` to fill next
  name_set sources; // of every conversion so far
  name_set whole;   // files that have been converted with all their images
  name_set warned;  // warnings that have been given
} gltf_models;

void gltf_models_free(gltf_models *self);

// By its first bytes or its name. A file that is called .glb may be a model of another format.
bool gltf_models_takes(const char *path, md25_file file);

// `files` reads them from `search` as they are, and takes the warnings. The caller frees the
// result's bytes, which are NULL after an error.
md25_file gltf_models_convert(gltf_models *self, const md25_host *files, const search_path *search,
                              const char *path);

// Whether any conversion has read a file.
static inline bool gltf_models_read(const gltf_models *self, const char *path) {
  return name_set_has(&self->sources, path);
}

// The plugin says only that it cannot read a file that did not convert. This puts the reason in
// such a message, and gives any other back as it is. The text lasts until the next conversion.
md25_message gltf_models_explain(const gltf_models *self, const md25_message *message);

#endif
