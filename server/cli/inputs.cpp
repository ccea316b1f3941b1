#include "server/cli/inputs.hpp"

#include <set>

#include "server/cli/terminal.hpp"
#include "server/files/file_names.hpp"

namespace server {

namespace fs = std::filesystem;

fs::path Input::path_of(const lsp::Uri& neighbour) const {
  const fs::path absolute = neighbour.file_path().value_or("");
  return path.is_absolute() ? absolute : absolute.lexically_proximate(fs::current_path());
}

Inputs find_inputs(const std::vector<std::string>& paths) {
  Inputs inputs;
  std::set<fs::path> seen;
  const auto add = [&](const fs::path& path) {
    if (seen.insert(real_path(path)).second) {
      inputs.files.push_back({path, file_uri(path)});
    }
  };
  for (const std::string& path : paths) {
    std::error_code error;
    if (path != "-" && fs::is_directory(path, error)) {
      const FolderListing listing = list_project_files(path);
      for (const fs::path& file : listing.files) {
        add(path == "." ? file.lexically_normal() : file);
      }
      inputs.unreadable.insert(inputs.unreadable.end(), listing.unreadable.begin(), listing.unreadable.end());
      if (listing.files.empty() && listing.unreadable.empty()) {
        complain("there is no *" + std::string(script_suffix) + " file in " + path);
      }
    } else if (error) {
      inputs.unreadable.push_back({path, error});
    } else {
      add(path);
    }
  }
  return inputs;
}

}  // namespace server
