// Changes to Lua's interpreter, made by redefining its macros. lvm.c includes this just before
// luaV_execute, whose `L`, `ci`, `pc` and `base` the macros use. None changes what a program does.
// NOLINTBEGIN

// ---- Counting instructions ----------------------------------------------------------------------

// A hook makes a stock Lua leave its fast path for every instruction, call and return. Here no hook
// is ever enabled: each instruction counts down `hookcount`, and this calls the hook at 0. The
// instruction at `pc` is about to run.
static int call_count_hook(lua_State *L, const Instruction *pc) {
  bool has_frame = GET_OPCODE(*pc) != OP_VARARGPREP;
  L->hookcount = has_frame ? L->basehookcount : 1;
  if (!has_frame) return 0;
  L->ci->u.l.savedpc = pc + 1;
  if (!isIT(*pc)) TOP(L) = TOP(L->ci);
  luaD_hook(L, LUA_HOOKCOUNT, -1, 0, 0);
  return 0;
}
#define luaG_traceexec call_count_hook

// Lua's `trap` also tells the next instruction that the stack has moved. Instead, `base` is read
// again after whatever might move it.
#undef updatetrap
#undef updatestack
#undef dojump
#define updatetrap(ci) updatebase(ci)
#define updatestack(ci) (updatebase(ci), ra = RA(i))
#define dojump(ci, i, extra)                                                                       \
  { pc += GETARG_sJ(i) + (extra); }

// Without this, 5.4.4 blames a division by zero on an earlier line.
#define luaV_mod(L, a, b) (savestate(L, ci), luaV_mod(L, a, b))
#define luaV_idiv(L, a, b) (savestate(L, ci), luaV_idiv(L, a, b))

// ---- Operands -----------------------------------------------------------------------------------

// One shift and one mask give an operand's offset in bytes, where a compiler would shift twice.
#define OPERAND(array, i, position)                                                                \
  (sizeof *(array) == 16 ? (void *)((char *)(array) + ((i) >> ((position)-4) & 0xFF0))             \
                         : (void *)((array) + ((i) >> (position)&0xFF)))
_Static_assert(SIZE_A == 8 && SIZE_B == 8 && SIZE_C == 8, "an operand is a byte");
#undef RA
#undef RB
#undef RC
#undef KB
#undef KC
#define RA(i) ((StkId)OPERAND(base, i, POS_A))
#define RB(i) ((StkId)OPERAND(base, i, POS_B))
#define RC(i) ((StkId)OPERAND(base, i, POS_C))
#define KB(i) ((TValue *)OPERAND(k, i, POS_B))
#define KC(i) ((TValue *)OPERAND(k, i, POS_C))

// ---- Fields -------------------------------------------------------------------------------------

// NULL unless `object` is a userdata that has such a user value.
FORCE_INLINE const TValue *user_value_of(const TValue *object, int which) {
  if (!ttisfulluserdata(object) || uvalue(object)->nuvalue < which) return NULL;
  return &uvalue(object)->uv[which - 1].uv;
}

// NULL unless the table's __index is a table, as that of a frozen one is.
FORCE_INLINE Table *index_table_of(lua_State *L, const Table *table) {
  const TValue *index = fasttm(L, table->metatable, TM_INDEX);
  return index && ttistable(index) ? hvalue(index) : NULL;
}

// Like luaV_fastget, but it also looks in a proxy's fields, or in a table's __index.
FORCE_INLINE bool find_field(lua_State *L, const TValue *object, TString *name,
                             const TValue **slot) {
  Table *behind = NULL;
  if (ttistable(object)) {
    *slot = luaH_getshortstr(hvalue(object), name);
    if (l_likely(!isempty(*slot))) return true;
    behind = index_table_of(L, hvalue(object));
  } else {
    *slot = NULL;
    const TValue *fields = user_value_of(object, PROXY_FIELDS);
    if (l_likely(fields && ttistable(fields))) behind = hvalue(fields);
  }
  if (!behind) return false;
  const TValue *found = luaH_getshortstr(behind, name);
  if (l_unlikely(isempty(found))) return false;
  *slot = found;
  return true;
}

