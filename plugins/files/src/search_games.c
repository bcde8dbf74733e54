// Games on a search path: a folder over the packs in it, kept in step as those come and go.
#include "search_path.h"

#include "hash.h"
#include "path.h"

#include <stdlib.h>
#include <string.h>

static const double refresh_interval = 0.1; // seconds

// ---- Finding packs -----------------------------------------------------------------------------

// What a pack of this name would be, or PATH_MISSING if it is not a pack's name.
static path_kind kind_of_pack(const char *path) {
  if (text_ends_with(path, ".pak") || text_ends_with(path, ".pk3")) return PATH_FILE;
  return text_ends_with(path, ".pk3dir") ? PATH_FOLDER : PATH_MISSING;
}

// The number of digits in a name such as pak10.pak, which Quake counts up to. Otherwise 0.
static size_t digits_of_pak(const char *name) {
  if (!text_starts_with(name, "pak") || name[3] == '0') return 0;
  size_t digits = strspn(name + 3, "0123456789");
  return text_compare(name + 3 + digits, ".pak") == 0 ? digits : 0;
}

// Every .pak comes before every .pk3, and each kind goes by name, as in DarkPlaces. But pak10.pak
// and up go by number, after pak9.pak: among other names they stand as "pak:", as ':' follows '9'.
static int by_rank(const void *a, const void *b) {
  const char *first = path_file_name(*(char *const *)a),
             *second = path_file_name(*(char *const *)b);
  int first_digits = (int)digits_of_pak(first), second_digits = (int)digits_of_pak(second);
  int order = text_ends_with(second, ".pak") - text_ends_with(first, ".pak");
  if (order == 0)
    order = text_compare(first_digits > 1 ? "pak:" : first, second_digits > 1 ? "pak:" : second);
  if (order == 0) order = first_digits - second_digits;
  if (order == 0) order = text_compare(first, second);
  return order != 0 ? order : strcmp(first, second);
}

// Gives the paths of a game's packs, by_rank.
static void list_packs(const search_path *search, const char *game, name_set *packs) {
  name_set entries = {0};
  const char *name = NULL;
  const archive *mounted = search_path_mounted(search, game, &name);
  if (mounted) {
    archive_list(mounted, name, PATH_FILE, &entries);
    archive_list(mounted, name, PATH_FOLDER, &entries);
  } else {
    system_list_folder(game, &entries);
  }
  for (int i = 0; i < entries.count; i++) {
    path_kind wanted = kind_of_pack(entries.names[i]);
    if (wanted == PATH_MISSING) continue;
    char *path = checked(search->context, path_join(game, entries.names[i]));
    if (path && search_path_plain_kind(search, path) == wanted) name_set_append(packs, path);
    free(path);
  }
  check_names(search->context, &entries);
  check_names(search->context, packs);
  name_set_clear(&entries);
  if (packs->count > 1) qsort(packs->names, (size_t)packs->count, sizeof *packs->names, by_rank);
}

// The dates count, since a pack that is replaced by a link needs another boundary.
static uint64_t stamp_of_packs(const name_set *packs) {
  uint64_t stamp = EMPTY_HASH;
  for (int i = 0; i < packs->count; i++) {
    file_status status;
    stamp = hash_text(stamp, packs->names[i]);
    if (!system_file_status(packs->names[i], &status)) continue;
    stamp = hash_bytes(stamp, status.version, sizeof status.version);
  }
  return stamp;
}

// ---- Adding them -------------------------------------------------------------------------------

// Turns a game's boundary into that of one of its packs. Distributions fill a game's folder with
// links to packs elsewhere, so those are borrowed. A mod's must be its own. Returns false after
// reporting an error, which it does once for each path.
static bool bound_pack(search_path *search, const char *path, boundary *limit) {
  const char *name = NULL;
  if (search_path_mounted(search, path, &name)) return true;
  bool inside = boundary_holds(*limit, path), is_mods = limit->kind == BOUNDARY_FOLDER;
  if (inside && limit->kind != BOUNDARY_BORROWED) return true;
  *limit = search_path_boundary(search, path, BOUNDARY_BORROWED);
  if (inside || (!is_mods && kind_of_pack(limit->folder) != PATH_MISSING)) return true;
  if (search->record && name_set_has(&search->record->links_refused, path)) return false;
  if (search->record) name_set_add(&search->record->links_refused, path);
  return REFUSE(search->context, path_for_display(path), 0,
                "it is a link that leads out of its folder; give its target to --game instead");
}

// An archive is empty at first. Returns false if memory ran out.
static bool insert_pack(search_path *search, int index, search_root pack) {
  if (search_path_plain_kind(search, pack.folder) == PATH_FILE) {
    const char *name = NULL;
    pack.packed = archive_create(search->context, pack.folder,
                                 search_path_mounted(search, pack.folder, &name));
    if (!pack.packed) return false;
  }
  return search_path_insert(search, index, pack);
}

