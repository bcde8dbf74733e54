// Stands in for OpenArena's client module. It hands each command to the test, by a call that the
// wrapper does not know, and with it the function through which a real module would make its calls.
#include <stdint.h>

static intptr_t (*engine)(intptr_t number, ...);

void dllEntry(intptr_t (*call)(intptr_t number, ...)) {
  engine = call;
}

intptr_t vmMain(int command, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j,
                int k, int l) {
  typedef intptr_t I;
  return engine(1000, (I)engine, (I)command, (I)a, (I)b, (I)c, (I)d, (I)e, (I)f, (I)g, (I)h, (I)i,
                (I)j, (I)k, (I)l, (I)15);
}
