file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(core STATIC ${sources})
export_layer(core core)
unite_folders(core)
# It undefines NDEBUG.
set_source_files_properties(config/toml.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
precompile_standard_headers(core)
target_link_libraries(core PRIVATE library::cmark library::utf8proc library::eigen library::toml)
