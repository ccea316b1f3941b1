#include "core/syntax/runs.hpp"

#include "core/text/unicode.hpp"

namespace dlg {

bool Run::is_text() const { return is_written_text() || kind == markdown::Kind::entity; }

std::vector<Run> runs_in(const markdown::Node& parent, const ChunkWriter& writer) {
  std::vector<Run> runs;
  runs.reserve(parent.descendants);
  for (const markdown::Node* node = parent.first_child(); node != parent.next(); node = node->next()) {
    if (const std::optional<Unmodeled> kind = unmodeled_kind(node->kind)) {
      if (!writer.ignores(*kind)) {
        runs.push_back({markdown::Kind::text, node->range, slice(writer.window(), node->range), node});
      }
    } else if (node->kind != markdown::Kind::comment) {
      runs.push_back({node->kind, node->range, node->value, node});
    }
  }
  return runs;
}

std::optional<Unmodeled> unmodeled_kind(markdown::Kind kind) {
  switch (kind) {
    case markdown::Kind::code_block:
      return Unmodeled::code_block;
    case markdown::Kind::thematic_break:
      return Unmodeled::thematic_break;
    case markdown::Kind::table:
      return Unmodeled::table;
    case markdown::Kind::definitions:
      return Unmodeled::link_definition;
    case markdown::Kind::html_block:
    case markdown::Kind::html:
      return Unmodeled::raw_html;
    case markdown::Kind::autolink:
      return Unmodeled::autolink;
    default:
      return std::nullopt;
  }
}

std::optional<std::string_view> leading_code(Runs runs) {
  return !runs.empty() && runs.front().kind == markdown::Kind::code ? std::optional(runs.front().value) : std::nullopt;
}

void drop_text(Runs& runs, std::size_t size) {
  Run& run = runs.front();
  if (size == run.value.size()) {
    runs = runs.subspan(1);
  } else if (size > 0 && run.is_written_text()) {
    run.value.remove_prefix(size);
    run.range.begin = run.range.end - length(run.value);
  }
}

void drop_with_spaces(Runs& runs) {
  runs = runs.subspan(1);
  if (!runs.empty() && runs.front().is_text()) {
    drop_text(runs, runs.front().value.size() - trim_start(runs.front().value).size());
  }
}

}  // namespace dlg
