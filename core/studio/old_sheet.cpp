#include "core/studio/old_sheet.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/studio/csv.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view way_to_ids =
    "Lines are compared by id, so give them ids before you export the sheet to send.";

}  // namespace

OldSheet::OldSheet(std::string_view csv) {
  for (const char separator = take_header(csv); !csv.empty();) {
    Row row = take_csv_row(csv, separator);
    if (row.empty()) {
      throw std::invalid_argument("a quote in it is never closed, so the file may have been cut short.");
    }
    const std::string id(trim(unguarded(cell(row, "id"))));
    if (id.empty()) {
      rows_without_id_ += cell(row, "source").empty() ? 0 : 1;
    } else if (by_id_.try_emplace(id, rows_.size()).second) {
      rows_.push_back(std::move(row));
    }
  }
  if (rows_.empty() && rows_without_id_ > 0) {
    throw std::invalid_argument("none of its rows has an id. " + std::string(way_to_ids));
  }
}

char OldSheet::take_header(std::string_view& csv) {
  bool has_ids = false;
  for (const char separator : {',', ';', '\t'}) {
    for (std::string_view rest = csv; !rest.empty();) {
      columns_ = take_csv_row(rest, separator);
      for (std::string& name : columns_) {
        name = fold_case(trim(name));
      }
      has_ids = has_ids || has_column("id");
      if (has_column("id") && has_column("source")) {
        csv = rest;
        return separator;
      }
    }
  }
  throw std::invalid_argument(has_ids ? "it has no column named “source”, which holds the words to compare."
                                      : "it has no column named “id”. " + std::string(way_to_ids));
}

const OldSheet::Row* OldSheet::find(const std::string& id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? &rows_[found->second] : nullptr;
}

bool OldSheet::has_column(std::string_view name) const { return std::ranges::count(columns_, name) > 0; }

std::string_view OldSheet::cell(const Row& row, std::string_view column) const {
  const std::size_t place = std::ranges::find(columns_, column) - columns_.begin();
  return place < std::min(columns_.size(), row.size()) ? trim(row[place]) : "";
}

}  // namespace dlg
