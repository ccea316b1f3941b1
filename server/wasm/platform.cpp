#include "server/system/platform.hpp"

#include <iostream>
#include <utility>

#include "server/system/log.hpp"
#include "server/system/two_threads.hpp"
#include "server/wasm/host.hpp"

// The library's own copy is compiled for size, with no inlining, and made a solve twice as slow.
template class std::basic_string<char>;

namespace server {
namespace {

std::string handed_in;
LogLevel threshold = LogLevel::off;

}  // namespace

// In place of the C library's, which grows the memory a page at a time, where each step costs the host a collection.
extern "C" int __wrap_emscripten_resize_heap(std::size_t size) {
  constexpr std::size_t page = std::size_t{64} << 10;
  const std::size_t pages = host::memory_pages();
  const std::size_t needed = (size - 1) / page + 1 - pages;
  for (const std::size_t more : {needed + pages / 2, needed}) {
    if (host::grow_memory(more)) {
      return 1;
    }
  }
  return 0;
}

// Null if there is no room.
extern "C" char* EXPORTED(reserve)(std::size_t size) {
  try {
    handed_in.resize(size);
    return handed_in.data();
  } catch (const std::exception&) {
    return nullptr;
  }
}

std::string host::take_bytes() { return std::exchange(handed_in, {}); }

bool platform::is_windows() { return host::is_windows(); }

bool platform::output_is_terminal() { return host::output_is_terminal(); }

bool platform::write_to_console(std::FILE* /*stream*/, std::string_view /*text*/) { return false; }

bool platform::process_exists(int id) { return id > 0 && host::process_exists(id); }

std::optional<std::string> platform::read_line() {
  std::string line;
  return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
}

void start_log(LogLevel level, const std::string& file) {
  if (!file.empty() && !host::open_log(file.data(), file.size())) {
    throw std::runtime_error("cannot write " + file + ": " + host::take_bytes());
  }
  threshold = level;
}

bool is_logged(LogLevel level) { return level >= threshold; }

void log(LogLevel level, std::string_view message) {
  if (is_logged(level)) {
    const std::string_view line = message.substr(0, longest_log_line);
    host::write_log(static_cast<int>(level), line.data(), line.size());
  }
}

// A keystroke waits for the step.
std::size_t files_per_step() { return 1; }

void on_two_threads(std::size_t count, std::string_view failure, const std::function<void(std::size_t)>& work) {
  for (std::size_t i = 0; i < count; ++i) {
    containing_faults(failure, [&] { work(i); });
  }
}

void side_by_side(const std::function<void()>& first, const std::function<void()>& second) {
  first();
  second();
}

}  // namespace server
