// with_files FOLDER PLUGIN: loads the demo through the files library, with the plugin loaded at run
// time, so nothing here links it.
#include <md25/files.h>
#include <md25/plugin.h>

#include <dlfcn.h>
#include <stdio.h>

// A host has names of its own, which the static library must leave to it.
int path_join, allocate, archive_open, text_copy;

int main(int argc, char **argv) {
  void *library = argc == 3 ? dlopen(argv[2], RTLD_NOW) : NULL;
  union {
    void *address;
    md25_plugin_entry *call;
  } entry = {library ? dlsym(library, MD25_PLUGIN_ENTRY) : NULL};
  md25_files *files = entry.address ? md25_files_create(NULL) : NULL;
  if (!files || !md25_files_add(files, argv[1])) return 1;

  const md25_api *api = entry.call(MD25_API_VERSION);
  md25_character *character = api->character_load(md25_files_host(files), "players/demo", NULL);
  if (character) puts(md25_files_place(files, api->character_part(character, 0)->mesh->path));
  api->character_free(character);
  md25_files_destroy(files);
  return 0;
}
