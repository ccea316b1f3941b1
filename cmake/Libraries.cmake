# Every library is a static archive or headers alone, so that the executable needs only the C runtime.
# Debian's own CMake targets for spdlog, fmt and toml++ would link shared libraries.

function(header_library name header)
  find_path(${name}_INCLUDE ${header} PATH_SUFFIXES eigen3 REQUIRED)
  add_library(library::${name} INTERFACE IMPORTED)
  target_include_directories(library::${name} INTERFACE ${${name}_INCLUDE})
  target_compile_definitions(library::${name} INTERFACE ${ARGN})
endfunction()

function(static_library name header)
  header_library(${name} ${header})
  foreach(archive IN LISTS ARGN)
    find_library(${archive}_ARCHIVE ${CMAKE_STATIC_LIBRARY_PREFIX}${archive}${CMAKE_STATIC_LIBRARY_SUFFIX} REQUIRED)
    target_link_libraries(library::${name} INTERFACE ${${archive}_ARCHIVE})
  endforeach()
endfunction()

# The extensions must come before the core in a static link.
static_library(cmark cmark-gfm-core-extensions.h cmark-gfm-extensions cmark-gfm)
static_library(utf8proc utf8proc.h utf8proc)
target_compile_definitions(library::cmark INTERFACE CMARK_GFM_STATIC_DEFINE CMARK_GFM_EXTENSIONS_STATIC_DEFINE)
target_compile_definitions(library::utf8proc INTERFACE UTF8PROC_STATIC)
header_library(asio asio.hpp ASIO_STANDALONE ASIO_NO_DEPRECATED)
header_library(cli11 CLI/CLI.hpp)
# Vectors and cache sizes would change the order of sums, and so a figure's last digit, from one machine to the next.
header_library(eigen Eigen/SparseCore EIGEN_MPL2_ONLY EIGEN_DONT_VECTORIZE EIGEN_NO_CPUID)
header_library(json nlohmann/json.hpp)
header_library(spdlog spdlog/spdlog.h SPDLOG_FMT_EXTERNAL FMT_HEADER_ONLY)
header_library(toml toml++/toml.h)
