#include "server/system/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <optional>

#include "server/native/threads_and_pipes.hpp"

namespace server {
namespace {

std::optional<spdlog::logger> logger;
LogLevel threshold = LogLevel::off;
bool uses_error_output = false;

}  // namespace

void start_log(LogLevel level, const std::string& file) {
  uses_error_output = file.empty();
  if (uses_error_output) {
    logger.emplace("", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  } else {
    logger.emplace("", std::make_shared<spdlog::sinks::basic_file_sink_mt>(file));
  }
  // A line that cannot be written is lost. Saying so on standard error could block.
  logger->set_error_handler([](const std::string& /*message*/) {});
  logger->set_level(spdlog::level::trace);
  logger->flush_on(spdlog::level::trace);
  threshold = level;
}

bool is_logged(LogLevel level) { return level >= threshold; }

void log(LogLevel level, std::string_view message) {
  static_assert(static_cast<int>(LogLevel::error) == spdlog::level::err);
  // A client that never reads standard error loses log lines, and keeps its server.
  if (is_logged(level) && (!uses_error_output || platform::error_output_takes_at_once())) {
    const spdlog::string_view_t line = message.substr(0, longest_log_line);
    logger->log(static_cast<spdlog::level::level_enum>(level), line);
  }
}

}  // namespace server
