// Reads the `attachments` of character.lua.
#ifndef MD25_LOAD_DESCRIPTION_ATTACHMENT_PLANS_H
#define MD25_LOAD_DESCRIPTION_ATTACHMENT_PLANS_H

#include "load/description/table_reader.h"

// Takes the table on top of the stack.
void mdi_read_attachment_plans(const reader *r);

#endif
