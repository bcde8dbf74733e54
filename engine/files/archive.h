#include "base/system.h"
#include "plugins/files/src/archive.h"
