#include "bake/bake_files.h"

#include "base/progress.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/path.h"
#include "write/listed_folder.h"

#include <stdlib.h>

bool bake_read(gltf *file, host *owner, const char *typed) {
  *file = (gltf){0};
  char *path = host_locate(owner, typed, "glTF file");
  bool read = path != NULL;
  if (read && system_path_kind(path) == PATH_FOLDER)
    read = FAIL(typed, 0, "this is a folder; name a .glb or a .gltf");
  read = read && gltf_read(file, &owner->raw_files, &owner->search, path);
  free(path);
  return read;
}

bool bake_read_source(gltf *file, const bake_request *request) {
  return bake_read(file, request->owner, request->source) &&
         (file->primitive_count > 0 ||
          FAIL(request->source, 0,
               "it has no triangles; export it with its mesh, or lend its clips with --borrow"));
}

// Even --force does not replace what the bake is made from, such as a texture.
static bool spares_inputs(const bake_request *request, const bundle *files, const char *folder) {
  const name_set *sources = request->owner->files_read;
  bool spared = true;
  for (int input = 0; spared && sources && input < sources->count; input++) {
    char *source = search_path_describe(&request->owner->search, sources->names[input]);
    for (int i = 0; spared && i < files->count; i++) {
      char *path = path_join(folder, files->files[i].name);
      if (system_same_file(path, source))
        spared = FAIL(path_for_display(path), 0,
                      "this is one of the bake's inputs; give -o another name");
      free(path);
    }
    free(source);
  }
  return spared;
}

bool bake_install(const bake_request *request, const bundle *files, const char *folder,
                  const char *list) {
  folder_owner owner = {
      .command = "bake",
      .list = list,
      .if_edited = "it has been edited since it was baked, and this bake changes it; move it away, "
                   "or add --force to lose the edit",
      .taken_up = RECIPE_NAME,
      .keeps_edits = true};
  progress_clear();
  if (!spares_inputs(request, files, folder) ||
      !listed_folder_write(&owner, files, folder, request->force))
    return false;
  for (int i = 0; i < files->count; i++) {
    text_print(stdout, files->files[i].name);
    putchar('\n');
  }
  return true;
}
