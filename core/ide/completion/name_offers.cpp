// Speakers, ids and tags.

#include <algorithm>
#include <set>

#include "core/check/script_index.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/ide/completion/offers.hpp"
#include "core/ide/completion/vocabulary.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg::completion {
namespace {

constexpr std::string_view configured_detail = "in dialogue.toml";

// Each name once, in quotes where it needs them or they have been opened.
class NameItems {
 public:
  NameItems(const Site& site, ItemKind kind) : is_quoted_(site.typed.starts_with('"')), kind_(kind) {}

  void add(const std::string& name, std::string_view detail, Rank rank = Rank::likely) {
    const std::optional<std::string> written = written_name(name);
    if (!written || !seen_.insert(name).second) {
      return;
    }
    const std::string text = is_quoted_ ? as_string(name) : *written;
    items_.push_back({name, kind_, std::string(detail), text, rank, is_quoted_ ? text : ""});
  }

  void add(const std::vector<Word>& words) {
    for (const Word& word : words) {
      add(word.name, word.usage(), word.uses_here > 0 ? Rank::best : Rank::possible);
    }
  }

  Items take() { return std::move(items_); }

 private:
  bool is_quoted_;
  ItemKind kind_;
  std::set<std::string> seen_;
  Items items_;
};

const std::vector<ConfiguredSpeaker>& configured_speakers(const Viewpoint& from) {
  return from.snapshot().config.compiler->speakers;
}

// Narration starts where a speaker does, so only the start of a name, or of a later word in it, calls one up.
bool is_called_up(const std::string& name, std::string_view typed) {
  if (typed == "\"") {
    return !is_identifier(name);
  }
  typed.remove_prefix(typed.starts_with('"') ? 1 : 0);
  return fold_case(name).starts_with(fold_case(typed)) || name.find(" " + std::string(typed)) != std::string::npos;
}

Item id_item(const Identity& speaker) {
  return {"@" + speaker.id, ItemKind::speaker, speaker.name.value_or("has no name yet"), "@" + speaker.id};
}

// The speakers that have an id which a prefix can hold, but for the one that the typing itself has made.
std::vector<Identity> identified_speakers(const Snapshot& snapshot, const Site& site) {
  const ScriptIndex index(snapshot);
  std::vector<Identity> speakers;
  for (const Cast::Member& member : index.speakers().cast().members()) {
    if (!is_identifier(member.identity.id)) {
      continue;
    }
    const bool is_being_typed = member.identified_at != Cast::in_settings &&
                                snapshot.chunks.node(member.identified_at).range().contains(site.range.begin);
    if (!is_being_typed || (member.identity.name && !site.owner)) {
      speakers.push_back(member.identity);
    }
  }
  return speakers;
}

}  // namespace

Items offer_speakers(const Viewpoint& from, const Site& site) {
  std::vector<Word> words = Vocabulary(from, site, {SymbolKind::speaker}).words(SymbolKind::speaker);
  const auto elsewhere = std::ranges::find(words, 0U, &Word::uses_here);
  NameItems names(site, ItemKind::speaker);
  names.add({words.begin(), elsewhere});
  for (const ConfiguredSpeaker& speaker : configured_speakers(from)) {
    names.add(speaker.name.value, configured_detail);
  }
  names.add({elsewhere, words.end()});
  Items items = names.take();
  std::erase_if(items, [&](const Item& item) { return !is_called_up(item.label, site.typed); });
  if (site.typed.empty()) {
    std::ranges::transform(identified_speakers(from.snapshot(), site), std::back_inserter(items), id_item);
  }
  return items;
}

Items offer_ids(const Viewpoint& from, const Site& site) {
  std::vector<Identity> speakers = identified_speakers(from.snapshot(), site);
  if (site.owner) {
    // Any other id would be a conflict.
    const bool has_id = std::ranges::find(speakers, site.owner, &Identity::name) != speakers.end();
    std::erase_if(speakers,
                  [&](const Identity& speaker) { return speaker.name != (has_id ? site.owner : std::nullopt); });
  }
  Items items;
  std::ranges::transform(speakers, std::back_inserter(items), id_item);
  return items;
}

Items offer_tags(const Viewpoint& from, const Site& site) {
  NameItems names(site, ItemKind::tag);
  names.add(Vocabulary(from, site, {SymbolKind::tag}).words(SymbolKind::tag));
  for (const ConfiguredSpeaker& speaker : configured_speakers(from)) {
    for (const ConfiguredTag& tag : speaker.tags) {
      names.add(tag.name.value, configured_detail);
    }
  }
  return names.take();
}

Items offer_tag_values(const Viewpoint& from, const Site& site) {
  NameItems names(site, ItemKind::value);
  for (const ChunkRef chunk : from.snapshot().chunks) {
    for (const NodeRef node : chunk.nodes()) {
      // An id that is taken is the one value that cannot be meant.
      if (node.is(Kind::tag) && !node.has(Flag::line_id) && node.value() == *site.owner &&
          !node.range().contains(site.range.begin)) {
        if (const std::optional<NodeRef> value = node.child(Kind::tag_value)) {
          names.add(std::string(value->value()), "");
        }
      }
    }
  }
  for (const ConfiguredSpeaker& speaker : configured_speakers(from)) {
    for (const ConfiguredTag& tag : speaker.tags) {
      if (tag.name.value == site.owner && tag.value) {
        names.add(*tag.value, configured_detail);
      }
    }
  }
  return names.take();
}

}  // namespace dlg::completion
