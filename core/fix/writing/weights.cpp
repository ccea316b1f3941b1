#include "core/fix/writing/weights.hpp"

#include <algorithm>
#include <cmath>

#include "core/check/lints/list_lints.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

constexpr int most_decimals = 40;
// How far rounding may move an option's chance, as a part of that chance, and the total from 100.
constexpr double chance_tolerance = 1e-4;
constexpr double total_tolerance = 0.05;

bool keeps_odds(const Draw& before, const Draw& after) {
  const auto is_close = [](double was, double is) { return std::abs(is - was) <= was * chance_tolerance; };
  return std::ranges::equal(before.probabilities, after.probabilities, is_close);
}

// Writes the chances of the automatic or the numbered options as their weights, with the fewest decimals that will do.
std::vector<TextEdit> write_chances(const Snapshot& snapshot, const Choice& choice, WeightKind rewritten) {
  const Draw before = resolve_draw(choice.stakes());
  for (int decimals = 0; decimals <= most_decimals && before.can_draw(); ++decimals) {
    // Autos that get nothing must not gain what rounding down would leave.
    const bool rounds_up = rewritten == WeightKind::number && before.autos > 0;
    const double unit = std::pow(10, -decimals);
    std::vector<Stake> stakes = choice.stakes();
    std::vector<std::pair<const OptionHead*, std::string>> numbers;
    for (std::size_t i = 0; i < stakes.size(); ++i) {
      if (choice.options[i].kind() == rewritten) {
        const double chance = 100 * before.probabilities[i];
        numbers.emplace_back(&choice.options[i], format_number(chance + (rounds_up ? 0.4999 * unit : 0), decimals));
        stakes[i].weight = read_number(numbers.back().second);
      }
    }
    const Draw after = resolve_draw(stakes);
    const double meant = rewritten == WeightKind::number ? 100 : before.total;
    if (keeps_odds(before, after) && std::abs(after.total - meant) <= total_tolerance) {
      std::vector<TextEdit> edits;
      for (const auto& [head, number] : numbers) {
        if (!head->weight || head->weight->value() != number) {
          edits.push_back(set_weight(snapshot, *head, number));
        }
      }
      return edits;
    }
  }
  return {};
}

}  // namespace

TextEdit set_weight(const Snapshot& snapshot, const OptionHead& head, std::string_view number) {
  const std::string span = weight_span(number);
  return head.weight ? TextEdit{head.weight->range(), span} : option_lead(snapshot, head.option, span);
}

TextEdit remove_weight(const Snapshot& snapshot, const OptionHead& head) {
  const Range weight = head.weight->range();
  const Range wide = with_blanks(snapshot, weight);
  if (wide.end < line_around(snapshot, weight.end).end) {
    return {{weight.begin, wide.end}, ""};
  }
  // A bullet with nothing on its line loses whatever follows a blank one, so the next block moves up.
  for (const NodeRef block : head.option.children()) {
    if (!head.guard && block.range().begin >= weight.end) {
      return {{weight.begin, std::max(block.range().begin, gap_after(snapshot, weight.end).end)}, ""};
    }
  }
  return {wide, ""};
}

std::vector<TextEdit> mended_weights(const Snapshot& snapshot, std::span<const NodeRef> options) {
  std::vector<TextEdit> edits;
  for (const NodeRef option : options) {
    const OptionHead head(option);
    if (const std::optional<MistypedWeight> written = mistyped_weight_of(option)) {
      std::string value(written->value);
      std::ranges::replace(value, ',', '.');
      const bool touches_guard = head.guard && head.guard->range().end == written->range.begin;
      edits.push_back({written->range, (touches_guard ? " " : "") + weight_span(value)});
    } else if (!head.weight) {
      edits.push_back(set_weight(snapshot, head, ""));
    }
  }
  return edits;
}

std::vector<TextEdit> even_weights(const Snapshot& snapshot, const Choice& choice) {
  std::vector<TextEdit> edits;
  for (const OptionHead& head : choice.options) {
    if (!head.weight || head.weight->variant<WeightKind>() != WeightKind::automatic) {
      edits.push_back(set_weight(snapshot, head, ""));
    }
  }
  return edits;
}

std::vector<TextEdit> weights_scaled_to_100(const Snapshot& snapshot, const Choice& choice) {
  return write_chances(snapshot, choice, WeightKind::number);
}

std::vector<TextEdit> autos_written_out(const Snapshot& snapshot, const Choice& choice) {
  // Beside numbers, an auto's share depends on which options are open, and no one number stands for it.
  const auto is_auto = [](const OptionHead& head) { return head.kind() == WeightKind::automatic; };
  const bool is_fixed =
      !choice.has_dynamic_weight && (!choice.has_condition || std::ranges::all_of(choice.options, is_auto));
  return is_fixed ? write_chances(snapshot, choice, WeightKind::automatic) : std::vector<TextEdit>();
}

}  // namespace dlg
