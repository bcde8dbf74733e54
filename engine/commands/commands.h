// The program's commands, one to a file. main.c lists them.
#ifndef ENGINE_COMMANDS_H
#define ENGINE_COMMANDS_H

#include "commands/options.h"

extern const command view_command, trace_command, render_command, export_command, scenes_command,
    tags_command, check_command, init_command, types_command, serve_command, split_command,
    clip_command, pack_command, survey_command, bake_command;

// The window, when no command is named. Its operands are opened as if they were dropped on it.
extern const command open_command;

#endif
