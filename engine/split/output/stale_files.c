#include "split/output/stale_files.h"

#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/file_type.h"
#include "plugins/files/src/path.h"
#include "split/source/file_facts.h"
#include "split/source/skin_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The output folder, before the new files go in.
typedef struct old_folder {
  const char *path;
  name_set files;
  name_set named;     // the earlier split's weapons, and the skins that its models list
  int64_t start, end; // when it wrote its files; both 0 if that cannot be told
} old_folder;

// ---- Reading the folder ------------------------------------------------------------------------

// 0 if it is not an ordinary file.
static int64_t date_of(const old_folder *old, const char *name) {
  char *path = path_join(old->path, name);
  file_status status;
  int64_t date = system_file_status(path, &status) ? status.written : 0;
  free(path);
  return date;
}

static input_file read_old(const old_folder *old, const char *name) {
  char *path = path_join(old->path, name);
  input_file file = system_path_kind(path) == PATH_FILE ? input_file_read(path) : (input_file){0};
  free(path);
  return file;
}

static bool has_split_date(const old_folder *old, const char *name) {
  int64_t date = date_of(old, name);
  return old->end > 0 && date >= old->start && date <= old->end;
}

static bool is_weapon(const char *name) {
  return text_starts_with(name, "x_") && text_ends_with(name, ".md2");
}

static bool has_same_stem(const char *a, const char *b) {
  char *first = skin_stem(a), *second = skin_stem(b);
  bool same = SDL_strcasecmp(first, second) == 0;
  free(first);
  free(second);
  return same;
}

// A model that split made is known by its first pose's name. It names a weapon's skin after the
// weapon, so a weapon that lists another skin is the user's copy.
static void note_if_split_made(old_folder *old, const char *name, const char *first_pose) {
  input_file file = read_old(old, name);
  md2_facts facts = md2_facts_read((const uint8_t *)file.bytes, file.size);
  const char *skin = facts.skins.count == 1 ? facts.skins.names[0] : NULL;
  bool made = strcmp(facts.first_pose, first_pose) == 0;
  if (made && is_weapon(name)) made = skin ? has_same_stem(skin, name) : has_split_date(old, name);
  if (made) name_set_add(&old->named, name);
  if (made && skin) name_set_add(&old->named, skin);
  name_set_clear(&facts.skins);
  free(file.bytes);
}

static old_folder read_folder(const char *path) {
  old_folder old = {.path = path};
  system_list_folder(path, &old.files);
  note_if_split_made(&old, "h_tris.md2", "aimW01");
  if (old.named.count == 0) return old; // no split has been here

  // A copy of the folder may have new dates, but hardly in this order.
  int64_t legs = date_of(&old, "l_tris.md2"), torso = date_of(&old, "u_tris.md2");
  int64_t head = date_of(&old, "h_tris.md2");
  if (legs <= torso && legs < head) {
    old.start = torso;
    old.end = head;
  }
  note_if_split_made(&old, "l_tris.md2", "stand01");
  note_if_split_made(&old, "u_tris.md2", "aimW01");
  for (int i = 0; i < old.files.count; i++) {
    if (is_weapon(old.files.names[i])) note_if_split_made(&old, old.files.names[i], "aimW01");
  }
  return old;
}

// ---- Images ------------------------------------------------------------------------------------

// "red_l.tga" with another letter in place of 'l'. The caller frees it.
static char *with_suffix(const char *name, char letter) {
  char *other = text_copy(name);
  strrchr(other, '.')[-1] = letter;
  return other;
}

// The 'l' of "red_l.tga", or 0 if the name is not an image's of that form.
static char suffix_of(const char *name) {
  const char *dot = strrchr(name, '.');
  if (!skin_is_image(name) || dot - name < 2 || dot[-2] != '_') return 0;
  return (char)SDL_tolower(dot[-1]);
}

// Whether the legs, the torso and the head all have this very image, as split gives them.
static bool is_one_of_three_copies(const old_folder *old, const char *name) {
  if (!suffix_of(name) || !strchr("luh", suffix_of(name))) return false;
  input_file image = read_old(old, name);
  bool same = image.bytes != NULL;
  for (const char *part = "luh"; same && *part; part++) {
    char *other_name = with_suffix(name, *part);
    input_file other = read_old(old, other_name);
    same = other.bytes && other.size == image.size &&
           memcmp(other.bytes, image.bytes, image.size) == 0;
    free(other.bytes);
    free(other_name);
  }
  free(image.bytes);
  return same;
}

