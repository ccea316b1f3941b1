header_library(doctest doctest/doctest.h DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

add_library(doctest_main OBJECT doctest_main.cpp)
target_link_libraries(doctest_main PUBLIC library::doctest)
# Checking assertions gains nothing from the optimizer, which would double the time to compile them.
target_compile_options(doctest_main PUBLIC -O0)
export_layer(doctest_main tests)

# One doctest executable for each layer, from the folder of the same name.
foreach(layer core protocol)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_executable(${layer}_tests ${sources})
  target_link_libraries(${layer}_tests PRIVATE doctest_main ${layer})
  target_compile_definitions(${layer}_tests PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
  precompile_standard_headers(${layer}_tests <random> <doctest/doctest.h>)
  unite_folders(${layer}_tests)
  add_test(NAME ${layer} COMMAND ${layer}_tests)
endforeach()

# These have names of their own, such as Game, that the core has too.
file(GLOB ide_tests core/ide/*.cpp)
set_source_files_properties(${ide_tests} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(sessions)
