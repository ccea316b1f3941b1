#include "server/editor/what_if_messages.hpp"

#include "protocol/codec.hpp"

namespace server {

dlg::WhatIf what_if_in(const std::optional<std::string>& from, const std::optional<TypedValues>& set) {
  dlg::WhatIf what_if{.from = from.value_or("")};
  what_if.from.erase(0, what_if.from.starts_with('#') ? 1 : 0);
  for (const auto& [key, value] : set.value_or(TypedValues())) {
    using Kind = lsp::Json::Kind;
    lsp::expect(value.is(Kind::string) || value.is(Kind::number) || value.is(Kind::boolean), key,
                "a string, a number, true or false");
    what_if.settings.emplace_back(key, value.is(Kind::string) ? value.text : lsp::to_json(value));
  }
  return what_if;
}

WhatIfState::WhatIfState(std::string uri, std::string story_uri, const dlg::StudiedStory* linked, std::string_view path)
    : text_document{std::move(uri)}, story(std::move(story_uri)) {
  if (linked == nullptr) {
    return;
  }
  const dlg::WhatIf& what_if = linked->what_if;
  if (!what_if.from.empty()) {
    const std::optional<dlg::ScriptId> script = linked->places.find(path);
    from = script ? linked->from_as_seen_in(*script) : what_if.from;
    place = linked->follows ? std::optional(what_if.from) : std::nullopt;
  }
  set = {what_if.settings.begin(), what_if.settings.end()};
  player = what_if.player.empty() ? std::nullopt : std::optional(what_if.player);
  std::ranges::transform(linked->overwrites, std::back_inserter(notes), &dlg::Overwrite::message);
}

}  // namespace server
