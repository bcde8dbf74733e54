// PSK models, and their PSA files.
#include "exercise.h"
#include "support/skeletal_files.h"

static void put_files(void) {
  draft psk = make_psk(), psa = make_psa();
  put_bytes("m.psk", psk.bytes, (size_t)psk.size);
  put_bytes("m.psa", psa.bytes, (size_t)psa.size);
  put_bytes("still.psk", psk.bytes, (size_t)psk.size);
}

static const fuzzed_file files[] = {
    {"m.psk", use_model, NULL}, {"m.psa", use_model, "m.psk"}, {"still.psk", use_model, NULL}};

const fuzz_target psk_target = {put_files, files, COUNT(files), NULL};
