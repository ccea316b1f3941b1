#include "core/game/rule_syntax.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <span>

#include "core/catalog/diagnostic.hpp"
#include "core/game/name_pattern.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::array<std::string_view, 4> reserved_words{"and", "or", "not", "set"};

// What programming languages have, and what a rule has in its place.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> foreign_signs{
    {{"&&", "AND"}, {"||", "OR"}, {"=>", ">="}, {"=<", "<="}, {"<>", "!="}, {"!", "NOT"}}};

bool is_word_character(char32_t code) { return is_letter(code) || is_digit(code) || is_mark(code) || code == '_'; }

// Dots and hyphens may stand inside a word, as in Hero.Name and once-per-game.
std::string_view leading_word(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size()) {
    const std::size_t at =
        size + (size > 0 && size + 1 < text.size() && (text[size] == '.' || text[size] == '-') ? 1 : 0);
    const Character next = first_character(text.substr(at));
    const std::size_t step = is_word_character(next.code) ? next.size : hole_size(text.substr(at));
    if (step == 0) {
      break;
    }
    size = at + step;
  }
  return text.substr(0, size);
}

class RuleParser {
 public:
  RuleParser(std::string_view text, const IsMinus& is_minus) : text_(text), is_minus_(is_minus) { advance(0); }

  Term whole_key() {
    Term parsed = test();
    expect_end("AND, OR or the end of the key");
    return parsed;
  }

  CommandSyntax whole_command() {
    CommandSyntax command;
    command.repeat = take_word("once")            ? Repeat::once
                     : take_word("once-per-game") ? Repeat::once_per_game
                                                  : Repeat::always;
    if (take_word("if")) {
      command.condition = test();
    }
    if (!take_word("set")) {
      expect_end(command.condition ? "AND, OR or “set”"
                                   : "“once”, “if” or “set”, in that order, as in “set coins += 1”");
      return command;
    }
    do {
      command.changes.push_back(change());
    } while (take(","));
    expect_end("a comma before the next change");
    return command;
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }

  void advance(std::size_t size) {
    end_ = at_ + size;
    at_ = length(text_) - length(trim_start(text_.substr(end_)));
  }

  bool take(std::string_view mark) {
    const bool found = rest().starts_with(mark);
    if (found) {
      advance(mark.size());
    }
    return found;
  }

  bool take_word(std::string_view word) {
    const std::string_view next = leading_word(rest());
    return next.size() == word.size() && fold_case(next) == word && take(next);
  }

  // A function's name is an ordinary word unless a parenthesis follows it.
  bool take_call(std::string_view name) {
    return trim_start(rest().substr(leading_word(rest()).size())).starts_with('(') && take_word(name) && take("(");
  }

  void refuse_foreign_sign() const {
    for (const auto& [sign, ours] : foreign_signs) {
      if (rest().starts_with(sign) && !rest().starts_with("!=")) {
        throw RuleMistake({at_, at_ + length(sign)},
                          "Write " + std::string(ours) + " in place of " + std::string(sign) + ".");
      }
    }
  }

  [[noreturn]] void fail(std::string_view expected) const {
    refuse_foreign_sign();
    if (rest().empty()) {
      throw RuleMistake({end_ > 0 ? character_start(text_, end_ - 1) : 0, end_},
                        "This stops short: it needs " + std::string(expected) + ".");
    }
    const std::string_view found =
        rest().substr(0, std::max<std::size_t>(leading_word(rest()).size(), first_character(rest()).size));
    if (found == "/") {
      throw RuleMistake(range_in(text_, found), "Numbers here are whole, so there is no division: only +, - and *.");
    }
    if (fold_case(found) == "else") {
      throw RuleMistake(
          range_in(text_, found),
          "A command has no “else”: where its “if” fails, it does nothing. Give the other case a command of its own.");
    }
    throw RuleMistake(range_in(text_, found),
                      in_quotes(found) + " stands where this needs " + std::string(expected) + ".");
  }

  void expect(std::string_view mark, std::string_view expected) {
    if (!take(mark)) {
      fail(expected);
    }
  }

  void expect_end(std::string_view expected) const {
    if (!rest().empty()) {
      fail(expected);
    }
  }

