#include "base/system.h"
#include "base/text.h"
#include "pack/quake2.h"
#include "pack/quake2_skins.h"
#include "pack/quake2_twin.h"
#include "write/md2_rewrite.h"

#include <stdlib.h>
#include <string.h>

enum {
  MAX_MODELS = 254,      // a model's number is a byte, and 0 and 255 have meanings of their own
  MAX_TEXCOORDS = 32768, // a triangle names one with a signed 16-bit number
  MAX_POSES = 32768,     // and so does an entity its frame
};

static bool is_md2(const package *packed, const md25_mesh *mesh) {
  const buffer *file = package_file(packed, mesh->path);
  return file->size >= 4 && memcmp(file->bytes, "IDP2", 4) == 0;
}

char *quake2_model_name(const package *packed, const md25_mesh *mesh) {
  return text_format(is_md2(packed, mesh) ? "%s" : "%s.md2", mesh->path);
}

// ---- Limits ------------------------------------------------------------------------------------

static bool is_within(const package *packed, const char *model, int count, const char *things,
                      int limit) {
  return count <= limit ||
         package_refuse(packed, model, "it has %d %s, and Quake 2's limit is %d; use fewer", count,
                        things, limit);
}

static void check_path(const package *packed, const md25_mesh *mesh, const char *name) {
  if (strlen(name) < MD2_SKIN_NAME_SIZE) return;
  package_refuse(packed, mesh->path,
                 "its path in the game, %s, is %zu bytes, and Quake 2's limit is %d; shorten its "
                 "name or its folder's",
                 name, strlen(name), MD2_SKIN_NAME_SIZE - 1);
}

static void check_counts(const package *packed, const char *model, const md2_contents *md2) {
  is_within(packed, model, md2->vertex_count, "vertices", MD2_MAX_VERTICES);
  is_within(packed, model, md2->texcoord_count, "texture coordinates", MAX_TEXCOORDS);
}

// Returns whether the limits that hold in any format are kept.
static bool check_mesh(const package *packed, const md25_mesh *mesh) {
  if (mesh->bone_count > 0) {
    return package_refuse(packed, mesh->path,
                          "it is skeletal, and Quake 2 shows only MD2s; export it as one");
  }
  bool few_triangles =
      is_within(packed, mesh->path, mesh->index_count / 3, "triangles", MD2_MAX_TRIANGLES);
  if (!is_within(packed, mesh->path, mesh->pose_count, "poses", MAX_POSES)) return false;
  if (mesh->pose_count > MD2_MAX_POSES) {
    package_warn(packed, mesh->path,
                 "it has %d poses; Yamagi Quake II loads it, but an MD2's limit is %d, and other "
                 "clients may refuse it",
                 mesh->pose_count, MD2_MAX_POSES);
  }
  return few_triangles;
}

// ---- An MD2 ------------------------------------------------------------------------------------

// The game tries a path as it is spelt, and then in lower case.
static bool leads_to(const char *written, const char *name) {
  char *lower = SDL_strlwr(text_copy(written));
  bool found = strcmp(written, name) == 0 || strcmp(lower, name) == 0;
  free(lower);
  return found;
}

// A folder on disk gets another name in the package. A path that suits the place where it lies now,
// such as players/NAME in some game, is changed too, but it was no fault.
static bool leads_to_source(const package *packed, const char *written, const char *name) {
  const char *source = path_map_find(&packed->sources, name);
  char *real = source && strchr(written, '/') ? system_real_path(source) : NULL;
  size_t length = strlen(written);
  const char *tail = real && strlen(real) > length ? real + strlen(real) - length : NULL;
  bool found = tail && tail[-1] == '/' && leads_to(written, tail);
  free(real);
  return found;
}

static void report_skin_name(const package *packed, const char *model, const char *written,
                             const char *name) {
  if (leads_to(written, name) || leads_to_source(packed, written, name)) return;
  if (*written) {
    package_converts(packed, model,
                     "its header names the skin \"%s\", and Quake 2 needs \"%s\"; pack writes that",
                     written, name);
  } else {
    package_converts(packed, model, "its header names no skin; pack writes \"%s\"", name);
  }
}

