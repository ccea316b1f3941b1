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

LogLevel threshold = LogLevel::off;

}  // namespace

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
