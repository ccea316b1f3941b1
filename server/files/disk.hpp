#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include "core/catalog/diagnostic.hpp"
#include "protocol/uri.hpp"

namespace server {

struct FileText {
  // As an editor shows it: without a byte order mark.
  std::string text;
  // Why the text cannot be analysed: it is too large, or not UTF-8.
  std::optional<dlg::Diagnostic> refusal;
  // Why it could not be read.
  std::error_code error;
  bool had_byte_order_mark = false;

  bool operator==(const FileText&) const = default;
};

FileText read_file(const std::filesystem::path& path);
FileText read_stream(std::FILE* stream);

// Not a folder, nor a pipe or a device, whose reading might never end.
bool is_regular_file(const lsp::Uri& uri);
std::optional<FileText> read_regular_file(const lsp::Uri& uri);

dlg::Diagnostic size_refusal();

lsp::Uri file_uri(const std::filesystem::path& path);
// The same for every path that leads to one file.
std::filesystem::path real_path(const std::filesystem::path& path);

}  // namespace server
