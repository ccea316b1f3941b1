#include "server/files/disk.hpp"

#include <cstdio>
#include <system_error>

#include "core/text/unicode.hpp"

namespace server {
namespace {

FileText text_in(std::string bytes) {
  if (bytes.size() > dlg::max_text_bytes) {
    return {.refusal = size_refusal()};
  }
  FileText file{.text = std::move(bytes)};
  if (file.text.starts_with(dlg::byte_order_mark)) {
    file.had_byte_order_mark = true;
    file.text.erase(0, dlg::byte_order_mark.size());
  }
  file.refusal = dlg::encoding_fault(file.text);
  return file;
}

FileText read_sized(const lsp::Uri& file, const platform::FileStatus& status) {
  if (status.size > dlg::max_text_bytes) {
    return {.refusal = size_refusal()};
  }
  try {
    return text_in(platform::bytes_of(file, dlg::max_text_bytes));
  } catch (const platform::FileError& error) {
    return {.error = error.what()};
  }
}

}  // namespace

FileText read_file(const lsp::Uri& file) { return read_sized(file, platform::status_of(file)); }

FileText read_standard_input() {
  std::string bytes = platform::gather_bytes(dlg::max_text_bytes,
                                             [](char* to, std::size_t size) { return std::fread(to, 1, size, stdin); });
  return std::ferror(stdin) != 0 ? FileText{.error = std::generic_category().message(errno)}
                                 : text_in(std::move(bytes));
}

std::optional<FileText> read_regular_file(const lsp::Uri& uri) {
  const platform::FileStatus status = platform::status_of(uri);
  return status.kind == FileKind::regular ? std::optional(read_sized(uri, status)) : std::nullopt;
}

void write_file(const lsp::Uri& file, std::string_view bytes) {
  if (!is_there(file)) {
    platform::create_empty_file(file);
  }
  platform::replace_file(platform::real_place(file), bytes);
}

FolderEntries list_folder(const lsp::Uri& folder) {
  try {
    return {platform::entries_of(folder)};
  } catch (const platform::FileError& error) {
    return {.error = error.what()};
  }
}

dlg::Diagnostic size_refusal() { return {dlg::Rule::limit_size, {}, {std::to_string(dlg::max_text_bytes >> 20)}}; }

}  // namespace server
