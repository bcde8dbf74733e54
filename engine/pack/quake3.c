// OpenArena runs the mod's own files through the wrapper. So they stay as they are, and what the
// engine itself must read is added in a folder of its own.
#include "pack/quake3.h"

#include "base/text.h"
#include "game_files.h"
#include "pack/system.h"
#include "pack/target.h"
#include "plugins/quake3/packed_folder.h"
#include "plugins/quake3/table.h"
#include "write/sound_writer.h"

#include <stdlib.h>

enum {
  SOUND_RATE = 44100,   // samples a second
  MOST_FIGURES = 72,    // 64 players and 8 corpses
  SMALL_MATCH = 8,      // players
  MARK_POLYGONS = 4000, // left for the game's shadows, marks and particles
  MARK_VERTICES = 6     // in each, on the whole
};

// ---- Polygons ----------------------------------------------------------------------------------

// With each part that others can see showing its largest model.
static int count_triangles(const package *packed) {
  int total = 0;
  const md25_part_info *info = NULL;
  for (int part = 0; (info = packed->api->character_part(packed->character, part)); part++) {
    int most = 0;
    for (int i = 0; i < packed->model_count; i++) {
      if (packed->models[i].part == part)
        most = SDL_max(most, packed->models[i].mesh->index_count / 3);
    }
    if (info->in_view[MD25_THIRD_PERSON]) total += most;
  }
  return total;
}

static void check_triangles(const package *packed, int triangles) {
  const char *name = packed->model_count > 0 ? packed->models[0].mesh->path : TABLE_FILE;
  if (triangles > MAX_FRAME_TRIANGLES) {
    package_refuse(packed, name,
                   "the character has %d triangles, and OpenArena's limit is %d for all players "
                   "together; simplify it",
                   triangles, MAX_FRAME_TRIANGLES);
  } else if (triangles > MAX_FRAME_TRIANGLES / SMALL_MATCH * 2) { // about half face the eye
    package_warn(packed, name,
                 "the character has %d triangles, and OpenArena's limit is %d a frame, so all but "
                 "the nearest %d or so players in view will be the game's own",
                 triangles, MAX_FRAME_TRIANGLES, 2 * MAX_FRAME_TRIANGLES / triangles);
  }
}

// ---- Settings ----------------------------------------------------------------------------------

// The engine runs this before it starts the renderer, which reads its limits only then.
static void add_settings(bundle *game_files, int triangles) {
  int room = SDL_min(SDL_min(triangles, MAX_FRAME_TRIANGLES) * MOST_FIGURES, MAX_FRAME_TRIANGLES);
  buffer text = {0};
  buffer_print(&text,
               "// Written by md25 pack.\n"
               "set vm_cgame 0 // load a native client module, which is the wrapper\n"
               "set r_maxpolys %d\n"
               "set r_maxpolyverts %d\n",
               room + MARK_POLYGONS, 3 * room + MARK_VERTICES * MARK_POLYGONS);
  bundle_add(game_files, "autoexec.cfg", text);
}

static void add_match(bundle *game_files) {
  buffer text = {0};
  buffer_print(&text, "// Written by md25 pack: a match against bots, seen from behind.\n");
  for (int i = 1; i <= 5; i++) buffer_print(&text, "set sv_master%d \"\"\n", i);
  buffer_print(&text, "set g_gametype 0\n"
                      "devmap wrackdm17\n"
                      "set cg_thirdPerson 1\n"
                      "set cg_thirdPersonRange 80\n"
                      "addbot Sarge 1\n"
                      "addbot Major 1\n"
                      "addbot Grism 1\n");
  bundle_add(game_files, QUAKE3_START_FILE, text);
}

// ---- Files -------------------------------------------------------------------------------------

static bool is_game_file(const char *name) {
  return text_starts_with(name, GAME_FOLDER "/");
}

// The engine reads only PCM, and places only a mono sound in the world.
static void add_sounds(const package *packed, bundle *game_files) {
  for (int i = 0; i < packed->files.count; i++) {
    const bundled_file *file = &packed->files.files[i];
    if (!text_ends_with(file->name, ".wav") || is_game_file(file->name)) continue;
    buffer converted = sound_encode_mono(&file->contents, SOUND_RATE);
    if (!converted.bytes) {
      package_refuse(packed, file->name, "cannot read this sound: %s; save it as a plain WAV",
                     SDL_GetError());
      continue;
    }
    char *name = text_format(SOUND_FILE, content_hash(file->contents.bytes, file->contents.size));
    bundle_add(game_files, name, converted);
    free(name);
  }
}

// The engine obeys what it finds in its folder, so nothing of the mod's may stay there.
static void replace_game_files(package *packed, bundle *game_files) {
  for (int i = packed->files.count - 1; i >= 0; i--) {
    char *name = text_copy(packed->files.files[i].name);
    if (is_game_file(name)) package_remove(packed, name);
    free(name);
  }
  for (bundled_file *file = game_files->files; file < game_files->files + game_files->count;
       file++) {
    char *name = text_format(GAME_FOLDER "/%s", file->name);
    package_put(packed, name, file->contents);
    file->contents = (buffer){0};
    free(name);
  }
}

static void add_table(package *packed) {
  static const char *const kinds[] = {TABLE_KINDS, NULL};
  package_offer(packed, TABLE_FILE, quake3_txt);
  game_table table = {0};
  const md25_host *files = &packed->callbacks;
  game_table_read(&table, files, TABLE_FILE, kinds);
  for (int i = 0; i < table.row_count; i++) {
    md25_message message = {sizeof message, MD25_ERROR, TABLE_FILE, table.rows[i].line,
                            table_row_fault(&table.rows[i])};
    if (message.text) files->report(files->user, &message);
  }
  game_table_free(&table);
}

static void check_place(const package *packed, const char *name) {
  if (name && is_game_file(name))
    package_refuse(packed, name, "the folder " GAME_FOLDER " is kept for OpenArena; rename it");
}

static void convert(package *packed) {
  check_place(packed, packed->names.character);
  check_place(packed, packed->names.rules);
  int triangles = count_triangles(packed);
  check_triangles(packed, triangles);
  add_table(packed);

  bundle game_files = {0};
  add_settings(&game_files, triangles);
  add_match(&game_files);
  quake3_add_skins(packed, &game_files);
  add_sounds(packed, &game_files);
  replace_game_files(packed, &game_files);
  bundle_free(&game_files);
  system_add_start_files(packed, GAME_FOLDER);
}

static void print_start(const package *packed, const char *folder) {
  if (!system_print_quake3_start(packed, folder)) return;
  puts("It needs sv_pure 0: on a pure server the game ignores md25, and shows its own players.\n"
       "In the game's console, \"\\md25\" says what is in use.");
}

const pack_target quake3_target = {.name = "quake3",
                                   .wrapper_folder = GAME_FOLDER,
                                   .convert = convert,
                                   .print_start = print_start};
