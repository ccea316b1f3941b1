#include "core/studio/sheet.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/studio/source_text.hpp"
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
    append_part(tags, " ", node.is(Kind::tag) && !node.has(Flag::line_id) ? node.source() : "");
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

// The line that a run has just heard, for one who follows a flow's steps. Of several, it is the last written.
class Cues {
 public:
  void pass(const Step& step) {
    if (step.is_fork()) {
      forks_.push_back({now_});
    } else if (step.kind == StepKind::arm || step.kind == StepKind::join) {
      Fork& fork = forks_.back();
      if (std::exchange(fork.has_begun, true) && now_) {
        fork.after = now_;
      }
      now_ = step.kind == StepKind::arm || !fork.after ? fork.before : fork.after;
      forks_.resize(forks_.size() - (step.kind == StepKind::join ? 1 : 0));
    } else if (step.kind != StepKind::line) {
      now_.reset();
    }
  }

  // Gives the line before it.
  std::string hear(std::string line) { return std::exchange(now_, std::move(line)).value_or(""); }

 private:
  struct Fork {
    std::optional<std::string> before;
    // At the end of the last arm that goes on.
    std::optional<std::string> after;
    bool has_begun = false;
  };

  std::vector<Fork> forks_;
  // Nothing at the start of a scene, and past a jump.
  std::optional<std::string> now_;
};

std::string context_in(NodeRef comment) {
  constexpr std::string_view opener = "<!--";
  constexpr std::string_view lead = "context:";
  const std::string source = on_one_row(comment.source());
  const std::size_t start = source.find(opener) + opener.size();
  const std::string_view words = trim(std::string_view(source).substr(start, source.find("-->", start) - start));
  return fold_case(words.substr(0, lead.size())) == lead ? collapse_spaces(words.substr(lead.size())) : "";
}

// By the start of the line that each stands just above.
std::map<Offset, std::string> contexts_in(const Snapshot& script) {
  std::map<Offset, std::string> contexts;
  std::string above;
  for (const ChunkRef chunk : script.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (node.is(Kind::comment)) {
        append_part(above, " ", context_in(node));
      } else if (node.is(Kind::line) && !above.empty()) {
        contexts.emplace(node.range().begin, std::exchange(above, ""));
      } else if (node.is(Kind::heading) || node.is(Kind::ignored)) {
        above.clear();
      }
    }
  }
  return contexts;
}

LineKind kind_of(const Line& line) {
  const std::optional<NodeRef> prefix = line.node.child(Kind::prefix);
  return line.option ? LineKind::option : prefix && names_speaker(*prefix) ? LineKind::speech : LineKind::narration;
}

}  // namespace

Chances chances_in(const Figures& figures, ScriptId script) {
  return
      [figures, script](StepId step) { return figures.passed(figures.story().places.op_of({script, step})).number(); };
}

void for_each_row(const ScriptModel& script, const Chances& chances, const std::function<void(const SheetRow&)>& take) {
  const Flow& flow = script.flow;
  PositionMap positions(script.text, Encoding::utf8);
  const std::map<Offset, std::string> contexts = contexts_in(script.text);
  Conditions conditions;
  Cues cues;
  StepId passed = 0;
  SheetRow row;
  for (const Line& line : script.lines.all()) {
    for (; passed < line.step; ++passed) {
      const Step& step = flow.steps[passed];
      conditions.pass(step);
      cues.pass(step);
      if (step.kind == StepKind::heading) {
        row.scene = flow.scenes[step.scene].title();
      }
    }
    row.text = plain_text(line.words(flow));
    if (row.text.empty()) {
      continue;
    }
    const std::vector<NodeRef> passage = line.passage(flow);
    const std::optional<NodeRef> id = id_tag_in(passage);
    const auto context = contexts.find(line.node.range().begin);
    row.origin = &line;
    row.line = positions.position(line.node.range().begin).line + 1;
    row.speaker = script.lines.speaker_of(line).value_or("");
    row.tags = tags_of(line.node);
    row.condition = conditions.text();
    row.chance = chances ? std::optional(chances(line.step)) : std::nullopt;
    row.id = id ? id_in(*id) : "";
    row.kind = kind_of(line);
    row.source = source_of(passage);
    row.previous = cues.hear(row.speaker.empty() ? row.text : row.speaker + ": " + row.text);
    row.context = context != contexts.end() ? context->second : "";
    take(row);
  }
}

}  // namespace dlg
