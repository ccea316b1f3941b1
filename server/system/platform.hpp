#pragma once

// All that standard C++ cannot do. Another operating system needs only another file beside posix.cpp.

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

namespace server::platform {

// Before any thread starts.
void prepare_memory();

// Makes a write to a client that has gone, or to a log at its size limit, fail where it would end the process.
void survive_failed_writes();

// Waits for some bytes of standard input. Zero at its end.
std::size_t read_input(std::span<char> buffer);
// Waits until standard output has taken everything. False if it is closed.
bool write_output(std::string_view bytes);
bool output_takes_at_once(std::size_t bytes);
bool error_output_takes_at_once();
bool output_is_terminal();

// All at once, with its permissions kept. After an error the file is as it was.
std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes);

bool process_exists(int id);
// Keeps the calling thread from pushing aside one that handles a keystroke.
void yield_to_other_threads();
// For good: the calling thread gets little of a processor that others want.
void lower_thread_priority();

}  // namespace server::platform
