#pragma once

#include <exception>
#include <new>
#include <string>
#include <string_view>

namespace server {

enum class LogLevel { trace, debug, info, warn, error, off };

// Logs to the end of a file, or to standard error if none is named. Call it before any thread starts. Throws if the
// file cannot be written.
void start_log(LogLevel level, const std::string& file);

// From any thread.
bool is_logged(LogLevel level);
void log(LogLevel level, std::string_view message);

// A line may quote a client, at any length.
constexpr std::size_t longest_log_line = 1000;

inline std::string reason_for(const std::exception& fault) {
  return dynamic_cast<const std::bad_alloc*>(&fault) != nullptr ? "there is not enough memory" : fault.what();
}

// Logs a fault of ours, which then costs only this step.
template <typename Step>
void containing_faults(std::string_view failure, const Step& step) {
  try {
    step();
  } catch (const std::exception& fault) {
    log(LogLevel::error, std::string(failure) + ": " + reason_for(fault));
  }
}

}  // namespace server