  Term quoted() {
    const Offset start = at_;
    std::string value;
    std::size_t at = at_ + 1;
    for (; at < text_.size() && text_[at] != text_[start]; ++at) {
      const bool is_escape =
          text_[at] == '\\' && at + 1 < text_.size() && (text_[at + 1] == text_[start] || text_[at + 1] == '\\');
      value += text_[is_escape ? ++at : at];
    }
    if (at == text_.size()) {
      throw RuleMistake({start, length(text_)}, "This text has no closing quote.");
    }
    advance(at + 1 - start);
    return {Term::Kind::text, std::move(value), {start, end_}};
  }

  std::string_view before_minus(std::string_view word) const {
    for (std::size_t at = word.rfind('-'); is_minus_ && at != std::string_view::npos; at = word.rfind('-', at - 1)) {
      if (is_minus_(word, word.substr(0, at))) {
        return before_minus(word.substr(0, at));
      }
    }
    return word;
  }

  Term single(std::string_view expected = "a name, a number or a text in quotes") {
    if (rest().starts_with('"') || rest().starts_with('\'')) {
      return quoted();
    }
    const bool has_prefix = take(game_prefix);
    const std::string_view word = before_minus(leading_word(rest()));
    const bool is_number = !has_prefix && word.find_first_not_of("0123456789.") == std::string_view::npos;
    const bool is_reserved = !has_prefix && std::ranges::find(reserved_words, fold_case(word)) != reserved_words.end();
    if (word.empty() || is_reserved) {
      fail(expected);
    }
    advance(word.size());
    return {is_number ? Term::Kind::number : Term::Kind::word, std::string(word), range_in(text_, word), has_prefix};
  }

  Term operation(Operation op, Offset begin, std::vector<Term> parts) const {
    const Range range{begin, end_};
    return {.kind = Term::Kind::operation,
            .text = is_arithmetic(op) ? std::string(slice(text_, range)) : "",
            .range = range,
            .op = op,
            .parts = std::move(parts)};
  }

  Term operation(Operation op, Offset begin, Term part) const {
    std::vector<Term> parts;
    parts.push_back(std::move(part));
    return operation(op, begin, std::move(parts));
  }

  template <typename ReadPart, typename GoesOn>
  Term joined(Operation op, const ReadPart& read_part, const GoesOn& goes_on) {
    const Offset begin = at_;
    std::vector<Term> parts;
    do {
      parts.push_back(read_part());
    } while (goes_on());
    return parts.size() == 1 ? std::move(parts.front()) : operation(op, begin, std::move(parts));
  }

  template <typename Read>
  Term nested(const Read& read) {
    if (++depth_ > max_rule_depth) {
      throw RuleMistake({at_, length(text_)}, "This is nested more than " + std::to_string(max_rule_depth) +
                                                  " deep. Give its parts keys of their own.");
    }
    Term term = read();
    --depth_;
    return term;
  }

  Term test() {
    const auto all = [this] {
      return joined(Operation::all, [this] { return negated(); }, [this] { return take_word("and"); });
    };
    return joined(Operation::any, all, [this] { return take_word("or"); });
  }

  Term negated() {
    return nested([this, begin = at_] {
      return take_word("not") ? operation(Operation::negation, begin, negated()) : comparison();
    });
  }

  Term comparison() {
    static constexpr std::array<std::pair<std::string_view, Operation>, 7> marks{{{"==", Operation::equal},
                                                                                  {"!=", Operation::unequal},
                                                                                  {"<=", Operation::at_most},
                                                                                  {">=", Operation::at_least},
                                                                                  {"=", Operation::equal},
                                                                                  {"<", Operation::less},
                                                                                  {">", Operation::greater}}};
    const Offset begin = at_;
    std::vector<Term> sides;
    sides.push_back(sum());
    refuse_foreign_sign();
    const auto found = std::ranges::find_if(marks, [this](const auto& mark) { return take(mark.first); });
    if (found == marks.end()) {
      return std::move(sides.front());
    }
    sides.push_back(sum());
    return operation(found->second, begin, std::move(sides));
  }

