#include "plugins/files/src/name_set.h"
