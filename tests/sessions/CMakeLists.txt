find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# The suites that keep several of the server's threads busy at once, for `ctest -L threads`.
set(threaded background_lints concurrency configuration lifecycle project same_as_fresh story_lints story_odds
             story_start story_what_if sync tokens)

if(EMSCRIPTEN)
  set(command ${PROJECT_BINARY_DIR}/dialogue-lsp.js)
elseif(WIN32)
  set(command ${PROJECT_SOURCE_DIR}/scripts/wine)
else()
  set(command ${PROJECT_BINARY_DIR}/dialogue-lsp)
endif()
if(CMAKE_CROSSCOMPILING)
  set(native DIALOGUE_LSP_NATIVE=${PROJECT_SOURCE_DIR}/build/release/dialogue-lsp)
endif()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" name ${suite})
  set(labels sessions)
  if(name IN_LIST threaded)
    list(APPEND labels threads)
  endif()
  add_test(NAME sessions.${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest ${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(sessions.${name} PROPERTIES
    LABELS "${labels}"
    # Node would read them at every start, which doubles its time.
    ENVIRONMENT_MODIFICATION NODE_EXTRA_CA_CERTS=unset:
    ENVIRONMENT "DIALOGUE_LSP=${command};DIALOGUE_LSP_OPTIMIZED=$<CONFIG:Release>;${native}")
endforeach()
