// DarkPlaces has no native plugins, so it gets files only, for a game's own QuakeC to animate.
#include "pack/darkplaces.h"

#include "base/memory.h"
#include "base/system_shell.h"
#include "base/text.h"
#include "pack/system.h"
#include "pack/target.h"
#include "plugins/files/src/path.h"
#include "plugins/md25/src/base/bytes.h"
#include "write/md2_rewrite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  LONGEST_PATH = 127, // of a model, in bytes
  MOST_IN_MD2 = 65535 // of vertices, triangles and so on
};

// ---- Texture coordinates -----------------------------------------------------------------------

// DarkPlaces moves a coordinate that is not on one of the skin's texels to its corner.
static bool is_on_skin(const float *st) {
  return st[0] >= 0 && st[0] < 1 && st[1] >= 0 && st[1] < 1;
}

static bool leaves_skin(const md2_contents *md2, const md2_triangle *triangle) {
  bool leaves = false;
  for (int k = 0; k < 3; k++) leaves |= !is_on_skin(md2->texcoords + 2 * triangle->texcoords[k]);
  return leaves;
}

// Skins repeat, so a triangle moves by whole skins until its centre is on this one. What still
// hangs over goes to the nearest edge. It gets coordinates of its own, for which there must be
// room.
static void move_onto_skin(md2_contents *md2, md2_triangle *triangle) {
  const int sides[2] = {md2->skins.width, md2->skins.height};
  float *moved = md2->texcoords + 2 * md2->texcoord_count;
  for (int axis = 0; axis < 2; axis++) {
    float corners[3], last = (float)(sides[axis] - 1) / (float)sides[axis];
    for (int k = 0; k < 3; k++) corners[k] = md2->texcoords[2 * triangle->texcoords[k] + axis];
    float shift = floorf((corners[0] + corners[1] + corners[2]) / 3);
    for (int k = 0; k < 3; k++) moved[2 * k + axis] = SDL_clamp(corners[k] - shift, 0, last);
  }
  for (int k = 0; k < 3; k++) triangle->texcoords[k] = md2->texcoord_count++;
}

// Returns how many triangles it moved.
static int keep_on_skin(md2_contents *md2) {
  size_t most = (size_t)md2->texcoord_count + 3 * (size_t)md2->triangle_count;
  md2->texcoords = reallocate(md2->texcoords, most, 2 * sizeof(float));
  int moved = 0;
  for (md2_triangle *t = md2->triangles; t < md2->triangles + md2->triangle_count; t++) {
    if (!leaves_skin(md2, t)) continue;
    move_onto_skin(md2, t);
    moved++;
  }
  if (moved > 0) md2->gl_commands.size = 0; // so that they are made again
  return moved;
}

// ---- Models ------------------------------------------------------------------------------------

// DarkPlaces wants every table to start before the end, even those that it never reads.
static bool has_table_at_end(const buffer *file) {
  enum { FIRST_OFFSET = 44, TABLES = 5 };
  const uint8_t *offsets = file->bytes + FIRST_OFFSET;
  bool found = false;
  for (int i = 0; i < TABLES; i++) {
    int32_t at = read_i32(offsets + 4 * i);
    found |= at <= 0 || at >= read_i32(offsets + 4 * TABLES);
  }
  return found;
}

static const char *fault_in_layout(const md2_contents *md2, const buffer *file) {
  if (md2->triangle_count == 0)
    return "it has no triangles, and DarkPlaces refuses that; pack adds one that cannot be seen";
  if (has_table_at_end(file))
    return "it has no GL commands, and DarkPlaces refuses that; pack writes them";
  return md2->well_formed ? NULL
                          : "its header's sizes do not match its contents, so DarkPlaces may "
                            "misread it; pack writes it afresh";
}

