#include "server/files/spellings.hpp"

#include <algorithm>

#include "core/text/looks.hpp"
#include "core/text/unicode.hpp"
#include "server/files/disk.hpp"

namespace server {
namespace {

// Spares listing the folder where the disk is seen to mind case, and there is no accent that it could take otherwise.
bool may_be_misspelt(const lsp::Uri& folder, std::string_view name) {
  std::string swapped(name);
  for (char& c : swapped) {
    c = static_cast<char>(c ^ (dlg::is_ascii_letter(static_cast<unsigned char>(c)) ? 'a' - 'A' : 0));
  }
  const bool is_ascii = std::ranges::all_of(name, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  return (!is_ascii || is_there(folder.child(swapped))) && is_there(folder.child(name));
}

}  // namespace

lsp::Uri Spellings::on_disk(const lsp::Uri& place) {
  const lsp::Uri here = in_folder_on_disk(place);
  const std::optional<lsp::Uri> folder = here.parent();
  return folder && may_be_misspelt(*folder, here.name()) ? look_alike(here).value_or(here) : here;
}

lsp::Uri Spellings::in_folder_on_disk(const lsp::Uri& place) {
  const std::optional<lsp::Uri> folder = place.parent();
  if (!folder || !platform::has_files_at(place)) {
    return place;
  }
  const std::lock_guard lock(mutex_);
  auto known = folders_.find(*folder);
  known = known != folders_.end() ? known : folders_.emplace(*folder, on_disk(*folder)).first;
  return known->second == *folder ? place : known->second.child(place.name());
}

std::optional<lsp::Uri> Spellings::look_alike(const lsp::Uri& place) {
  const std::optional<lsp::Uri> folder = place.parent();
  if (!folder) {
    return std::nullopt;
  }
  const std::string name(place.name());
  const Listing& listing = listing_of(*folder);
  const auto found = listing.find(dlg::look_of(name));
  if (found == listing.end()) {
    return std::nullopt;
  }
  const auto distance = [&](const std::string& other) {
    return std::pair(other != name, dlg::fold_case(other) != dlg::fold_case(name));
  };
  const std::string& nearest = *std::ranges::min_element(found->second, {}, distance);
  return nearest == name ? place : folder->child(nearest);
}

const Spellings::Listing& Spellings::listing_of(const lsp::Uri& folder) {
  const std::lock_guard lock(mutex_);
  const auto [listing, is_new] = listings_.try_emplace(folder);
  if (is_new) {
    for (platform::FolderEntry& entry : list_folder(folder).entries) {
      listing->second[dlg::look_of(entry.name)].insert(std::move(entry.name));
    }
  }
  return listing->second;
}

}  // namespace server
