// The vector kernels of joint_kernels.c, which includes this once for each width, and defines:
//   WIDTH         the bones in a vector
//   NAMED(name)   the name that something has at this width
//   TARGET        an attribute that allows the instructions
//   SQUARE_ROOTS  the intrinsic function that takes each lane's
#ifdef WIDTH

#define floats NAMED(floats)
#define flags NAMED(flags)
#define joint_lanes NAMED(joint_lanes)
#define load NAMED(load)
#define store NAMED(store)
#define choose NAMED(choose)
#define lanes_in NAMED(lanes_in)
#define add_term NAMED(add_term)
#define store_mean NAMED(store_mean)
#define make_locals NAMED(make_locals)

typedef float floats __attribute__((vector_size(4 * WIDTH)));
typedef int32_t flags __attribute__((vector_size(4 * WIDTH))); // each lane is all ones, or 0

typedef struct joint_lanes {
  floats translation[3], rotation[4], scale[3], weight;
} joint_lanes;

TARGET SPECIALISED floats load(const float *from) {
  floats loaded;
  memcpy(&loaded, from, sizeof loaded);
  return loaded;
}

TARGET SPECIALISED void store(float *to, floats stored) {
  memcpy(to, &stored, sizeof stored);
}

TARGET SPECIALISED floats choose(flags which, floats if_set, floats if_clear) {
  return (floats)((which & (flags)if_set) | (~which & (flags)if_clear));
}

// ---- Blending ----------------------------------------------------------------------------------

// Flags for the low bits of a number.
TARGET SPECIALISED flags lanes_in(int32_t bits) {
  static const int32_t each_bit[] = {1, 2, 4, 8, 16, 32, 64, 128};
  flags lane_bits;
  memcpy(&lane_bits, each_bit, sizeof lane_bits);
  return (lane_bits & bits) == lane_bits;
}

TARGET SPECIALISED void add_term(joint_lanes *sum, const joint_group *from, size_t lane,
                                 floats weight) {
  floats q[4], *to = sum->rotation;
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) q[i] = load(from->rotation[i] + lane);
  flags is_opposite = to[0] * q[0] + to[1] * q[1] + to[2] * q[2] + to[3] * q[3] < 0;
  floats turn = (floats)((flags)weight ^ (is_opposite & INT32_MIN));
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) to[i] += q[i] * turn;
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++) {
    sum->translation[i] += load(from->translation[i] + lane) * weight;
    sum->scale[i] += load(from->scale[i] + lane) * weight;
  }
  sum->weight += weight;
}

// No lane is divided by 0, as a host may trap that.
TARGET SPECIALISED void store_mean(const joint_lanes *sum, const joint_group *otherwise,
                                   joint_group *to, size_t lane) {
  const floats zero = {0}, one = zero + 1, *q = sum->rotation;
  floats length = SQUARE_ROOTS(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  flags has_weight = sum->weight > least_weight, turns = (length > 1e-12F) & (length < INFINITY);
  floats share = 1 / choose(has_weight, sum->weight, one);
  length = choose(turns, length, one);
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) {
    floats unit = choose(turns, q[i] / length, i == 3 ? one : zero);
    store(to->rotation[i] + lane, choose(has_weight, unit, load(otherwise->rotation[i] + lane)));
  }
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++) {
    store(to->translation[i] + lane,
          choose(has_weight, sum->translation[i] * share, load(otherwise->translation[i] + lane)));
    store(to->scale[i] + lane,
          choose(has_weight, sum->scale[i] * share, load(otherwise->scale[i] + lane)));
  }
}

TARGET static void NAMED(blend)(const joint_blend *blend, joint_group *out) {
  const floats zero = {0};
  size_t end = (size_t)group_count(blend->bone_count) * GROUP_BONES;
  for (size_t bone = 0; bone < end; bone += WIDTH) {
    size_t group = bone / GROUP_BONES, lane = bone % GROUP_BONES;
    joint_lanes sum = {{zero, zero, zero}, {zero, zero, zero, zero}, {zero, zero, zero}, zero};
    for (const joint_term *t = blend->terms; t < blend->terms + blend->term_count; t++) {
      floats weight = t->weight - zero;
      if (t->bones) {
        int32_t bits = (int32_t)(t->bones->bits[bone / 64] >> bone % 64 & ((1 << WIDTH) - 1));
        if (bits == 0) continue;
        weight = choose(lanes_in(bits), weight, zero);
      }
      add_term(&sum, &t->pose[group], lane, weight);
    }
    store_mean(&sum, &blend->otherwise[group], &out[group], lane);
  }
}

// ---- Placing -----------------------------------------------------------------------------------

// As mdi_transform_of.
TARGET SPECIALISED void make_locals(const joint_group *from, local_group *to, size_t lane) {
  floats x = load(from->rotation[0] + lane), y = load(from->rotation[1] + lane),
         z = load(from->rotation[2] + lane), w = load(from->rotation[3] + lane);
  floats axes[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                       {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                       {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
#pragma GCC unroll 3
  for (int c = 0; c < 3; c++) {
    floats scale = load(from->scale[c] + lane);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) store(to->columns[c][i] + lane, axes[c][i] * scale);
    store(to->columns[3][c] + lane, load(from->translation[c] + lane));
  }
}

TARGET static void NAMED(place)(const md25_bone *bones, const joint_group *joints, int first,
                                int end, md25_transform *placed) {
  for (int bone = first; bone < end;) {
    int group = bone / GROUP_BONES, next_group = (group + 1) * GROUP_BONES;
    local_group locals;
    for (size_t lane = 0; lane < GROUP_BONES; lane += WIDTH)
      make_locals(&joints[group], &locals, lane);
    for (int stop = next_group < end ? next_group : end; bone < stop; bone++)
      place_bone(bones, &locals, bone, placed);
  }
}

#undef floats
#undef flags
#undef joint_lanes
#undef load
#undef store
#undef choose
#undef lanes_in
#undef add_term
#undef store_mean
#undef make_locals
#undef WIDTH
#undef NAMED
#undef TARGET
#undef SQUARE_ROOTS

#endif
