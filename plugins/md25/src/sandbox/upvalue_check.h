// Notices when rules change a module-level variable, which is an upvalue of their functions. All
// actors share those, so saving an actor would miss them, and an actor that sleeps would not see
// them change.
#ifndef MD25_SANDBOX_UPVALUE_CHECK_H
#define MD25_SANDBOX_UPVALUE_CHECK_H

#include "sandbox/sandbox.h"

typedef struct upvalue_check {
  bool verified;  // nothing had changed at the last check, and no rule has run since
  bool untrusted; // for good: a variable has changed, or the variables cannot be checked
  bool rules_ran; // since the last check
  struct checked_item *items; // from the host's allocator
  int count, capacity;
  int values;            // a reference in the Lua registry: a list of each item's table or function
  int size;              // how many values a check reads
  int skipped_size;      // for a large check: how much of it the steps since the last have paid for
  int64_t require_count; // the sandbox's, after loading; later modules are not checked
  uint64_t newest_shared; // by mdi_creation_order: a write to anything newer needs no check
} upvalue_check;

// Pops a list of functions, or of such lists, and records all that they can reach.
void mdi_upvalue_check_begin(lua_State *L, upvalue_check *check);

// Call it whenever rules are about to run.
static inline void upvalues_may_change(upvalue_check *check) {
  check->verified = false;
  check->rules_ran = true;
}

// Whether every variable is known to be as it was after loading. It checks them if rules have run.
bool mdi_upvalues_unchanged(sandbox *box, upvalue_check *check);

// Call it after each step, so that each variable that changes gets a warning, once.
void mdi_warn_of_changed_upvalues(sandbox *box, upvalue_check *check);

// Tells a value from any other: a number by its bits, and a string or a table by its address.
uint64_t mdi_hash_identity(lua_State *L, int index);

#endif
