// Compiles Lua into the plugin, from the copy that ../cmake/adapt_lua.cmake makes. Unlike a stock
// Lua it has no symbol that a host can meet, reads no file, clock or locale, gives results that
// depend on no address, and tells the sandbox of work that its instruction count would miss. It is
// also faster at what rules do: see interpreter.h, and "Collecting" below.
#define LUA_CORE
#define LUA_LIB
#define LUA_COMPAT_5_3 // math.pow and the like, as in Debian's build and lua.org's
#include "md25_lua/lprefix.h"

#include "base/hash.h"
#include "base/number_text.h"
#include "md25_lua/luaconf.h"

// These come first, so that the macros below change only Lua's uses of them.
#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Lua's own headers and sources follow, and are not ours to lint.
// NOLINTBEGIN

// ---- Symbols: the API is renamed by the generated names.h, and the rest is static ---------------

#undef LUAI_FUNC
#undef LUAI_DDEC
#undef LUAI_DDEF
#define LUAI_FUNC static
#define LUAI_DDEC(declaration) static declaration
#define LUAI_DDEF static

// ---- No files, terminal or clock. Rules never reach the functions that would use them -----------

#undef errno
#undef feof
#undef ferror
#undef getc
#undef stdin
#define errno ((int[]){0}[0])
#define fclose(file) 0
#define feof(file) 1
#define ferror(file) 1
#define fopen(path, mode) NULL
#define fread(to, size, count, file) 0
#define freopen(path, mode, file) NULL
#define getc(file) EOF
#define stdin NULL
#define strerror(number) ""
#define time(unused) 0
#define l_randomizePivot() 0
#define lua_writeline() (void)0
#define lua_writestring(text, length) (void)0
#define lua_writestringerror(format, text) (void)0

// ---- No locale ----------------------------------------------------------------------------------

#undef lua_getlocaledecpoint
#undef lua_str2number
#undef lua_strx2number // without it, Lua reads hexadecimal itself
#undef l_sprintf
#define lua_getlocaledecpoint() '.'
#define lua_str2number mdi_read_decimal
#define l_sprintf(to, size, format, value)                                                         \
  _Generic((value), double : mdi_format_number, default : snprintf)(to, size, format, value)
#define strcoll strcmp

static int is_between(int c, int first, int last) {
  return c >= first && c <= last;
}

#undef isalnum
#undef isalpha
#undef iscntrl
#undef isdigit
#undef isgraph
#undef islower
#undef ispunct
#undef isspace
#undef isupper
#undef isxdigit
#undef tolower
#undef toupper
#define isalnum(c) (isalpha(c) || isdigit(c))
#define isalpha(c) (islower(c) || isupper(c))
#define iscntrl(c) (is_between(c, 0, 31) || (c) == 127)
#define isdigit(c) is_between(c, '0', '9')
#define isgraph(c) is_between(c, '!', '~')
#define islower(c) is_between(c, 'a', 'z')
#define ispunct(c) (isgraph(c) && !isalnum(c))
#define isspace(c) (is_between(c, '\t', '\r') || (c) == ' ')
#define isupper(c) is_between(c, 'A', 'Z')
#define isxdigit(c) (isdigit(c) || is_between(tolower(c), 'a', 'f'))
#define tolower(c) (isupper(c) ? (c) - 'A' + 'a' : (c))
#define toupper(c) (islower(c) ? (c) - 'a' + 'A' : (c))

// ---- Powers -------------------------------------------------------------------------------------

// MinGW's own pow multiplies its way to a whole power, so 10^-5 would not be 1e-5, and all three of
// these are only as precise as the host has left the x87. Windows's have neither fault.
#ifdef __MINGW32__
extern double (*__MINGW_IMP_SYMBOL(pow))(double, double);
extern double (*__MINGW_IMP_SYMBOL(exp))(double), (*__MINGW_IMP_SYMBOL(log))(double);
#define pow(base, exponent) __MINGW_IMP_SYMBOL(pow)(base, exponent)
#define exp(x) __MINGW_IMP_SYMBOL(exp)(x)
#define log(x) __MINGW_IMP_SYMBOL(log)(x)
#endif

#include "sandbox/lua_build.h"

#include "md25_lua/ldebug.h"
#include "md25_lua/ldo.h"
#include "md25_lua/lgc.h"
#include "md25_lua/lstate.h"
#include "md25_lua/ltable.h"

static int compare_bytes(const TString *a, const TString *b) {
  size_t a_length = tsslen(a), b_length = tsslen(b);
  int order = memcmp(getstr(a), getstr(b), a_length < b_length ? a_length : b_length);
  return order != 0 ? order : (a_length > b_length) - (a_length < b_length);
}

