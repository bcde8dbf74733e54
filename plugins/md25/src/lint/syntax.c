#include "lint/syntax.h"

#include "lint/scanner.h"

// Lua itself refuses code that nests 200 deep, or has 200 variables in a function.
enum { MAX_NESTING = 250, MAX_IN_SCOPE = 2000, MAX_NODES = 500000 };

typedef struct parser {
  lua_State *lua;
  syntax *tree;
  int source;
  scanner at;
  bool failed; // from then on, the token is the end
  int nesting;
  int body_nesting; // of the statements of the function, outside any block of theirs
  variable *scope;  // the latest that is visible
  function *function;
  const guard *guard;
} parser;

static const node *expression(parser *p);
static bool statements(parser *p);

// ---- Tokens and nodes --------------------------------------------------------------------------

static void fail(parser *p) {
  p->failed = true;
  p->at.token = whole_text("");
}

static bool sees(const parser *p, const char *word) {
  return spells(p->at.token, word);
}

static span take(parser *p) {
  span token = p->at.token;
  if (token.length == 0) fail(p);
  mdi_scan(&p->at);
  return token;
}

static bool accept(parser *p, const char *word) {
  if (!sees(p, word)) return false;
  take(p);
  return true;
}

static void demand(parser *p, const char *word) {
  if (!accept(p, word)) fail(p);
}

static void *allocate(const parser *p, size_t size) {
  return mdi_keep_array(p->lua, &p->tree->memory, 1, size);
}

static node *add(parser *p, node_type type, const node *left, const node *right) {
  node *n = allocate(p, sizeof *n);
  *n = (node){.type = type,
              .source = p->source,
              .line = left ? left->line : p->at.line,
              .left = left,
              .right = right,
              .owner = p->function,
              .guard = p->guard};
  if (p->tree->last) p->tree->last->next = n;
  if (!p->tree->first) p->tree->first = n;
  if (++p->tree->node_count > MAX_NODES) fail(p);
  return p->tree->last = n;
}

static node *add_token(parser *p, node_type type) {
  node *n = add(p, type, NULL, NULL);
  n->text = take(p);
  return n;
}

void mdi_prepend_node(lua_State *L, syntax *tree, node_list **list, const node *item) {
  node_list *link = mdi_keep_array(L, &tree->memory, 1, sizeof *link);
  *link = (node_list){item, *list};
  *list = link;
}

// Returns the list's new end.
static node_list **append(const parser *p, node_list **end, const node *item) {
  mdi_prepend_node(p->lua, p->tree, end, item);
  return &(*end)->next;
}

static void add_guard(parser *p, const node *condition, bool holds) {
  guard *added = allocate(p, sizeof *added);
  *added = (guard){condition, holds, p->guard};
  p->guard = added;
}

// ---- Variables ---------------------------------------------------------------------------------

static variable *declare(parser *p, span name) {
  variable *v = allocate(p, sizeof *v);
  *v = (variable){.name = name, .outer = p->scope};
  return p->scope = v;
}

static const node *name(parser *p) {
  node *n = add_token(p, NODE_GLOBAL);
  variable *v = p->scope;
  for (int passed = 0; v && !same_text(v->name, n->text); v = v->outer) {
    if (++passed < MAX_IN_SCOPE) continue;
    fail(p);
    return n;
  }
  if (v) n->type = NODE_LOCAL, v->mention_count++;
  n->variable = v;
  return n;
}

static const node *used(const node *n) {
  if (n->variable) n->variable->is_used = true;
  return n;
}

static const node *examined(const node *n) {
  if (n->variable) n->variable->is_examined = true;
  return n;
}

static const node *named(const node *value, span written_for) {
  if (value->function) value->function->name = written_for;
  return value;
}

// `value` is NULL if the text does not give it.
static void give(parser *p, variable *v, const node *value) {
  append(p, &v->values, value ? named(value, v->name) : add(p, NODE_OTHER, NULL, NULL));
}

// ---- Expressions -------------------------------------------------------------------------------

