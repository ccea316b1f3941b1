find_package(benchmark REQUIRED)

# run.py builds and runs it.
add_executable(core_bench EXCLUDE_FROM_ALL core_bench.cpp)
target_link_libraries(core_bench PRIVATE core benchmark::benchmark)
