// Gives the functions of lua_inline.h the names of those that they stand in for.
#ifndef MD25_SANDBOX_LUA_INLINE_NAMES_H
#define MD25_SANDBOX_LUA_INLINE_NAMES_H

#undef lua_absindex
#undef luaL_checknumber
#undef lua_copy
#undef lua_getmetatable
#undef lua_gettop
#undef lua_isinteger
#undef lua_pushboolean
#undef lua_pushcclosure
#undef lua_pushinteger
#undef lua_pushlightuserdata
#undef lua_pushnil
#undef lua_pushnumber
#undef lua_pushvalue
#undef lua_rawget
#undef lua_rawgeti
#undef lua_rawlen
#undef lua_settop
#undef lua_toboolean
#undef lua_tointegerx
#undef lua_tolstring
#undef lua_tonumberx
#undef lua_touserdata
#undef lua_type

#define lua_absindex inline_absindex
#define luaL_checknumber inline_checknumber
#define lua_copy inline_copy
#define lua_getmetatable inline_getmetatable
#define lua_gettop inline_gettop
#define lua_isinteger inline_isinteger
#define lua_pushboolean inline_pushboolean
#define lua_pushcclosure inline_pushcclosure
#define lua_pushinteger inline_pushinteger
#define lua_pushlightuserdata inline_pushlightuserdata
#define lua_pushnil inline_pushnil
#define lua_pushnumber inline_pushnumber
#define lua_pushvalue inline_pushvalue
#define lua_rawget inline_rawget
#define lua_rawgeti inline_rawgeti
#define lua_rawlen inline_rawlen
#define lua_settop inline_settop
#define lua_toboolean inline_toboolean
#define lua_tointegerx inline_tointegerx
#define lua_tolstring inline_tolstring
#define lua_tonumberx inline_tonumberx
#define lua_touserdata inline_touserdata
#define lua_type inline_type

#endif
