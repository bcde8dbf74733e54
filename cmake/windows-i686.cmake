# A toolchain file: builds for 32-bit Windows with MinGW-w64.
set(CMAKE_SYSTEM_PROCESSOR i686)
include(${CMAKE_CURRENT_LIST_DIR}/mingw.cmake)

# The x87's long registers would give other results than every other machine's.
set(CMAKE_C_FLAGS_INIT "-msse2 -mfpmath=sse")
