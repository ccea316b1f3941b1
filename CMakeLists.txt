cmake_minimum_required(VERSION 3.25)

file(STRINGS VERSION version LIMIT_COUNT 1)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS VERSION)
project(dialogue-lsp VERSION ${version} DESCRIPTION "A language server for DialogueDown" LANGUAGES CXX)

option(DIALOGUE_LSP_TESTS "Build the tests and benchmarks" ON)
set(DIALOGUE_LSP_SANITIZERS "" CACHE STRING "A value for -fsanitize, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Libraries.cmake)

add_subdirectory(core)
add_subdirectory(protocol)
add_subdirectory(server)
if(DIALOGUE_LSP_TESTS)
  enable_testing()
  if(CMAKE_CROSSCOMPILING)
    add_subdirectory(tests/sessions)
  else()
    add_subdirectory(tests)
  endif()
endif()
