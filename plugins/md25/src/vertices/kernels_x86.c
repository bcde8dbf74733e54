#include "vertices/blend_job.h"

#ifdef HAS_X86_KERNELS

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,fma")))

// ---- SSE2 --------------------------------------------------------------------------------------

// The lanes as they lie in three vectors, which cover two vertices.
typedef struct narrow_pattern {
  __m128i vectors[3];
} narrow_pattern;

typedef struct narrow_job {
  narrow_pattern step, bias, factors[MD25_MAX_WEIGHTS];
} narrow_job;

SPECIALISED narrow_pattern spread_narrowly(const void *lanes) {
  __m128i v = _mm_loadu_si128(lanes);
  return (narrow_pattern){{v, _mm_shuffle_epi32(v, _MM_SHUFFLE(1, 0, 3, 3)),
                           _mm_shuffle_epi32(v, _MM_SHUFFLE(3, 3, 3, 2))}};
}

SPECIALISED __m128i load_eight(const uint8_t *bytes) {
  return _mm_loadl_epi64((const __m128i *)bytes);
}

SPECIALISED void store_four(const narrow_job *spread, float *out, int vector, __m128i sums) {
  __m128 scaled =
      _mm_mul_ps(_mm_cvtepi32_ps(sums), _mm_castsi128_ps(spread->step.vectors[vector % 3]));
  _mm_storeu_ps(out + 4 * vector,
                _mm_add_ps(scaled, _mm_castsi128_ps(spread->bias.vectors[vector % 3])));
}

SPECIALISED void pattern_sse2(const blend_job *job, const narrow_job *spread, int pair_count,
                              float *out, ptrdiff_t at) {
  const __m128i zero = _mm_setzero_si128();
#pragma GCC unroll 3
  for (int vector = 0; vector < 6; vector += 2) {
    __m128i low = zero, high = zero;
#pragma GCC unroll 2
    for (int k = 0; k < pair_count; k++) {
      const __m128i *factors = spread->factors[k].vectors;
      __m128i both = _mm_unpacklo_epi8(load_eight(job->pairs[k].bytes[0] + at + 4 * vector),
                                       load_eight(job->pairs[k].bytes[1] + at + 4 * vector));
      low = _mm_add_epi32(low, _mm_madd_epi16(_mm_unpacklo_epi8(both, zero), factors[vector % 3]));
      high = _mm_add_epi32(
          high, _mm_madd_epi16(_mm_unpackhi_epi8(both, zero), factors[(vector + 1) % 3]));
    }
    store_four(spread, out + at, vector, low);
    store_four(spread, out + at, vector + 1, high);
  }
}

SPECIALISED void blend_sse2(const blend_job *restrict job, float *restrict out, int pair_count) {
  narrow_job spread;
  spread.step = spread_narrowly(job->step);
  spread.bias = spread_narrowly(job->bias);
  for (int k = 0; k < pair_count; k++) spread.factors[k] = spread_narrowly(job->pairs[k].factors);
  ptrdiff_t last = job->length - PATTERN_LENGTH;
  ptrdiff_t at = 0;
  for (; at < last - PREFETCH_DISTANCE; at += PATTERN_LENGTH) {
    prefetch_ahead(out + at);
    pattern_sse2(job, &spread, pair_count, out, at);
  }
  for (; at < last; at += PATTERN_LENGTH) pattern_sse2(job, &spread, pair_count, out, at);
  pattern_sse2(job, &spread, pair_count, out, last);
}

void mdi_blend_128_bits(const blend_job *restrict job, float *restrict out) {
  if (job->pair_count == 1) {
    blend_sse2(job, out, 1);
  } else if (job->pair_count == 2) {
    blend_sse2(job, out, 2);
  } else {
    blend_sse2(job, out, job->pair_count);
  }
}

// ---- AVX2 --------------------------------------------------------------------------------------

typedef struct wide_pattern {
  __m256i vectors[3];
} wide_pattern;