static node_list *expressions(parser *p) {
  node_list *list = NULL, **end = &list;
  do end = append(p, end, expression(p));
  while (accept(p, ","));
  return list;
}

static const node *function_body(parser *p, bool is_method) {
  parser outer = *p;
  function *f = p->function = allocate(p, sizeof *f);
  if (is_method) declare(p, whole_text("self"));
  demand(p, "(");
  while (!p->failed && !accept(p, ")")) {
    if (!accept(p, "...") && !accept(p, ",")) declare(p, take(p));
  }
  f->last_parameter = p->scope;
  for (variable *v = p->scope; v != outer.scope; v = v->outer, f->parameter_count++)
    v->is_parameter = true;
  p->body_nesting = p->nesting + 1;
  statements(p);
  f->last_line = p->at.line;
  demand(p, "end");
  p->scope = outer.scope;
  p->guard = outer.guard;
  p->function = outer.function;
  p->body_nesting = outer.body_nesting;
  node *n = add(p, NODE_FUNCTION, NULL, NULL);
  n->function = f;
  return n;
}

static const node *field(parser *p) {
  scanner ahead = p->at;
  mdi_scan(&ahead);
  const node *key = NULL;
  if (accept(p, "[")) {
    key = expression(p);
    demand(p, "]");
  } else if (spells(ahead.token, "=")) {
    key = add_token(p, NODE_STRING);
  }
  if (!key) return add(p, NODE_FIELD, NULL, expression(p));
  demand(p, "=");
  return add(p, NODE_FIELD, key, named(expression(p), key->text));
}

static const node *table(parser *p) {
  node_list *fields = NULL, **end = &fields;
  int line = p->at.line;
  demand(p, "{");
  while (!p->failed && !accept(p, "}")) {
    if (!accept(p, ",") && !accept(p, ";")) end = append(p, end, field(p));
  }
  node *n = add(p, NODE_TABLE, NULL, NULL);
  n->line = line;
  n->items = fields;
  return n;
}

static const node *string(parser *p) {
  node *n = add_token(p, NODE_STRING);
  if (!p->failed) n->text = mdi_string_contents(n->text);
  return n;
}

static const node *call(parser *p, const node *callee, const node *object) {
  node_list *arguments = NULL;
  if (accept(p, "(")) {
    if (!sees(p, ")")) arguments = expressions(p);
    demand(p, ")");
  } else {
    append(p, &arguments, mdi_is_string_token(p->at.token) ? string(p) : table(p));
  }
  if (object) append(p, &arguments, object);
  for (const node_list *a = arguments; a; a = a->next) used(a->item);
  node *n = add(p, NODE_CALL, callee, NULL);
  n->items = arguments;
  return n;
}

static const node *member(parser *p, const node *object) {
  return add(p, NODE_INDEX, used(object), add_token(p, NODE_STRING));
}

static const node *suffixed(parser *p) {
  bool in_brackets = accept(p, "(");
  const node *n = in_brackets ? expression(p) : name(p);
  if (in_brackets) demand(p, ")");
  for (;;) {
    if (accept(p, ".")) {
      n = member(p, n);
    } else if (accept(p, "[")) {
      n = add(p, NODE_INDEX, used(n), examined(expression(p)));
      demand(p, "]");
    } else if (accept(p, ":")) {
      n = call(p, member(p, n), n);
    } else if (sees(p, "(") || sees(p, "{") || mdi_is_string_token(p->at.token)) {
      n = call(p, n, NULL);
    } else {
      return n;
    }
  }
}

static const node *operand(parser *p) {
  if (sees(p, "nil") || sees(p, "true") || sees(p, "false") || mdi_is_number_token(p->at.token))
    return add_token(p, NODE_CONSTANT);
  if (sees(p, "...")) return add_token(p, NODE_OTHER);
  if (mdi_is_string_token(p->at.token)) return string(p);
  if (accept(p, "function")) return function_body(p, false);
  return sees(p, "{") ? table(p) : suffixed(p);
}

