#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dlg {

// What was typed to find a name. Letter case does not count.
class SearchPattern {
 public:
  // The best first.
  enum class Fit { whole, start, inside, scattered };

  explicit SearchPattern(std::string_view typed);

  std::optional<Fit> fit(std::string_view name) const;

 private:
  std::string folded_;
};

}  // namespace dlg
