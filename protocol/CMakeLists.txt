file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(protocol STATIC ${sources})
export_layer(protocol protocol)
target_link_libraries(protocol PRIVATE library::json library::utf8proc Threads::Threads)
