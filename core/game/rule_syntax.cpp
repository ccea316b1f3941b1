#include "core/game/rule_syntax.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "core/catalog/diagnostic.hpp"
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
    if (!is_word_character(next.code)) {
      break;
    }
    size = at + next.size;
  }
  return text.substr(0, size);
}

class RuleParser {
 public:
  explicit RuleParser(std::string_view text) : text_(text) { advance(0); }

  TestSyntax whole_test() {
    TestSyntax parsed = test();
    expect_end("AND, OR or the end of the test");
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
    refuse_sum(command.changes.back());
    expect_end("a comma before the next change (a sum takes two changes, as in “roll = D6, roll += 2”)");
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

  // As in `coins = coins - 1`.
  void refuse_sum(const ChangeSyntax& change) const {
    if ((rest().starts_with('+') || rest().starts_with('-')) && change.assignment == Assignment::set &&
        change.source == Source::fixed && change.terms[0].text == change.variable.text) {
      const std::string_view amount = leading_word(trim_start(rest().substr(1)));
      throw RuleMistake({at_, at_ + 1}, "Write this change as “" + excerpt(change.variable.text) + " " + rest()[0] +
                                            "= " + (amount.empty() ? "1" : excerpt(amount)) + "”.");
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

  Term term(std::string_view expected = "a name, a number or a text in quotes") {
    if (rest().starts_with('"') || rest().starts_with('\'')) {
      return quoted();
    }
    const bool has_prefix = take(game_prefix);
    const std::size_t sign = !has_prefix && rest().starts_with('-') ? 1 : 0;
    const std::string_view word = leading_word(rest().substr(sign));
    const bool is_number =
        !has_prefix && !word.empty() && word.find_first_not_of("0123456789.") == std::string_view::npos;
    const bool is_reserved = !has_prefix && std::ranges::find(reserved_words, fold_case(word)) != reserved_words.end();
    if (word.empty() || is_reserved || (sign > 0 && !is_number)) {
      fail(expected);
    }
    const std::string_view written = rest().substr(0, sign + word.size());
    advance(written.size());
    return {is_number ? Term::Kind::number : Term::Kind::word, std::string(written), range_in(text_, written),
            has_prefix};
  }

  template <typename ReadPart>
  TestSyntax joined(TestOp op, std::string_view word, const ReadPart& read_part) {
    TestSyntax whole{op, {at_, at_}};
    do {
      whole.parts.push_back(read_part());
    } while (take_word(word));
    whole.range.end = end_;
    return whole.parts.size() == 1 ? std::move(whole.parts.front()) : std::move(whole);
  }

  TestSyntax test() {
    return joined(TestOp::any, "or", [this] { return joined(TestOp::all, "and", [this] { return factor(); }); });
  }

  TestSyntax factor() {
    TestSyntax part{.range = {at_, at_}};
    if (++depth_ > max_rule_depth) {
      throw RuleMistake({at_, length(text_)}, "This test is nested more than " + std::to_string(max_rule_depth) +
                                                  " deep. Give its parts keys of their own.");
    }
    if (take_word("not")) {
      part.op = TestOp::negation;
      part.parts.push_back(factor());
    } else if (take("(")) {
      TestSyntax inner = test();
      expect(")", "AND, OR or a closing parenthesis");
      inner.range.begin = part.range.begin;
      part = std::move(inner);
    } else if (take_call("available")) {
      part.op = TestOp::available;
      part.terms.push_back(term("a command's name"));
      expect(")", "a closing parenthesis, as in available(BuyRope)");
    } else {
      part.terms.push_back(term("a test, such as “coins >= 3”"));
      part.op = comparison();
      if (part.op != TestOp::truth) {
        part.terms.push_back(term());
      }
    }
    --depth_;
    part.range.end = end_;
    return part;
  }

  TestOp comparison() {
    static constexpr std::array<std::pair<std::string_view, TestOp>, 7> marks{{{"==", TestOp::equal},
                                                                               {"!=", TestOp::unequal},
                                                                               {"<=", TestOp::at_most},
                                                                               {">=", TestOp::at_least},
                                                                               {"=", TestOp::equal},
                                                                               {"<", TestOp::less},
                                                                               {">", TestOp::greater}}};
    refuse_foreign_sign();
    const auto found = std::ranges::find_if(marks, [this](const auto& mark) { return take(mark.first); });
    return found == marks.end() ? TestOp::truth : found->second;
  }

  ChangeSyntax change() {
    ChangeSyntax parsed{term("a change, such as “coins += 1”")};
    parsed.assignment = take("+=") ? Assignment::add : take("-=") ? Assignment::subtract : Assignment::set;
    if (parsed.assignment == Assignment::set) {
      expect("=", "=, += or -=");
    }
    parsed.value_range.begin = at_;
    parsed.source = take_call("roll")     ? Source::roll
                    : take_call("chance") ? Source::chance
                    : take_call("pick")   ? Source::pick
                                          : Source::fixed;
    do {
      parsed.terms.push_back(term());
    } while (parsed.source != Source::fixed && take(","));
    if (parsed.source != Source::fixed) {
      expect(")", "a comma or a closing parenthesis");
    }
    parsed.value_range.end = end_;
    return parsed;
  }

  std::string_view text_;
  // Where the next token starts, and where the last one ended.
  Offset at_ = 0;
  Offset end_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

TestSyntax parse_test(std::string_view text) { return RuleParser(text).whole_test(); }
CommandSyntax parse_command(std::string_view text) { return RuleParser(text).whole_command(); }

bool is_rule_word(std::string_view text) {
  return leading_word(text) == text && text.find_first_not_of("0123456789.") != std::string_view::npos &&
         std::ranges::find(reserved_words, fold_case(text)) == reserved_words.end();
}

std::optional<Dice> read_dice(std::string_view word) {
  if (word.size() < 2 || std::string_view("DdRr").find(word[0]) == std::string_view::npos ||
      !std::ranges::all_of(word.substr(1), is_ascii_digit)) {
    return std::nullopt;
  }
  return Dice{word[0] == 'R' || word[0] == 'r',
              read_whole(word.substr(1)).value_or(std::numeric_limits<std::int64_t>::max())};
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
