// The user's desktop: their documents, their editor and their file manager. No name goes through a
// shell, and no file is handed to whatever its ending is associated with, which might run it.
#ifndef ENGINE_SYSTEM_DESKTOP_H
#define ENGINE_SYSTEM_DESKTOP_H

#include "base/system.h"

// Where the user keeps their own files, for the caller to free; NULL if that is not known.
char *system_documents_folder(void);

// These take a real path, start another program, and do not wait for it. They return whether it
// has started. The environment's MD25_EDITOR overrules the choice of editor.
bool system_edit_file(const char *path);
bool system_show_folder(const char *path);

// Closes a console that was opened for this process alone, as by a double click on Windows. Returns
// whether standard error now goes where nobody is watching.
bool system_leave_console(void);

#endif
