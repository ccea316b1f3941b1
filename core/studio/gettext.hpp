// GNU gettext's files: the template that goes to translators, and the catalog that comes back.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/fix/line_ids.hpp"
#include "core/studio/sheet.hpp"

namespace dlg {

class Template {
 public:
  explicit Template(const World& world) : ids_(world) {}

  // `file` is the name to show. Throws std::invalid_argument for a merge conflict.
  void add(const std::string& file, const std::string& path, const ScriptModel& script);

  // Where lines lack an id of their own, such as "3 lines in a.dialogue.md". Then the text is of no use.
  std::string lack_of_ids() const;
  // For each line that can take no id, and is left out.
  const std::vector<std::string>& notes() const { return notes_; }
  std::size_t entries() const { return keys_.size(); }
  std::string text() const;

 private:
  IdMakers ids_;
  std::string title_;
  std::string entries_;
  // Two games may have the same id for the same words.
  std::unordered_set<std::string> keys_;
  std::vector<std::string> lacks_;
  std::vector<std::string> notes_;
};

struct Translation {
  std::string source;
  std::string text;
  bool is_fuzzy = false;
};

// By id. Obsolete entries are left out.
using Catalog = std::unordered_map<std::string, std::vector<Translation>>;

// Throws std::invalid_argument with the line and the reason, as a clause.
Catalog read_catalog(std::string_view po);

}  // namespace dlg
