#include "core/ide/completion/completion.hpp"

#include <algorithm>
#include <map>

#include "core/ide/completion/offers.hpp"
#include "core/ide/hover/rule_wording.hpp"
#include "core/ide/search_pattern.hpp"
#include "core/syntax/grammar.hpp"

namespace dlg::completion {
namespace {

Items items_at(const Viewpoint& from, const Site& site) {
  switch (site.want) {
    case Want::speaker:
      return offer_speakers(from, site);
    case Want::id:
      return offer_ids(from, site);
    case Want::tag:
      return offer_tags(from, site);
    case Want::reserved_tag:
      return {
          {std::string(default_tag), ItemKind::keyword, "says every line that names nobody", std::string(default_tag)}};
    case Want::tag_value:
      return offer_tag_values(from, site);
    case Want::link:
      return offer_links(from, site);
    case Want::target:
      return offer_targets(from, site);
    case Want::anchor:
      return offer_anchors(from, site);
    case Want::code:
      return offer_code(from, site);
    case Want::command_name:
      return offer_command_names(from, site);
    case Want::argument:
      return offer_arguments(from, site);
  }
  return {};
}

std::string meaning_of(const Game& game, const Item& item) {
  Markup markup(MarkupKind::plain);
  if (item.kind == ItemKind::key) {
    describe_key_meaning(game, item.entry, markup);
  } else {
    describe_command_meaning(game, item.entry, {}, markup);
  }
  return markup.text();
}

}  // namespace

// Keywords are few, and stay whatever else has to go.
Items narrowed(Items items, std::string_view typed) {
  const SearchPattern pattern(typed);
  std::map<SearchPattern::Fit, Items> by_fit;
  for (Item& item : items) {
    if (const std::optional<SearchPattern::Fit> fit = pattern.fit(item.filter.empty() ? item.label : item.filter)) {
      by_fit[item.kind == ItemKind::keyword ? SearchPattern::Fit::whole : *fit].push_back(std::move(item));
    }
  }
  items.clear();
  for (auto& [fit, fitting] : by_fit) {
    std::ranges::move(fitting, std::back_inserter(items));
  }
  items.resize(std::min(items.size(), max_items));
  return items;
}

Offer complete(const Viewpoint& from, const Site& site) {
  Offer offer{items_at(from, site), site.want == Want::speaker || site.want == Want::link};
  std::ranges::stable_sort(offer.items, {}, &Item::rank);
  if (offer.items.size() > max_items) {
    offer = {narrowed(std::move(offer.items), site.typed), /*is_partial=*/true};
  }
  // An opening quote or bracket changes what there is to offer, or how it is found.
  offer.is_partial = offer.is_partial || (site.typed.empty() && site.want != Want::anchor);
  for (Item& item : offer.items) {
    item.text = site.opener + item.text + site.closer;
    item.snippet = item.snippet.empty() ? "" : site.opener + item.snippet + site.closer;
    if (!item.entry.empty()) {
      item.documentation = meaning_of(*from.snapshot().config.editor->game, item);
    }
  }
  return offer;
}

bool needs_project(const Site& site) {
  return site.want == Want::tag || site.want == Want::link || site.want == Want::target || site.want == Want::code ||
         site.want == Want::command_name;
}

}  // namespace dlg::completion
