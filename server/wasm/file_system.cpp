#include "server/system/file_system.hpp"

#include <system_error>
#include "protocol/codec.hpp"
#include "server/system/platform.hpp"
#include "server/wasm/host.hpp"

namespace server::platform {
namespace {

template <typename... More>
std::string ask(bool (*question)(const char*, std::size_t, More...), const lsp::Uri& place, More... more) {
  if (is_windows() && place.is_file() && !place.windows_path()) {
    throw FileError(std::make_error_code(std::errc::no_such_file_or_directory).message());
  }
  const std::string uri = place.text();
  if (!question(uri.data(), uri.size(), more...)) {
    throw FileError(host::take_bytes());
  }
  return host::take_bytes();
}

template <typename Answer>
Answer decoded(const std::string& json) {
  lsp::ParsedJson parsed = lsp::parse_json(json);
  return lsp::from_json<Answer>(parsed.value);
}

}  // namespace

bool has_files_at(const lsp::Uri& place) {
  const std::string uri = place.text();
  return host::has_files_at(uri.data(), uri.size());
}

FileStatus status_of(const lsp::Uri& place) {
  try {
    return decoded<FileStatus>(ask(host::status_of, place));
  } catch (const FileError&) {
    return {};
  }
}

lsp::Uri real_place(const lsp::Uri& place) {
  try {
    return lsp::Uri(ask(host::real_place, place));
  } catch (const FileError&) {
    return place;
  }
}

lsp::Uri place_of(const std::string& path) {
  if (!host::place_of(path.data(), path.size())) {
    throw FileError(host::take_bytes());
  }
  return is_windows() ? lsp::Uri::of_windows_path(host::take_bytes()) : lsp::Uri::of_posix_path(host::take_bytes());
}

std::vector<FolderEntry> entries_of(const lsp::Uri& folder) {
  return decoded<std::vector<FolderEntry>>(ask(host::entries_of, folder));
}

std::string bytes_of(const lsp::Uri& file, std::size_t most) { return ask(host::bytes_of, file, most); }

void replace_file(const lsp::Uri& file, std::string_view bytes) {
  ask(host::replace_file, file, bytes.data(), bytes.size());
}

void create_empty_file(const lsp::Uri& file) { ask(host::create_empty_file, file); }

lsp::Uri program_folder() {
  host::program_folder();
  return lsp::Uri(host::take_bytes());
}

}  // namespace server::platform
