#pragma once

// What there is to offer at each kind of site, before the site's opener and closer go around it.

#include "core/ide/completion/item.hpp"
#include "core/ide/completion/site.hpp"
#include "core/ide/viewpoint.hpp"

namespace dlg::completion {

Items offer_speakers(const Viewpoint& from, const Site& site);
Items offer_ids(const Viewpoint& from, const Site& site);
Items offer_tags(const Viewpoint& from, const Site& site);
Items offer_tag_values(const Viewpoint& from, const Site& site);

Items offer_links(const Viewpoint& from, const Site& site);
Items offer_targets(const Viewpoint& from, const Site& site);
Items offer_anchors(const Viewpoint& from, const Site& site);

Items offer_code(const Viewpoint& from, const Site& site);
Items offer_command_names(const Viewpoint& from, const Site& site);
Items offer_arguments(const Viewpoint& from, const Site& site);

}  // namespace dlg::completion
