#include "workbench/attachment_tool.h"

#include "base/text.h"
#include "mod/attachment_line.h"

#include <string.h>

bool attachment_tool_click(placed_attachment *placed, const viewport *view, const md25_api *api,
                           const md25_pose *pose, SDL_Point at) {
  md25_hit hit;
  return pane_pick(&view->panes[0], api, pose, at, &hit) &&
         attachment_place(placed, api, pose, &hit);
}

void attachment_tool_draw(const placed_attachment *placed, const viewport *view, ui *gui,
                          const md25_api *api, const md25_pose *pose) {
  const pane *place = &view->panes[0];
  mat4s matrix;
  if (place->size == 0 || !attachment_locate(placed, api, pose, &matrix)) return;
  SDL_Rect outer = gui->clip;
  ui_clip(gui, place->area);
  pane_draw_attachment(place, gui, (const float *)&matrix, placed->name);
  ui_clip(gui, outer);
}

static attachment_line line_of(const placed_attachment *placed, const live_session *live) {
  return attachment_line_make(placed, live->files.owner, live->files.setup.character);
}

static bool name_is_taken(const placed_attachment *placed, const session *run) {
  const md25_part_info *part;
  for (int i = 0; (part = run->api->character_part(run->character, i)); i++) {
    if (!part->mesh || strcmp(part->mesh->path, placed->model) != 0) continue;
    const char *name;
    for (int k = 0; (name = run->api->mesh_attachment(part->mesh, k)); k++) {
      if (text_compare(name, placed->name) == 0) return true;
    }
  }
  return false;
}

void attachment_tool_list(const placed_attachment *placed, column *rows, const live_session *live) {
  if (!placed->model[0]) {
    column_paragraph(rows, 0, 0, ui_plain,
                     "Click the model where it goes, in a pose in which it points forward.");
    return;
  }
  if (!placed->name[0]) {
    column_paragraph(rows, 0, 0, ui_accent, "Give it a name, such as muzzle.");
    return;
  }
  attachment_line line = line_of(placed, live);
  column_paragraph(rows, 0, 0, ui_good, line.lua);
  if (ui_button(rows->ui, column_row(rows), "", "Copy the line", false))
    attachment_tool_copy(placed, live);
  column_paragraph(rows, 0, 0, ui_plain, line.advice);
  if (name_is_taken(placed, &live->current->session))
    column_paragraph(rows, 0, 0, ui_accent,
                     "The model has one of this name. Replace that, or rename this.");
  column_paragraph(rows, 0, 0, ui_dim, "Click again to move it.");
  attachment_line_free(&line);
}

void attachment_tool_copy(const placed_attachment *placed, const live_session *live) {
  if (!placed->model[0] || !placed->name[0]) return;
  attachment_line line = line_of(placed, live);
  SDL_SetClipboardText(line.lua);
  text_sanitize(line.advice);
  printf("-- %s\n%s\n", line.advice, line.lua);
  fflush(stdout);
  attachment_line_free(&line);
}
