#include "vertices/blend_job.h"

#ifdef HAS_NEON_KERNELS

#include <arm_neon.h>

// The lanes, spread over a whole pattern.
typedef struct spread_job {
  float step[PATTERN_LENGTH], bias[PATTERN_LENGTH];
  int16_t factors[MD25_MAX_WEIGHTS][2][PATTERN_LENGTH];
} spread_job;

static void spread_lanes(const blend_job *job, spread_job *spread) {
  for (int i = 0; i < PATTERN_LENGTH; i++) {
    spread->step[i] = job->step[lane_of(i)];
    spread->bias[i] = job->bias[lane_of(i)];
    for (int k = 0; k < job->pair_count; k++) {
      spread->factors[k][0][i] = (int16_t)job->pairs[k].factors[lane_of(i)];
      spread->factors[k][1][i] = (int16_t)(job->pairs[k].factors[lane_of(i)] >> 16);
    }
  }
}

SPECIALISED void store_four(const spread_job *spread, float *out, int i, int32x4_t sums) {
  float32x4_t scaled = vmulq_f32(vcvtq_f32_s32(sums), vld1q_f32(spread->step + i));
  vst1q_f32(out + i, vaddq_f32(scaled, vld1q_f32(spread->bias + i)));
}

SPECIALISED void pattern_neon(const blend_job *job, const spread_job *spread, int pair_count,
                              float *out, int at) {
#pragma GCC unroll 3
  for (int i = 0; i < PATTERN_LENGTH; i += 8) {
    int32x4_t low = vdupq_n_s32(0), high = low;
#pragma GCC unroll 4
    for (int k = 0; k < 2 * pair_count; k++) {
      int16x8_t factors = vld1q_s16(spread->factors[k / 2][k % 2] + i);
      int16x8_t words =
          vreinterpretq_s16_u16(vmovl_u8(vld1_u8(job->pairs[k / 2].bytes[k % 2] + at + i)));
      low = vmlal_s16(low, vget_low_s16(words), vget_low_s16(factors));
      high = vmlal_high_s16(high, words, factors);
    }
    store_four(spread, out + at, i, low);
    store_four(spread, out + at, i + 4, high);
  }
}

SPECIALISED void blend_neon(const blend_job *restrict job, float *restrict out, int pair_count) {
  spread_job spread;
  spread_lanes(job, &spread);
  int last = job->length - PATTERN_LENGTH;
  int at = 0;
  for (; at < last - PREFETCH_DISTANCE; at += PATTERN_LENGTH) {
    prefetch_ahead(out + at);
    pattern_neon(job, &spread, pair_count, out, at);
  }
  for (; at < last; at += PATTERN_LENGTH) pattern_neon(job, &spread, pair_count, out, at);
  pattern_neon(job, &spread, pair_count, out, last);
}

void mdi_blend_128_bits(const blend_job *restrict job, float *restrict out) {
  if (job->pair_count == 1) {
    blend_neon(job, out, 1);
  } else if (job->pair_count == 2) {
    blend_neon(job, out, 2);
  } else {
    blend_neon(job, out, job->pair_count);
  }
}

#endif
