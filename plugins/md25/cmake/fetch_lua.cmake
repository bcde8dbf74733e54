# Gets Lua's source as the system's distribution ships it, with its security patches. This needs
# neither root nor a deb-src line: apt is given sources, lists and a cache of its own.

# Writes `file`, one of apt's sources in either format, into `folder` with deb turned to deb-src.
function(md25_write_source_list file folder name)
  file(READ ${file} text)
  string(REGEX REPLACE "\n[ \t]*deb-src[ \t][^\n]*" "" text "\n${text}")
  string(REGEX REPLACE "\n[ \t]*deb[ \t]" "\ndeb-src " text "${text}")
  string(REGEX REPLACE "\n[Tt]ypes:[^\n]*" "\nTypes: deb-src" text "${text}")
  file(WRITE ${folder}/${name} "${text}")
endfunction()

function(md25_prepare_apt work)
  execute_process(COMMAND apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d
    OUTPUT_VARIABLE settings)
  file(MAKE_DIRECTORY ${work}/sources ${work}/lists/partial ${work}/cache)
  if(settings MATCHES "list='([^']+)'")
    if(EXISTS ${CMAKE_MATCH_1} AND NOT IS_DIRECTORY ${CMAKE_MATCH_1})
      md25_write_source_list(${CMAKE_MATCH_1} ${work}/sources md25-main.list)
    endif()
  endif()
  if(settings MATCHES "parts='([^']+)'")
    file(GLOB parts ${CMAKE_MATCH_1}*.list ${CMAKE_MATCH_1}*.sources)
    foreach(part IN LISTS parts)
      cmake_path(GET part FILENAME name)
      md25_write_source_list(${part} ${work}/sources ${name})
    endforeach()
  endif()
  file(WRITE ${work}/empty.list "")
  # The hooks that are cleared would tell the system's services of an update that is not theirs.
  file(WRITE ${work}/apt.conf "
    Dir::Etc::SourceList \"${work}/empty.list\";
    Dir::Etc::SourceParts \"${work}/sources\";
    Dir::State::Lists \"${work}/lists\";
    Dir::Cache \"${work}/cache\";
    Acquire::Retries 2;\n"
    "#clear APT::Update::Pre-Invoke;\n"
    "#clear APT::Update::Post-Invoke;\n"
    "#clear APT::Update::Post-Invoke-Success;\n")
endfunction()

function(md25_fail_for_want_of_lua reason)
  message(FATAL_ERROR "md25 compiles Lua 5.4 into itself, and cannot get its source: ${reason}\n"
    "Unpack Lua 5.4.4 or a later 5.4 from https://www.lua.org/ftp/, and give "
    "-DMD25_LUA_SOURCE_DIR=FOLDER. Or link the system's Lua, with -DMD25_SYSTEM_LUA=ON.")
endfunction()

# Unpacks the source into `folder`, unless an earlier run has.
function(md25_fetch_lua folder)
  if(EXISTS ${folder}/src/lua.h)
    return()
  endif()
  find_program(md25_apt_get apt-get NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT md25_apt_get)
    md25_fail_for_want_of_lua("this system has no apt-get.")
  endif()
  message(STATUS "Fetching Lua's source with apt-get")
  set(work ${folder}-download)
  file(REMOVE_RECURSE ${work} ${folder})
  md25_prepare_apt(${work})
  # This fails if any one repository has no sources, so only the second command is judged.
  execute_process(COMMAND ${md25_apt_get} -qq -c ${work}/apt.conf update
    OUTPUT_QUIET ERROR_VARIABLE update_errors)
  execute_process(COMMAND ${md25_apt_get} -qq -c ${work}/apt.conf source lua5.4
    WORKING_DIRECTORY ${work} OUTPUT_QUIET ERROR_VARIABLE errors RESULT_VARIABLE status)
  file(GLOB unpacked ${work}/lua5.4-*)
  if(status EQUAL 0 AND unpacked)
    file(RENAME ${unpacked} ${folder})
  endif()
  file(REMOVE_RECURSE ${work})
  if(NOT EXISTS ${folder}/src/lua.h)
    md25_fail_for_want_of_lua(
      "`apt-get source lua5.4`, which needs the network and dpkg-dev, said:\n${update_errors}${errors}")
  endif()
endfunction()
