#include "server/files/disk.hpp"

#include <array>
#include <cerrno>
#include <memory>

#include "core/text/unicode.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

FileText read_file(const fs::path& path) {
  std::error_code unknown_size;
  if (const auto size = fs::file_size(path, unknown_size); !unknown_size && size > dlg::max_text_bytes) {
    return {.refusal = size_refusal()};
  }
  const auto close = [](std::FILE* stream) { std::fclose(stream); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.string().c_str(), "rb"), close);
  return file ? read_stream(file.get()) : FileText{.error = last_error()};
}

FileText read_stream(std::FILE* stream) {
  FileText file;
  std::array<char, std::size_t{64} << 10> buffer;
  while (const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), stream)) {
    if (file.text.size() + size > dlg::max_text_bytes) {
      return {.refusal = size_refusal()};
    }
    file.text.append(buffer.data(), size);
  }
  if (std::ferror(stream) != 0) {
    return {.error = last_error()};
  }
  if (file.text.starts_with(dlg::byte_order_mark)) {
    file.had_byte_order_mark = true;
    file.text.erase(0, dlg::byte_order_mark.size());
  }
  file.refusal = dlg::encoding_fault(file.text);
  return file;
}

bool is_regular_file(const lsp::Uri& uri) {
  std::error_code missing;
  return fs::is_regular_file(uri.file_path().value_or(""), missing);
}

std::optional<FileText> read_regular_file(const lsp::Uri& uri) {
  return is_regular_file(uri) ? std::optional(read_file(*uri.file_path())) : std::nullopt;
}

dlg::Diagnostic size_refusal() { return {dlg::Rule::limit_size, {}, {std::to_string(dlg::max_text_bytes >> 20)}}; }

lsp::Uri file_uri(const fs::path& path) { return lsp::Uri::of_file(fs::absolute(path).generic_string()); }

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return error ? path : real;
}

}  // namespace server
