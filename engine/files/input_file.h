#include "base/system.h"
#include "plugins/files/src/input_file.h"
