#include "core/studio/sheet.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/check/script_index.hpp"
#include "core/syntax/reading.hpp"
#include "core/syntax/walk.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

void append_part(std::string& text, std::string_view separator, std::string_view part) {
  text.append(text.empty() || part.empty() ? "" : separator).append(part);
}

// Empty if it has no guard.
std::string key_guarding(NodeRef node) {
  const std::optional<NodeRef> guard = node.child(Kind::guard);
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

class RowFinder : public BlockVisitor {
 public:
  // For the script whose first scene is `top`.
  RowFinder(const Flow& flow, SceneId top, const StoryDetails& details,
            const std::function<void(const SheetRow&)>& take)
      : flow_(flow),
        details_(details),
        take_(take),
        index_(flow.snapshot_of(top)),
        lines_(flow),
        step_(flow.scenes[top].start),
        scene_(top) {}

  void enter(NodeRef container) override {
    levels_.push_back({.own = container.is(Kind::option) ? key_guarding(container) : ""});
  }

  void leave(NodeRef /*container*/, Range /*whole*/) override { levels_.pop_back(); }

  void visit(NodeRef leaf) override {
    if (leaf.is(Kind::marker)) {
      start_branch(leaf);
    } else if (leaf.is(Kind::line)) {
      // The flow has its lines in the same order.
      while (flow_.steps[step_].kind != StepKind::line) {
        ++step_;
      }
      add_row(leaf, step_++);
    }
  }

 private:
  // What one container asks of the lines in it.
  struct Level {
    // In an if block: that no branch above was taken.
    std::string earlier;
    std::string own;
    // What `earlier` gains at the next branch.
    std::string otherwise;
  };

  void start_branch(NodeRef marker) {
    Level& level = levels_.back();
    append_part(level.earlier, " AND ", level.otherwise);
    const std::string key = key_guarding(marker);
    if (marker.variant<Branch>() == Branch::else_) {
      level.own = "";
      level.otherwise = "false";
    } else {
      level.own = key.empty() ? "false" : key;
      level.otherwise = key.empty() ? "" : "NOT " + key;
    }
  }

  std::string condition_of(NodeRef line) const {
    std::string condition;
    for (const Level& level : levels_) {
      append_part(condition, " AND ", level.earlier);
      append_part(condition, " AND ", level.own);
    }
    append_part(condition, " AND ", key_guarding(line));
    return condition;
  }

  void add_row(NodeRef line, StepId step) {
    std::string text = plain_text(speech_of(line));
    if (text.empty()) {
      return;
    }
    if (const SceneId scene = flow_.steps[step].scene; scene != scene_) {
      scene_ = scene;
      title_ = flow_.scenes[scene].title();
    }
    const std::optional<Identity> speaker = index_.speakers().speaker_of_line(line);
    take_({lines_.line_of(flow_.steps[step], line), title_, speaker ? speaker->display() : "", std::move(text),
           tags_of(line), condition_of(line), details_.passed[step]});
  }

  const Flow& flow_;
  const StoryDetails& details_;
  const std::function<void(const SheetRow&)>& take_;
  ScriptIndex index_;
  FlowLines lines_;
  std::vector<Level> levels_;
  StepId step_;
  SceneId scene_;
  std::string title_;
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

void for_each_row(const Flow& flow, ScriptId script, const StoryDetails& details,
                  const std::function<void(const SheetRow&)>& take) {
  const SceneId top = flow.scenes_of(script).front();
  RowFinder finder(flow, top, details, take);
  walk_blocks(flow.snapshot_of(top), finder);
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
