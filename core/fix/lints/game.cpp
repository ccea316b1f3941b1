// For names that dialogue-lsp.toml does not describe, or describes otherwise.

#include <algorithm>

#include "core/check/lints/game_lints.hpp"
#include "core/fix/lints/lints.hpp"
#include "core/fix/refactor/introductions.hpp"
#include "core/syntax/symbol.hpp"
#include "core/text/looks.hpp"

namespace dlg {

void fix_game_name(FixSite& site) {
  const std::optional<NodeRef> command = site.find(Kind::command);
  for (const Misfit& misfit :
       command ? binding_of(*command, *site.snapshot.config.editor->game).misfits : std::vector<Misfit>()) {
    const NodeRef argument = misfit.meant ? *std::next(command->children().begin(), *misfit.argument) : *command;
    if (const std::optional<Range> written = argument.value_range();
        misfit.meant && argument.range() == site.range && written) {
      site.offer("Change to " + excerpt(*misfit.meant), {{*written, *misfit.meant}});
    }
  }
  const auto use = std::ranges::find_if(
      site.path, [&](NodeRef node) { return node.range() == site.range && symbol_kind(node).has_value(); });
  const bool is_described = site.diagnostic.rule == Rule::wrong_type;
  if (use == site.path.end() || (is_described && use->is(Kind::command))) {
    return;
  }
  const std::optional<std::string_view> meant = nearest_described(*use, *site.snapshot.config.editor->game);
  if (const std::optional<Range> written = use->value_range(); meant && written) {
    site.add(Fix{"Change to " + excerpt(*meant), {{*written, std::string(*meant)}}});
  }
  // An entry that only looks like another would be a trap for good.
  if (!is_described && !(meant && look_of(*meant, Case::counts) == look_of(use->value(), Case::counts))) {
    site.add(describe_in_settings(site.context, *use));
  }
}

void fix_logic_in_key(FixSite& site) {
  if (const std::optional<NodeRef> guard = site.find(Kind::guard)) {
    site.add(describe_as_test(site.context, *guard));
  }
}

}  // namespace dlg
