// A sheet that was sent out earlier, as a spreadsheet may have saved it since.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace dlg {

class OldSheet {
 public:
  using Row = std::vector<std::string>;

  // Throws std::invalid_argument with the reason, as a clause, if it is no sheet with ids.
  explicit OldSheet(std::string_view csv);

  // Those that have an id, each id once.
  const std::vector<Row>& rows() const { return rows_; }
  std::size_t rows_without_id() const { return rows_without_id_; }
  const Row* find(const std::string& id) const;

  bool has_column(std::string_view name) const;
  // Empty where there is no such column.
  std::string_view cell(const Row& row, std::string_view column) const;

 private:
  // Takes off all down to the row that names the columns, and gives its separator.
  char take_header(std::string_view& csv);

  Row columns_;
  std::vector<Row> rows_;
  std::unordered_map<std::string, std::size_t> by_id_;
  std::size_t rows_without_id_ = 0;
};

}  // namespace dlg
