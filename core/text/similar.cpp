#include "core/text/similar.hpp"

#include <algorithm>
#include <string>

#include "core/text/looks.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t characters_per_slip = 3;
constexpr std::size_t max_slips = 3;
constexpr std::size_t max_character_bytes = 4;

// With so few slips allowed, trying each kind at the first difference costs a few passes, not a table of all pairs.
bool within(std::u32string_view a, std::u32string_view b, std::size_t slips) {
  if (a.size() > b.size() + slips || b.size() > a.size() + slips) {
    return false;
  }
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(shared);
  b.remove_prefix(shared);
  if (a.empty() || b.empty()) {
    return true;
  }
  if (slips == 0) {
    return false;
  }
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return within(a.substr(1), b.substr(1), slips - 1) || within(a.substr(1), b, slips - 1) ||
         within(a, b.substr(1), slips - 1) || (swapped && within(a.substr(2), b.substr(2), slips - 1));
}

}  // namespace

bool one_slip_apart(std::string_view a, std::string_view b) {
  if (a == b || a.size() > b.size() + max_character_bytes || b.size() > a.size() + max_character_bytes) {
    return false;
  }
  return within(characters_of(a), characters_of(b), 1);
}

std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates) {
  std::u32string wanted;
  read_look(word, wanted);
  std::size_t allowed = std::min(wanted.size() / characters_per_slip, max_slips);

  std::optional<std::string_view> best;
  std::u32string offered;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() + allowed < wanted.size() ||
        candidate.size() > (wanted.size() + allowed) * max_character_bytes) {
      continue;
    }
    read_look(candidate, offered);
    // A later candidate must be nearer than the best so far.
    while (within(wanted, offered, allowed)) {
      best = candidate;
      if (allowed == 0) {
        return best;
      }
      --allowed;
    }
  }
  return best;
}

}  // namespace dlg
