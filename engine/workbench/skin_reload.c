#include "workbench/skin_reload.h"

#include "base/report.h"
#include "base/text.h"
#include "files/image.h"

#include <stdlib.h>

void skin_reload_init(skin_reload *self, renderer *target) {
  *self = (skin_reload){.renderer = target, .files = {.search = target->skins.search}};
}

void skin_reload_free(skin_reload *self) {
  watch_free(&self->files);
  name_set_clear(&self->broken);
  free(self->fault);
}

void skin_reload_watch(skin_reload *self, const md25_pose *pose) {
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    for (int i = 0; i < part->mesh->surface_count; i++) {
      if (part->skins[i].image) watch_file(&self->files, part->skins[i].image);
    }
  }
}

// A skin that has gone is not broken: the character is about to be loaded without it.
static bool reload_skin(skin_reload *self, const char *path) {
  const search_path *search = self->files.search;
  if (search_path_kind(search, path) == PATH_MISSING) return true;
  SDL_Surface *image = image_decode(search_path_read(search, path), path);
  if (image) {
    SDL_FreeSurface(image);
    renderer_forget_skin(self->renderer, path);
    return true;
  }
  char *file = search_path_describe(search, path);
  report(MD25_ERROR, file, 0, "cannot use this skin, so the old one stays: %s", SDL_GetError());
  free(file);
  free(self->fault);
  self->fault = text_copy(report_latest(MD25_ERROR));
  return false;
}

// Broken skins are tried again too, so that `fault` names one that is still broken.
void skin_reload_refresh(skin_reload *self) {
  if (!watch_poll(&self->files)) return;
  name_set was_broken = self->broken;
  self->broken = (name_set){0};
  free(self->fault);
  self->fault = NULL;
  for (int i = 0; i < self->files.count; i++) {
    const watched *skin = &self->files.items[i];
    bool in_doubt = skin->changed || name_set_has(&was_broken, skin->path);
    if (in_doubt && !reload_skin(self, skin->path)) name_set_add(&self->broken, skin->path);
  }
  name_set_clear(&was_broken);
}

void skin_reload_free_unused(skin_reload *self) {
  mesh_cache_free(&self->renderer->meshes);
  skin_cache_drop_idle_pixels(&self->renderer->skins);
  for (int i = 0; i < self->files.count; i++) {
    watched *skin = &self->files.items[i];
    skin->wanted |= name_set_has(&self->broken, skin->path); // so that it stays watched
    if (!skin->wanted) renderer_forget_skin(self->renderer, skin->path);
  }
  watch_drop_unwanted(&self->files);
  watch_mark_unwanted(&self->files);
}
