#pragma once

// What each of the two settings files can hold. `file` is its name, and `path` the keys that lead to a place in it.

#include <string>
#include <string_view>
#include <vector>

namespace dlg::completion {

using SettingsPath = std::vector<std::string>;

struct SettingsWord {
  std::string name;
  std::string detail;
  // For a table: how it is opened.
  std::string header;
  std::string documentation;
};

std::vector<SettingsWord> keys_under(std::string_view file, const SettingsPath& path);
// The texts that a setting, or an item of its list, can be.
std::vector<SettingsWord> texts_for(std::string_view file, const SettingsPath& path);

}  // namespace dlg::completion