  // A minus is left for the next part to take as its sign.
  Term sum() {
    const auto product = [this] {
      return joined(Operation::product, [this] { return signed_part(); }, [this] { return take("*"); });
    };
    return joined(Operation::sum, product, [this] { return take("+") || rest().starts_with('-'); });
  }

  Term signed_part() {
    const Offset begin = at_;
    if (!take("-")) {
      return part();
    }
    Term term = nested([this] { return signed_part(); });
    if (term.kind != Term::Kind::number || term.text.starts_with('-')) {
      return operation(Operation::opposite, begin, std::move(term));
    }
    return {Term::Kind::number, "-" + term.text, {begin, end_}};
  }

  Term part() {
    const Offset begin = at_;
    if (take("(")) {
      Term inner = test();
      expect(")", "AND, OR or a closing parenthesis");
      return inner;
    }
    if (take_call("available")) {
      Term name = single("a command's name");
      expect(")", "a closing parenthesis, as in available(BuyRope)");
      return operation(Operation::available, begin, std::move(name));
    }
    Term draw{.kind = Term::Kind::draw,
              .source = take_call("roll")     ? Source::roll
                        : take_call("chance") ? Source::chance
                        : take_call("pick")   ? Source::pick
                                              : Source::fixed};
    if (draw.source == Source::fixed) {
      return single();
    }
    do {
      draw.parts.push_back(test());
    } while (take(","));
    expect(")", "a comma or a closing parenthesis");
    draw.range = {begin, end_};
    draw.text = slice(text_, draw.range);
    return draw;
  }

  ChangeSyntax change() {
    ChangeSyntax parsed{single("a change, such as “coins += 1”")};
    parsed.assignment = take("+=") ? Assignment::add : take("-=") ? Assignment::subtract : Assignment::set;
    if (parsed.assignment == Assignment::set) {
      expect("=", "=, += or -=");
    }
    parsed.value = test();
    return parsed;
  }

  std::string_view text_;
  const IsMinus& is_minus_;
  // Where the next token starts, and where the last one ended.
  Offset at_ = 0;
  Offset end_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

void Term::for_each(const std::function<void(const Term&)>& visit) const {
  visit(*this);
  for (const Term& part : op == Operation::available ? std::span<const Term>() : parts) {
    part.for_each(visit);
  }
}

void CommandSyntax::for_each_term(const std::function<void(const Term&)>& visit) const {
  if (condition) {
    condition->for_each(visit);
  }
  for (const ChangeSyntax& change : changes) {
    visit(change.variable);
    change.value.for_each(visit);
  }
}

Term parse_key(std::string_view text, const IsMinus& is_minus) { return RuleParser(text, is_minus).whole_key(); }

CommandSyntax parse_command(std::string_view text, const IsMinus& is_minus) {
  return RuleParser(text, is_minus).whole_command();
}

bool is_rule_word(std::string_view text) {
  return text.find('{') == std::string_view::npos && leading_word(text) == text &&
         text.find_first_not_of("0123456789.") != std::string_view::npos &&
         std::ranges::find(reserved_words, fold_case(text)) == reserved_words.end();
}

std::optional<Dice> read_dice(std::string_view word) {
  constexpr std::int64_t too_many = std::numeric_limits<std::int64_t>::max();
  const std::size_t letter = std::ranges::find_if_not(word, is_ascii_digit) - word.begin();
  if (letter + 2 > word.size() || word[0] == '0' ||
      std::string_view("DdRr").find(word[letter]) == std::string_view::npos ||
      !std::ranges::all_of(word.substr(letter + 1), is_ascii_digit)) {
    return std::nullopt;
  }
  return Dice{letter == 0 ? 1 : read_whole(word.substr(0, letter)).value_or(too_many),
              word[letter] == 'R' || word[letter] == 'r', read_whole(word.substr(letter + 1)).value_or(too_many)};
}

std::optional<std::int64_t> read_whole(std::string_view text) {
  text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<bool> read_truth(std::string_view text) {
  const std::string word = fold_case(text);
  if (word == "true" || word == "yes" || word == "1") {
    return true;
  }
  return word == "false" || word == "no" || word == "0" ? std::optional(false) : std::nullopt;
}

}  // namespace dlg
