#include "base/system.h"
#include "plugins/files/src/boundary.h"
