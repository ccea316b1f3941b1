#include "core/markdown/quirks.hpp"

#include <algorithm>
#include <map>

#include "core/markdown/limits.hpp"

namespace dlg::markdown {
namespace {

// Where each run of backticks ends, by its length and its start.
std::map<std::pair<std::size_t, std::size_t>, std::size_t> backtick_runs(std::string_view text) {
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> runs;
  for (std::size_t at = text.find('`'); at != npos;) {
    const std::size_t size = backticks_at(text, at);
    runs[{size, at}] = at + size;
    at = text.find('`', at + size);
  }
  return runs;
}

}  // namespace

Offset backticks_at(std::string_view text, std::size_t at) {
  return skip_bytes(text, at, "`") - static_cast<Offset>(at);
}

std::optional<std::string> mask_quirks(std::string_view content) {
  if (content.find("``") == npos && content.find("<!--") == npos) {
    return std::nullopt;
  }
  std::string masked(content);
  const auto runs = backtick_runs(content);
  for (std::size_t at = content.find_first_of("\\`<"); at != npos; at = content.find_first_of("\\`<", at)) {
    if (content[at] == '`') {
      const std::size_t size = backticks_at(content, at);
      const auto closer = runs.upper_bound({size, at});
      const bool is_closed = closer != runs.end() && closer->first.first == size;
      if (!is_closed) {
        masked.replace(at, size, size, masked_mark);
      }
      at = is_closed ? closer->second : at + size;
    } else if (const std::size_t end = content.substr(at).starts_with("<!--") ? content.find("-->", at + 2) : npos;
               end != npos) {
      std::replace(&masked[std::min(at + 4, end)], &masked[end], '-', masked_mark);
      at = end;
    } else {
      at += content[at] == '\\' ? 2 : 1;
    }
  }
  return masked == content ? std::nullopt : std::optional(masked);
}

}  // namespace dlg::markdown
