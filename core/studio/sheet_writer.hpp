// The rows of any number of scripts as one CSV file: all of them, some, or those that differ from an old sheet.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/studio/old_sheet.hpp"
#include "core/studio/sheet.hpp"

namespace dlg {

struct SheetOptions {
  // Empty for all.
  std::vector<std::string> speakers;
  std::optional<LineKind> kind;
  std::optional<OldSheet> since;
};

class SheetWriter {
 public:
  // It is given each row without its ending. The header waits for the first script, so that a refusal writes nothing.
  using Write = std::function<void(const std::string& row)>;

  SheetWriter(SheetOptions options, Write write) : options_(std::move(options)), write_(std::move(write)) {}

  void add(const std::string& file, const ScriptModel& script, const Chances& chances);
  // An old row is removed only if no script of the world has its id, so that one script can be compared with the sheet
  // of a whole game. Gives a sentence for each thing that the rows do not show.
  std::vector<std::string> finish(const World& world);

  std::size_t rows() const { return rows_; }

 private:
  bool is_picked(std::string_view speaker, std::string_view kind) const;
  // The cells of `status` and `was`. Nothing for a line that is as it was.
  std::optional<std::string> change_in(const SheetRow& row);
  void write_header();
  void write_row(const std::string& row);
  void write_removed(const World& world);

  SheetOptions options_;
  Write write_;
  bool has_header_ = false;
  std::size_t rows_ = 0;
  std::set<std::string> speakers_;
  std::set<std::string> games_;
  // These two are kept only for a comparison.
  std::unordered_set<std::string> ids_;
  std::size_t lines_without_id_ = 0;
};

// Without its ending.
std::string csv_row(std::string_view file, const SheetRow& row);

}  // namespace dlg
