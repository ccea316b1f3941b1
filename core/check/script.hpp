#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "core/check/script_index.hpp"
#include "core/syntax/document.hpp"

namespace dlg {

// A script and everything that is known of it, kept true through edits at a cost that does not grow with its size.
// Every front end analyses through this class. It belongs to one thread; give the others a snapshot.
class Script {
 public:
  // The text is at most `max_text_bytes` long.
  explicit Script(std::string_view text, Config config = {}, Executor executor = in_turn);

  void edit(Range range, std::string_view text);
  // An editor's change, which may cut a surrogate pair in two or mend one. The range is not reversed.
  void edit(PositionRange range, Encoding encoding, std::string_view text);
  // Replaces the whole text, reparsing only the part that differs.
  void replace(std::string_view text);
  void configure(const Config& config);

  const Snapshot& snapshot() const { return document_.snapshot(); }
  const ScriptIndex& index() const& { return index_; }
  ScriptIndex index() && { return std::move(index_); }
  // How many bytes went through the parser since the script was made.
  std::size_t parsed_bytes() const { return document_.parsed_bytes(); }

  // In document order. Past the limit errors are kept first, and the last diagnostic says how many are left out.
  std::vector<Diagnostic> diagnostics(std::size_t limit = std::numeric_limits<std::size_t>::max()) const;

 private:
  void follow(const std::vector<Splice>& splices);

  Document document_;
  ScriptIndex index_;
};

}  // namespace dlg
