#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dlg {

// Most editors show Markdown much as it is written. `drawn` is Markdown for one that lays its tables out.
enum class MarkupKind { plain, markdown, drawn };

// Writes the text of a hover, so that it reads well both drawn and raw.
class Markup {
 public:
  enum class Align { left, right };
  struct Column {
    std::string title;
    Align align = Align::left;
  };
  using Row = std::vector<std::string>;

  explicit Markup(MarkupKind kind) : kind_(kind) {}

  // A writer's words must pass through one of these, which keep them text.
  std::string words(std::string_view text) const;
  std::string bold(std::string_view text) const;
  std::string code(std::string_view text) const;
  std::string quoted(std::string_view text) const { return "“" + words(text) + "”"; }

  void paragraph(std::string_view text);
  // Columns are padded, since most editors show a table's source.
  void table(const std::vector<Column>& columns, const std::vector<Row>& rows);

  const std::string& text() const { return text_; }

 private:
  MarkupKind kind_;
  std::string text_;
};

}  // namespace dlg
