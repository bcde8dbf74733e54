#include "base/system.h"
#include "plugins/files/src/path.h"
