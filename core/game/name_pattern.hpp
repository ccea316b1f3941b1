#pragma once

// Names with holes, such as `trust_{who}`.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dlg {

// The size of the `{hole}` that starts the text, or 0.
std::size_t hole_size(std::string_view text);

// Without their braces.
std::vector<std::string_view> holes_in(std::string_view pattern);

std::string fill_holes(std::string_view pattern, const std::function<std::string(std::string_view hole)>& filler);
std::string fill_holes(std::string_view pattern, std::string_view filler);

// A pattern as what stands before its first hole, and after its last.
struct NameForm {
  explicit NameForm(std::string_view pattern);

  // What a name of this form has between the two, which is never nothing.
  std::optional<std::string_view> filler_in(std::string_view name) const;
  // Whether some name has both forms.
  bool overlaps(const NameForm& other) const;

  std::string_view before;
  std::string_view after;

  bool operator==(const NameForm&) const = default;
};

}  // namespace dlg
