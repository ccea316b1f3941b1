#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/catalog/diagnostic.hpp"
#include "server/system/file_system.hpp"

namespace server {

using platform::FileKind;

constexpr const char* no_such_file = "No such file or directory";

struct FileText {
  // As an editor shows it: without a byte order mark.
  std::string text;
  // Why the text cannot be analysed: it is too large, or not UTF-8.
  std::optional<dlg::Diagnostic> refusal;
  // Why it could not be read.
  std::optional<std::string> error;
  bool had_byte_order_mark = false;

  bool operator==(const FileText&) const = default;
};

FileText read_file(const lsp::Uri& file);
FileText read_standard_input();

inline bool is_there(const lsp::Uri& place) { return platform::status_of(place).kind != FileKind::missing; }
inline bool is_folder(const lsp::Uri& place) { return platform::status_of(place).kind == FileKind::folder; }
// Not a folder, nor a pipe or a device, whose reading might never end.
inline bool is_regular_file(const lsp::Uri& place) { return platform::status_of(place).kind == FileKind::regular; }
std::optional<FileText> read_regular_file(const lsp::Uri& uri);

// Makes it, or replaces it all at once. Throws platform::FileError.
void write_file(const lsp::Uri& file, std::string_view bytes);

struct FolderEntries {
  std::vector<platform::FolderEntry> entries;
  std::optional<std::string> error;
};

FolderEntries list_folder(const lsp::Uri& folder);

dlg::Diagnostic size_refusal();

}  // namespace server
