// The syntax of the Lua files that a program has loaded, with each name bound to its variable.
// Statements leave only what lint/ asks about: conditions, stores, returns and variables' values.
#ifndef MD25_LINT_SYNTAX_H
#define MD25_LINT_SYNTAX_H

#include "sandbox/sandbox.h"

typedef enum node_type {
  NODE_OTHER,    // arithmetic on `left` and `right`, or a value that the text does not give
  NODE_CONSTANT, // `text` is nil, true, false or a number
  NODE_STRING,   // `text` is what is between the quotes, with any escapes as written
  NODE_GLOBAL,   // `text`
  NODE_LOCAL,    // `variable`
  NODE_INDEX,    // left[right]. In a `for`, an item of `left`, with no `right`
  NODE_KEY,      // in a `for`, a key of `left`
  NODE_CALL,     // left(items). A method's first item is its object
  NODE_FUNCTION, // `function`
  NODE_TABLE,    // its `items` are fields
  NODE_FIELD,    // [left] = right, with no `left` in a list
  NODE_NOT,      // not left
  NODE_AND,
  NODE_OR,
  NODE_COMPARE,
  NODE_TEST,   // `left` is the condition of an if, a while or an until
  NODE_STORE,  // left = right, where `left` is an index
  NODE_RETURN, // `left` is the first value
} node_type;

typedef struct node node;

typedef struct node_list {
  const node *item;
  struct node_list *next;
} node_list;

// A condition that must be true, or false, for some code to run.
typedef struct guard {
  const node *condition;
  bool holds;
  const struct guard *outer;
} guard;

// What md25 gives to rules, and what they get from that.
typedef enum role {
  ROLE_UNKNOWN,
  ROLE_MD25,
  ROLE_RIG,
  ROLE_PART,
  ROLE_SCENE, // a part's scene
  ROLE_TRAIT, // a part's name, model, skin, fixed or first_scene, which differ among characters
  ROLE_FRAME, // a part's frame, or frame2 to frame4
  ROLE_INPUT,
  ROLE_EVENT,
  ROLE_STATE,
  ROLE_SETTINGS,
} role;

enum { SOME_PART = -1, ABSENT_PART = -2 };

typedef struct meaning {
  role role;
  int index; // of an event's input; of a part, or one of the two above
} meaning;

typedef struct variable {
  span name;
  node_list *values; // all that it is given: as it is declared, by assignment, or as an argument
  bool is_parameter, is_assigned;
  int mention_count;      // apart from its declaration
  bool is_used;           // it is indexed, passed or returned
  bool is_examined;       // it is compared, or serves as a key
  struct variable *outer; // the one that was declared before it, and is still in scope

  bool has_meaning; // values.c has worked it out, or is doing so
  meaning meaning;
} variable;

typedef struct function {
  span name;                // the key or the variable that it is written for, if any
  variable *last_parameter; // the others are its `outer` ones
  int parameter_count, last_line;
  const node *result; // what it returns, if it has one `return` and always comes to that
  int return_count;
  bool is_condition; // a machine's `when` or `unless`
  node_list *calls;  // those that are known
} function;

struct node {
  node_type type;
  int source, line;
  span text;
  const node *left, *right;
  node_list *items;
  variable *variable;
  function *function;
  function *owner;    // the one that it is in
  const guard *guard; // the innermost
  const node *next;   // in the order of the text, but each after its operands
};

typedef struct syntax {
  arena memory;
  const node *first;
  node *last;
  int node_count;
  const node *results[MAX_SOURCES]; // what each file returns, if that is certain
} syntax;

// Adds a source. Returns false, with the tree unfit for use, if the source is not Lua or is huge.
bool mdi_parse_source(lua_State *L, syntax *tree, int source_index);

void mdi_prepend_node(lua_State *L, syntax *tree, node_list **list, const node *item);

static inline bool same_text(span a, span b) {
  return a.length == b.length && (a.length == 0 || memcmp(a.start, b.start, (size_t)a.length) == 0);
}

static inline bool spells(span text, const char *word) {
  return same_text(text, whole_text(word));
}

// An item of a list, from 0, or NULL.
static inline const node *item_at(const node_list *list, int index) {
  for (; list && index > 0; index--) list = list->next;
  return list ? list->item : NULL;
}

#endif
