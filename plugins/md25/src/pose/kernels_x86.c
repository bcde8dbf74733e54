#include "pose/kernels.h"

#ifdef HAS_X86_KERNELS

#include <immintrin.h>

// Each kernel is compiled again for the common pose counts, so that its inner loop unrolls.
#define SPECIALISED static inline __attribute__((always_inline))
#define AVX2 __attribute__((target("avx2")))

// A crowd's output is not in the cache, so it is asked for this many floats ahead.
enum { PREFETCH_DISTANCE = 512 };

SPECIALISED void prefetch_output(const float *out, int at, int length) {
  if (at + PREFETCH_DISTANCE + PATTERN_LENGTH > length) return;
  __builtin_prefetch(out + at + PREFETCH_DISTANCE, 1);
  __builtin_prefetch(out + at + PREFETCH_DISTANCE + PATTERN_LENGTH / 2, 1);
}

SPECIALISED __m128i load_eight(const uint8_t *bytes) {
  return _mm_loadl_epi64((const __m128i *)bytes);
}

SPECIALISED __m128 add_four(__m128 sum, __m128i values, const float *scale) {
  return _mm_add_ps(sum, _mm_mul_ps(_mm_cvtepi32_ps(values), _mm_loadu_ps(scale)));
}

SPECIALISED int blend_sse2(const blend_job *restrict job, float *restrict out, int pose_count) {
  const __m128i zero = _mm_setzero_si128();
  int at = 0;
  for (; at + PATTERN_LENGTH <= job->length; at += PATTERN_LENGTH) {
    prefetch_output(out, at, job->length);
#pragma GCC unroll 3
    for (int i = 0; i < PATTERN_LENGTH; i += 8) {
      __m128 low = _mm_loadu_ps(job->bias + i), high = _mm_loadu_ps(job->bias + i + 4);
#pragma GCC unroll 4
      for (int k = 0; k < pose_count; k++) {
        __m128i words = _mm_unpacklo_epi8(load_eight(job->bytes[k] + at + i), zero);
        low = add_four(low, _mm_unpacklo_epi16(words, zero), job->scale[k] + i);
        high = add_four(high, _mm_unpackhi_epi16(words, zero), job->scale[k] + i + 4);
      }
      _mm_storeu_ps(out + at + i, low);
      _mm_storeu_ps(out + at + i + 4, high);
    }
  }
  return at;
}

AVX2 SPECIALISED int blend_avx2(const blend_job *restrict job, float *restrict out,
                                int pose_count) {
  int at = 0;
  for (; at + PATTERN_LENGTH <= job->length; at += PATTERN_LENGTH) {
    prefetch_output(out, at, job->length);
#pragma GCC unroll 3
    for (int i = 0; i < PATTERN_LENGTH; i += 8) {
      __m256 sum = _mm256_loadu_ps(job->bias + i);
#pragma GCC unroll 4
      for (int k = 0; k < pose_count; k++) {
        __m256 values =
            _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(load_eight(job->bytes[k] + at + i)));
        sum = _mm256_add_ps(sum, _mm256_mul_ps(values, _mm256_loadu_ps(job->scale[k] + i)));
      }
      _mm256_storeu_ps(out + at + i, sum);
    }
  }
  return at;
}

int mdi_blend_sse2(const blend_job *job) {
  if (job->pose_count == 2) return blend_sse2(job, job->out, 2);
  if (job->pose_count == 4) return blend_sse2(job, job->out, 4);
  return blend_sse2(job, job->out, job->pose_count);
}

AVX2 int mdi_blend_avx2(const blend_job *job) {
  if (job->pose_count == 2) return blend_avx2(job, job->out, 2);
  if (job->pose_count == 4) return blend_avx2(job, job->out, 4);
  return blend_avx2(job, job->out, job->pose_count);
}

#endif
