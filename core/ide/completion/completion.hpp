#pragma once

#include "core/ide/completion/item.hpp"
#include "core/ide/completion/site.hpp"
#include "core/ide/viewpoint.hpp"

namespace dlg::completion {

constexpr std::size_t max_items = 1000;

struct Offer {
  // The best first.
  Items items;
  // They were chosen by what is typed, so more typing needs a new offer.
  bool is_partial = false;
};

// Reads the whole script, and the digests of others.
Offer complete(const Viewpoint& from, const Site& site);

// At most `max_items` of those that fit what is typed.
Items narrowed(Items items, std::string_view typed);

// Whether most of what belongs at the site may come from other scripts.
bool needs_project(const Site& site);

}  // namespace dlg::completion