// ---- Hashing ------------------------------------------------------------------------------------

// Tables, functions and userdata are hashed by a serial number, in place of their address. The
// state's own serial counts them, and starts when Lua asks for the seed of its string hashes.
#define luai_makeseed(L) ((L)->serial = 0, 0x6D643235U)
#define next_serial(L, type) (novariant(type) == LUA_TSTRING ? 0 : ++G(L)->mainthread->serial)

// Lua's hash of a float drops its low bits, and that of an integer is a remainder, so ordinary keys
// can collide in their thousands. Here all of a key's bits are scrambled.
static uint64_t bits_of_float(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}
#define l_hashfloat bits_of_float

// So a long chain of keys with one hash can only have been made on purpose.
static void count_link(void *sandbox, int *links) {
  if (l_unlikely(++*links == MAX_COLLISIONS)) mdi_note_collisions(sandbox);
}

// ---- Counting work ------------------------------------------------------------------------------

// One step of a pattern, which has looked at `bytes` of a set or a capture. Charged in batches.
enum { STEPS_PER_INSTRUCTION = 32, STEPS_PER_BATCH = 256 };
#define count_match(ms, bytes)                                                                     \
  if (((ms)->steps += 1 + (size_t)(bytes) / 8) >= STEPS_PER_BATCH) {                               \
    mdi_charge_for_pattern((ms)->L, (int)((ms)->steps / STEPS_PER_INSTRUCTION));                   \
    (ms)->steps = 0;                                                                               \
  }

// A traversal passes every slot of a table, even when all its keys have been removed.
static int next_key(lua_State *L, Table *table, StkId key) {
  enum { SLOTS_PER_INSTRUCTION = 16, FEW_SLOTS = 256 };
  size_t slots = (size_t)table->alimit + (size_t)sizenode(table);
  if (slots > FEW_SLOTS && ttisnil(s2v(key)))
    mdi_note_work(table->sandbox, (int64_t)(slots / SLOTS_PER_INSTRUCTION));
  return luaH_next(L, table, key);
}

// Lua clears a table's flags whenever it gains a key, and leaves this bit of them unused.
enum { NO_NEW_KEYS = 1 << 6 };
_Static_assert(((maskflags | BITRAS) & NO_NEW_KEYS) == 0, "Lua uses this flag");
#undef invalidateTMcache
#define invalidateTMcache(table) ((table)->flags &= ~(maskflags | NO_NEW_KEYS))

// ---- Noticing writes ----------------------------------------------------------------------------

// Objects with a serial past `last_lasting` were made in this tick, and only the stack and others
// like them lead to them. This gives that up until the next tick.
static inline void keep_all(global_State *g) {
  g->last_lasting = UINT64_MAX;
}

// Each write to a table or an upvalue passes a barrier of the collector's, which calls this.
static inline void note_write(lua_State *L, const GCObject *object, const TValue *value) {
  global_State *g = G(L);
  if (object->serial < g->oldest_written) g->oldest_written = object->serial;
  if (iscollectable(value) && gcvalue(value)->serial > g->last_lasting &&
      object->serial <= g->last_lasting)
    keep_all(g);
}

// ---- Where tables were written ------------------------------------------------------------------

// `next` follows the instruction that made the table. Finding its line takes a search, which a tick
// is spared.
static void note_origin(Table *table, const Proto *function, const Instruction *next) {
  if (mdi_is_ticking(table->sandbox)) return;
  int line = luaG_getfuncline(function, pcRel(next, function));
  table->origin = mdi_origin_in_chunk(getstr(function->source), line);
}

// ---- Collecting ---------------------------------------------------------------------------------

// A stock Lua waits until its memory has doubled, and then runs a whole cycle within one step of a
// crowd, which takes several times as long as the other steps. This one hardly waits, and goes
// slowly.
#undef LUAI_GCPAUSE
#define LUAI_GCPAUSE 112 // percent of what the last cycle left

// The values to mark or objects to sweep for every 16 bytes allocated; Lua's own figure is 100. It
// is enough to end a cycle short of the memory limit, at which the sandbox would collect all at
// once.
static int collector_speed(const global_State *g) {
  size_t allowed = mdi_bytes_allowed(g->ud), live = g->GCestimate;
  size_t start = live / 100 * LUAI_GCPAUSE;
  return allowed > start + live / 100 ? 2 + (int)(live / (allowed - start)) : 100;
}

// ---- Inlining -----------------------------------------------------------------------------------

