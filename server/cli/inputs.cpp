#include "server/cli/inputs.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "core/world/paths.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/file_names.hpp"
#include "server/files/spellings.hpp"
#include "server/system/platform.hpp"

namespace server {
namespace {

lsp::Uri typed_place(const std::string& path) {
  static Spellings spellings;
  return spellings.on_disk(platform::place_of(path));
}

std::string full_path(const lsp::Uri& place) {
  return (platform::is_windows() ? place.windows_path() : place.posix_path()).value_or(place.key());
}

// Nothing leads from one drive or share to another.
std::string_view volume_of(std::string_view path) {
  return path.substr(0, path.starts_with("//") ? path.find('/', path.find('/', 2) + 1) : path.find('/'));
}

}  // namespace

Input Input::typed(std::string path) {
  lsp::Uri uri = typed_place(path);
  if (platform::is_windows()) {
    std::ranges::replace(path, '\\', '/');
  }
  return {std::move(path), std::move(uri)};
}

std::string Input::text() const {
  FileText file = read();
  if (file.error || file.refusal) {
    throw std::runtime_error(UnreadablePath{path, file.refusal ? file.refusal->message() : *file.error}.complaint());
  }
  return std::move(file.text);
}

bool Input::is_absolute() const { return path.starts_with('/') || (platform::is_windows() && path.find(':') == 1); }

Input Input::inside(const std::string& part) const {
  const std::string folder = path.ends_with('/') || part.empty() ? path : path + "/";
  return {path == "." && !part.empty() ? part : folder + part, uri.child(part)};
}

std::string Input::path_of(const lsp::Uri& neighbour) const {
  static const std::string from = full_path(typed_place(".").child("-"));
  const std::string to = full_path(neighbour);
  return is_absolute() || volume_of(from) != volume_of(to) ? to : dlg::relative_path(from, to);
}

Inputs find_inputs(const std::vector<std::string>& paths) {
  Inputs inputs;
  std::set<lsp::Uri> seen;
  const auto add = [&](Input input) {
    if (seen.insert(platform::real_place(input.uri)).second) {
      inputs.files.push_back(std::move(input));
    }
  };
  for (const std::string& path : paths) {
    const Input given = Input::typed(path);
    if (path.empty() || (path != "-" && !is_there(given.uri))) {
      inputs.unreadable.push_back({given.path, given.read().error.value_or(no_such_file)});
    } else if (given.is_folder()) {
      const FolderListing listing = list_project_files(given.uri);
      for (const std::string& file : listing.files) {
        add(given.inside(file));
      }
      for (const auto& [part, reason] : listing.unreadable) {
        inputs.unreadable.push_back({given.inside(part).path, reason});
      }
      if (listing.files.empty() && listing.unreadable.empty()) {
        complain("there is no *" + std::string(script_suffix) + " file in " + given.path);
      }
    } else {
      add(given);
    }
  }
  return inputs;
}

}  // namespace server
