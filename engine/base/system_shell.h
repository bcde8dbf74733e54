// Commands that are printed for the user to paste into a shell.
#ifndef ENGINE_SYSTEM_SHELL_H
#define ENGINE_SYSTEM_SHELL_H

// Prints a space and then one word, in quotes if it needs them.
void shell_print_word(const char *word);

#endif
