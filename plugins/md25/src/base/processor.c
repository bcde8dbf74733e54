#include "base/processor.h"

kernel mdi_best_kernel(void) {
#if defined(HAS_X86_KERNELS) && !defined(MD25_NO_AVX2)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? KERNEL_AVX2
                                                                         : KERNEL_128_BITS;
#elif defined(HAS_VECTOR_KERNELS)
  return KERNEL_128_BITS;
#else
  return KERNEL_PORTABLE;
#endif
}
