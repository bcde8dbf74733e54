// How far long work has got: one line on standard error, and only if that is a terminal.
#ifndef ENGINE_PROGRESS_H
#define ENGINE_PROGRESS_H

// `verb` is such as "drawing".
void progress_show(const char *verb, int done, int total);
void progress_clear(void);

#endif
