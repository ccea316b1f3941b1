#include <algorithm>

#include "core/analysis/diagrams/steps.hpp"

namespace dlg {

std::vector<Value> Steps::cuts_of(Diagram diagram, Slot slot) {
  std::vector<Value> cuts;
  diagrams.for_each_node(diagram, levels_[slot] + 1, [&](Level level, std::span<const Diagrams::Edge> edges) {
    for (const Diagrams::Edge& edge : level == levels_[slot] ? edges : edges.first(0)) {
      cuts.push_back(edge.last);
    }
  });
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  return cuts;
}

Diagram Steps::with_literal(NetNode node, Diagram after, Value value) {
  const VariableChange& change = net_.program.change_of(net_.ops[node]);
  const Variable& variable = game_.variables[change.variable];
  const Value fresh = changed(game_, change, 0, value);
  const Interval range =
      change.assignment == Assignment::set ? Interval{fresh, fresh} : Interval{variable.least, variable.most};
  return diagrams.moved(after, levels_[change.variable],
                        change.assignment == Assignment::add ? value : saturated_product(value, -1), range);
}

// By cases: of the operand where it has few values, and else of the runs of values that `after` tells apart.
Diagram Steps::with_operand(NetNode node, Diagram after, const Expression& operand) {
  const Interval values = bounds_of(game_, operand, std::cref(*net_.boxes[node]));
  if (values.is_single()) {
    return with_literal(node, after, values.least);
  }
  const VariableChange& change = net_.program.change_of(net_.ops[node]);
  const Variable& variable = game_.variables[change.variable];
  const std::vector<Value> cuts = cuts_of(after, change.variable);
  if (cuts.empty()) {
    return after;
  }
  const bool is_by_operand = values.width() < cuts.size();
  Expression whole = operand;
  if (!is_by_operand && change.assignment != Assignment::set) {
    whole = change.assignment == Assignment::add ? whole : Expression{Operation::opposite, 0, {whole}};
    whole = {Operation::sum, 0, {{Operation::variable, change.variable}, whole}};
  }
  const auto case_of = [&](Value value) -> std::size_t {
    return is_by_operand
               ? std::clamp(value, values.least, values.most) - values.least
               : std::ranges::lower_bound(cuts, std::clamp(value, variable.least, variable.most)) - cuts.begin();
  };
  const Diagram cases =
      variable.sort() == Sort::truth ? truth_of(operand, node) : table_of(whole, node, [&](Interval range) {
        return case_of(range.least) == case_of(range.most) ? std::optional<double>(case_of(range.least)) : std::nullopt;
      });
  Diagram worth = closed_way;
  for (std::size_t number = 0; number < (is_by_operand ? values.width() + 1 : cuts.size()); ++number) {
    const Diagram is_so =
        diagrams.join(cases, cases, [&](double found, double) { return found == static_cast<double>(number) ? 1 : 0; });
    if (is_so != Diagrams::zero) {
      const Diagram then = is_by_operand
                               ? with_literal(node, after, values.least + static_cast<Value>(number))
                               : diagrams.moved(after, levels_[change.variable], 0, {cuts[number], cuts[number]});
      worth = worth == closed_way ? then : diagrams.choose(is_so, then, worth);
    }
  }
  return worth;
}

Diagram Steps::change_worth(NetNode node, Diagram after, Play play) {
  const VariableChange& change = net_.program.change_of(net_.ops[node]);
  if (diagrams.level_of(after) > levels_[change.variable]) {
    return after;
  }
  if (change.source == Source::fixed) {
    return with_operand(node, after, change.operands[0]);
  }
  std::vector<Diagrams::Share> shares;
  if (change.source == Source::pick) {
    for (const Expression& operand : change.operands) {
      shares.push_back({with_operand(node, after, operand)});
    }
  } else if (change.source == Source::chance) {
    const Diagram percent = table_of(change.operands[0], node, [](Interval range) {
      const Value least = std::clamp<Value>(range.least, 0, 100);
      return least == std::clamp<Value>(range.most, 0, 100) ? std::optional<double>(least) : std::nullopt;
    });
    shares = {{with_literal(node, after, 1), percent},
              {with_literal(node, after, 0), diagrams.join(diagrams.constant(100), percent, std::minus())}};
  } else {
    // The faces that set the variable to values which nothing tells apart are one.
    const std::vector<Value> cuts = cuts_of(after, change.variable);
    const Variable& variable = game_.variables[change.variable];
    for (Value face = change.operands[0].value, last = face; !cuts.empty(); face = last + 1) {
      budget_.spend(100);
      last = face;
      if (change.assignment == Assignment::set) {
        const Value cut = *std::ranges::lower_bound(cuts, changed(game_, change, 0, face));
        last = cut >= variable.most ? change.operands[1].value : std::min(cut, change.operands[1].value);
      }
      shares.push_back(
          {with_literal(node, after, face), Diagrams::one, static_cast<double>(Interval{face, last}.width()) + 1});
      if (last == change.operands[1].value) {
        break;
      }
    }
  }
  return blend(play.chance, shares, after);
}

}  // namespace dlg
