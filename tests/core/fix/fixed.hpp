#pragma once

#include "core/fix/fix.hpp"
#include "tests/core/support/stories.hpp"

namespace fixed {

inline const std::string path = "/game/act.dialogue.md";

inline std::vector<dlg::Fix> fixes(const dlg::Script& script, const dlg::Diagnostic& diagnostic,
                                   const dlg::World& world = {}) {
  return dlg::fixes_for({path, script.snapshot(), script.index(), world}, diagnostic);
}

inline std::string with_ending(std::string_view text, std::string_view ending) {
  std::string saved;
  for (const char c : text) {
    saved += c == '\n' ? ending : std::string_view(&c, 1);
  }
  return saved;
}

// The script after each fix for its first finding with that code, with a "!" before those that are certain.
inline std::vector<std::string> outcomes(std::string_view code, const std::string& text, const dlg::World& world = {}) {
  const dlg::Script script(text);
  for (const dlg::Diagnostic& found : code == "falls-through" || code == "split-menu" || code == "foreign-jump"
                                          ? background_lints(world_of(text))
                                          : script.diagnostics()) {
    if (found.code() == code) {
      std::vector<std::string> texts;
      for (const dlg::Fix& fix : fixes(script, found, world)) {
        texts.push_back((fix.is_certain ? "!" : "") + dlg::apply_edits(text, fix.edits));
      }
      return texts;
    }
  }
  return {"no such finding"};
}

template <typename Texts>
std::string listed(const Texts& texts) {
  std::string list;
  for (const auto& text : texts) {
    list.append("«").append(text).append("»");
  }
  return list;
}

// That these are all the fixes, in this order, with each kind of line ending.
inline void check(std::string_view code, std::string_view text, std::initializer_list<std::string_view> expected) {
  for (const std::string_view ending : {"\n", "\r\n", "\r"}) {
    const std::string found = listed(outcomes(code, with_ending(text, ending)));
    const std::string wanted = with_ending(listed(expected), ending);
    CHECK_EQ(found, wanted);
    if (found != wanted || text.find('\n') == std::string_view::npos) {
      return;
    }
  }
}

}  // namespace fixed
