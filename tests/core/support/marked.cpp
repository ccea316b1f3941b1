#include "tests/core/support/marked.hpp"

#include <algorithm>

Marked::Marked(std::string_view markup) {
  std::vector<std::size_t> open;
  const auto take = [&](std::string_view sign) {
    const bool found = markup.starts_with(sign);
    markup.remove_prefix(found ? sign.size() : 0);
    return found;
  };
  while (!markup.empty()) {
    if (take("⟦")) {
      open.push_back(ranges.size());
      ranges.push_back({dlg::length(text), 0});
    } else if (take("⟧")) {
      ranges[open.back()].end = dlg::length(text);
      open.pop_back();
    } else if (take("‸")) {
      cursor = dlg::length(text);
    } else {
      text += markup.front();
      markup.remove_prefix(1);
    }
  }
}

std::string mark(std::string_view text, const std::vector<dlg::Range>& ranges) {
  std::string marked;
  for (dlg::Offset at = 0; at <= text.size(); ++at) {
    marked +=
        repeat("⟧", std::ranges::count_if(ranges, [&](dlg::Range range) { return range.end == at && !range.empty(); }));
    for (const dlg::Range range : ranges) {
      marked += range.begin != at ? "" : range.empty() ? "⟦⟧" : "⟦";
    }
    marked += text.substr(at, 1);
  }
  return marked;
}

dlg::Config compiler_config(std::string toml) {
  return {dlg::read_compiler_settings("dialogue.toml", std::move(toml)).settings};
}

void check_codes(std::string_view markup, const std::vector<std::string>& codes, const dlg::Config& config) {
  const Marked script(markup);
  std::vector<dlg::Range> ranges;
  std::string found;
  for (const dlg::Diagnostic& diagnostic : dlg::Script(script.text, config).diagnostics()) {
    if (dlg::info(diagnostic.rule).origin != dlg::Origin::lint) {
      ranges.push_back(diagnostic.range);
      found.append(diagnostic.code()).append(" ");
    }
  }
  std::string expected;
  for (const std::string& code : codes) {
    expected += code + " ";
  }
  CHECK_EQ(found + mark(script.text, ranges), expected + std::string(markup));
}

std::string message_of(std::string_view text, std::string_view code) {
  for (const dlg::Diagnostic& diagnostic : dlg::Script(text).diagnostics()) {
    if (diagnostic.code() == code) {
      return diagnostic.message();
    }
  }
  return "no " + std::string(code);
}

std::string repeat(std::string_view fragment, std::size_t times) {
  std::string text;
  for (; times > 0; --times) {
    text += fragment;
  }
  return text;
}
