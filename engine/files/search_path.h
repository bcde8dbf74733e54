#include "base/system.h"
#include "plugins/files/src/search_path.h"