// A method's name may be a long string, which is left to Lua.
FORCE_INLINE bool find_method(lua_State *L, const TValue *object, TString *name,
                              const TValue **slot) {
  if (l_likely(name->tt == LUA_VSHRSTR)) return find_field(L, object, name, slot);
  return luaV_fastget(L, object, name, *slot, luaH_getstr);
}

FORCE_INLINE bool find_any_key(lua_State *L, const TValue *object, const TValue *key,
                               const TValue **slot) {
  if (ttisshrstring(key)) return find_field(L, object, tsvalue(key), slot);
  return luaV_fastget(L, object, key, *slot, luaH_get);
}

FORCE_INLINE bool is_simple_value(const TValue *value) {
  if (ttisfloat(value)) return !luai_numisnan(fltvalue(value));
  return ttisboolean(value) || ttisinteger(value) || ttisstring(value);
}

// Like luaV_finishset, but it first tries the fields of a proxy that is writable.
FORCE_INLINE void finish_set(lua_State *L, const TValue *object, TValue *key, TValue *value,
                             const TValue *slot) {
  const TValue *is_writable = user_value_of(object, PROXY_IS_WRITABLE);
  if (is_writable && ttistrue(is_writable) && ttisshrstring(key) && is_simple_value(value)) {
    const TValue *fields = user_value_of(object, PROXY_FIELDS);
    const TValue *field = luaH_getshortstr(hvalue(fields), tsvalue(key));
    if (!isempty(field)) {
      luaV_finishfastset(L, fields, field, value);
      return;
    }
  }
  luaV_finishset(L, object, key, value, slot);
}

// ---- Comparing ----------------------------------------------------------------------------------

FORCE_INLINE int are_equal(lua_State *L, const TValue *a, const TValue *b) {
  if (ttisshrstring(b)) return ttisshrstring(a) && tsvalue(a) == tsvalue(b);
  if (ttype(a) != ttype(b)) return false;
  if (ttype(b) <= LUA_TBOOLEAN) return ttisnil(b) || rawtt(a) == rawtt(b);
  return luaV_equalobj(L, a, b);
}
#define luaV_equalobj are_equal

// ---- ipairs -------------------------------------------------------------------------------------

static int ipairsaux(lua_State *L);

// Takes a step of `ipairs` with no call, unless a metamethod may have to run.
FORCE_INLINE bool step_ipairs(lua_State *L, StkId call) {
  const TValue *iterator = s2v(call), *list = s2v(call + 1), *done = s2v(call + 2), *item;
  if (!ttislcf(iterator) || fvalue(iterator) != ipairsaux) return false;
  if (!ttistable(list) || !ttisinteger(done)) return false;
  lua_Integer index = intop(+, ivalue(done), 1);
  if (!luaV_fastgeti(L, list, index, item) && hvalue(list)->metatable) {
    Table *behind = index_table_of(L, hvalue(list));
    if (!behind || behind->metatable) return false;
    item = luaH_getint(behind, index);
  }
  if (isempty(item)) {
    setnilvalue(s2v(call));
  } else {
    setivalue(s2v(call), index);
    setobj2s(L, call + 1, item);
  }
  return true;
}

FORCE_INLINE void call_iterator(lua_State *L, StkId call, int results) {
  if (results > 2 || !step_ipairs(L, call)) luaD_call(L, call, results);
}

// ---- New tables ---------------------------------------------------------------------------------

// Like luaH_resize, for a table that has nothing to move.
static void size_new_table(lua_State *L, Table *table, unsigned items, unsigned fields) {
  if (fields > 0) setnodevector(L, table, fields);
  if (items == 0) return;
  table->array = luaM_newvector(L, items, TValue);
  table->alimit = items;
  for (unsigned i = 0; i < items; i++) setempty(&table->array[i]);
}
#define luaH_resize size_new_table

// NOLINTEND
