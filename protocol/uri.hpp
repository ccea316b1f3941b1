#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace lsp {

// Leaves `/` and `:` as they are.
std::string percent_encoded(std::string_view path);
// A web address as people write it, with all that a URI cannot hold encoded, and its own escapes left.
std::string as_uri(std::string_view address);

// A URI in a normal form, so that two spellings of one place are equal. Any text is accepted.
class Uri {
 public:
  explicit Uri(std::string_view spelling);
  // The path is absolute, with forward slashes.
  static Uri of_posix_path(std::string_view path);

  // `C:\game` or `\\server\share\game`, with either slash.
  static Uri of_windows_path(std::string path);
  static Uri of_key(std::string_view key);

  std::string text() const;
  // A name for the place with nothing encoded, so that a relative path can simply be joined to it.
  std::string key() const;
  bool is_file() const;
  // Only for a file on this machine.
  std::optional<std::string> posix_path() const;
  // `C:/game` or `//server/share/game`. Nothing with a name that Windows would take for another.
  std::optional<std::string> windows_path() const;
  // The last part of the path, decoded.
  std::string_view name() const;
  // The folder around it. Nothing for a root, or for a URI without folders such as `untitled:Untitled-1`.
  std::optional<Uri> parent() const;
  Uri child(std::string_view name) const;

  auto operator<=>(const Uri&) const = default;

 private:
  Uri() = default;

  // The scheme and the authority.
  std::string origin_;
  // Decoded.
  std::string path_;
  // The query and the fragment, as they were written.
  std::string suffix_;
};

}  // namespace lsp
