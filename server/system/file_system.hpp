#pragma once

// Every build's only way to files. A name is looked up as the disk does it, which may be without regard to case.

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/fields.hpp"
#include "protocol/uri.hpp"

namespace server::platform {

// Its message is the system's reason alone.
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// `other` is a pipe or a device.
enum class FileKind : std::uint8_t { missing, regular, folder, link, other };

struct FileStatus {
  // Of what a link leads to, and so `link` only for one that leads nowhere.
  FileKind kind = FileKind::missing;
  bool is_link = false;
  double size = 0;
  // Of the last change, in any unit.
  double time = 0;
  LSP_FIELDS(kind, is_link, size, time)

  bool operator==(const FileStatus&) const = default;
};

struct FolderEntry {
  std::string name;
  FileKind kind = FileKind::regular;
  LSP_FIELDS(name, kind)
};

// False where there is no telling what exists, as for an unsaved document.
bool has_files_at(const lsp::Uri& place);
// `missing` too for what cannot be looked at.
FileStatus status_of(const lsp::Uri& place);
// The same for every path that leads to one file.
lsp::Uri real_place(const lsp::Uri& place);
// For a path as it is typed on a command line.
lsp::Uri place_of(const std::string& path);

// These throw FileError.
std::vector<FolderEntry> entries_of(const lsp::Uri& folder);
// It stops soon after `most` bytes.
std::string bytes_of(const lsp::Uri& file, std::size_t most);
// All at once, with its permissions kept. After an error the file is as it was.
void replace_file(const lsp::Uri& file, std::string_view bytes);

// With the folders above it. It fails if something has that name.
void create_empty_file(const lsp::Uri& file);
// The one that holds this program.
lsp::Uri program_folder();

// For `bytes_of`. `read` fills a buffer, and gives 0 at the end.
template <typename Read>
std::string gather_bytes(std::size_t most, const Read& read) {
  std::string bytes;
  std::string buffer(std::size_t{64} << 10, '\0');
  for (std::size_t size = 1; size > 0 && bytes.size() <= most; bytes.append(buffer, 0, size)) {
    size = read(buffer.data(), buffer.size());
  }
  return bytes;
}

}  // namespace server::platform
