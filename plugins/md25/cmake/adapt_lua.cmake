# Makes the copy of Lua's source that ../lua/own_lua.c compiles. That file and interpreter.h
# define what the edits here call, and say why. Each is known to fit Lua 5.4.4 to 5.4.8.

# Replaces every `old` in one of Lua's files, whose text is in the variable of its name.
function(md25_edit_lua file old new)
  string(FIND "${${file}}" "${old}" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "md25 cannot adapt this Lua, as ${source}/${file} lacks \"${old}\". "
      "Give Lua 5.4.4 to 5.4.8 as -DMD25_LUA_SOURCE_DIR, or -DMD25_SYSTEM_LUA=ON.")
  endif()
  string(REPLACE "${old}" "${new}" text "${${file}}")
  set(${file} "${text}" PARENT_SCOPE)
endfunction()

# Leaves a file alone if it has this text already, so that configuring again rebuilds nothing.
function(md25_write_if_changed path text)
  file(CONFIGURE OUTPUT ${path} CONTENT "@text@" @ONLY)
endfunction()

# Gives the text of a header that puts mdi_ before the name of each function in `headers`.
function(md25_rename_lua result headers)
  string(REGEX MATCHALL "\\(lua[A-Za-z0-9_]+\\) *\\(" names "${headers}")
  list(APPEND names "(lua_ident)")
  list(REMOVE_ITEM names "(lua_Number)(" "(lua_Integer)(" "(lua_Unsigned)(") # casts
  list(TRANSFORM names REPLACE "^\\(([A-Za-z0-9_]+)\\).*" "#define \\1 mdi_\\1\n")
  list(JOIN names "" text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# `source` is Lua's top folder or its src/. Writes the copy and Lua's licence into `out`.
function(md25_adapt_lua source out)
  if(EXISTS ${source}/src/lua.h)
    set(source ${source}/src)
  elseif(NOT EXISTS ${source}/lapi.c)
    message(FATAL_ERROR "${source} does not hold Lua's source. Correct MD25_LUA_SOURCE_DIR.")
  endif()
  file(GLOB files RELATIVE ${source} ${source}/l*.[ch])
  foreach(file IN LISTS files)
    file(READ ${source}/${file} ${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source}/${file})
  endforeach()
  if(NOT "${lua.h}" MATCHES "LUA_VERSION_RELEASE\t\"[4-9]"
      OR NOT "${lua.h}" MATCHES "LUA_VERSION_NUM[ \t]+504")
    message(FATAL_ERROR "md25 needs the source of Lua 5.4.4 or a later 5.4, and ${source} holds "
      "another. Give another -DMD25_LUA_SOURCE_DIR, or -DMD25_SYSTEM_LUA=ON.")
  endif()

  # No result depends on an address.
  md25_edit_lua(lobject.h "struct GCObject *next; lu_byte tt;"
    "struct GCObject *next; _Alignas(8) lua_Unsigned serial; lu_byte tt;")
  md25_edit_lua(lgc.c "o->tt = tt;" "o->tt = tt; o->serial = next_serial(L, tt);")
  md25_edit_lua(ltable.c "hashpointer(t, o)" "hashmod(t, o->serial)")
  md25_edit_lua(ltable.c "hashpointer(t, f)" "hashmod(t, 0)")
  md25_edit_lua(lstring.c "/* normal route */"
    "if (strlen(str) > LUAI_MAXSHORTLEN) return luaS_newlstr(L, str, strlen(str));")
  md25_edit_lua(lgc.c "gfasttm(g, h->metatable, TM_MODE)" "NULL")

  # Nor on the locale.
  md25_edit_lua(lvm.c "l_strcmp(tsvalue" "compare_bytes(tsvalue")

  # Nor on the system: on Windows Lua would keep to C89, and string.pack would take C's own sizes.
  md25_edit_lua(luaconf.h "defined(_WIN32) && !defined(_WIN32_WCE)" "0")
  md25_edit_lua(lstrlib.c "*size = sizeof(long)" "*size = 8")
  md25_edit_lua(lstrlib.c "*size = sizeof(size_t)" "*size = 8")
  md25_edit_lua(lstrlib.c "fmt, sizeof(size_t))" "fmt, 8)")

  # Objects give each pointer 8 bytes, so that the memory limit is the same on a 32-bit machine.
  md25_edit_lua(lobject.h "UpVal *upvals[1];" "_Alignas(8) UpVal *upvals[1];")
  md25_edit_lua(lfunc.h "sizeof(TValue *)" "8")
  string(REGEX REPLACE "\n( +)((struct )?[A-Za-z]+ \\*[a-z]+;|size_t [a-z]+;)" "\n\\1_Alignas(8) \\2"
    lobject.h "${lobject.h}")
  md25_edit_lua(lobject.h "nupvalues; GCObject" "nupvalues; _Alignas(8) GCObject")

  # No instruction or library call runs long unseen.
  md25_edit_lua(lobject.h "} Table;" "  _Alignas(8) void *sandbox;\n} Table;")
  md25_edit_lua(ltable.c "t->metatable = NULL;" "t->metatable = NULL; t->sandbox = G(L)->ud;")
  md25_edit_lua(ltable.c "(gnode(t, ((n) % ((sizenode(t)-1)|1))))" "hashpow2(t, scramble(n))")
  md25_edit_lua(ltable.c "for (;;) {  /* check whether 'key'"
    "for (int links = 0;; count_link(t->sandbox, &links)) {  /* check whether 'key'")
  md25_edit_lua(lstring.c "for (ts = *list; ts != NULL; ts = ts->u.hnext)"
    "int links = 0; for (ts = *list; ts != NULL; ts = ts->u.hnext, count_link(g->ud, &links))")
  md25_edit_lua(lvm.c "MAXTAGLOOP\t2000" "MAXTAGLOOP 200")
  md25_edit_lua(ldo.c "l_unlikely(ttisnil(tm))" "l_unlikely(!ttisfunction(tm))")
  md25_edit_lua(lstrlib.c "int matchdepth;" "size_t steps; int matchdepth;")
  md25_edit_lua(lstrlib.c "ms->L = L;" "ms->L = L; ms->steps = 0;")
  foreach(step IN ITEMS "if (p != ms->p_end) {" "if (*s == e) {")
    md25_edit_lua(lstrlib.c "${step}" "count_match(ms, 0); ${step}")
  endforeach()
  foreach(step IN ITEMS "if (s >= ms->src_end)" "previous = (s ==")
    md25_edit_lua(lstrlib.c "${step}" "count_match(ms, ep - p); ${step}")
  endforeach()
  md25_edit_lua(lstrlib.c "len = ms->capture[l].len;"
    "len = ms->capture[l].len; count_match(ms, len / 8);")

  # Writes to old objects are noticed, and so is a tick that keeps none of its new ones.
  md25_edit_lua(lstate.h "} global_State;"
    "  lua_Unsigned oldest_written, last_lasting;\n  _Alignas(8) GCObject *old_head;\n} global_State;")
  md25_edit_lua(lstate.c "g->ud = ud;" "g->ud = ud; g->oldest_written = 0; keep_all(g);")
  foreach(barrier IN ITEMS "luaC_barrier(L,p,v) (" "luaC_barrierback(L,p,v) (")
    md25_edit_lua(lgc.h "${barrier}" "${barrier}note_write(L, obj2gco(p), v),")
  endforeach()
  md25_edit_lua(lapi.c "hvalue(obj)->metatable = mt;"
    "hvalue(obj)->metatable = mt; note_write(L, gcvalue(obj), s2v(TOP(L) - 1));")

  # A table knows the line of its opening brace.
  md25_edit_lua(lobject.h "} Table;" "  _Alignas(8) unsigned origin;\n} Table;")
  md25_edit_lua(ltable.c "t->metatable = NULL;" "t->metatable = NULL; t->origin = 0;")
  md25_edit_lua(lparser.c "OP_NEWTABLE, 0, 0, 0);" "OP_NEWTABLE, 0, 0, 0); luaK_fixline(fs, line);")
  md25_edit_lua(lvm.c "t = luaH_new(L);" "savepc(L); t = luaH_new(L); note_origin(t, cl->p, pc - 1);")

  # The collector makes no long pause, and tells when it has run.
  md25_edit_lua(lgc.c "(getgcparam(g->gcstepmul) | 1)" "collector_speed(g)")
  md25_edit_lua(lgc.c "singlestep (lua_State *L) {" "singlestep (lua_State *L) { keep_all(G(L));")

  # The interpreter is faster; see ../lua/interpreter.h.
  md25_edit_lua(lvm.c "void luaV_execute (" "#include \"interpreter.h\"\nvoid luaV_execute (")
  md25_edit_lua(lvm.c "(l_unlikely(trap)) {  /* stack reallocation"
    "(l_unlikely(--L->hookcount == 0)) {  /* stack reallocation")
  md25_edit_lua(lvm.c "L->hookmask" "0")
  md25_edit_lua(ldo.c "L->hookmask" "0")
  md25_edit_lua(lvm.c "luaV_fastget(L, upval, key, slot, luaH_getshortstr)) {\n          setobj2s"
    "find_field(L, upval, key, &slot)) {\n          setobj2s")
  md25_edit_lua(lvm.c "luaV_fastget(L, rb, key, slot, luaH_getshortstr)"
    "find_field(L, rb, key, &slot)")
  md25_edit_lua(lvm.c "luaV_fastget(L, rb, key, slot, luaH_getstr)" "find_method(L, rb, key, &slot)")
  md25_edit_lua(lvm.c "luaV_fastget(L, rb, rc, slot, luaH_get)" "find_any_key(L, rb, rc, &slot)")
  md25_edit_lua(lvm.c "luaV_finishset(L, s2v(ra), rb," "finish_set(L, s2v(ra), rb,")
  md25_edit_lua(lvm.c "luaD_call(L, ra + 4," "call_iterator(L, ra + 4,")
  # The registry's references fit in its array.
  md25_edit_lua(lstate.c "registry, LUA_RIDX_LAST, 0)" "registry, 64, 16)")

  md25_rename_lua(names "${lua.h}${lauxlib.h}${lualib.h}")
  string(PREPEND luaconf.h "#include \"names.h\"\n")
  md25_write_if_changed(${out}/names.h "${names}")
  md25_write_if_changed(${out}/lua5.4-deb-multiarch.h "// Debian's luaconf.h includes this.")
  foreach(file IN LISTS files)
    md25_write_if_changed(${out}/${file} "${${file}}")
  endforeach()

  string(REGEX MATCH "\\* Copyright \\(C\\).*SOFTWARE\\.\n" licence "${lua.h}")
  string(REGEX REPLACE "\n\\* ?" "\n" licence "md25's libraries hold Lua, under this licence.\n\n${licence}")
  md25_write_if_changed(${out}/copyright-lua "${licence}")
endfunction()
