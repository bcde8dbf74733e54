#include "mod/attachment_line.h"

#include "base/number.h"
#include "base/text.h"
#include "mod/quoting.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// ---- The Lua -----------------------------------------------------------------------------------

static char *format_key(const char *name) {
  static const char keywords[] = " and break do else elseif end false for function goto if in "
                                 "local nil not or repeat return then true until while ";
  char *spaced = text_format(" %s ", name), *quoted = quoting_format(name);
  bool is_bare = quoting_is_plain(name) && !strstr(keywords, spaced);
  char *key = is_bare ? text_copy(name) : text_format("[%s]", quoted);
  free(spaced);
  free(quoted);
  return key;
}

static char *format_three(vec3s v, int decimals) {
  return text_format("{ %s, %s, %s }", number_format(v.x, decimals).text,
                     number_format(v.y, decimals).text, number_format(v.z, decimals).text);
}

// The offset has four figures or more, since a model's unit may be an inch or a metre.
static char *format_entry(const placed_attachment *placed, const char *quoted_model) {
  float length = glms_vec3_norm(placed->offset);
  char *offset = format_three(placed->offset, length < 1 ? 4 : length < 10 ? 3 : 2);
  char *key = format_key(placed->name), *angles = format_three(placed->angles, 1);
  char *bone = quoting_format(placed->bone);
  char *carrier = placed->bone[0] ? text_format("bone = %s", bone)
                                  : text_format("triangle = %d", placed->carrier);
  char *entry = text_format("[%s] = { %s = { %s, offset = %s, angles = %s } }", quoted_model, key,
                            carrier, offset, angles);
  free(offset);
  free(key);
  free(angles);
  free(bone);
  free(carrier);
  return entry;
}

// A model outside the character's folder was named from the top of the search path.
static char *quote_model(const char *model, const char *folder) {
  const char *below = folder[0] ? path_below(folder, model) : model;
  char *name = below ? text_copy(below) : text_format("/%s", model);
  char *quoted = quoting_format(name);
  free(name);
  return quoted;
}

// ---- Where it goes -----------------------------------------------------------------------------

// Sets `file` and `is_file`. A character.lua that lies beneath a mod or in an archive is not the
// user's to edit, and a file of that name would hide it, so it gets one that adds.
static void choose_file(attachment_line *self, const host *owner, const char *folder,
                        const char *name) {
  char *plain = path_join(folder, "character.lua");
  char *on_disk = search_path_find(&owner->search, plain);
  bool in_mod = owner->mod_root && !path_is_on_disk(folder);
  self->is_file = !on_disk || (in_mod && !path_below(owner->mod_root, on_disk));
  if (self->is_file) {
    bool adds = search_path_kind(&owner->search, plain) == PATH_FILE;
    char *root =
        in_mod ? path_join(owner->mod_root, folder) : search_path_find(&owner->search, folder);
    const char *addition = quoting_is_plain(name) ? name : "mine";
    char *leaf = adds ? text_format("character.%s.lua", addition) : text_copy("character.lua");
    char *file = path_join(root ? root : folder, leaf);
    self->file = text_copy(path_for_display(file));
    self->is_file = system_path_kind(file) != PATH_FILE;
    free(file);
    free(leaf);
    free(root);
  } else {
    self->file = text_copy(path_for_display(on_disk));
  }
  free(on_disk);
  free(plain);
}

static void write_line(attachment_line *self, const placed_attachment *placed, const char *folder,
                       bool is_lone_model) {
  char *model = quote_model(placed->model, folder), *entry = format_entry(placed, model);
  if (!self->is_file) {
    self->lua = text_format("%s,", entry);
    self->advice = text_format(
        "Put it in attachments = { } in %s. If the model is there already, add to its braces.%s",
        self->file, is_lone_model ? " Then open the folder, not the model." : "");
  } else if (is_lone_model) {
    self->lua = text_format("return { layout = false, parts = { { name = \"body\", model = %s } }, "
                            "attachments = { %s } }",
                            model, entry);
    self->advice = text_format("Save it as %s. Then open the folder, not the model.", self->file);
  } else {
    self->lua = text_format("return { attachments = { %s } }", entry);
    self->advice = text_format("Save it as %s.", self->file);
  }
  free(model);
  free(entry);
}

attachment_line attachment_line_make(const placed_attachment *placed, const host *owner,
                                     const char *character) {
  char *path = character ? host_locate(owner, character, "model or folder") : NULL;
  char *folder = text_copy(path ? path : character ? character : host_demo_character);
  bool is_file = search_path_kind(&owner->search, folder) == PATH_FILE;
  bool is_lone_model = is_file && !text_ends_with(folder, ".lua");
  size_t length = is_file ? (size_t)(path_file_name(folder) - folder) : strlen(folder);
  while (length > system_root_length(folder) && folder[length - 1] == '/') length--;
  folder[length] = '\0';

  attachment_line self = {0};
  choose_file(&self, owner, strcmp(folder, ".") == 0 ? "./" : folder, placed->name);
  write_line(&self, placed, folder, is_lone_model);
  free(folder);
  free(path);
  return self;
}

void attachment_line_free(attachment_line *self) {
  free(self->lua);
  free(self->file);
  free(self->advice);
}
