#include "bench.h"
void measure_drawing(void) {
}
