#include <stdexcept>

#include "core/text/wording.hpp"
#include "server/cli/story_loader.hpp"
#include "server/cli/studio/sent_file.hpp"
#include "server/cli/terminal.hpp"
#include "server/convert/page.hpp"

namespace server {
namespace {

std::string player_of_pages() {
  const lsp::Uri folder = platform::program_folder();
  for (const lsp::Uri& place : {folder, folder.parent().value_or(folder).child("share/dialogue-lsp")}) {
    if (const std::optional<FileText> file = read_regular_file(place.child(player_file_name)); file && !file->error) {
      return file->text;
    }
  }
  throw std::runtime_error("this build has no " + std::string(player_file_name) +
                           ", the player that a page holds. The npm package and the universal extension have it. In a "
                           "checkout, run ./dev page, or ./dev package all.");
}

void check_free_to_write(const Input& page) {
  if (page.path == "-" || (is_there(page.uri) && !page.can_be_read_again())) {
    throw std::invalid_argument("--out takes the name of a file, such as story.html, which “" + page.path +
                                "” is not.");
  }
  FileText old = is_there(page.uri) ? page.read() : FileText{};
  std::erase(old.text, '\r');
  if (old.error || old.refusal || !(old.text.empty() || old.text.starts_with(page_opening))) {
    throw std::invalid_argument(page.path +
                                " is not a page that publish wrote, so it stays as it is. Name another file.");
  }
}

}  // namespace

int publish(const PublishOptions& options) {
  const Input page = Input::typed(options.file);
  check_free_to_write(page);
  const std::string player = player_of_pages();
  StoryLoader loader(options.story);
  const dlg::Story story = loader.load();
  write_output(page, page_head(story, loader.entry().scope, options.title, options.debug) + player);
  if (const std::optional<std::string> note = note_on_page(story)) {
    complain(*note);
  }
  Terminal::print("Wrote " + printable(page.path) + ", which plays " + dlg::count_of(story.onward.scripts, "script") +
                  ".\n");
  Terminal::flush();
  return loader.status();
}

}  // namespace server
