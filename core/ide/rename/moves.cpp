#include <algorithm>
#include <map>
#include <set>

#include "core/ide/navigation/scope.hpp"
#include "core/ide/rename/steps.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"
#include "core/world/paths.hpp"

namespace dlg::renaming {
namespace {

std::string_view without_closing_slash(std::string_view path) {
  return path.substr(0, path.size() - (path.ends_with('/') ? 1 : 0));
}

std::string percent_encoded(std::string_view file) {
  std::string encoded;
  for (const char c : file) {
    encoded += c == ' ' ? "%20" : c == '%' ? "%25" : std::string(1, c);
  }
  return encoded;
}

// The start of a file's name, as far as no path would escape it.
std::string_view plain_start_of_name(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const auto is_plain = [](char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '.' || c == '-'; };
  return {name.begin(), std::ranges::find_if_not(name, is_plain)};
}

class Moves {
 public:
  explicit Moves(std::span<const Move> moves) {
    for (const Move& move : moves) {
      new_paths_.emplace(without_closing_slash(move.from), without_closing_slash(move.to));
      name_starts_.insert(plain_start_of_name(without_closing_slash(move.from)));
    }
  }

  bool takes(const std::string& path) const { return after(path) != path; }

  // A path from what stays to what moves must spell the name of a moved file or folder.
  bool may_be_named_in(std::string_view text) const {
    return std::ranges::any_of(name_starts_,
                               [&](std::string_view start) { return text.find(start) != std::string_view::npos; });
  }

  // The file part that a target in `script` needs afterwards, unless the one that it has will do.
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
    return (file.starts_with("./") && !part.starts_with("../")) || part.empty() ? "./" + part : part;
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
  std::set<std::string_view> name_starts_;
};

// A target that names no file may be the game's own name for a picture, or no link that the writer meant.
std::optional<std::string> new_path_of_other_file(const World& world, const Moves& moves, const std::string& script,
                                                  std::string_view file) {
  if (world.files.exists(resolve_path(script, file))) {
    return moves.new_file_part(script, file);
  }
  const std::string decoded = percent_decoded(file);
  const std::optional<std::string> part =
      world.files.exists(resolve_path(script, decoded)) ? moves.new_file_part(script, decoded) : std::nullopt;
  return part ? std::optional(percent_encoded(*part)) : std::nullopt;
}

std::vector<TextEdit> edits_in(const World& world, const Moves& moves, const std::string& script,
                               const Snapshot& snapshot) {
  std::vector<TextEdit> edits;
  for (const navigation::Destination& destination : navigation::all_destinations_in(snapshot)) {
    const std::string_view file = split_target(destination.target).file;
    const std::optional<std::string> part = destination.leads_to_script
                                                ? moves.new_file_part(script, file)
                                                : new_path_of_other_file(world, moves, script, file);
    if (part && destination.written) {
      edits.push_back(retarget(snapshot, destination, *part + destination.target.substr(file.size())));
    }
  }
  return edits;
}

// The settings files that name a script.
std::set<std::string> settings_with_places(const World& world) {
  std::set<std::string> paths;
  const auto note = [&](const Config& config) {
    if (config.editor->start || !config.editor->expectations.empty()) {
      paths.insert(config.editor->path);
    }
  };
  std::ranges::for_each(*world.indexed, note, [](const auto& entry) { return entry.second.config; });
  std::ranges::for_each(world.open, note, [](const auto& entry) { return entry.second.config; });
  return paths;
}

}  // namespace

std::vector<FileChange> follow_moves(const World& world, std::span<const Move> moves, const std::stop_token& stop) {
  const Moves moved(moves);
  // A digest knows only of jumps. Searching a script's text for the rest is far quicker than parsing it.
  const auto may_change = [&](const std::string& path, const Config& /*config*/, const Digest& digest) {
    const auto is_stale = [&](const Digest::Link& link) { return moved.new_file_part(path, link.file).has_value(); };
    return moved.takes(path) || world.open.contains(path) || std::ranges::any_of(digest.links, is_stale) ||
           (!stop.stop_requested() && moved.may_be_named_in(world.files.read(path).value_or("")));
  };
  std::vector<FileChange> changes;
  const auto follow = [&](const std::string& path, const Snapshot& snapshot) {
    if (std::vector<TextEdit> edits = edits_in(world, moved, path, snapshot); !edits.empty()) {
      changes.push_back({{path, snapshot}, std::move(edits)});
    }
  };
  navigation::visit_scripts(world, may_change, {}, follow, stop);
  for (const std::string& path : settings_with_places(world)) {
    const auto respell = [&](std::string_view file, std::string_view within) {
      std::optional<std::string> part = moved.new_file_part(path, file);
      return part ? std::optional(part->append(within)) : std::nullopt;
    };
    if (std::optional<FileChange> change = change_of_places(world, path, respell)) {
      changes.push_back(std::move(*change));
    }
  }
  return changes;
}

}  // namespace dlg::renaming
