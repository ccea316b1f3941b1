#include <optional>
#include <string>

#include "core/config/cast.hpp"
#include "core/ide/hover/subjects.hpp"
#include "core/ide/navigation/names.hpp"
#include "core/syntax/code_span.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/wording.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

constexpr std::size_t lines_shown = 5;

bool is_scene(NodeRef node) { return node.is(Kind::heading) && node.has(Flag::scene); }
std::string title_of(NodeRef heading) { return brief(plain_text(heading.children())); }

std::string code_of(NodeRef span, const Markup& markup) { return markup.code(brief(without_backticks(span.source()))); }

// Builds the rows of a preview from nodes in document order.
class Preview {
 public:
  explicit Preview(Markup& markup) : markup_(markup) {}

  bool is_empty() const { return rows_ == 0; }
  bool is_full() const { return rows_ > lines_shown; }

  void take(NodeRef node) {
    if (node.is(Kind::option)) {
      row_ = "•";
      add_code(node, Kind::guard);
      add_code(node, Kind::weight);
    } else if (node.is(Kind::marker)) {
      add_code(node, Kind::keyword);
      add_code(node, Kind::guard);
      end_row();
    } else if (node.is(Kind::line)) {
      add_line(node);
      end_row();
    }
  }

 private:
  void add(const std::string& part) { row_ += (row_.empty() || part.empty() ? "" : " ") + part; }

  void add_code(NodeRef parent, Kind kind) {
    if (const std::optional<NodeRef> span = parent.child(kind)) {
      add(code_of(*span, markup_));
    }
  }

  void add_line(NodeRef line) {
    add_code(line, Kind::guard);
    if (const std::optional<NodeRef> prefix = line.child(Kind::prefix); prefix && names_speaker(*prefix)) {
      add(markup_.bold(brief(identity_in(*prefix).display())) + ":");
    }
    add(markup_.words(brief(plain_text(speech_of(line)))));
    if (line.has(Flag::control)) {
      add_code(line, Kind::command);
    }
    if (const std::optional<NodeRef> jump = line.child(Kind::jump)) {
      add_code(*jump, Kind::guard);
      const std::string label = plain_text(jump->child(Kind::link)->children());
      add("→ " + markup_.words(brief(label.empty() ? jump->value() : label)));
    }
  }

  void end_row() {
    if (!row_.empty()) {
      ++rows_;
      markup_.paragraph(is_full() ? "…" : row_);
      row_.clear();
    }
  }

  Markup& markup_;
  std::string row_;
  std::size_t rows_ = 0;
};

// From a heading, or else from the start of the script.
void show_opening(const Snapshot& snapshot, std::optional<NodeRef> heading, Markup& markup) {
  Preview preview(markup);
  for (auto cursor = snapshot.chunks.at_offset(heading ? heading->range().begin : 0); !cursor.at_end(); ++cursor) {
    for (const NodeRef node : (*cursor).nodes()) {
      if (heading && node.place() <= heading->place()) {
        continue;
      }
      if (is_scene(node) && heading && preview.is_empty()) {
        markup.paragraph("It has no lines of its own, and runs on into " + markup.words(title_of(node)) + ".");
        return;
      }
      preview.take(node);
      if (preview.is_full() || (is_scene(node) && !preview.is_empty())) {
        return;
      }
    }
  }
  if (preview.is_empty()) {
    markup.paragraph("It has no lines, so the run ends there.");
  }
}

void describe_end(Markup& markup) { markup.paragraph(markup.bold(end_anchor) + " ends the run."); }

void describe_other_script(const Viewpoint& from, Target target, Markup& markup) {
  const std::string path = resolve_path(from.path, target.file);
  if (!from.is_script(path)) {
    return;
  }
  const std::string file = markup.code(brief(target.file));
  const std::optional<Snapshot> script = from.world.load(path);
  if (!script) {
    markup.paragraph("No script can be read at " + file + ".");
  } else if (target.anchor == end_anchor) {
    describe_end(markup);
  } else if (target.anchor.empty()) {
    markup.paragraph("The start of " + file);
    show_opening(*script, std::nullopt, markup);
  } else if (const std::optional<NodeRef> heading = navigation::scene_heading(*script, target.anchor)) {
    markup.paragraph(markup.bold(title_of(*heading)) + " in " + file);
    show_opening(*script, heading, markup);
  } else {
    markup.paragraph(file + " has no scene " + markup.code("#" + brief(target.anchor)) + ".");
  }
}

}  // namespace

void describe_jump(const Viewpoint& from, NodeRef jump, Markup& markup) {
  const Target target = split_target(jump.value());
  if (target.ends_run()) {
    describe_end(markup);
  } else if (!target.file.empty()) {
    describe_other_script(from, target, markup);
  } else if (const auto heading = navigation::scene_heading(from.snapshot(), target.anchor)) {
    const Position position = PositionMap(from.snapshot(), Encoding::utf8).position(heading->range().begin);
    markup.paragraph(markup.bold(title_of(*heading)) + " on line " + std::to_string(position.line + 1));
    show_opening(from.snapshot(), heading, markup);
  }
}

}  // namespace dlg
