// Placing an attachment by clicking the model: the click, its axes, and its line for character.lua.
#ifndef ENGINE_ATTACHMENT_TOOL_H
#define ENGINE_ATTACHMENT_TOOL_H

#include "measure/placed_attachment.h"
#include "session/live_session.h"
#include "workbench/viewport.h"

// Moves it to what a pixel showed of a pose. Returns false if that was none of it.
bool attachment_tool_click(placed_attachment *placed, const viewport *view, const md25_api *api,
                           const md25_pose *pose, SDL_Point at);

// Draws its axes and its name over the viewport.
void attachment_tool_draw(const placed_attachment *placed, const viewport *view, ui *gui,
                          const md25_api *api, const md25_pose *pose);

// Lists what to do next: click, or paste its line.
void attachment_tool_list(const placed_attachment *placed, column *rows, const live_session *live);

// Puts its line on the clipboard and on standard output.
void attachment_tool_copy(const placed_attachment *placed, const live_session *live);

#endif
