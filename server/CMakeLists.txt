# Each build takes the shared folders, and those of its own system.
if(EMSCRIPTEN)
  set(other_systems native|posix|windows)
elseif(WIN32)
  set(other_systems posix|wasm)
else()
  set(other_systems wasm|windows)
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/server/(page|${other_systems})/[^/]*$")

add_executable(dialogue-lsp ${sources})
export_layer(dialogue-lsp server)
unite_folders(dialogue-lsp)
precompile_standard_headers(dialogue-lsp <chrono> <mutex>)
target_link_libraries(dialogue-lsp PRIVATE core protocol library::cli11)
set_source_files_properties(product.cpp PROPERTIES COMPILE_DEFINITIONS PRODUCT_VERSION="${PROJECT_VERSION}")

# A SARIF report explains each rule in the manual's words.
set(page_path ${PROJECT_SOURCE_DIR}/docs/diagnostics.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_path})
file(READ ${page_path} page)
file(CONFIGURE OUTPUT generated/diagnostics_page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
target_include_directories(dialogue-lsp PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(EMSCRIPTEN)
  # The player inside a published page.
  add_executable(player page/player.cpp wasm/memory.cpp)
  target_include_directories(player PRIVATE ${PROJECT_BINARY_DIR}/include/server)
  target_link_libraries(player PRIVATE core protocol)

  # Bare modules, for which wasm/engine.ts stands in for Emscripten's JavaScript.
  foreach(module IN ITEMS dialogue-lsp player)
    set_target_properties(${module} PROPERTIES SUFFIX .wasm)
    target_link_options(${module} PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
                        -sINITIAL_MEMORY=32MB -Wl,--wrap=emscripten_resize_heap)
  endforeach()
  target_link_options(dialogue-lsp PRIVATE -sMAXIMUM_MEMORY=4GB)
  # A phone's browser may refuse to reserve more.
  target_link_options(player PRIVATE -sMAXIMUM_MEMORY=1GB)
  return()
endif()

find_package(Threads REQUIRED)
target_link_libraries(dialogue-lsp PRIVATE library::asio library::spdlog Threads::Threads)
if(WIN32)
  enable_language(RC)
  target_sources(dialogue-lsp PRIVATE windows/dialogue-lsp.rc)
  target_link_libraries(dialogue-lsp PRIVATE ws2_32)
  # The stack that a thread gets on Linux, which the limits on nesting count on.
  target_link_options(dialogue-lsp PRIVATE -static -s -Wl,--stack,8388608)
elseif(NOT DIALOGUE_LSP_SANITIZERS)
  # A sanitizer's runtime replaces parts of the shared C++ library.
  target_link_options(dialogue-lsp PRIVATE -static-libstdc++ -static-libgcc)
endif()

install(TARGETS dialogue-lsp)
install(SCRIPT ${PROJECT_SOURCE_DIR}/cmake/Install.cmake)
