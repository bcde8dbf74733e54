# Gives one of our targets the project's language level, warnings and sanitizers.
function(md25_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC) # which takes much of ISO C for unsafe
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    return()
  endif()
  # Inside a host's build, its -Werror and a newer compiler could turn these into a failure.
  if(CMAKE_PROJECT_NAME STREQUAL "md25" OR MD25_WERROR)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow)
    if(CMAKE_C_COMPILER_ID STREQUAL "Clang") # our enums are C's named constants, and mix with floats
      target_compile_options(${target} PRIVATE -Wno-enum-float-conversion)
    endif()
    if(MINGW) # its isfinite and isnan give this warning for every double
      target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
  endif()
  if(MD25_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(MD25_SANITIZE)
    set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitize} -fno-omit-frame-pointer)
    target_link_options(${target} PRIVATE ${sanitize})
    target_compile_definitions(${target} PRIVATE MD25_SANITIZE)
  endif()
endfunction()

# Takes out of a list of sources those that are for another kind of system.
function(md25_drop_other_systems list)
  if(WIN32)
    list(FILTER ${list} EXCLUDE REGEX "_posix\\.c$")
  else()
    list(FILTER ${list} EXCLUDE REGEX "_windows\\.c$")
  endif()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# Finishes one of our libraries, whose two forms are built from the same objects and whose public
# headers are the further arguments.
function(md25_name_library name shared static)
  # The interface only grows, so this number stays as it is from one version to the next.
  set_target_properties(${shared} PROPERTIES OUTPUT_NAME ${name} SOVERSION 1)
  set_target_properties(${static} PROPERTIES OUTPUT_NAME ${name})
  if(MD25_ENGINE) # beside the program
    set_target_properties(${shared} PROPERTIES
      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  endif()
  if(NOT WIN32)
    return()
  endif()
  set_target_properties(${shared} PROPERTIES PREFIX "")
  if(CMAKE_STATIC_LIBRARY_SUFFIX STREQUAL CMAKE_IMPORT_LIBRARY_SUFFIX) # .lib, for both
    set_target_properties(${static} PROPERTIES OUTPUT_NAME ${name}-static)
  endif()

  # The exports are listed in a file. If the objects were marked with dllexport instead, a host that
  # linked the static library would export them too.
  set(exports "")
  foreach(header IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nMD25_API [^(]*" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
    list(APPEND exports ${declarations})
  endforeach()
  list(JOIN exports "\n" exports)
  file(CONFIGURE OUTPUT ${name}.def CONTENT "EXPORTS\n@exports@\n" @ONLY)
  target_sources(${shared} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.def)
endfunction()
