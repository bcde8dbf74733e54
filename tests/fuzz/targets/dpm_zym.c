// DPM and ZYM models.
#include "exercise.h"
#include "support/skeletal_files.h"

static void put_files(void) {
  draft dpm = make_dpm(), zym = make_zym();
  put_bytes("m.dpm", dpm.bytes, (size_t)dpm.size);
  put_bytes("m.zym", zym.bytes, (size_t)zym.size);
}

static const fuzzed_file files[] = {{"m.dpm", use_model, NULL}, {"m.zym", use_model, NULL}};

const fuzz_target dpm_zym_target = {put_files, files, COUNT(files), NULL};
