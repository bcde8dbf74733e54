# Epoxy, most of which its own script writes from OpenGL's registry.
set(interfaces glx egl)
set(features "#define ENABLE_GLX 1\n#define ENABLE_EGL 1\n#define ENABLE_X11 1\n")
if(WIN32)
  set(interfaces wgl)
  set(features "")
endif()
set(generated ${PROJECT_BINARY_DIR}/include/epoxy)
file(CONFIGURE OUTPUT ${generated}/config.h CONTENT "${features}")
library(epoxy ${libepoxy} FILES src/dispatch_common.c INCLUDE include src DEFINE EPOXY_PUBLIC=extern)
target_include_directories(epoxy PRIVATE ${generated})
target_compile_options(epoxy PRIVATE -O0) # tens of thousands of functions that only pass a call on

foreach(name IN ITEMS gl ${interfaces})
  add_custom_command(OUTPUT ${generated}/${name}_generated_dispatch.c ${generated}/${name}_generated.h
    COMMAND python3 ${libepoxy}/src/gen_dispatch.py --outputdir ${generated} ${libepoxy}/registry/${name}.xml)
  target_sources(epoxy PRIVATE ${generated}/${name}_generated_dispatch.c)
endforeach()
list(TRANSFORM interfaces REPLACE "(.+)" "${libepoxy}/src/dispatch_\\1.c")
target_sources(epoxy PRIVATE ${interfaces})

install(FILES ${libepoxy}/include/epoxy/common.h ${libepoxy}/include/epoxy/gl.h
  ${generated}/gl_generated.h DESTINATION include/epoxy)
if(WIN32)
  describe(epoxy -DEPOXY_PUBLIC=extern "-lepoxy -lopengl32 -lgdi32")
else()
  describe(epoxy "" "-lepoxy -ldl")
endif()
