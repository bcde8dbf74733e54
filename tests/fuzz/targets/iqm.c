// IQM models, alone and as lenders of scenes.
#include "exercise.h"
#include "support/skeletal_files.h"

static void put_files(void) {
  draft model = make_iqm();
  put_bytes("m.iqm", model.bytes, (size_t)model.size);
  draft extended = make_extended_iqm();
  put_bytes("extended.iqm", extended.bytes, (size_t)extended.size);
  put_bytes("pair/borrower.iqm", model.bytes, (size_t)model.size);
  put_bytes("pair/lender.iqm", model.bytes, (size_t)model.size);
  put_text("pair/character.lua",
           "return { parts = { { name = 'body', model = 'borrower.iqm', borrow = { 'lender.iqm' },"
           "spine = { 'hip', 'arm' } } } }");
}

static const fuzzed_file files[] = {{"m.iqm", use_model, NULL},
                                    {"extended.iqm", use_model, NULL},
                                    {"pair/lender.iqm", use_model, "pair"},
                                    {"pair/borrower.iqm", use_model, "pair"}};

const fuzz_target iqm_target = {put_files, files, COUNT(files), NULL};