// Most of a tick goes on looking up names and making calls. Compilers find these too large to
// inline.
#ifdef __GNUC__
#define FORCE_INLINE static inline __attribute__((always_inline))
#else
#define FORCE_INLINE static inline
#endif
FORCE_INLINE const TValue *luaH_getshortstr(Table *, TString *);
FORCE_INLINE const TValue *luaT_gettmbyobj(lua_State *, const TValue *, TMS);
FORCE_INLINE const TValue *luaT_gettm(Table *, TMS, TString *);
FORCE_INLINE const TValue *luaH_get(Table *, const TValue *);
FORCE_INLINE void luaT_callTM(lua_State *, const TValue *, const TValue *, const TValue *,
                              const TValue *);
FORCE_INLINE void luaT_callTMres(lua_State *, const TValue *, const TValue *, const TValue *,
                                 StkId);
FORCE_INLINE CallInfo *luaD_precall(lua_State *, StkId, int);
FORCE_INLINE int luaD_pretailcall(lua_State *, CallInfo *, StkId, int, int);
FORCE_INLINE void luaD_poscall(lua_State *, CallInfo *, int);
FORCE_INLINE int precallC(lua_State *, StkId, int, lua_CFunction);
FORCE_INLINE void moveresults(lua_State *, StkId, int, int);

// ---- Lua, without io, os, package, debug and coroutine ------------------------------------------

#include "md25_lua/lcode.c"
#include "md25_lua/lctype.c"
#include "md25_lua/ldebug.c"
#include "md25_lua/ldo.c"
#include "md25_lua/ldump.c"
#include "md25_lua/lfunc.c"
#include "md25_lua/lgc.c"
#include "md25_lua/llex.c"
#include "md25_lua/lmem.c"
#include "md25_lua/lobject.c"
#include "md25_lua/lopcodes.c"
#include "md25_lua/lparser.c"
#include "md25_lua/lstate.c"
#include "md25_lua/lstring.c"
#include "md25_lua/ltable.c"
#include "md25_lua/ltm.c"
#include "md25_lua/lundump.c"
#include "md25_lua/lzio.c"

#include "md25_lua/lvm.c"
#undef luaH_resize

#define luaH_next next_key
#include "md25_lua/lapi.c"

#include "md25_lua/lauxlib.c"

#include "sandbox/lua_inline_names.h"

#include "md25_lua/lbaselib.c"
#include "md25_lua/lmathlib.c"
#include "md25_lua/lstrlib.c"
#include "md25_lua/ltablib.c"
#include "md25_lua/lutf8lib.c"

// NOLINTEND

// ---- What the sandbox asks of it ----------------------------------------------------------------

uint64_t mdi_creation_order(lua_State *L, int index) {
  const TValue *value = index2value(L, index);
  if (iscollectable(value)) return gcvalue(value)->serial;
  return UINT64_MAX - (uintptr_t)lua_topointer(L, index); // a C function, such as ipairs returns
}

bool mdi_has_gained_keys(lua_State *L, int index, bool is_new_traversal) {
  (void)is_new_traversal;
  Table *table = hvalue(index2value(L, index));
  bool gained = !(table->flags & NO_NEW_KEYS);
  table->flags |= NO_NEW_KEYS;
  return gained;
}

uint64_t mdi_oldest_written(lua_State *L) {
  uint64_t oldest = G(L)->oldest_written;
  G(L)->oldest_written = UINT64_MAX;
  return oldest;
}

void mdi_begin_temporaries(lua_State *L) {
  G(L)->last_lasting = L->serial;
  G(L)->old_head = G(L)->allgc;
}

// The collector has not run since they were made, or it would have called keep_all. So they are at
// the head of its list, among new strings, whose serial is 0, and on no other list.
void mdi_free_temporaries(lua_State *L) {
  enum { LARGE_STACK = 512 }; // slots; left for the collector, which will shrink it
  global_State *g = G(L);
  uint64_t last_lasting = g->last_lasting;
  keep_all(g);
  if (L->serial <= last_lasting || stacksize(L) > LARGE_STACK) return;
  for (GCObject **link = &g->allgc; *link && *link != g->old_head;) {
    GCObject *object = *link;
    if (object->serial > last_lasting) {
      *link = object->next;
      freeobj(L, object);
    } else {
      link = &object->next;
    }
  }
  // The collector may mark a slot that a function has yet to fill.
  StkId end = *(StkId *)&L->stack_last + EXTRA_STACK;
  for (StkId unused = TOP(L); unused < end; unused++) setnilvalue(s2v(unused));
}

uint32_t mdi_origin_of_table(lua_State *L, int index) {
  return hvalue(index2value(L, index))->origin;
}

bound_field mdi_bind_field(lua_State *L, int index, const char *name) {
  TString *key = luaS_new(L, name);
  return (bound_field){.value = (void *)luaH_getstr(hvalue(index2value(L, index)), key)};
}
