file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(dialogue-lsp ${sources})
export_layer(dialogue-lsp server)
unite_folders(dialogue-lsp)
precompile_standard_headers(dialogue-lsp <chrono> <filesystem> <mutex> <thread>)
target_link_libraries(dialogue-lsp PRIVATE core protocol library::asio library::cli11 library::spdlog Threads::Threads)
set_source_files_properties(product.cpp PROPERTIES COMPILE_DEFINITIONS PRODUCT_VERSION="${PROJECT_VERSION}")

# A SARIF report explains each rule in the manual's words.
set(page_path ${PROJECT_SOURCE_DIR}/docs/diagnostics.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_path})
file(READ ${page_path} page)
file(CONFIGURE OUTPUT generated/diagnostics_page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
target_include_directories(dialogue-lsp PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# A sanitizer's runtime replaces parts of the shared C++ library.
if(NOT DIALOGUE_LSP_SANITIZERS)
  target_link_options(dialogue-lsp PRIVATE -static-libstdc++ -static-libgcc)
endif()

install(TARGETS dialogue-lsp)
install(SCRIPT ${PROJECT_SOURCE_DIR}/cmake/Install.cmake)
