#include "server/files/disk_project.hpp"

#include "server/files/disk.hpp"

namespace server {
namespace {

std::optional<std::string> path_on_disk(const std::string& key) { return lsp::Uri::of_key(key).file_path(); }

std::optional<std::string> read_script(const std::string& key) {
  std::optional<FileText> file = read_regular_file(lsp::Uri::of_key(key));
  return !file || file->error || file->refusal ? std::nullopt : std::optional(std::move(file->text));
}

bool is_taken(const std::string& key) {
  const std::optional<std::string> path = path_on_disk(key);
  std::error_code missing;
  return path && std::filesystem::exists(std::filesystem::symlink_status(*path, missing));
}

}  // namespace

dlg::Project disk_project(dlg::Encoding encoding) {
  return {.read = read_script,
          .exists = is_taken,
          .can_look = [](const std::string& key) { return path_on_disk(key).has_value(); },
          .encoding = encoding};
}

}  // namespace server
