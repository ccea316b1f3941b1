file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(core STATIC ${sources})
export_layer(core core)
target_link_libraries(core PRIVATE library::cmark library::utf8proc library::toml Threads::Threads)
