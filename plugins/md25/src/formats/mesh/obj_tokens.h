// The statements and words of OBJ and MTL files, which are written alike.
#ifndef MD25_FORMATS_MESH_OBJ_TOKENS_H
#define MD25_FORMATS_MESH_OBJ_TOKENS_H

#include "formats/common/tokenizer.h"

// Empty at the end of a statement. mdi_next_token cannot serve, as it would take the // of "1//2"
// for a comment.
span mdi_take_obj_word(tokenizer *t);

// The rest of a statement, as a name that may have spaces in it, and may be in quotes.
span mdi_take_obj_name(tokenizer *t);

// Skips what is left of a statement. Returns false at the end of the text.
bool mdi_next_obj_statement(tokenizer *t);

#endif
