# Gets source packages as the system's distribution ships them, with its security patches. This needs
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

# Runs `apt-get source ARGN` in `work`, which the caller removes afterwards. Sets `problem` to what
# went wrong, or to nothing.
function(md25_apt_source work problem)
  find_program(md25_apt_get apt-get NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT md25_apt_get)
    set(${problem} "this system has no apt-get." PARENT_SCOPE)
    return()
  endif()
  set(apt ${md25_apt_get} -qq -c ${work}/apt.conf)
  set(update_errors "")
  if(NOT EXISTS ${work}/apt.conf)
    md25_prepare_apt(${work})
    # This fails if any one repository has no sources, so only the second command is judged.
    execute_process(COMMAND ${apt} update OUTPUT_QUIET ERROR_VARIABLE update_errors)
  endif()
  execute_process(COMMAND ${apt} source ${ARGN}
    WORKING_DIRECTORY ${work} OUTPUT_QUIET ERROR_VARIABLE errors RESULT_VARIABLE status)
  set(${problem} "" PARENT_SCOPE)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " arguments)
    string(CONCAT text "`apt-get source ${arguments}`, which needs the network and dpkg-dev, said:\n"
      "${update_errors}${errors}")
    set(${problem} "${text}" PARENT_SCOPE)
  endif()
endfunction()
