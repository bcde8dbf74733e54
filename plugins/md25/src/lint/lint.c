#include "lint/lint.h"

#include "lint/conditions.h"
#include "lint/empty_lists.h"
#include "lint/missing_scenes.h"
#include "lint/state_writes.h"
#include "sandbox/modules.h"

enum { MAX_STEPS = 20000000 };

typedef struct lint_job {
  reading reading;
  bool stand_in;
} lint_job;

static int read_rules(lua_State *L) {
  lint_job *job = lua_touserdata(L, 1);
  reading *r = &job->reading;
  const sandbox *box = sandbox_of(L);
  r->lua = L;
  for (int i = 0; i < box->source_count; i++) {
    r->is_stock[i] = mdi_is_stock_text(&box->sources[i]);
    if (!mdi_parse_source(L, &r->tree, i)) return 0;
  }
  mdi_link_calls(r);
  mdi_lint_conditions(r);
  mdi_lint_empty_lists(r);
  mdi_lint_state_writes(r);
  mdi_lint_scenes(r, job->stand_in);
  return 0;
}

void mdi_lint_rules(rules_context *context, bool stand_in) {
  lint_job job = {{.context = context, .work_left = MAX_STEPS}, stand_in};
  mdi_sandbox_call(&context->box, read_rules, &job, LOAD_BUDGET);
  mdi_arena_free(&job.reading.tree.memory, context->box.host);
}
