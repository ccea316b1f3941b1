#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dlg::completion {

enum class ItemKind { speaker, tag, value, scene, script, key, command, keyword, weight };

// How well an item suits its place. Items of one rank keep the order that they were offered in.
enum class Rank { best, likely, possible, remote };

struct Item {
  std::string label;
  ItemKind kind = ItemKind::speaker;
  // A few words of plain text, shown beside the label.
  std::string detail;
  // What replaces the site's range.
  std::string text;
  Rank rank = Rank::likely;
  // What the typed text is held against, if not the label.
  std::string filter;
  // The same text with places to fill in, if it has any.
  std::string snippet;
  // Plain text that has no room in the detail.
  std::string documentation;
  // The key or command that it stands for, if dialogue-lsp.toml describes that.
  std::string entry;
};

using Items = std::vector<Item>;

// Between straight quotes, as scripts and rules write a text.
inline std::string as_string(std::string_view text) { return '"' + std::string(text) + '"'; }

// Words that stay as they are in a snippet.
inline std::string snippet_text(std::string_view words) {
  std::string escaped;
  for (const char c : words) {
    escaped += c == '\\' || c == '$' || c == '}' ? "\\" : "";
    escaped += c;
  }
  return escaped;
}

}  // namespace dlg::completion
