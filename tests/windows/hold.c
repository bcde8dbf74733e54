// Keeps a file open until standard input ends. On Windows, others may then read it and write it,
// but not replace it.
#include <stdio.h>

int main(int argc, char **argv) {
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) return 1;
  puts("held");
  fflush(stdout);
  getchar();
  return fclose(file);
}
