#include "core/studio/translation.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/fix/line_ids.hpp"
#include "core/fix/safe_edits.hpp"
#include "core/markdown/limits.hpp"
#include "core/studio/source_text.hpp"
#include "core/studio/translated_speech.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/conflict_marks.hpp"
#include "core/text/wording.hpp"
#include "core/world/paths.hpp"
#include "core/world/story_start.hpp"

namespace dlg {
namespace {

using Cause = Untranslated::Cause;

class ScriptTranslator {
 public:
  ScriptTranslator(std::string place, const ScriptModel& script, TranslatedStory& story)
      : place_(std::move(place)), script_(script), story_(story) {}

  std::string translate(const Catalog& catalog, Executor executor) && {
    const auto first_report = std::ssize(story_.untranslated);
    for_each_row(script_, {}, [&](const SheetRow& row) {
      ++story_.lines;
      if (const Translation* translation = translation_for(row, catalog)) {
        replace(row, translation->text);
      }
    });
    for (const Range range : drop_unsafe(script_.text, edits_, Keep::flow, executor)) {
      report(rows_.at(range.begin), Cause::faulty, "The translation would change how the script is read.");
    }
    std::stable_sort(story_.untranslated.begin() + first_report, story_.untranslated.end(),
                     [](const Untranslated& a, const Untranslated& b) { return a.line < b.line; });
    return apply_edits(script_.text.text(), edits_);
  }

 private:
  void report(std::uint32_t line, Cause cause, std::string message) {
    story_.untranslated.push_back({place_, line, cause, std::move(message)});
  }

  const Translation* translation_for(const SheetRow& row, const Catalog& catalog) {
    if (row.id.empty()) {
      report(row.line, Cause::no_id, "This line has no id, so it has no translation.");
      return nullptr;
    }
    const auto found = catalog.find(row.id);
    const Translation* translation = nullptr;
    if (found != catalog.end()) {
      const auto own = std::ranges::find(found->second, row.source, &Translation::source);
      translation = own != found->second.end() ? &*own : &found->second.front();
    }
    if (translation == nullptr || trim(on_one_row(translation->text)).empty()) {
      report(row.line, Cause::missing, "The translation of " + excerpt(row.id) + " is missing.");
    } else if (translation->source != row.source) {
      report(row.line, Cause::outdated,
             "The translation of " + excerpt(row.id) + " was made for older words: " + in_quotes(translation->source));
    } else if (translation->is_fuzzy) {
      report(row.line, Cause::fuzzy, "The translation of " + excerpt(row.id) + " is marked fuzzy.");
    } else {
      return translation;
    }
    return nullptr;
  }

  void replace(const SheetRow& row, const std::string& translation) {
    if (translation == row.source) {
      return;
    }
    const Line& line = *row.origin;
    const std::vector<NodeRef> passage = line.passage(script_.flow);
    const Range range = range_of_passage(passage);
    const std::optional<NodeRef> jump = line.node.child(Kind::jump);
    const bool opens_line = !line.node.child(Kind::prefix) && !(jump && jump->range().contains(range));
    TranslatedSpeech speech = translation.size() > markdown::max_leaf_bytes
                                  ? TranslatedSpeech{.fault = "is longer than a paragraph may be"}
                                  : speech_for(translation, passage, opens_line);
    if (!speech.fault.empty()) {
      report(row.line, Cause::faulty, "The translation of " + excerpt(row.id) + " " + speech.fault + ".");
      return;
    }
    edits_.push_back({range, std::move(speech.text.append(space_after_tag(line, range.end)))});
    rows_.emplace(range.begin, row.line);
  }

  std::string place_;
  const ScriptModel& script_;
  TranslatedStory& story_;
  std::vector<TextEdit> edits_;
  // The line of each edit, by its start.
  std::map<Offset, std::uint32_t> rows_;
};

// A jump that leads nowhere is left to do so in the copy too.
std::map<std::string, ModelPtr> scripts_from(const World& world, std::vector<std::string> pending) {
  std::map<std::string, ModelPtr> scripts;
  while (!pending.empty()) {
    const std::string path = std::move(pending.back());
    pending.pop_back();
    const ModelPtr script = scripts.contains(path) ? nullptr : world.model(path);
    if (!script) {
      if (!scripts.contains(path) && world.files.exists(path)) {
        throw std::invalid_argument(std::string(file_name(path)) +
                                    " cannot be read as a script. Check that file first.");
      }
      continue;
    }
    scripts.emplace(path, script);
    if (std::optional<std::string> start = story_start(script->text.config, path)) {
      pending.push_back(std::move(*start));
    }
    for (const Digest::Link& link : digest_of(script->text, world.encoding).links) {
      if (names_script(link.file)) {
        pending.push_back(resolve_path(path, link.file));
      }
    }
  }
  return scripts;
}

void check_fit_to_copy(const std::string& path, const std::map<std::string, ModelPtr>& scripts, const Layout& layout) {
  const Snapshot& text = scripts.at(path)->text;
  if (text.config.standing == Standing::unreadable) {
    throw std::invalid_argument(std::string(unreadable_settings) + ", so the story is not known.");
  }
  if (!conflict_marks(text.text()).empty()) {
    throw std::invalid_argument(layout.place_of(path) + " has a merge conflict, which must be resolved first.");
  }
  for (const Digest::Link& link : digest_of(text, Encoding::utf8).links) {
    if (names_script(link.file) && scripts.contains(resolve_path(path, link.file))) {
      layout.check_jump(path, link.file);
    }
  }
}

}  // namespace

bool TranslatedStory::has_faults() const {
  return std::ranges::count(untranslated, Cause::faulty, &Untranslated::cause) > 0;
}

std::string TranslatedStory::summary() const {
  // In the order of Cause.
  constexpr std::array causes{"missing", "fuzzy", "made for older words", "with no id", "faulty"};
  std::vector<std::string> counts;
  for (std::size_t i = 0; i < causes.size(); ++i) {
    if (const auto count = std::ranges::count(untranslated, static_cast<Cause>(i), &Untranslated::cause); count > 0) {
      counts.push_back(format_count(count) + " " + causes.at(i));
    }
  }
  const std::size_t done = lines - untranslated.size();
  // Rounded down, so that 100% means every line.
  return "Translated " + format_count(done) + " of " + count_of(lines, "line") + " (" +
         std::to_string(lines == 0 ? 100 : 100 * std::uint64_t{done} / lines) + "%)." +
         (counts.empty() ? "" : " Left as written: " + list_in_words(counts, " and ") + ".");
}

TranslatedStory translate(const World& world, std::vector<std::string> scripts, const Catalog& catalog, Layout layout) {
  const std::map<std::string, ModelPtr> models = scripts_from(world, std::move(scripts));
  for (const auto& [path, script] : models) {
    layout.include(path, script->text.config);
  }
  TranslatedStory story;
  const auto add = [&](const std::string& path, std::string text) {
    if (!path.empty()) {
      story.files[layout.place_of(path)] = std::move(text);
      story.originals[layout.place_of(path)] = path;
    }
  };
  for (const auto& [path, script] : models) {
    check_fit_to_copy(path, models, layout);
    const Config& config = script->text.config;
    add(path, ScriptTranslator(layout.place_of(path), *script, story).translate(catalog, world.executor));
    add(config.compiler->path, config.compiler->text);
    add(config.editor->path, config.editor->text);
  }
  story.files.try_emplace(std::string(editor_settings_name),
                          "# This file makes the translation a game of its own, so that its ids are no copies.\n");
  return story;
}

}  // namespace dlg