// Operators that bind more tightly than a comparison share a level, as no result of theirs is used.
typedef enum level { NO_OPERATOR, OR, AND, COMPARISON, ARITHMETIC } level;

static level level_of(const parser *p) {
  static const char *const comparisons[] = {"==", "~=", "<", ">", "<=", ">="};
  for (int i = 0; i < COUNT_OF(comparisons); i++) {
    if (sees(p, comparisons[i])) return COMPARISON;
  }
  if (sees(p, "or")) return OR;
  if (sees(p, "and")) return AND;
  bool is_sign = p->at.token.length > 0 && strchr("+-*/%^&|~<>", *p->at.token.start);
  return is_sign || sees(p, "..") ? ARITHMETIC : NO_OPERATOR;
}

// Reads as far as an operator of level `lowest` or less.
static const node *operation(parser *p, level lowest) {
  static const node_type types[] = {
      [OR] = NODE_OR, [AND] = NODE_AND, [COMPARISON] = NODE_COMPARE, [ARITHMETIC] = NODE_OTHER};
  if (++p->nesting > MAX_NESTING) fail(p);
  bool is_not = accept(p, "not");
  bool is_unary = is_not || accept(p, "-") || accept(p, "#") || accept(p, "~");
  const node *n = is_unary ? add(p, is_not ? NODE_NOT : NODE_OTHER, operation(p, ARITHMETIC), NULL)
                           : operand(p);
  for (level found; (found = level_of(p)) > lowest;) {
    const guard *outer = p->guard;
    take(p);
    if (found <= AND) add_guard(p, n, found == AND);
    const node *right = operation(p, found);
    p->guard = outer;
    if (found == COMPARISON) examined(n), examined(right);
    n = add(p, types[found], n, right);
  }
  p->nesting--;
  return n;
}

static const node *expression(parser *p) {
  return operation(p, NO_OPERATOR);
}

// ---- Statements --------------------------------------------------------------------------------

static const node *condition(parser *p) {
  return add(p, NODE_TEST, expression(p), NULL)->left;
}

// Statements in a scope of their own, which run only if `test` holds, unless that is NULL. Returns
// whether they end with a jump.
static bool block(parser *p, const node *test) {
  parser outer = *p;
  if (test) add_guard(p, test, true);
  bool jumps = statements(p);
  p->scope = outer.scope;
  p->guard = outer.guard;
  return jumps;
}

// The code that follows is guarded too: by the first branches, if they jump away, and by a lone
// condition whose `else` does.
static void if_statement(parser *p) {
  const guard *after = p->guard;
  const node *test;
  bool all_jump = true;
  int branches = 0;
  do {
    test = condition(p);
    demand(p, "then");
    all_jump &= block(p, test);
    add_guard(p, test, false);
    if (all_jump) after = p->guard;
    branches++;
  } while (accept(p, "elseif"));
  bool else_jumps = accept(p, "else") && block(p, NULL);
  demand(p, "end");
  p->guard = after;
  if (else_jumps && branches == 1) add_guard(p, test, true);
}

static void loop_body(parser *p, const node *test) {
  demand(p, "do");
  block(p, test);
  demand(p, "end");
}

static void repeat_statement(parser *p) {
  parser outer = *p;
  statements(p);
  demand(p, "until");
  condition(p);
  p->scope = outer.scope;
  p->guard = outer.guard;
}

// Reads names, and returns the last. They stay out of scope until the caller lets them in.
static variable *new_variables(parser *p, int *count) {
  variable *outer = p->scope;
  do {
    declare(p, take(p));
    if (accept(p, "<")) take(p), take(p); // <const>
    if (++*count > MAX_IN_SCOPE) fail(p);
  } while (accept(p, ","));
  variable *last = p->scope;
  p->scope = outer;
  return last;
}

