#include "formats/mesh/mtl.h"

#include "formats/mesh/obj_tokens.h"

// Options that may come before an image's name. These take one word, and the others some numbers.
static const char *const word_options[] = {"-blendu", "-blendv",     "-cc", "-clamp", "-imfchan",
                                           "-type",   "-colorspace", "-bm", "-boost", "-texres"};
static const char *const number_options[] = {"-mm", "-t"};

static bool is_one_of(span word, const char *const *options, int count) {
  for (int i = 0; i < count; i++) {
    if (mdi_span_is(word, options[i])) return true;
  }
  return false;
}

// Takes up to three numbers. Those that are left out keep their values in `given`.
static vec3 take_numbers(tokenizer *t, vec3 given) {
  float *const values[] = {&given.x, &given.y, &given.z};
  for (int i = 0; i < COUNT_OF(values); i++) {
    tokenizer ahead = *t;
    span word = mdi_take_obj_word(&ahead);
    double value;
    if (word.length == 0 || mdi_scan_number(word, &value) < word.length) break;
    *t = ahead;
    *values[i] = (float)mdi_token_as_number(t, word, "option's value", "map_Kd -s U V IMAGE");
  }
  return given;
}

// Returns false, and takes nothing, if what comes next is no option.
static bool take_option(tokenizer *t, obj_material *to) {
  tokenizer ahead = *t;
  span option = mdi_take_obj_word(&ahead);
  if (mdi_span_is(option, "-s")) {
    to->scale = take_numbers(&ahead, to->scale);
  } else if (mdi_span_is(option, "-o")) {
    to->offset = take_numbers(&ahead, to->offset);
  } else if (is_one_of(option, number_options, COUNT_OF(number_options))) {
    take_numbers(&ahead, (vec3){0, 0, 0});
  } else if (is_one_of(option, word_options, COUNT_OF(word_options))) {
    mdi_take_obj_word(&ahead);
  } else {
    return false;
  }
  *t = ahead;
  return true;
}

static void read_map(tokenizer *t, obj_material *to) {
  to->scale = (vec3){1, 1, 1};
  to->offset = (vec3){0, 0, 0};
  while (take_option(t, to)) continue;
  to->image = mdi_take_obj_name(t);
  if (to->image.length > 0) to->library = t->where.file;
}

void mdi_read_mtl(loader *load, const char *path, md25_file file, obj_lists *to) {
  tokenizer t = mdi_tokenize(load, path, file);
  int material = -1;
  do {
    span keyword = mdi_take_obj_word(&t);
    if (mdi_span_is(keyword, "newmtl")) {
      material = mdi_find_name(&to->materials_by_name, mdi_take_obj_name(&t));
    } else if (mdi_span_is(keyword, "map_Kd") && material >= 0 &&
               !to->materials[material].library) {
      read_map(&t, &to->materials[material]);
    }
  } while (mdi_next_obj_statement(&t));
}
