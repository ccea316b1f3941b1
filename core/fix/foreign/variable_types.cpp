#include "core/fix/foreign/variable_types.hpp"

#include <optional>
#include <utility>

namespace dlg {
namespace {

bool is_variable(const Term& term) {
  return term.kind == Term::Kind::word && (term.has_game_prefix || !read_truth(term.text));
}

// Terms that must be of one sort, and the type that their place asks for, if it does.
using Use = std::pair<std::vector<const Term*>, std::optional<VariableType>>;

void add_uses(const Term& term, VariableType type, std::vector<Use>& uses);

void add_pair(const Term& left, const Term& right, std::optional<VariableType> type, std::vector<Use>& uses) {
  for (const Term* side : {&left, &right}) {
    type = side->parts.empty() ? type : is_arithmetic(side->op) ? VariableType::number : VariableType::yesno;
  }
  if (type) {
    add_uses(left, *type, uses);
    add_uses(right, *type, uses);
  } else {
    uses.push_back({{&left, &right}, std::nullopt});
  }
}

void add_uses(const Term& term, VariableType type, std::vector<Use>& uses) {
  if (term.parts.empty()) {
    uses.push_back({{&term}, type});
  } else if (term.op == Operation::equal || term.op == Operation::unequal) {
    add_pair(term.parts[0], term.parts[1], std::nullopt, uses);
  } else if (term.op != Operation::available) {
    for (const Term& part : term.parts) {
      add_uses(part, is_arithmetic(term.op) || is_comparison(term.op) ? VariableType::number : VariableType::yesno,
               uses);
    }
  }
}

void add_uses(const CommandSyntax& rule, std::vector<Use>& uses) {
  if (rule.condition) {
    add_uses(*rule.condition, VariableType::yesno, uses);
  }
  for (const ChangeSyntax& change : rule.changes) {
    add_pair(change.variable, change.value,
             change.assignment == Assignment::set ? std::nullopt : std::optional(VariableType::number), uses);
  }
}

// A 1 or a 0 says nothing, since a yes/no takes those too.
std::optional<VariableType> type_of_literal(const Term& term) {
  if (term.kind == Term::Kind::number) {
    return read_truth(term.text) ? std::nullopt : std::optional(VariableType::number);
  }
  return term.kind == Term::Kind::text ? VariableType::text : VariableType::yesno;
}

VariableType widest_type(Sort sort) {
  if (sort == Sort::whole) {
    return VariableType::number;
  }
  return sort == Sort::truth ? VariableType::yesno : VariableType::text;
}

// For each variable, the terms that it is compared with, set to or copied into.
using Partners = std::multimap<std::string, std::string>;

void spread_to_partners(const Partners& partners, VariableTypes& types) {
  std::vector<std::pair<std::string, VariableType>> known(types.begin(), types.end());
  while (!known.empty()) {
    const auto [name, type] = known.back();
    known.pop_back();
    for (auto [partner, last] = partners.equal_range(name); partner != last; ++partner) {
      if (partners.contains(partner->second) && types.try_emplace(partner->second, type).second) {
        known.emplace_back(partner->second, type);
      }
    }
  }
}

}  // namespace

VariableTypes variable_types(const Game& game, std::span<const ForeignParagraph> paragraphs) {
  VariableTypes types;
  for (const auto& [name, slot] : game.variable_names) {
    types[name] = widest_type(game.variables[slot].sort());
  }
  std::vector<Use> uses;
  for (const ForeignParagraph& paragraph : paragraphs) {
    for (const ActionTag& tag : paragraph.tags) {
      add_uses(tag.syntax, uses);
    }
  }
  Partners partners;
  for (auto& [terms, type] : uses) {
    for (const Term* term : terms) {
      type = type || is_variable(*term) ? type : type_of_literal(*term);
    }
    for (const Term* term : terms) {
      if (is_variable(*term)) {
        partners.emplace(term->text, (term == terms.front() ? terms.back() : terms.front())->text);
      }
      if (is_variable(*term) && type) {
        types.try_emplace(term->text, *type);
      }
    }
  }
  spread_to_partners(partners, types);
  for (const auto& [name, partner] : partners) {
    types.try_emplace(name, VariableType::number);
  }
  return types;
}

std::vector<std::string> variables_in(const CommandSyntax& rule) {
  std::vector<Use> uses;
  add_uses(rule, uses);
  std::vector<std::string> names;
  for (const auto& [terms, type] : uses) {
    for (const Term* term : terms) {
      if (is_variable(*term)) {
        names.push_back(term->text);
      }
    }
  }
  return names;
}

}  // namespace dlg
