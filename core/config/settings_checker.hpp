#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/config/toml.hpp"

namespace dlg {

// Checks the shape of a settings file, and collects its mistakes. `what` names a place in a message: "a speaker".
class SettingsChecker {
 public:
  using Words = std::span<const std::string_view>;

  // The result stays valid until the next report.
  Diagnostic& report(Range range, std::string message);

  // Each of these says whether the value is sound, and reports it if not. `example` shows a sound one.
  bool expect(const TomlNode& value, TomlNode::Kind kind, std::string_view what, std::string_view example);
  bool expect_filled_text(const TomlNode& value, std::string_view what, std::string_view example);
  // Which of the words the value is.
  std::optional<std::size_t> choose(const TomlNode& value, Words words);

  // Where a key belongs that writers put in the wrong table.
  struct Home {
    std::string_view key;
    std::string_view place;
  };
  // Reports every key that is not known, and says whether all are.
  bool check_keys(const TomlNode& table, Words known, std::string_view what, std::span<const Home> homes = {});
  // The entry that a table must have. Its absence goes unreported when a misspelling of it already is.
  const TomlNode* require(const TomlNode& table, std::string_view key, std::string message);

  // Reports a name such as Hero.Name that lacks its quotes, and so made a table of tables.
  bool report_dotted_name(const TomlNode& entry, Words known);
  // Warns of a name that starts or ends with one of the `marks` that only a script puts around it, as in "@mira".
  void doubt_marks(std::string_view name, Range range, std::string_view marks);
  // The `doc` of an entry, and whether it is sound.
  bool read_doc(const TomlNode& entry, std::string& doc);

  std::vector<Diagnostic> take_diagnostics();

 private:
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace dlg