typedef struct wide_job {
  wide_pattern step, bias, factors[MD25_MAX_WEIGHTS];
} wide_job;

AVX2 SPECIALISED wide_pattern spread_widely(const void *lanes) {
  narrow_pattern half = spread_narrowly(lanes);
  const __m128i *v = half.vectors;
  return (wide_pattern){{_mm256_setr_m128i(v[0], v[1]), _mm256_setr_m128i(v[2], v[0]),
                         _mm256_setr_m128i(v[1], v[2])}};
}

AVX2 SPECIALISED __m256i load_twice(const uint8_t *bytes) {
  return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)bytes));
}

// Loading into both halves of a vector costs nothing, and spares a shuffle across them. Each half
// then gets eight bytes of each pose, and picks its four of them as pairs of words.
AVX2 SPECIALISED void add_pair(const pose_pair *p, const wide_pattern *factors, ptrdiff_t at,
                               __m256i sums[3]) {
  const __m256i order =
      _mm256_or_si256(_mm256_setr_epi16(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15),
                      _mm256_set1_epi16(INT16_MIN));
  __m256i early[] = {load_twice(p->bytes[0] + at), load_twice(p->bytes[1] + at)};
  __m256i late[] = {load_twice(p->bytes[0] + at + 8), load_twice(p->bytes[1] + at + 8)};
  __m256i eights[] = {_mm256_unpacklo_epi64(early[0], early[1]),
                      _mm256_blend_epi32(late[0], early[1], 0xCC),
                      _mm256_unpackhi_epi64(late[0], late[1])};
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++)
    sums[i] = _mm256_add_epi32(
        sums[i], _mm256_madd_epi16(_mm256_shuffle_epi8(eights[i], order), factors->vectors[i]));
}

AVX2 SPECIALISED void pattern_avx2(const blend_job *job, const wide_job *spread, int pair_count,
                                   float *out, ptrdiff_t at) {
  __m256i sums[3] = {_mm256_setzero_si256(), _mm256_setzero_si256(), _mm256_setzero_si256()};
#pragma GCC unroll 2
  for (int k = 0; k < pair_count; k++) add_pair(&job->pairs[k], &spread->factors[k], at, sums);
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++) {
    __m256 step = _mm256_castsi256_ps(spread->step.vectors[i]),
           bias = _mm256_castsi256_ps(spread->bias.vectors[i]);
    _mm256_storeu_ps(out + at + 8 * i, _mm256_fmadd_ps(_mm256_cvtepi32_ps(sums[i]), step, bias));
  }
}

// After the first pattern it goes on from the vertex that makes every store aligned.
AVX2 SPECIALISED void blend_avx2(const blend_job *restrict job, float *restrict out,
                                 int pair_count) {
  wide_job spread;
  spread.step = spread_widely(job->step);
  spread.bias = spread_widely(job->bias);
  for (int k = 0; k < pair_count; k++) spread.factors[k] = spread_widely(job->pairs[k].factors);
  ptrdiff_t aligned = (ptrdiff_t)((uintptr_t)out / 8 % 4) * VERTEX_BYTES,
            last = job->length - PATTERN_LENGTH;
  if (aligned > 0) pattern_avx2(job, &spread, pair_count, out, 0);
  ptrdiff_t at = aligned;
  for (; at < last - PREFETCH_DISTANCE; at += PATTERN_LENGTH) {
    prefetch_ahead(out + at);
    pattern_avx2(job, &spread, pair_count, out, at);
  }
  for (; at < last; at += PATTERN_LENGTH) pattern_avx2(job, &spread, pair_count, out, at);
  pattern_avx2(job, &spread, pair_count, out, last);
}

AVX2 void mdi_blend_avx2(const blend_job *restrict job, float *restrict out) {
  if (job->pair_count == 1) {
    blend_avx2(job, out, 1);
  } else if (job->pair_count == 2) {
    blend_avx2(job, out, 2);
  } else {
    blend_avx2(job, out, job->pair_count);
  }
}

#endif
