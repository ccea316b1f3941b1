#include "core/ide/completion/rule_offers.hpp"

#include <algorithm>
#include <functional>

#include "core/game/name_pattern.hpp"
#include "core/text/unicode.hpp"
#include "core/text/wording.hpp"

namespace dlg::completion {
namespace {

bool is_quote(char c) { return c == '"' || c == '\''; }

// Words, texts with their quotes, and single marks.
std::vector<std::string_view> pieces_of(std::string_view rule) {
  std::vector<std::string_view> pieces;
  for (rule = trim_start(rule); !rule.empty(); rule = trim_start(rule.substr(pieces.back().size()))) {
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(rule, is_rule_word_byte) - rule.begin());
    const std::size_t close = std::min(rule.find(rule[0], 1), rule.size());
    pieces.push_back(rule.substr(0, is_quote(rule[0]) ? close + 1 : std::max<std::size_t>(word, 1)));
  }
  return pieces;
}

class RuleOffers {
 public:
  RuleOffers(const RulePlace& place, std::string_view before) : place_(place), pieces_(pieces_of(before)) {
    is_in_text_ = !pieces_.empty() && is_quote(pieces_.back()[0]) &&
                  (pieces_.back().size() == 1 || pieces_.back().back() != pieces_.back()[0]);
    if (is_in_text_) {
      pieces_.pop_back();
    } else if (back(0) == ":" && back(1) == "game") {
      pieces_.resize(pieces_.size() - 2);
    }
  }

  Items take() && {
    const std::string last = back(0);
    const bool is_in_changes = place_.is_command && std::ranges::any_of(pieces_, [](std::string_view piece) {
                                 return fold_case(piece) == "set";
                               });
    if (last == "(" && back(1) == "available") {
      add_commands();
    } else if (is_in_text_) {
      add_choices(subject());
    } else if (place_.is_command && (pieces_.empty() || (pieces_.size() == 1 && last.starts_with("once")))) {
      add_openings();
    } else if (last == "+" || last == "-" || last == "*") {
      add_values(Sort::whole);
      if (is_in_changes) {
        add_draws(Sort::whole);
      }
    } else if (is_in_changes) {
      add_in_changes(last);
    } else {
      add_in_test(last);
    }
    return std::move(items_);
  }

 private:
  std::string back(std::size_t steps) const {
    return steps < pieces_.size() ? fold_case(pieces_[pieces_.size() - 1 - steps]) : "";
  }

  // The variable before the last comparison or assignment.
  const EntrySketch* subject() const {
    const auto is_sign = [](std::string_view piece) {
      return piece.find_first_not_of("=<>!+-") == std::string_view::npos;
    };
    const auto name =
        std::find_if_not(std::find_if(pieces_.rbegin(), pieces_.rend(), is_sign), pieces_.rend(), is_sign);
    if (name == pieces_.rend()) {
      return nullptr;
    }
    auto found = place_.variables.find(*name);
    if (found == place_.variables.end()) {
      found = std::ranges::find_if(place_.variables, [&](const auto& entry) {
        return names_family(entry.first) && NameForm(entry.first).filler_in(*name);
      });
    }
    return found == place_.variables.end() ? nullptr : &found->second;
  }

  static std::optional<Sort> sort_of(const EntrySketch* variable) {
    return variable != nullptr && variable->type ? std::optional(info(*variable->type).sort) : std::nullopt;
  }

  void add(const std::string& text, ItemKind kind, std::string detail, std::string snippet = "") {
    items_.push_back(
        {.label = text, .kind = kind, .detail = std::move(detail), .text = text, .snippet = std::move(snippet)});
  }

  void add_entry(const std::string& text, ItemKind kind, const EntrySketch& entry) {
    const std::string_view variable = entry.type ? info(*entry.type).name : "variable";
    add(text, kind, entry.is_variable ? std::string(variable) : brief(entry.rule));
    items_.back().documentation = entry.doc;
  }

  void add_keyword(const std::string& text, const char* detail, std::string snippet = "") {
    add(text, ItemKind::keyword, detail, std::move(snippet));
  }

  void add_openings() {
    if (pieces_.empty()) {
      add_keyword("once", "runs once; stepping back undoes it");
      add_keyword("once-per-game", "runs once, even after stepping back");
    }
    add_keyword("if", "runs only if a test holds");
    add_keyword("set", "changes variables");
  }

  void add_commands() {
    for (const auto& [key, command] : place_.commands) {
      const std::string stem = key.substr(0, key.find('('));
      if (key != place_.owner || !place_.is_command) {
        add_entry(is_rule_word(stem) ? stem : is_in_text_ ? key : as_string(key), ItemKind::command, command);
      }
    }
  }

