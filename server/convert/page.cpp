#include "server/convert/page.hpp"

#include <algorithm>

#include "core/world/paths.hpp"
#include "protocol/codec.hpp"

namespace server {
namespace {

std::string with_replaced(std::string_view text, std::string_view marks,
                          std::initializer_list<std::string_view> spellings) {
  std::string replaced;
  for (const char& c : text) {
    const std::size_t mark = marks.find(c);
    replaced += mark != std::string_view::npos ? std::data(spellings)[mark] : std::string_view(&c, 1);
  }
  return replaced;
}

}  // namespace

std::string page_head(const dlg::Story& story, dlg::Scope scope, const std::string& title, bool debug) {
  dlg::Draft draft = dlg::draft_of(story, scope);
  const PageStory held{std::move(draft.files), draft.start, scope == dlg::Scope::following, debug};
  // With no `<` in it, no text can end its element or start another.
  std::string head(page_opening);
  head.append("<title>").append(with_replaced(title.empty() ? dlg::title_of(story) : title, "<&", {"&lt;", "&amp;"}));
  head.append("</title>\n<script type=\"application/json\" id=\"story\">");
  return head.append(with_replaced(lsp::to_json(held), "<", {"\\u003c"})).append("</script>\n");
}

std::optional<std::string> note_on_page(const dlg::Story& story) {
  const auto leaves = [&](dlg::StepRef jump) {
    return dlg::names_script(dlg::split_target(story.places.step(jump).node.value()).file);
  };
  if (story.follows || std::ranges::none_of(story.places.detours, leaves)) {
    return std::nullopt;
  }
  return "The page holds one script, and passes over its jumps to others. To take them, name the first script under "
         "[story] in dialogue-lsp.toml.";
}

}  // namespace server