// Whether "red_l.tga" is what split would call an image in the player's folder.
static bool has_source_image(const source_player *player, const char *name) {
  bool found = false;
  for (int i = 0; !found && i < player->files.count; i++) {
    char *copy = skin_file_name(player->files.names[i], (char[]){'_', suffix_of(name), '\0'});
    found = SDL_strcasecmp(copy, name) == 0;
    free(copy);
  }
  return found;
}

// The new image that differs from this one only in its format, or NULL.
static const char *find_rival(const bundle *files, const char *name) {
  for (int i = 0; skin_is_image(name) && i < files->count; i++) {
    const char *other = files->files[i].name;
    if (skin_is_image(other) && has_same_stem(other, name)) return other;
  }
  return NULL;
}

// ---- Replacing ---------------------------------------------------------------------------------

// An image with a rival is stale, with one exception: the last split wrote that rival too, and the
// user has overridden it since, as with a repainted skin.
static bool is_stale(const old_folder *old, const bundle *files, const source_player *player,
                     const char *name) {
  const char *rival = find_rival(files, name);
  if (name_set_has(&old->named, name) || (rival && !has_split_date(old, rival))) return true;
  if (suffix_of(name) == 'i') return has_split_date(old, name);
  return is_one_of_three_copies(old, name) &&
         (has_split_date(old, name) || has_source_image(player, name) ||
          (rival && date_of(old, name) < old->start));
}

static void warn_if_loaded(const bundle *files, const char *folder, const char *name) {
  const char *rival = find_rival(files, name);
  if (rival) {
    report(MD25_WARNING, folder, 0, "%s was there before, and may be shown in place of %s", name,
           rival);
  } else if (is_weapon(name) || file_added_model_length(name) > 0) {
    report(MD25_WARNING, folder, 0, "%s was there before; remove it unless it fits this player",
           name);
  }
}

static bool set_aside(const char *folder, const char *name) {
  char *from = path_join(folder, name), *to = text_format("%s.old", from);
  for (int number = 2; system_path_kind(to) != PATH_MISSING; number++) {
    free(to);
    to = text_format("%s.%d.old", from, number);
  }
  bool moved =
      system_replace_file(from, to) || FAIL(from, 0, "cannot rename it: %s", system_failure(errno));
  if (moved) {
    report(MD25_WARNING, from, 0, "renamed to %s, since it does not belong to the new split",
           path_file_name(to));
  }
  free(from);
  free(to);
  return moved;
}

// Whether the user added this image to hide the last split's, which had another ending.
static bool is_repaint(const old_folder *old, const bundle *files, const char *name) {
  if (!skin_is_image(name) || has_split_date(old, name)) return false;
  for (int i = 0; i < old->files.count; i++) {
    const char *other = old->files.names[i];
    if (skin_is_image(other) && has_same_stem(other, name) && !bundle_has(files, other) &&
        (has_split_date(old, other) || name_set_has(&old->named, other)))
      return true;
  }
  return false;
}

// Calling it again puts the order back.
static void swap_head_with_last(bundle *files, int head) {
  bundled_file last = files->files[files->count - 1];
  files->files[files->count - 1] = files->files[head];
  files->files[head] = last;
}

static bool install_head_last(bundle *files, const char *folder, bool force) {
  int head = 0;
  while (strcmp(files->files[head].name, "h_tris.md2") != 0) head++;
  swap_head_with_last(files, head);
  bool installed = install_bundle(files, folder, force);
  swap_head_with_last(files, head);
  return installed;
}

bool stale_files_replace(bundle *files, const source_player *player, const char *folder,
                         bool force) {
  old_folder old = read_folder(folder);
  name_set doubtful = {0}, kept = {0};
  bool done = true;
  for (int i = 0; done && i < old.files.count; i++) {
    const char *name = old.files.names[i];
    if (bundle_has(files, name)) {
      if (force && is_repaint(&old, files, name)) done = set_aside(folder, name);
    } else if (!force || !is_stale(&old, files, player, name)) {
      name_set_add(&kept, name);
    } else {
      name_set_add(has_split_date(&old, name) ? &files->stale : &doubtful, name);
    }
  }
  done = done && install_head_last(files, folder, force);
  for (int i = 0; done && i < doubtful.count; i++) done = set_aside(folder, doubtful.names[i]);
  for (int i = 0; done && i < kept.count; i++) warn_if_loaded(files, folder, kept.names[i]);
  name_set_clear(&doubtful);
  name_set_clear(&kept);
  name_set_clear(&old.files);
  name_set_clear(&old.named);
  return done;
}
