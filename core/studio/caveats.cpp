#include "core/studio/caveats.hpp"

#include <span>

#include "core/text/wording.hpp"

namespace dlg {

std::vector<std::string> caveats_of(const Figures& figures) {
  const auto listed = [](std::span<const std::string> names) {
    return list_in_words(names, std::identity(), ", ", npos);
  };
  std::vector<std::string> sentences;
  if (!figures.odds().details->are_chances_exact()) {
    sentences.emplace_back(
        "Some figures are estimates from simulated runs: the story is too large to solve them exactly.");
  }
  const std::vector<std::string> keys = figures.assumptions();
  if (!keys.empty()) {
    sentences.push_back("Assumes even odds for what dialogue-lsp.toml does not describe: " + listed(keys));
  }
  if (const std::vector<std::string> gaps = figures.undescribed(); gaps.size() > keys.size()) {
    sentences.push_back("Assumes no change to any variable from what dialogue-lsp.toml does not describe: " +
                        listed(std::span(gaps).subspan(keys.size())));
  }
  return sentences;
}

std::vector<std::string> caveats_of_chances(const Figures& figures) {
  std::vector<std::string> sentences = caveats_of(figures);
  if (!figures.odds().details->are_chances_exact()) {
    sentences.emplace_back("A line that no such run played, or all did, has the middle of its 95% interval.");
  }
  return sentences;
}

}  // namespace dlg
