#include "base/system.h"
#include "plugins/files/src/manifest.h"
