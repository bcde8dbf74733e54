// Which vector instructions the kernels may use.
#ifndef MD25_BASE_PROCESSOR_H
#define MD25_BASE_PROCESSOR_H

#if defined(__GNUC__) && defined(__SSE2__)
#define HAS_X86_KERNELS
#elif defined(__GNUC__) && defined(__ARM_NEON) && defined(__aarch64__)
#define HAS_NEON_KERNELS
#endif

#if defined(HAS_X86_KERNELS) || defined(HAS_NEON_KERNELS)
#define HAS_VECTOR_KERNELS

// A step of a kernel, which is compiled into each caller with that one's constants.
#define SPECIALISED static inline __attribute__((always_inline))
#endif

typedef enum kernel {
  KERNEL_PORTABLE,
  KERNEL_128_BITS, // SSE2 or NEON
  KERNEL_AVX2
} kernel;

// The fastest that this processor can run. It can run all the ones before that too.
kernel mdi_best_kernel(void);

#endif