// Makes the roots before a game those of `packs`, and keeps the ones that are there already.
// Returns the game's new index.
static int match_packs(search_path *search, int game, const name_set *packs) {
  int at = game;
  while (at > 0 && search->roots[at - 1].is_pack) at--;
  for (int i = 0; i < packs->count; i++) {
    search_root pack = {
        .folder = packs->names[i], .limit = search->roots[game].limit, .is_pack = true};
    if (!bound_pack(search, pack.folder, &pack.limit)) continue;
    for (; at < game && by_rank(&search->roots[at].folder, &pack.folder) < 0; game--) {
      search_path_remove(search, at);
    }
    if (at < game && strcmp(search->roots[at].folder, pack.folder) == 0) {
      search->roots[at++].limit = pack.limit;
    } else if (insert_pack(search, at, pack)) {
      at++;
      game++;
    }
  }
  for (; at < game; game--) search_path_remove(search, at);
  return game;
}

// Returns the game's new index.
static int update_packs(search_path *search, int game) {
  name_set packs = {0};
  list_packs(search, search->roots[game].folder, &packs);
  uint64_t stamp = stamp_of_packs(&packs);
  if (stamp != search->roots[game].packs_stamp && !search->context->out_of_memory) {
    game = match_packs(search, game, &packs);
    search->roots[game].packs_stamp = search->context->out_of_memory ? 0 : stamp;
  }
  name_set_clear(&packs);
  return game;
}

static bool load_root(const search_path *search, int index) {
  return !search->roots[index].packed || archive_load(search->roots[index].packed);
}

bool search_path_add_game(search_path *search, const char *game, boundary limit) {
  int first = search->count;
  search_root root = {.folder = game, .limit = limit};
  root.is_game = search_path_plain_kind(search, game) != PATH_FILE;
  if (!root.is_game) {
    return bound_pack(search, game, &root.limit) && insert_pack(search, first, root) &&
           load_root(search, first);
  }
  if (!search_path_insert(search, first, root)) return false;
  for (int i = first, end = update_packs(search, first); i < end; i++) load_root(search, i);
  return true;
}

// Mounted archives go first, since the others may be inside them.
void search_path_refresh(search_path *search) {
  if (system_seconds() < search->next_refresh) return;
  for (int i = 0; i < search->mounts.paths.count; i++) archive_refresh(search->mounts.values[i]);
  for (int i = 0; i < search->count; i++) {
    if (search->roots[i].is_game) i = update_packs(search, i);
  }
  for (int i = 0; i < search->count; i++) {
    if (search->roots[i].packed) archive_refresh(search->roots[i].packed);
  }
  search->next_refresh = system_seconds() + refresh_interval;
}

// ---- The game around a character ---------------------------------------------------------------

// Quake and Quake 2 keep their weapons' skins and their palettes in packs, from this one on. Any
// other folder may be someone's downloads, so its archives are left alone.
static bool has_first_pak(const search_path *search, const char *folder) {
  name_set packs = {0};
  list_packs(search, folder, &packs);
  bool found = false;
  for (int i = 0; i < packs.count; i++) found |= text_ends_with(packs.names[i], "/pak0.pak");
  name_set_clear(&packs);
  return found;
}

const char *search_path_base(const search_path *search) {
  const search_root *base = search->roots;
  while (base->is_pack) base++;
  return base->folder;
}

void search_path_set_base(search_path *search, const char *folder) {
  if (search->has_base && folder && strcmp(search_path_base(search), folder) == 0) return;
  while (search->has_base) {
    search->has_base = search->roots[0].is_pack;
    search_path_remove(search, 0);
  }
  if (!folder) return;
  search_root root = {.folder = folder,
                      .limit = search_path_boundary(search, folder, BOUNDARY_BORROWED),
                      .is_game = has_first_pak(search, folder)};
  search->has_base = search_path_insert(search, 0, root);
  if (!search->has_base || !root.is_game) return;
  for (int i = 0, end = update_packs(search, 0); i < end; i++) load_root(search, i);
}

// The slash before the last folder in a path that only a game has, or NULL.
static const char *find_game_folder(const char *path) {
  const char *found = NULL;
  for (const char *c = path; *c; c++) {
    if (!text_starts_with(c, "/models/") && !text_starts_with(c, "/players/") &&
        !text_starts_with(c, "/progs/"))
      continue;
    found = c;
    if (text_starts_with(c, "/models/players/")) c += strlen("/models"); // Quake 3's
  }
  return found;
}

void search_path_set_base_around(search_path *search, const char *path) {
  path_buffer real;
  const char *name = NULL;
  const archive *mounted = search_path_mounted(search, path, &name);
  if (!mounted && !system_resolve(path, real)) return;
  const char *start = mounted ? path : real;
  const char *end = find_game_folder(start + (mounted ? strlen(archive_path(mounted)) : 1));
  char *game = end ? checked(search->context, text_slice(start, (size_t)(end - start))) : NULL;
  if (game) search_path_set_base(search, game);
  free(game);
}
