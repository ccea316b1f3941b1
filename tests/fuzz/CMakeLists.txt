option(DIALOGUE_LSP_FUZZERS "Link the fuzzers with libFuzzer, as ./run does" OFF)

# Without libFuzzer a fuzzer cannot be linked, but clang-tidy still needs to know how it is compiled.
function(add_fuzzer name layer)
  if(DIALOGUE_LSP_FUZZERS)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${layer})
  export_layer(fuzz_${name} tests)
endfunction()

add_fuzzer(config core)
add_fuzzer(document core)
add_fuzzer(game core)
add_fuzzer(wire protocol)
