// PSK models, and their PSA files.
#include "exercise.h"
#include "support/skeletal_files.h"

enum { HEADER_SIZE = 32 };

// Starts a file again, with a chunk after its header. That chunk's records are still to be added.
static draft begin_with_chunk(const draft *file, const char *id, int size, int count) {
  draft d = *file;
  d.size = HEADER_SIZE;
  add_name(&d, id, 20);
  add_ints(&d, 0, size, count);
  return d;
}

static void put_with_the_rest(const char *path, draft *d, const draft *file) {
  for (int i = HEADER_SIZE; i < file->size; i++) add_bytes(d, file->bytes[i]);
  put_bytes(path, d->bytes, (size_t)d->size);
}

static void put_files(void) {
  draft psk = make_psk(), psa = make_psa();
  put_bytes("m.psk", psk.bytes, (size_t)psk.size);
  put_bytes("m.psa", psa.bytes, (size_t)psa.size);
  put_bytes("still.psk", psk.bytes, (size_t)psk.size);
  draft wide = begin_with_chunk(&psk, "FACE3200", 18, 1);
  add_shorts(&wide, 0, 0, 1, 0, 2, 0, 1, 0, 0);
  put_with_the_rest("wide.pskx", &wide, &psk);
  draft scaled = begin_with_chunk(&psa, "SCALEKEYS", 16, 9);
  for (int i = 0; i < 9; i++) add_floats(&scaled, 1, i - 1, 0.5, 1);
  put_with_the_rest("wide.psa", &scaled, &psa);
}

static const fuzzed_file files[] = {{"m.psk", use_model, NULL},
                                    {"m.psa", use_model, "m.psk"},
                                    {"still.psk", use_model, NULL},
                                    {"wide.pskx", use_model, NULL},
                                    {"wide.psa", use_model, "wide.pskx"}};

const fuzz_target psk_target = {put_files, files, COUNT(files), NULL};
