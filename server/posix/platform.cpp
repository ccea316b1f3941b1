#include <poll.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "server/native/threads_and_pipes.hpp"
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

std::vector<std::string> start_process(int argc, const char* const* argv) {
  return {argv + std::min(argc, 1), argv + argc};
}

bool is_windows() { return false; }

void prepare_memory() {
#ifdef M_ARENA_MAX
  // glibc reserves 64 MB of addresses for each thread that allocates, which a cap on memory would count.
  mallopt(M_ARENA_MAX, 4);
  // Growing the heap in larger steps saves a large script hundreds of system calls.
  mallopt(M_TOP_PAD, 1 << 20);
#endif
}

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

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

std::optional<std::string> read_line() {
  std::string line;
  return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
}

bool write_to_console(std::FILE* /*stream*/, std::string_view /*text*/) { return false; }

bool process_exists(int id) { return id > 0 && (kill(id, 0) == 0 || errno == EPERM); }

void yield_to_other_threads() {
#ifdef SCHED_BATCH
  const sched_param parameters{};
  sched_setscheduler(0, SCHED_BATCH, &parameters);
#endif
  // On a busy machine, a thread that has just woken is chosen ahead of the editor, which may have an answer to read.
  sched_yield();
}

void lower_thread_priority() {
// Elsewhere this would slow the whole process.
#ifdef __linux__
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

}  // namespace server::platform
