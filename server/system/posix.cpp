#include <poll.h>
#include <sched.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>

#include "server/system/platform.hpp"

namespace server::platform {
namespace {

constexpr int forever = -1;

bool is_ready(int descriptor, short event, int timeout) {
  pollfd request{.fd = descriptor, .events = event};
  return poll(&request, 1, timeout) > 0;
}

// After a failed call. A client may hand us descriptors that do not block.
bool can_retry(int descriptor, short event) {
  if (errno == EAGAIN) {
    is_ready(descriptor, event, forever);
    return true;
  }
  return errno == EINTR;
}

}  // namespace

void survive_closed_output() { std::signal(SIGPIPE, SIG_IGN); }

std::size_t read_input(std::span<char> buffer) {
  ssize_t count = 0;
  do {
    count = read(STDIN_FILENO, buffer.data(), buffer.size());
  } while (count < 0 && can_retry(STDIN_FILENO, POLLIN));
  return count < 0 ? 0 : count;
}

bool write_output(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (!can_retry(STDOUT_FILENO, POLLOUT)) {
      return false;
    }
  }
  return true;
}

bool output_takes_at_once(std::size_t bytes) { return bytes <= PIPE_BUF && is_ready(STDOUT_FILENO, POLLOUT, 0); }

bool error_output_takes_at_once() { return is_ready(STDERR_FILENO, POLLOUT, 0); }

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

bool process_exists(int id) { return id > 0 && (kill(id, 0) == 0 || errno == EPERM); }

void yield_to_other_threads() {
#ifdef SCHED_BATCH
  const sched_param parameters{};
  sched_setscheduler(0, SCHED_BATCH, &parameters);
#endif
}

}  // namespace server::platform
