#include "server/files/disk.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <deque>
#include <memory>
#include <set>

#include "core/text/unicode.hpp"
#include "server/files/file_names.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

class FolderWalk {
 public:
  FolderListing run(const fs::path& root, const std::stop_token& stop) {
    pending_.push_back(root);
    while (!pending_.empty() && !stop.stop_requested()) {
      const fs::path folder = std::move(pending_.front());
      pending_.pop_front();
      enter(folder);
    }
    std::ranges::sort(listing_.files);
    return std::move(listing_);
  }

 private:
  void enter(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (!error && entered_.insert(real).second) {
      for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        visit(*entry);
      }
    }
    if (error) {
      listing_.unreadable.push_back({folder, error});
    }
  }

  void visit(const fs::directory_entry& entry) {
    const std::string name = entry.path().filename().string();
    if (is_tool_litter(name)) {
      return;
    }
    std::error_code error;
    if (entry.is_directory(error)) {
      // Links come last, so that a file goes by its real path where it has one.
      pending_.insert(entry.is_symlink(error) ? pending_.end() : pending_.begin(), entry.path());
    } else if (is_script_name(name) || is_settings_name(name)) {
      if (entry.is_regular_file(error)) {
        listing_.files.push_back(entry.path());
      } else if (error) {
        listing_.unreadable.push_back({entry.path(), error});
      }
    }
  }

  std::deque<fs::path> pending_;
  std::set<fs::path> entered_;
  FolderListing listing_;
};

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

FolderListing list_project_files(const fs::path& folder, const std::stop_token& stop) {
  return FolderWalk().run(folder, stop);
}

}  // namespace server
