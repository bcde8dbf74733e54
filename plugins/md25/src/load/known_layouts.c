#include "load/known_layouts.h"

#include "base/path.h"
#include "load/description/stock_layouts.h"

#include <string.h>

// ---- Patterns ----------------------------------------------------------------------------------

// The pattern with a text in place of each '*'.
static const char *fill_in(loader *load, const char *pattern, const char *text) {
  const char *star = strchr(pattern, '*');
  if (!star) return pattern;
  return mdi_format(load, "%.*s%s%s", (int)(star - pattern), pattern, text,
                    fill_in(load, star + 1, text));
}

// What the pattern's one '*' stands for in a name. Its start is NULL if the name does not match.
static span match(const char *pattern, const char *name) {
  const char *after = strchr(pattern, '*') + 1;
  int before = (int)(after - 1 - pattern), length = (int)strlen(name) - before - (int)strlen(after);
  bool matches = length >= 0 && mdi_ends_with(name, after);
  for (int i = 0; matches && i < before; i++) matches = fold_case(name[i]) == fold_case(pattern[i]);
  return matches ? (span){name + before, length} : (span){0};
}

// Where the files cannot be listed, a part's guesses are tried instead.
static bool is_listed(const folder *files, const char *pattern) {
  return files->count > 0 && pattern[0] != '/';
}

// ---- A part's models ---------------------------------------------------------------------------

static bool will_do(const folder *files, const stock_part *p, const char *file) {
  return mdi_find_file(files, file) && (!p->beside || mdi_find_sibling(files, file, p->beside));
}

// The first file whose name is `stem` and then something that matches the pattern; or NULL.
static const char *search(const folder *files, const stock_part *p, span stem,
                          const char *pattern) {
  loader *load = files->load;
  const char *prefix = mdi_format(load, "%.*s", stem.length, stem.start);
  file_list listed = mdi_list_files(files, prefix, "");
  for (int i = 0; i < listed.count; i++) {
    const char *file = listed.names[i];
    if (match(pattern, file + stem.length).start && will_do(files, p, file))
      return mdi_format(load, "%s", file);
  }
  for (int i = 0; i < p->guesses.count && !is_listed(files, pattern); i++) {
    const char *file =
        mdi_format(load, "%s%s", prefix, fill_in(load, pattern, p->guesses.names[i]));
    if (will_do(files, p, file)) return file;
  }
  return NULL;
}

// `root` is the first part's model.
static const char *find_default_model(const folder *files, const stock_part *p, const char *root) {
  for (int i = 0; i < p->search.count; i++) {
    const char *pattern = p->search.names[i];
    bool after_root = pattern[0] == '$';
    const char *file = search(files, p, mdi_stem(after_root ? root : ""), pattern + after_root);
    if (file) return file;
  }
  return p->plan.model;
}

// A file is named by the first pattern that it matches.
static void add_listed_models(const folder *files, name_list patterns, part_plan *to) {
  file_list listed = mdi_list_files(files, "", "");
  for (int i = 0; i < listed.count; i++) {
    const char *file = listed.names[i];
    span name = {0};
    for (int k = 0; k < patterns.count && !name.start; k++) name = match(patterns.names[k], file);
    if (!name.start || mdi_same_name(file, to->model)) continue;
    mdi_add_model_plan(files->load, to,
                       (model_plan){.name = mdi_keep_name(files->load, name), .file = file});
  }
}

static void add_guessed_models(const folder *files, const stock_part *p, part_plan *to) {
  for (int i = 0; i < p->guesses.count; i++) {
    for (int k = 0; k < p->models.count; k++) {
      const char *name = p->guesses.names[i],
                 *file = fill_in(files->load, p->models.names[k], name);
      if (mdi_find_file(files, file))
        mdi_add_model_plan(files->load, to, (model_plan){.name = name, .file = file});
    }
  }
}

static void add_models(const folder *files, const stock_part *p, part_plan *to) {
  if (p->models.count > 0 && is_listed(files, p->models.names[0])) {
    add_listed_models(files, p->models, to);
  } else {
    add_guessed_models(files, p, to);
  }
}

// ---- Layouts -----------------------------------------------------------------------------------

static bool is_found(const folder *files, const stock_layout *stock) {
  for (int i = 0; i < stock->found_by.count; i++) {
    if (mdi_find_file(files, stock->found_by.names[i])) return true;
  }
  return stock->found_by.count == 0;
}

// Adds none if the first has no model.
static void add_parts(const folder *files, const stock_layout *stock, description *plan,
                      place where) {
  for (const stock_part *p = stock->parts; p < stock->parts + stock->part_count; p++) {
    part_plan added = p->plan;
    added.where = where;
    added.model = find_default_model(files, p, plan->parts[0].model);
    if (!added.model) return;
    add_models(files, p, &added);
    if (!added.if_found || added.model_count > 0 || mdi_find_file(files, added.model))
      plan->parts[plan->part_count++] = added;
  }
}

const char *mdi_plan_known_layout(const folder *files, description *plan, place where) {
  stock_layouts all = mdi_read_stock_layouts(files->load);
  for (const stock_layout *stock = all.items; stock < all.items + all.count; stock++) {
    if (is_found(files, stock)) add_parts(files, stock, plan, where);
    if (plan->part_count > 0) return stock->rules;
  }
  return NULL;
}