static void for_statement(parser *p) {
  int count = 0;
  variable *outer = p->scope, *last = new_variables(p, &count);
  take(p); // "=" or "in"
  const node *range = expressions(p)->item;
  bool has_items = range->type == NODE_CALL && range->items && range->left->type == NODE_GLOBAL &&
                   (spells(range->left->text, "ipairs") || spells(range->left->text, "pairs"));
  for (variable *v = p->scope = last; v != outer; v = v->outer, count--)
    give(p, v,
         has_items && count <= 2
             ? add(p, count == 1 ? NODE_KEY : NODE_INDEX, range->items->item, NULL)
             : NULL);
  loop_body(p, NULL);
  p->scope = outer;
}

static void local_statement(parser *p) {
  if (accept(p, "function")) {
    variable *v = declare(p, take(p));
    give(p, v, function_body(p, false));
    return;
  }
  int count = 0;
  variable *outer = p->scope, *last = new_variables(p, &count);
  const node_list *values = accept(p, "=") ? expressions(p) : NULL;
  for (variable *v = p->scope = last; v != outer; v = v->outer)
    give(p, v, item_at(values, --count));
}

static void assign(parser *p, const node *target, const node *value) {
  if (target->variable) {
    target->variable->is_assigned = true;
    give(p, target->variable, value);
  } else if (target->type == NODE_INDEX) {
    add(p, NODE_STORE, target,
        value ? named(value, target->right->text) : add(p, NODE_OTHER, NULL, NULL));
  }
}

static void function_statement(parser *p) {
  const node *target = name(p);
  while (accept(p, ".")) target = member(p, target);
  bool is_method = accept(p, ":");
  if (is_method) target = member(p, target);
  assign(p, target, function_body(p, is_method));
}

static void call_or_assignment(parser *p) {
  node_list *targets = NULL, **end = &targets;
  do end = append(p, end, suffixed(p));
  while (accept(p, ","));
  if (targets->item->type == NODE_CALL && !targets->next) return;
  demand(p, "=");
  for (const node_list *values = expressions(p); targets; targets = targets->next) {
    assign(p, targets->item, item_at(values, 0));
    if (values) values = values->next;
  }
}

static bool ends_block(const parser *p) {
  return sees(p, "") || sees(p, "end") || sees(p, "else") || sees(p, "elseif") || sees(p, "until");
}

static void return_statement(parser *p) {
  const node *value = ends_block(p) || sees(p, ";") ? NULL : used(expressions(p)->item);
  if (value) add(p, NODE_RETURN, value, NULL);
  bool is_certain = ++p->function->return_count == 1 && p->nesting == p->body_nesting;
  p->function->result = is_certain ? value : NULL;
}

static void statement(parser *p) {
  if (accept(p, "if")) {
    if_statement(p);
  } else if (accept(p, "while")) {
    loop_body(p, condition(p));
  } else if (sees(p, "do")) {
    loop_body(p, NULL);
  } else if (accept(p, "for")) {
    for_statement(p);
  } else if (accept(p, "repeat")) {
    repeat_statement(p);
  } else if (accept(p, "function")) {
    function_statement(p);
  } else if (accept(p, "local")) {
    local_statement(p);
  } else if (accept(p, "return")) {
    return_statement(p);
  } else if (accept(p, "goto")) {
    take(p);
  } else if (accept(p, "::")) {
    take(p);
    demand(p, "::");
  } else if (!accept(p, "break")) {
    call_or_assignment(p);
  }
}

// Returns whether the last is a jump.
static bool statements(parser *p) {
  if (++p->nesting > MAX_NESTING) fail(p);
  bool jumps = false;
  while (!ends_block(p)) {
    if (accept(p, ";")) continue;
    jumps = sees(p, "return") || sees(p, "break") || sees(p, "goto") || sees(p, "error");
    statement(p);
  }
  p->nesting--;
  return jumps;
}

bool mdi_parse_source(lua_State *L, syntax *tree, int source_index) {
  parser p = {.lua = L,
              .tree = tree,
              .source = source_index,
              .at = mdi_start_scanning(sandbox_of(L)->sources[source_index].text),
              .body_nesting = 1};
  p.function = allocate(&p, sizeof *p.function);
  statements(&p);
  tree->results[source_index] = p.function->result;
  return !p.failed && sees(&p, "");
}
