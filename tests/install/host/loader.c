// A host with only the headers, which loads the plugin at run time:  loader LIBRARY
#include <dlfcn.h>
#include <md25/plugin.h>
#include <stdio.h>

static md25_file_status read_nothing(void *user, const char *path, md25_file *file) {
  (void)user, (void)path, (void)file;
  return MD25_FILE_MISSING;
}

int main(int argc, char **argv) {
  void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
  union {
    void *address;
    md25_plugin_entry *call;
  } entry = {library ? dlsym(library, MD25_PLUGIN_ENTRY) : NULL};
  const md25_api *api = entry.address ? entry.call(MD25_API_VERSION) : NULL;
  md25_host host = {.size = sizeof host, .read_file = read_nothing};
  md25_world *world = api ? api->world_create(&host) : NULL;
  if (!library || !world) {
    fputs("loader: the plugin made no world\n", stderr);
    return 1;
  }
  api->world_destroy(world);
  return dlclose(library);
}
