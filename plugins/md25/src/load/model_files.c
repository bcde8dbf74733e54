#include "load/model_files.h"

#include "base/hash.h"
#include "base/path.h"
#include "formats/detect.h"
#include "formats/mesh/mtl.h"
#include "formats/mesh/obj.h"
#include "formats/mesh/tags.h"
#include "formats/skeletal/psk.h"
#include "formats/skeletal/spare_bones.h"
#include "load/skins/images.h"

// ---- An OBJ's materials ------------------------------------------------------------------------

enum { MAX_NAME_BYTES = MAX_PATH_BYTES / 4 }; // of a library or an image; no longer one is sought

typedef struct library_search {
  const folder *beside; // the model's
  obj_lists *lists;
  model *out;
  name_table paths_read;
  int read_count;
} library_search;

// Where a path from the model's folder leads on the search path, or NULL if no file is there. A
// model on disk has no place on that, so a path that climbs from it counts from the top.
static const char *find_in_game(const folder *beside, const char *path) {
  bool climbs = mdi_starts_with(path, "..") && !mdi_is_in_game(beside);
  char *in_game = climbs ? mdi_format(beside->load, "%s", path + strspn(path, "./\\"))
                         : mdi_format(beside->load, "%s%s", beside->prefix, path);
  return mdi_confine_path(in_game) ? mdi_find_file(mdi_folder_of(beside->load, ""), in_game) : NULL;
}

// An image's path counts from its library's folder, and a skin's name from the model's or the
// game's. A path that leads to no file stays as it is, to be sought as any name in a model is.
static span place_image(const folder *beside, const char *library, span image) {
  if (image.length > MAX_NAME_BYTES) return image;
  if (mdi_starts_with(library, beside->prefix)) {
    library += strlen(beside->prefix);
  } else {
    beside = mdi_folder_of(beside->load, library);
    library = mdi_file_name(library);
  }
  char *path = mdi_format(beside->load, "%.*s%.*s", (int)(mdi_file_name(library) - library),
                          library, image.length, image.start);
  const char *in_game = find_in_game(beside, path);
  if (in_game) return whole_text(in_game);
  return mdi_confine_path(path) && mdi_find_file(beside, path) ? whole_text(path) : image;
}

static void read_library(library_search *search, const char *path) {
  loader *load = search->beside->load;
  int number = mdi_insert_name(load, &search->paths_read, whole_text(path), search->read_count);
  if (number < search->read_count) return;
  search->read_count++;
  if (!mdi_open_or_warn(load, path)) return;
  mdi_read_mtl(load, path, load->file, search->lists);
  search->out->mesh.id = scramble(search->out->mesh.id) + mdi_hash_bytes(load->file);
  for (int i = 0; i < search->lists->material_count; i++) {
    obj_material *m = &search->lists->materials[i];
    if (m->library == path) m->image = place_image(search->beside, path, m->image);
  }
}

// Returns false if there is no such library. A path from the artist's disk leaves its file's name.
static bool try_library(library_search *search, span name) {
  if (name.length == 0 || name.length > MAX_NAME_BYTES) return false;
  char *relative = mdi_keep_name(search->beside->load, name);
  if (!mdi_ends_with(relative, ".mtl")) return false;
  const char *path =
      mdi_starts_with(relative, "..") ? find_in_game(search->beside, relative) : NULL;
  mdi_confine_path(relative);
  if (!path) path = mdi_find_file(search->beside, relative);
  if (!path) path = mdi_find_file(search->beside, mdi_file_name(relative));
  if (path) read_library(search, path);
  return path != NULL;
}

// What follows "mtllib" is one name with spaces in it, or a list of names.
static void try_libraries(library_search *search, span names) {
  if (try_library(search, names)) return;
  for (const char *c = names.start, *end = c + names.length; c < end;) {
    span name = {c, 0};
    while (c < end && !mdi_blank_length(c)) c++;
    name.length = (int)(c - name.start);
    try_library(search, name);
    c = mdi_skip_blanks(c);
  }
}

// People rename the two files together, so the model's own stem serves if no named library does.
static model *load_obj(loader *load, const char *path) {
  model *out = mdi_begin_model(load, path, load->file);
  obj_lists lists = mdi_read_obj_lines(load, path, load->file);
  library_search search = {.beside = mdi_folder_of(load, path), .lists = &lists, .out = out};
  for (int i = 0; i < lists.library_count; i++) try_libraries(&search, lists.libraries[i]);
  if (search.read_count == 0) {
    const char *namesake = mdi_find_sibling(search.beside, mdi_file_name(path), ".mtl");
    if (namesake) read_library(&search, namesake);
  }
  mdi_build_obj(load, &lists, out);
  return out;
}

// ---- Any model ---------------------------------------------------------------------------------

static bool starts_with_magic(md25_file file, const char *magic) {
  return file.size >= strlen(magic) && memcmp(file.bytes, magic, strlen(magic)) == 0;
}

// A .tag file is an MD2's. Another model of that stem shares it only if it has as many poses.
static void add_tags(const folder *files, const char *file, bool is_md2, model *to) {
  loader *load = files->load;
  const char *path = mdi_find_sibling(files, file, ".tag");
  if (!path || !mdi_open(load, path)) return;
  if (is_md2 || mdi_tags_fit(load->file, to)) mdi_read_tags(load, path, load->file, to);
}

model *mdi_load_model_files(const folder *files, const char *file) {
  loader *load = files->load;
  const char *path = mdi_find_file(files, file);
  if (!path && file[0] != '/') path = mdi_format(load, "%s%s", files->prefix, file);
  if (!path || !mdi_open(load, path)) return NULL;
  bool is_md2 = starts_with_magic(load->file, "IDP2");
  bool is_psk = starts_with_magic(load->file, PSK_MAGIC);
  bool is_obj = mdi_ends_with(path, ".obj"); // it has no magic
  model *loaded = is_obj ? load_obj(load, path) : mdi_read_model(load, path, load->file);
  const char *psa = is_psk && !is_obj ? mdi_find_sibling(files, file, ".psa") : NULL;
  if (psa && mdi_open(load, psa)) mdi_read_psa(load, psa, load->file, loaded);
  mdi_fold_spare_bones(load, loaded);
  add_tags(files, file, is_md2, loaded);
  return loaded;
}

typedef struct model_job {
  const folder *files;
  const char *file;
  model *loaded;
} model_job;

static void run_model_job(loader *load, void *context) {
  (void)load;
  model_job *job = context;
  job->loaded = mdi_load_model_files(job->files, job->file);
}

model *mdi_try_model_files(const folder *files, const char *file) {
  model_job job = {files, file, NULL};
  return mdi_try_job(files->load, run_model_job, &job) ? job.loaded : NULL;
}
