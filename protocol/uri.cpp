#include "protocol/uri.hpp"

#include <algorithm>
#include <charconv>

#include "protocol/ascii.hpp"

namespace lsp {
namespace {

constexpr std::string_view local_origin = "file://";

// Takes what comes before the first of `stops` off the front of `text`.
std::string_view take_until(std::string_view& text, std::string_view stops) {
  const std::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

// A `%` that starts no escape stands for itself.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    if (text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      at += 2;
    } else {
      decoded += text[at];
    }
  }
  return decoded;
}

// Without empty parts, `.` or `..`, and with a drive's letter in lower case.
std::string normal_path(std::string_view path) {
  if (!path.starts_with('/')) {
    return std::string(path);
  }
  std::string normal;
  while (!path.empty()) {
    path.remove_prefix(1);
    const std::string_view part = take_until(path, "/");
    if (part == "..") {
      normal.resize(normal.empty() ? 0 : normal.rfind('/'));
    } else if (normal.empty() && part.size() == 2 && part[1] == ':') {
      normal = "/" + ascii_lower(part);
    } else if (!part.empty() && part != ".") {
      normal.append("/").append(part);
    }
  }
  return normal.empty() ? "/" : normal;
}

}  // namespace

std::string percent_encoded(std::string_view path) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/:";
  std::string encoded;
  for (const char c : path) {
    if (plain.find(c) != npos) {
      encoded += c;
    } else {
      encoded += {'%', hex[(c >> 4) & 0xF], hex[c & 0xF]};
    }
  }
  return encoded;
}

std::string as_uri(std::string_view address) {
  // Brackets belong to an IPv6 host alone.
  const std::size_t host_end = std::min(address.find_first_of("/?#", address.find("//") + 2), address.size());
  std::string uri;
  for (std::size_t at = 0; at < address.size(); ++at) {
    const char c = address[at];
    const bool is_allowed =
        std::string_view("?@!$&'()*+,;=").find(c) != npos || ((c == '[' || c == ']') && at < host_end) ||
        (c == '#' && address.find('#') == at) ||
        (c == '%' && percent_decoded(address.substr(at, 3)).size() + 2 == address.substr(at, 3).size());
    uri += is_allowed ? std::string(1, c) : percent_encoded(address.substr(at, 1));
  }
  return uri;
}

Uri::Uri(std::string_view spelling) {
  if (const std::size_t colon = spelling.find_first_of(":/?#"); colon != npos && spelling[colon] == ':') {
    origin_ = ascii_lower(spelling.substr(0, colon + 1));
    spelling.remove_prefix(colon + 1);
    if (spelling.starts_with("//")) {
      spelling.remove_prefix(2);
      origin_ += "//" + ascii_lower(take_until(spelling, "/?#"));
    } else if (percent_decoded(spelling.substr(0, 3)).starts_with('/')) {
      origin_ += "//";
    }
  }
  if (origin_ == "file://localhost") {
    origin_ = local_origin;
  }
  path_ = normal_path(percent_decoded(take_until(spelling, "?#")));
  suffix_ = spelling;
}

Uri Uri::of_posix_path(std::string_view path) {
  Uri uri;
  uri.origin_ = local_origin;
  uri.path_ = normal_path(path);
  return uri;
}

Uri Uri::of_windows_path(std::string path) {
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with("//?/")) {
    path = path.substr(4).starts_with("UNC/") ? "/" + path.substr(7) : path.substr(4);
  }
  if (!path.starts_with("//")) {
    return of_posix_path("/" + path);
  }
  std::string_view rest = std::string_view(path).substr(2);
  const std::string server = ascii_lower(take_until(rest, "/"));
  Uri uri = of_posix_path(rest);
  uri.origin_ += server;
  return uri;
}

Uri Uri::of_key(std::string_view key) {
  Uri uri;
  std::string_view place = take_until(key, {"\0", 1});
  uri.suffix_ = key.substr(key.empty() ? 0 : 1);
  if (const std::size_t colon = place.find_first_of(":/"); colon != npos && place[colon] == ':') {
    uri.origin_ = place.substr(0, place.substr(colon + 1).starts_with("//") ? place.find('/', colon + 3) : colon + 1);
    place.remove_prefix(uri.origin_.size());
  }
  uri.path_ = normal_path(place);
  return uri;
}

std::string Uri::key() const { return origin_ + path_ + (suffix_.empty() ? "" : '\0' + suffix_); }

std::string Uri::text() const {
  std::string path = percent_encoded(path_);
  // With no scheme before it, a colon would be taken for the end of one.
  for (std::size_t at = path.find(':'); origin_.empty() && at != npos; at = path.find(':', at)) {
    path.replace(at, 1, "%3A");
  }
  return origin_ + path + suffix_;
}

std::optional<std::string> Uri::posix_path() const {
  // The system would end the path at a NUL, and so open some other file.
  return origin_ == local_origin && path_.find('\0') == npos ? std::optional(path_) : std::nullopt;
}

bool Uri::is_file() const { return origin_.starts_with(local_origin); }

std::optional<std::string> Uri::windows_path() const {
  const bool has_drive = origin_ == local_origin && path_.find(':') == 2 && (path_.size() == 3 || path_[3] == '/');
  const std::string names = path_.substr(has_drive ? 3 : 0);
  const bool is_misread = names.find_first_of(std::string_view("\\:*?\"<>|\0", 9)) != npos ||
                          (names + "/").find("./") != npos || (names + "/").find(" /") != npos;
  if (!is_file() || is_misread || (origin_ == local_origin && !has_drive)) {
    return std::nullopt;
  }
  return has_drive ? std::string{static_cast<char>(path_[1] & ~0x20), ':'} + (names.empty() ? "/" : names)
                   : "//" + origin_.substr(local_origin.size()) + names;
}

std::string_view Uri::name() const { return std::string_view(path_).substr(path_.rfind('/') + 1); }

std::optional<Uri> Uri::parent() const {
  if (!path_.starts_with('/') || path_ == "/") {
    return std::nullopt;
  }
  Uri folder;
  folder.origin_ = origin_;
  folder.path_ = path_.substr(0, std::max<std::size_t>(path_.rfind('/'), 1));
  return folder;
}

Uri Uri::child(std::string_view name) const {
  Uri uri;
  uri.origin_ = origin_;
  uri.path_ = normal_path(path_ + "/" + std::string(name));
  return uri;
}

}  // namespace lsp