static void report_faults(const package *packed, const char *model, const md2_contents *md2,
                          const md2_skins *header) {
  if (md2->triangle_count == 0) {
    package_converts(
        packed, model,
        "it has no triangles, which Quake 2 refuses; pack adds one that does not show");
  } else if (!md2->well_formed) {
    package_converts(packed, model,
                     "its header has counts or offsets that Quake 2 cannot trust; pack mends them");
  } else if (md2->gl_commands.size == 0) {
    package_converts(packed, model,
                     "its GL commands, which Quake 2 draws from, are missing or differ from its "
                     "triangles; pack writes new ones");
  }
  if (md2->skins.height > MD2_MAX_SKIN_HEIGHT) {
    package_converts(packed, model,
                     "its skin is %d tall, and Quake 2's limit is %d; pack scales it down",
                     md2->skins.height, MD2_MAX_SKIN_HEIGHT);
  }
  if (md2->skin_count > MD2_MAX_SKINS) {
    package_converts(packed, model,
                     "it lists %d skins, and Quake 2's limit is %d; pack lists those in use",
                     md2->skin_count, MD2_MAX_SKINS);
  } else if (md2->triangle_count > 0) {
    report_skin_name(packed, model, md2->skins.names[0], header->names[0]);
  }
}

// With no image at all, the old names stay: they may be those of the game's own files.
static md2_skins list_skins(quake2_skins *skins, const package_model *model,
                            const md2_contents *md2) {
  const package *packed = skins->packed;
  md2_skins header = {0};
  for (int i = 0; model->mesh->surface_count > 0 && i < packed->skin_count; i++) {
    const char *image = model->skins[i][0].image;
    const char *name = image ? quake2_skin_convert(skins, image) : NULL;
    if (name && !quake2_skin_list(packed, model->mesh->path, name, &header)) break;
  }
  if (header.count == 0) header = md2->skins;
  header.width = md2->skins.width;
  header.height = SDL_min(md2->skins.height, MD2_MAX_SKIN_HEIGHT);
  return header;
}

static void convert_md2(quake2_skins *skins, const package_model *model) {
  package *packed = skins->packed;
  const char *name = model->mesh->path;
  const buffer *file = package_file(packed, name);
  md2_contents md2;
  if (md2_read(&md2, file->bytes, file->size)) {
    check_counts(packed, name, &md2);
    md2_skins header = list_skins(skins, model, &md2);
    report_faults(packed, name, &md2, &header);
    package_put(packed, name, md2_rewrite(&md2, &header));
  } else {
    package_refuse(packed, name, "its header is damaged; export it again");
  }
  md2_contents_free(&md2);
}

// ---- All of them -------------------------------------------------------------------------------

static bool is_seen_by_others(const package *packed, const md25_mesh *mesh) {
  const md25_api *api = packed->api;
  const md25_part_info *part = NULL;
  md25_model_info info = {.size = sizeof info};
  for (int i = 0; (part = api->character_part(packed->character, i)); i++) {
    if (!part->in_view[MD25_THIRD_PERSON]) continue;
    for (int model = 0; api->character_model(packed->character, i, model, 0, &info); model++) {
      if (info.mesh && strcmp(info.mesh->path, mesh->path) == 0) return true;
    }
  }
  return false;
}

static void convert_model(quake2_skins *skins, const package_model *model) {
  const package *packed = skins->packed;
  if (!check_mesh(packed, model->mesh)) return;
  char *name = quake2_model_name(packed, model->mesh);
  check_path(packed, model->mesh, name);
  if (is_md2(packed, model->mesh)) {
    convert_md2(skins, model);
  } else {
    quake2_write_twin(skins, model, name);
  }
  free(name);
}

void quake2_convert_models(package *packed) {
  quake2_skins skins = quake2_skins_begin(packed);
  int count = 0;
  for (const package_model *m = packed->models; m < packed->models + packed->model_count; m++) {
    if (!is_seen_by_others(packed, m->mesh)) continue;
    convert_model(&skins, m);
    count++;
  }
  is_within(packed, packed->names.character, count, "models", MAX_MODELS);
  quake2_skins_end(&skins);
}
