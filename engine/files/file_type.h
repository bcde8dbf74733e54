#include "base/system.h"
#include "plugins/files/src/file_type.h"