static void convert_md2(package *packed, const char *name, md2_contents *md2) {
  const char *fault = fault_in_layout(md2, package_file(packed, name));
  if (fault) package_converts(packed, name, "%s", fault);
  int moved = keep_on_skin(md2);
  if (moved > 0) {
    package_converts(packed, name,
                     "%d triangles reach past its skin's edge, and DarkPlaces would smear them; "
                     "pack moves them onto the skin",
                     moved);
  }
  int most = SDL_max(SDL_max(md2->vertex_count, md2->triangle_count),
                     SDL_max(md2->texcoord_count, md2->pose_count));
  if (most > MOST_IN_MD2) {
    package_refuse(packed, name,
                   "it has %d vertices, triangles, texture coordinates or poses, and DarkPlaces "
                   "takes %d of each; simplify it",
                   most, MOST_IN_MD2);
  } else if (fault || moved > 0) {
    package_put(packed, name, md2_rewrite(md2, &md2->skins));
  }
}

// A chunk's header is 32 bytes, and ends with its count of records.
static bool is_psk_without_weights(const buffer *file) {
  static const char chunk[] = "RAWWEIGHTS";
  bool lacks = file->size > 8 && memcmp(file->bytes, "ACTRHEAD", 8) == 0;
  for (size_t at = 0; lacks && at + 32 <= file->size; at++) {
    lacks = memcmp(file->bytes + at, chunk, sizeof chunk) != 0 ||
            memcmp(file->bytes + at + 28, (int32_t[]){0}, 4) == 0;
  }
  return lacks;
}

static void convert_model(package *packed, const md25_mesh *mesh) {
  const char *name = mesh->path;
  if (strlen(name) > LONGEST_PATH) {
    package_refuse(packed, name,
                   "its path in the folder has %zu bytes, and DarkPlaces takes %d; "
                   "shorten it",
                   strlen(name), LONGEST_PATH);
  }
  const buffer *file = package_file(packed, name);
  md2_contents md2;
  if (md2_read(&md2, file->bytes, file->size)) {
    convert_md2(packed, name, &md2);
  } else if (mesh->index_count == 0 && mesh->bone_count > 0) {
    package_refuse(packed, name,
                   "it has bones and no triangles, and DarkPlaces crashes as it draws that; export "
                   "it with its mesh");
  } else if (is_psk_without_weights(file)) {
    package_refuse(
        packed, name,
        "DarkPlaces refuses a PSK with no bone weights; export it with them, or in another format");
  }
  md2_contents_free(&md2);
}

static void convert(package *packed) {
  for (int i = 0; i < packed->model_count; i++) convert_model(packed, packed->models[i].mesh);
  darkplaces_convert_sidecars(packed);
  darkplaces_convert_skins(packed);
}

// ---- Starting ----------------------------------------------------------------------------------

static void print_start(const package *packed, const char *folder) {
  puts("\nDarkPlaces runs no Lua, so a game's QuakeC must place and animate these models:\n");
  for (int i = 0; i < packed->model_count; i++) {
    char *line = text_format(
        "  %-12s %s", packed->api->character_part(packed->character, packed->models[i].part)->name,
        packed->models[i].mesh->path);
    text_print(stdout, line);
    putchar('\n');
    free(line);
  }
  fputs("\n.frame is a scene's number, and .skin is", stdout);
  for (int i = 0; i < packed->skin_count; i++) {
    printf("%s %d for ", i > 0 ? "," : "", i);
    text_print(stdout, packed->skin_names[i]);
  }
  char *parent = path_folder(folder);
  printf(".\nTo lay the folder over your game, start that as usual, with the options in:\n\n"
         "  %s -userdir",
         system_darkplaces);
  shell_print_word(parent);
  fputs(" -game", stdout);
  shell_print_word(path_file_name(folder));
  fputs("\n\nIn its console, \"modelprecache MODEL\" loads one, and \"modellist\" lists those that "
        "are loaded.\n",
        stdout);
  free(parent);
}

const pack_target darkplaces_target = {
    .name = "darkplaces", .convert = convert, .print_start = print_start};
