#include <poll.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>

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

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (!can_retry(descriptor, POLLOUT)) {
      return false;
    }
  }
  return true;
}

std::error_code error_unless(bool succeeded) { return {succeeded ? 0 : errno, std::generic_category()}; }

bool fill_like(int descriptor, const struct stat& original, std::string_view bytes) {
  // Only a privileged user may give a file away, but any may keep its group.
  const bool is_owned = fchown(descriptor, original.st_uid, original.st_gid) == 0 ||
                        fchown(descriptor, static_cast<uid_t>(-1), original.st_gid) == 0 || errno == EPERM;
  return is_owned && write_all(descriptor, bytes) && fchmod(descriptor, original.st_mode) == 0 &&
         fsync(descriptor) == 0;
}

}  // namespace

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

bool write_output(std::string_view bytes) { return write_all(STDOUT_FILENO, bytes); }

bool output_takes_at_once(std::size_t bytes) { return bytes <= PIPE_BUF && is_ready(STDOUT_FILENO, POLLOUT, 0); }

bool error_output_takes_at_once() { return is_ready(STDERR_FILENO, POLLOUT, 0); }

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes) {
  // A limit on file sizes must fail the write, and not end the process before it has tidied up.
  std::signal(SIGXFSZ, SIG_IGN);
  struct stat original{};
  std::string draft = (path.parent_path() / ".dialogue-lsp-XXXXXX").string();
  const bool is_writable = stat(path.c_str(), &original) == 0 && access(path.c_str(), W_OK) == 0;
  const int descriptor = is_writable ? mkstemp(draft.data()) : -1;
  if (descriptor < 0) {
    return error_unless(false);
  }
  std::error_code error = error_unless(fill_like(descriptor, original, bytes));
  close(descriptor);
  if (!error) {
    error = error_unless(std::rename(draft.c_str(), path.c_str()) == 0);
  }
  if (error) {
    unlink(draft.c_str());
  }
  return error;
}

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
