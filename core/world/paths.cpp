#include "core/world/paths.hpp"

#include <algorithm>
#include <charconv>

namespace dlg {
namespace {

// With its closing slash.
std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

}  // namespace

std::string resolve_path(std::string_view from, std::string_view file) {
  std::string path(folder_of(from));
  while (!file.empty()) {
    const std::string_view part = file.substr(0, file.find('/'));
    file.remove_prefix(std::min(part.size() + 1, file.size()));
    if (part == "..") {
      const bool is_root = path.size() < 2 || path.ends_with("//");
      path.resize(is_root ? path.size() : folder_of(std::string_view(path).substr(0, path.size() - 1)).size());
    } else if (!part.empty() && part != ".") {
      path.append(part).append(file.empty() ? "" : "/");
    }
  }
  return path;
}

bool names_script(std::string_view file) {
  const std::string_view first_part = file.substr(0, file.find('/'));
  return has_script_suffix(file) && !first_part.empty() && first_part.find(':') == std::string_view::npos;
}

std::string percent_decoded(std::string_view file) {
  std::string decoded;
  while (!file.empty()) {
    const std::string_view digits = file.substr(1, 2);
    unsigned char byte = 0;
    const bool is_escape =
        file[0] == '%' &&
        std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr == digits.data() + 2;
    decoded += is_escape ? static_cast<char>(byte) : file[0];
    file.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

std::string relative_path(std::string_view from, std::string_view to) {
  const std::size_t shared = folder_of(from.substr(0, std::ranges::mismatch(from, to).in1 - from.begin())).size();
  std::string path;
  for (auto levels = std::ranges::count(from.substr(shared), '/'); levels > 0; --levels) {
    path += "../";
  }
  return path.append(to.substr(shared));
}

std::vector<std::string> places_above(std::string_view script, std::string_view name) {
  std::vector<std::string> places{resolve_path(script, name)};
  for (const std::string up = std::string("../").append(name); resolve_path(places.back(), up) != places.back();) {
    places.push_back(resolve_path(places.back(), up));
  }
  return places;
}

}  // namespace dlg
