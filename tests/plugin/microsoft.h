// What Microsoft's compiler and headers have or lack, unlike clang and MinGW's. microsoft.sh puts
// this before each source.
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __GNUC__
#error "this is not Microsoft mode"
#endif

#define max(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))

#undef __attribute__
#undef __restrict__
#undef _Complex
#undef M_PI
#undef strcasecmp
#undef strncasecmp
#pragma GCC poison __attribute__ __typeof__ __asm__ __extension__ __int128 __restrict__
#pragma GCC poison __builtin_expect __builtin_prefetch __builtin_cpu_supports __builtin_unreachable
#pragma GCC poison __builtin_clz __builtin_clzll __builtin_ctz __builtin_ctzll __builtin_popcount
#pragma GCC poison max_align_t aligned_alloc ssize_t strcasecmp strncasecmp M_PI _Atomic _Complex
