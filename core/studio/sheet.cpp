#include "core/studio/sheet.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

void append_part(std::string& text, std::string_view separator, std::string_view part) {
  text.append(text.empty() || part.empty() ? "" : separator).append(part);
}

// Empty if it has no condition.
std::string key_of(NodeRef arm) {
  const std::optional<NodeRef> guard = condition_of(arm);
  const std::string key(guard ? guard->value() : "");
  return std::ranges::any_of(key, is_blank) ? '"' + key + '"' : key;
}

std::string tags_of(NodeRef line) {
  std::string tags;
  for (const NodeRef node : line.descendants()) {
    append_part(tags, " ", node.is(Kind::tag) ? node.source() : "");
  }
  return tags;
}

// All that guards a line, for one who follows a flow's steps.
class Conditions {
 public:
  void pass(const Step& step) {
    if (step.is_fork()) {
      levels_.emplace_back();
    } else if (step.kind == StepKind::join) {
      levels_.pop_back();
    } else if (step.kind == StepKind::arm) {
      Level& level = levels_.back();
      append_part(level.earlier, " AND ", level.otherwise);
      const bool is_never = is_never_taken(step.node);
      level.own = is_never ? "false" : key_of(step.node);
      level.otherwise = !step.node.is(Kind::marker) || is_never ? "" : level.own.empty() ? "false" : "NOT " + level.own;
    }
  }

  std::string text() const {
    std::string condition;
    for (const Level& level : levels_) {
      append_part(condition, " AND ", level.earlier);
      append_part(condition, " AND ", level.own);
    }
    return condition;
  }

 private:
  // What one fork asks of the lines in it.
  struct Level {
    // In an if block: that no branch above was taken.
    std::string earlier;
    std::string own;
    // What `earlier` gains at the next branch.
    std::string otherwise;
  };

  std::vector<Level> levels_;
};

bool starts_like_formula(std::string_view text) {
  constexpr std::u32string_view signs = U"=+-@＝＋－＠";
  if (!text.empty() && (text.front() == '\t' || is_line_ending(text.front()))) {
    return true;
  }
  // An import can be told to trim its cells.
  text = trim_start(text);
  return !text.empty() && signs.find(first_character(text).code) != std::u32string_view::npos;
}

// Some spreadsheets split at semicolons and tabs as well. Gnumeric takes a sign that starts a bare cell for the
// file's separator, if a quoted cell comes before it.
bool needs_quotes(std::string_view text) {
  if (text.empty()) {
    return false;
  }
  const char32_t first = first_character(text).code;
  return !(is_letter(first) || is_digit(first)) || text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
}

// By significant digits, so that a line that can be heard never shows 0.
std::string chance_cell(double chance) {
  std::array<char, 32> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), chance, std::chars_format::general, 9).ptr};
}

}  // namespace

void for_each_row(const Figures& figures, ScriptId script, const std::function<void(const SheetRow&)>& take) {
  const StoryScript& source = figures.story().places.scripts[script];
  const Flow& flow = source.flow();
  Locator locator(figures.story().places, Encoding::utf8);
  Conditions conditions;
  StepId passed = 0;
  for (const Line& line : source.model->lines.all()) {
    for (; passed < line.step; ++passed) {
      conditions.pass(flow.steps[passed]);
    }
    if (std::string text = plain_text(line.words(flow)); !text.empty()) {
      take({locator.line_of({script, line.node.range()}), flow.scenes[flow.steps[line.step].scene].title(),
            source.model->lines.speaker_of(line).value_or(""), std::move(text), tags_of(line.node), conditions.text(),
            figures.passed(source.ops[line.step]).number()});
    }
  }
}

std::string csv_row(std::string_view file, const SheetRow& row) {
  std::string csv = csv_cell(file) + "," + std::to_string(row.line) + ",";
  for (const std::string* text : {&row.scene, &row.speaker, &row.text, &row.tags, &row.condition}) {
    csv.append(csv_cell(*text)).append(",");
  }
  return csv + chance_cell(row.chance);
}

std::string csv_cell(std::string_view text) {
  std::string cell = starts_like_formula(text) ? "'" : "";
  for (const char c : text) {
    cell.append(c == '"' ? 2 : 1, c);
  }
  return needs_quotes(text) ? '"' + cell + '"' : cell;
}

}  // namespace dlg
