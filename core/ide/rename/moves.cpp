#include <algorithm>
#include <map>

#include "core/ide/navigation/scope.hpp"
#include "core/ide/rename/steps.hpp"
#include "core/project/paths.hpp"
#include "core/syntax/grammar.hpp"

namespace dlg::renaming {
namespace {

std::string_view without_closing_slash(std::string_view path) {
  return path.substr(0, path.size() - (path.ends_with('/') ? 1 : 0));
}

class Moves {
 public:
  explicit Moves(std::span<const Move> moves) {
    for (const Move& move : moves) {
      new_paths_.emplace(without_closing_slash(move.from), without_closing_slash(move.to));
    }
  }

  // The file part that a jump in `script` needs afterwards, unless the one that it has will do.
  std::optional<std::string> new_file_part(const std::string& script, std::string_view file) const {
    if (file.empty()) {
      return std::nullopt;
    }
    const std::string from = after(script);
    const std::string to = after(resolve_path(script, file));
    const std::string part = relative_path(from, to);
    // No target can name a file with a `#` or a line ending in its path.
    if (resolve_path(from, file) == to || part.find_first_of("#\r\n") != std::string::npos) {
      return std::nullopt;
    }
    return file.starts_with("./") && !part.starts_with("../") ? "./" + part : part;
  }

 private:
  std::string after(const std::string& path) const {
    for (std::size_t end = path.size(); end != std::string::npos && end > 0; end = path.rfind('/', end - 1)) {
      if (const auto move = new_paths_.find(std::string_view(path).substr(0, end)); move != new_paths_.end()) {
        return std::string(move->second) + path.substr(end);
      }
    }
    return path;
  }

  std::map<std::string_view, std::string_view> new_paths_;
};

}  // namespace

std::vector<FileChange> follow_moves(const Project& project, std::span<const Move> moves, const std::stop_token& stop) {
  const Moves moved(moves);
  const auto is_affected = [&](const std::string& path, const Config& /*config*/, const Digest& digest) {
    return std::ranges::any_of(
        digest.links, [&](const Digest::Link& link) { return moved.new_file_part(path, link.file).has_value(); });
  };
  std::vector<FileChange> changes;
  const auto follow = [&](const std::string& path, const Snapshot& snapshot) {
    FileChange change{{path, snapshot}};
    for (const navigation::Destination& destination : navigation::destinations_in(snapshot)) {
      const std::string_view file = split_target(destination.target).file;
      if (const std::optional<std::string> part =
              destination.written ? moved.new_file_part(path, file) : std::nullopt) {
        change.edits.push_back(retarget(snapshot, destination, *part + destination.target.substr(file.size())));
      }
    }
    if (!change.edits.empty()) {
      changes.push_back(std::move(change));
    }
  };
  navigation::visit_scripts(project, is_affected, {}, follow, stop);
  return changes;
}

}  // namespace dlg::renaming
