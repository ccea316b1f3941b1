#pragma once

// What an executable needs that standard C++ cannot do. posix/ and windows/ each supply it.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace server::platform {

// Sets up the standard streams, and gives the arguments after the program's name in UTF-8.
std::vector<std::string> start_process(int argc, const char* const* argv);

// Before any thread starts.
void prepare_memory();
// Makes a write to a client that has gone, or to a log that is full, fail where it would end or stall the process.
void survive_failed_writes();

// Waits for some bytes of standard input. Zero at its end.
std::size_t read_input(std::span<char> buffer);
// Waits until standard output has taken everything. False if it is closed.
bool write_output(std::string_view bytes);
bool output_takes_at_once(std::size_t bytes);
bool error_output_takes_at_once();

// Keeps the calling thread from pushing aside one that handles a keystroke.
void yield_to_other_threads();
// For good: the calling thread gets little of a processor that others want.
void lower_thread_priority();

}  // namespace server::platform
