// The entry point for hosts that load the library at run time.
#include <md25/plugin.h>

const md25_api *md25_plugin(int version) {
#define FUNCTION(result, name, parameters) .name = md25_##name,
  static const md25_api api = {.size = sizeof api, MD25_FUNCTIONS(FUNCTION)};
#undef FUNCTION
  return version >= 1 && version <= MD25_API_VERSION ? &api : NULL;
}
