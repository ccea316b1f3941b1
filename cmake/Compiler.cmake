set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Designated initializers leave out the members that keep their defaults.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # At -O2 it takes the value of a std::optional for unset even where the code has just tested it.
  add_compile_options(-Wno-maybe-uninitialized)
endif()

# A fused multiply-add would round otherwise on some processors.
add_compile_options(-ffp-contract=off)

if(EMSCRIPTEN)
  # The library has std::stop_token only as an experiment.
  add_compile_options(-fwasm-exceptions -fexperimental-library)
  add_link_options(-fwasm-exceptions -fexperimental-library)
elseif(WIN32)
  # Windows 10, and a strtod that rounds as the others do.
  add_compile_definitions(_WIN32_WINNT=0x0A00 __USE_MINGW_STRTOX)
endif()

if(DIALOGUE_LSP_SANITIZERS)
  add_compile_options(-fsanitize=${DIALOGUE_LSP_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${DIALOGUE_LSP_SANITIZERS})
endif()

# Most of a small file's time to compile goes to the standard library, so each target reads that only once.
function(precompile_standard_headers target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <functional> <map> <memory> <optional> <set> <span>
                            <stop_token> <string> <variant> <vector> ${ARGN})
endfunction()

# Each folder is one unit, which spares reading the same headers for every file. So two files of one folder cannot give
# one name to different things.
function(unite_folders target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON
    UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Makes `#include "LAYER/..."` work for this target and its users. Each layer has an include folder that holds only a
# link to itself, so a layer cannot include one that it does not link.
function(export_layer target layer)
  set(folder ${PROJECT_BINARY_DIR}/include/${layer})
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer} ${folder}/${layer} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${folder})
endfunction()
