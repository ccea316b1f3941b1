#include "core/studio/sheet_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "core/story/what_if.hpp"
#include "core/studio/csv.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

constexpr std::array<std::string_view, 13> sheet_columns{"file",   "line",      "scene",  "speaker", "text",
                                                         "tags",   "condition", "chance", "id",      "kind",
                                                         "source", "previous",  "context"};

// By significant digits, so that a line that can be heard never shows 0.
std::string chance_cell(double chance) {
  std::array<char, 32> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), chance, std::chars_format::general, 9).ptr};
}

bool is_same_name(std::string_view a, std::string_view b) { return fold_case(composed(a)) == fold_case(composed(b)); }

}  // namespace

std::string csv_row(std::string_view file, const SheetRow& row) {
  std::string csv = csv_cell(file) + "," + std::to_string(row.line) + ",";
  for (const std::string* text : {&row.scene, &row.speaker, &row.text, &row.tags, &row.condition}) {
    csv.append(csv_cell(*text)).append(",");
  }
  csv += row.chance ? chance_cell(*row.chance) : "";
  for (const std::string_view text :
       std::array<std::string_view, 5>{row.id, name_of(row.kind), row.source, row.previous, row.context}) {
    csv.append(",").append(csv_cell(text));
  }
  return csv;
}

void SheetWriter::add(const std::string& file, const ScriptModel& script, const Chances& chances) {
  write_header();
  games_.insert(script.text.config.game_path());
  for_each_row(script, chances, [&](const SheetRow& row) {
    speakers_.insert(row.speaker);
    const std::optional<std::string> change = options_.since ? change_in(row) : "";
    if (change && is_picked(row.speaker, name_of(row.kind))) {
      write_row(csv_row(file, row) + *change);
    }
  });
}

std::vector<std::string> SheetWriter::finish(const World& world) {
  write_header();
  std::vector<std::string> notes;
  for (const std::string& name : options_.speakers) {
    if (std::ranges::none_of(speakers_, [&](const std::string& speaker) { return is_same_name(speaker, name); })) {
      notes.push_back("No line is spoken by " + in_quotes(name) + "." +
                      suggestion(name, {speakers_.begin(), speakers_.end()}));
    }
  }
  if (!options_.since) {
    return notes;
  }
  write_removed(world);
  if (lines_without_id_ > 0) {
    notes.push_back("Listed as new for want of an id of its own: " + count_of(lines_without_id_, "line") +
                    ". Give the lines ids before you send this sheet.");
  }
  if (const std::size_t count = options_.since->rows_without_id(); count > 0) {
    notes.push_back("Passed over for want of an id: " + count_of(count, "row") + " of the old sheet.");
  }
  return notes;
}

bool SheetWriter::is_picked(std::string_view speaker, std::string_view kind) const {
  const auto is_theirs = [&](const std::string& name) { return is_same_name(name, speaker); };
  return (!options_.kind || name_of(*options_.kind) == kind) &&
         (options_.speakers.empty() || std::ranges::any_of(options_.speakers, is_theirs));
}

std::optional<std::string> SheetWriter::change_in(const SheetRow& row) {
  const OldSheet& sheet = *options_.since;
  const bool has_own_id = !row.id.empty() && ids_.insert(row.id).second;
  lines_without_id_ += has_own_id ? 0 : 1;
  const OldSheet::Row* old = has_own_id ? sheet.find(row.id) : nullptr;
  if (old == nullptr) {
    return ",new,";
  }
  const std::string_view source = sheet.cell(*old, "source");
  const std::string_view speaker = sheet.cell(*old, "speaker");
  const bool has_same_speaker = !sheet.has_column("speaker") || cell_holds(speaker, row.speaker);
  if (has_same_speaker && cell_holds(source, row.source)) {
    return std::nullopt;
  }
  const std::string lead = has_same_speaker || speaker.empty() ? "" : std::string(unguarded(speaker)) + ": ";
  return ",changed," + csv_cell(lead + std::string(unguarded(source)));
}

void SheetWriter::write_header() {
  if (std::exchange(has_header_, true)) {
    return;
  }
  std::string header;
  for (const std::string_view column : sheet_columns) {
    header.append(header.empty() ? "" : ",").append(column);
  }
  write_(header + (options_.since ? ",status,was" : ""));
}

void SheetWriter::write_row(const std::string& row) {
  write_(row);
  ++rows_;
}

void SheetWriter::write_removed(const World& world) {
  world.for_each([&](const std::string& /*path*/, const Config& config, const Digest& digest) {
    if (games_.contains(config.game_path())) {
      ids_.insert(digest.line_ids.begin(), digest.line_ids.end());
    }
  });
  const OldSheet& sheet = *options_.since;
  for (const OldSheet::Row& old : sheet.rows()) {
    const auto text_in = [&](std::string_view column) { return unguarded(sheet.cell(old, column)); };
    if (ids_.contains(std::string(trim(text_in("id")))) || !is_picked(text_in("speaker"), text_in("kind"))) {
      continue;
    }
    std::string row;
    for (const std::string_view column : sheet_columns) {
      row.append(column == "source" || column == "chance" ? "" : csv_cell(text_in(column))).append(",");
    }
    write_row(row + "removed," + csv_cell(text_in("source")));
  }
}

}  // namespace dlg
