// The module's commands, and its language server, which does nothing between the host's calls.

#include <cstdio>
#include <cstdlib>

#include "server/cli/commands.hpp"
#include "server/files/disk_world.hpp"
#include "server/files/file_names.hpp"
#include "server/files/folder_walk.hpp"
#include "server/files/spellings.hpp"
#include "server/handlers/conversation.hpp"
#include "server/wasm/host.hpp"
#include "server/wasm/slices.hpp"

namespace server {
namespace {

constexpr int still_serving = -1;

class CalledServer : LoggingHost {
 public:
  explicit CalledServer(int client_process_id) : conversation_(*this, loop_, client_process_id) {}

  void take_input(std::string_view bytes) {
    if (!conversation_.has_input_ended()) {
      conversation_.take(decode_arrivals(decoder_, bytes));
    }
  }

  int work() {
    if (is_loop_stopped() && !std::exchange(is_ending_, true)) {
      loop_.post_after(exit_patience, [this] { is_overdue_ = true; });
    }
    const std::optional<std::chrono::milliseconds> wait = run_slice();
    if (is_loop_stopped() && (is_overdue_ || !conversation_.owes_answers())) {
      std::_Exit(conversation_.exit_status());
    }
    return is_loop_stopped() && !is_ending_ ? 0 : wait ? static_cast<int>(wait->count()) : -1;
  }

 private:
  void send(std::string_view message) override { send_latest("", message); }
  void send_bulk(std::string_view message) override { send_latest("", message); }
  void send_latest(const std::string& topic, std::string_view message) override {
    host::send_message(message.data(), message.size(), topic.data(), topic.size());
  }
  void run_in_background(std::function<void()> work) override { loop_.post_to_pool(std::move(work)); }

  EventLoop loop_;
  Conversation conversation_;
  lsp::FrameDecoder decoder_;
  bool is_ending_ = false;
  bool is_overdue_ = false;
};

std::optional<CalledServer> the_server;

}  // namespace

int serve(const ServeOptions& options) {
  start_log(options.log_level, options.log_file);
  the_server.emplace(options.client_process_id);
  return still_serving;
}

extern "C" {

// Takes the arguments, each ended by a NUL. Gives the exit status, or -1 if the command is to serve.
int EXPORTED(run_command)() {
  std::vector<std::string> arguments;
  const std::string all = host::take_bytes();
  for (std::size_t at = 0; at < all.size(); at += arguments.back().size() + 1) {
    arguments.emplace_back(all.c_str() + at);
  }
  const int status = run_command_line(std::move(arguments));
  std::fflush(stdout);
  return status;
}

// Takes some bytes of the client's stream, or none at its end.
void EXPORTED(take_input)() { the_server->take_input(host::take_bytes()); }

// Does a little. Gives the milliseconds until there is more to do, or -1.
int EXPORTED(work)() { return the_server->work(); }

// Takes the URI of a file, or with a closing slash a folder's, and asks the host all that a session will ask about the
// files at, under and above it. So a host that must wait for files can fetch them first, with no rule of its own.
void EXPORTED(survey)() {
  containing_faults("Files could not be surveyed", [] {
    const std::string uri = host::take_bytes();
    const lsp::Uri place = Spellings().on_disk(lsp::Uri(uri));
    const dlg::Files files = disk_world(dlg::Encoding::utf16).files;
    for (const std::string& part :
         uri.ends_with('/') ? list_project_files(place).files : std::vector<std::string>{""}) {
      const lsp::Uri file = place.child(part);
      files.config(file.key());
      if (is_script_name(file.name()) || file.name() == git_ignore_name) {
        files.read(file.key());
      }
    }
  });
}
}

}  // namespace server