  void add_variables(std::optional<Sort> sort) {
    for (const auto& [name, variable] : place_.variables) {
      if (!sort || sort_of(&variable) == sort) {
        add_names(name, variable);
      }
    }
  }

  // A family gives its members, and its name for each parameter.
  void add_names(const std::string& name, const EntrySketch& entry) {
    if (!names_family(name)) {
      if (is_rule_word(name)) {
        add_entry(name, ItemKind::key, entry);
      }
      return;
    }
    for (const std::string_view parameter : parameters()) {
      add_entry(fill_holes(name, "{" + std::string(parameter) + "}"), ItemKind::key, entry);
    }
    for (const std::string& member : entry.members) {
      if (is_rule_word(fill_holes(name, member))) {
        add_entry(fill_holes(name, member), ItemKind::key, entry);
      }
    }
  }

  std::vector<std::string_view> parameters() const {
    const std::string_view owner = place_.owner;
    std::vector<std::string_view> found =
        place_.is_command ? pieces_of(owner.substr(std::min(owner.find('('), owner.size()))) : holes_in(owner);
    std::erase_if(found, std::not_fn(is_rule_word));
    return found;
  }

  void add_parameters() {
    for (const std::string_view parameter : parameters()) {
      add(std::string(parameter), ItemKind::value, "parameter");
    }
  }

  void add_choices(const EntrySketch* variable) {
    for (const std::string& choice : variable != nullptr ? variable->choices : std::vector<std::string>()) {
      if (choice.find_first_of("\"\\") == std::string::npos) {
        add(is_in_text_ ? choice : as_string(choice), ItemKind::value, "choice");
      }
    }
  }

  void add_values(std::optional<Sort> sort) {
    add_parameters();
    add_choices(subject());
    if (sort.value_or(Sort::truth) == Sort::truth) {
      add("true", ItemKind::value, "yes");
      add("false", ItemKind::value, "no");
    }
    add_variables(sort);
  }

  void add_draws(std::optional<Sort> sort) {
    if (sort.value_or(Sort::whole) == Sort::whole) {
      add_keyword("D6", "1 to 6", "D${1:6}");
      add_keyword("R6", "0 to 6", "R${1:6}");
      add_keyword("roll(1, 6)", "any number between two, or either of them", "roll(${1:1}, ${2:6})");
    }
    if (sort.value_or(Sort::truth) == Sort::truth) {
      add_keyword("chance(50)", "yes that many times in 100", "chance(${1:50})");
    }
    add_keyword("pick()", "one of these, each as likely", "pick($1)");
  }

  void add_in_changes(const std::string& last) {
    const bool is_in_call = std::ranges::count(pieces_, "(") > std::ranges::count(pieces_, ")");
    if (last == "set" || (last == "," && !is_in_call)) {
      add_variables(std::nullopt);
    } else if (last == "=") {
      add_values(sort_of(subject()));
      add_draws(sort_of(subject()));
    } else if (last == "(" && back(1) == "chance") {
      add_values(Sort::whole);
    } else if (last == "(" || last == ",") {
      add_values(sort_of(subject()));
    }
  }

  void add_in_test(const std::string& last) {
    if (last == "=" || last == "<" || last == ">") {
      add_values(sort_of(subject()));
    } else if (last.empty() || last == "(" || last == "if" || last == "and" || last == "or" || last == "not") {
      add_parameters();
      add_variables(std::nullopt);
      for (const auto& [name, key] : place_.keys) {
        if (name != place_.owner || place_.is_command) {
          add_names(name, key);
        }
      }
      add_keyword("NOT", "holds if what follows does not");
      add_keyword("available()", "holds if a command would run", "available($1)");
    } else {
      add_keyword("AND", "holds if both hold");
      add_keyword("OR", "holds if either holds");
      if (place_.is_command) {
        add_keyword("set", "changes variables");
      }
    }
  }

  const RulePlace& place_;
  std::vector<std::string_view> pieces_;
  bool is_in_text_ = false;
  Items items_;
};

}  // namespace

bool is_rule_word_byte(char c) {
  return is_ascii_letter(c) || is_ascii_digit(c) || c == '_' || c == '.' || c == '-' || c == '{' || c == '}' ||
         static_cast<unsigned char>(c) > 0x7F;
}

Items offer_in_rule(const RulePlace& place, std::string_view before) { return RuleOffers(place, before).take(); }

}  // namespace dlg::completion
