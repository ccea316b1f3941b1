#include "core/config/compiler_settings.hpp"

#include <array>
#include <utility>

#include "core/config/settings_checker.hpp"
#include "core/config/toml.hpp"
#include "core/text/looks.hpp"

namespace dlg {
namespace {

template <std::size_t Size>
using Words = std::array<std::string_view, Size>;

// In the order of `Unmodeled`.
constexpr Words<7> unmodeled_names{"code-block", "thematic-break", "table", "link-reference-definition",
                                   "raw-html",   "autolink",       "other"};

// A key belongs to the header above it, so one that is added at the end of the file lands in the wrong table.
constexpr std::array<SettingsChecker::Home, 14> compiler_homes{{
    {"mode", "to the top of the file, above every [header]"},
    {"name", "under a [[speakers]] header"},
    {"id", "under a [[speakers]] header"},
    {"default", "under a [[speakers]] header"},
    {"tags", "under a [[speakers]] header"},
    {"disable", "under [diagnostics]"},
    {"unmodeled", "into the header [markdown.unmodeled]"},
    {"code-block", "under [markdown.unmodeled]"},
    {"thematic-break", "under [markdown.unmodeled]"},
    {"table", "under [markdown.unmodeled]"},
    {"link-reference-definition", "under [markdown.unmodeled]"},
    {"raw-html", "under [markdown.unmodeled]"},
    {"autolink", "under [markdown.unmodeled]"},
    {"other", "under [markdown.unmodeled]"},
}};

class Reader {
 public:
  explicit Reader(CompilerSettings& settings) : settings_(settings) {}

  std::vector<Diagnostic> read(const TomlNode& root) {
    checker_.check_keys(root, Words<4>{"mode", "speakers", "markdown", "diagnostics"}, compiler_settings_name,
                        compiler_homes);
    if (const TomlNode* mode = root.find("mode")) {
      checker_.choose(*mode, Words<2>{"best-effort", "stage-boundary"});
    }
    if (const TomlNode* speakers =
            entry(root, "speakers", TomlNode::Kind::list, "[[speakers]], once above each speaker")) {
      for (const TomlNode& speaker : speakers->children) {
        read_speaker(speaker);
      }
    }
    if (const TomlNode* markdown = entry(root, "markdown", TomlNode::Kind::table, "[markdown.unmodeled]")) {
      read_markdown(*markdown);
    }
    if (const TomlNode* diagnostics = entry(root, "diagnostics", TomlNode::Kind::table, "[diagnostics]")) {
      read_diagnostics(*diagnostics);
    }
    return checker_.take_diagnostics();
  }

 private:
  // An optional entry, if it is there and of the right kind.
  const TomlNode* entry(const TomlNode& table, std::string_view key, TomlNode::Kind kind, std::string_view example) {
    const TomlNode* found = table.find(key);
    return found != nullptr && checker_.expect(*found, kind, key, example) ? found : nullptr;
  }

  std::optional<Setting> filled_text(const TomlNode* value, std::string_view what, std::string_view example) {
    if (value == nullptr || !checker_.expect_filled_text(*value, what, example)) {
      return std::nullopt;
    }
    return Setting{value->text, value->range};
  }

  void read_speaker(const TomlNode& table) {
    if (!checker_.expect(table, TomlNode::Kind::table, "a speaker", R"({ name = "Mira" })")) {
      return;
    }
    checker_.check_keys(table, Words<4>{"name", "id", "default", "tags"}, "a speaker", compiler_homes);
    const std::optional<Setting> name = filled_text(
        checker_.require(table, "name", R"(This speaker has no name, so no script can use it. Add one: name = "Mira")"),
        "a speaker's name", R"(name = "Mira")");
    ConfiguredSpeaker speaker{.id = filled_text(table.find("id"), "a speaker's id", R"(id = "mira")")};
    if (speaker.id) {
      checker_.doubt_marks(speaker.id->value, speaker.id->range, "@");
    }
    if (const TomlNode* tags = entry(table, "tags", TomlNode::Kind::list, R"(tags = ["cook", "age=30"])")) {
      for (const TomlNode& tag : tags->children) {
        read_tag(tag, speaker.tags);
      }
    }
    for (const ConfiguredTag& tag : speaker.tags) {
      // A tag may well end in #, as a musical key does.
      if (tag.name.value.starts_with('#')) {
        checker_.doubt_marks(tag.name.value, tag.name.range, "#");
      }
    }
    const TomlNode* is_default = entry(table, "default", TomlNode::Kind::boolean, "default = true");
    if (name) {
      speaker.name = *name;
      speaker.is_default = is_default != nullptr && is_default->boolean && claim_default(*name, *is_default);
      settings_.speakers.push_back(std::move(speaker));
    }
  }

  bool claim_default(const Setting& name, const TomlNode& claim) {
    const Range range{claim.key_range.begin, claim.range.end};
    if (!first_default_) {
      first_default_ = Setting{excerpt(name.value), range};
      return true;
    }
    const std::string message = first_default_->value + " is already the default speaker, so " + excerpt(name.value) +
                                " cannot be. Remove default = true from one of them.";
    checker_.report(range, message).related = Related{first_default_->range, "The first default speaker"};
    return false;
  }

  void read_tag(const TomlNode& tag, std::vector<ConfiguredTag>& tags) {
    if (tag.kind == TomlNode::Kind::table) {
      constexpr std::string_view example = R"({ name = "age", value = "30" })";
      checker_.check_keys(tag, Words<2>{"name", "value"}, "a tag");
      const std::optional<Setting> name = filled_text(
          checker_.require(tag, "name", "This tag has no name. Write it like this: " + std::string(example)),
          "a tag's name", example);
      const TomlNode* value = entry(tag, "value", TomlNode::Kind::text, example);
      if (name) {
        tags.push_back({*name, value != nullptr ? std::optional(value->text) : std::nullopt});
      }
    } else if (checker_.expect_filled_text(tag, "a tag", R"("cook" or "age=30")")) {
      const std::size_t equals = tag.text.find('=');
      if (equals == 0) {
        checker_.report(tag.range, R"(This tag has no name before its =. Write it like this: "age=30")");
      } else {
        tags.push_back({{tag.text.substr(0, equals), tag.range},
                        equals != std::string::npos ? std::optional(tag.text.substr(equals + 1)) : std::nullopt});
      }
    }
  }

  void read_markdown(const TomlNode& markdown) {
    checker_.check_keys(markdown, Words<1>{"unmodeled"}, "[markdown]", compiler_homes);
    const TomlNode* unmodeled = entry(markdown, "unmodeled", TomlNode::Kind::table, "[markdown.unmodeled]");
    if (unmodeled == nullptr) {
      return;
    }
    checker_.check_keys(*unmodeled, unmodeled_names, "[markdown.unmodeled]", compiler_homes);
    constexpr Words<2> handlings{"keep", "ignore"};
    for (std::size_t index = 0; index < unmodeled_names.size(); ++index) {
      const TomlNode* value = unmodeled->find(unmodeled_names[index]);
      const std::optional<std::size_t> choice = value != nullptr ? checker_.choose(*value, handlings) : std::nullopt;
      if (choice && handlings[*choice] == "keep") {
        settings_.ignored.erase(static_cast<Unmodeled>(index));
      } else if (choice) {
        settings_.ignored.insert(static_cast<Unmodeled>(index));
      }
    }
  }

  void read_diagnostics(const TomlNode& diagnostics) {
    checker_.check_keys(diagnostics, Words<1>{"disable"}, "[diagnostics]", compiler_homes);
    if (const TomlNode* codes = entry(diagnostics, "disable", TomlNode::Kind::list, R"(disable = ["DLG1116"])")) {
      for (const TomlNode& code : codes->children) {
        if (checker_.expect(code, TomlNode::Kind::text, "a code", R"("DLG1116")")) {
          disable(code);
        }
      }
    }
  }

  void disable(const TomlNode& code) {
    const std::optional<Rule> rule = find_rule(code.text);
    const std::string quoted = in_quotes(code.text);
    if (!rule) {
      const bool lacks_prefix = find_rule("DLG" + code.text).has_value();
      checker_.report(code.range, quoted + " is not one of DialogueDown's codes. " +
                                      (lacks_prefix ? "Did you mean \"DLG" + code.text + "\"?"
                                                    : R"(Copy the code from a warning, such as "DLG1116".)"));
    } else if (info(*rule).origin != Origin::compiler) {
      checker_.report(code.range,
                      quoted + " comes from dialogue-lsp, and the compiler would refuse it here. Remove it.");
    } else if (info(*rule).severity == Severity::error) {
      checker_.report(code.range, quoted + " is an error, and only warnings and notes can be switched off. Remove it.");
    } else {
      settings_.disabled.insert(*rule);
    }
  }

  CompilerSettings& settings_;
  SettingsChecker checker_;
  // The speaker's name, and where it is made the default.
  std::optional<Setting> first_default_;
};

// The compiler takes these without a word, and lets the first entry win.
std::optional<Diagnostic> clash_of(const ConfiguredSpeaker& speaker, const Identity& identity, const Cast& cast) {
  const Cast::Binding binding = cast.binding(identity, Cast::in_settings);
  const std::optional<std::string> twin = cast.configured_like(speaker.name.value);
  const auto warning = [](Range range, std::string message) {
    Diagnostic clash(Rule::invalid_config, range, {std::move(message)});
    clash.severity = Severity::warning;
    return clash;
  };
  if (binding.conflict == Rule::second_id) {
    return warning(speaker.id->range, excerpt(speaker.name.value) + " already has the id " +
                                          in_quotes(binding.member->identity.id) + ", so @" + excerpt(identity.id) +
                                          " will not mean them. Keep one entry for each speaker.");
  }
  if (binding.conflict) {
    const std::string owner = cast.binding({.id = identity.id}, Cast::in_settings).member->identity.display();
    return warning(speaker.id->range, "@" + excerpt(identity.id) + " already means " + excerpt(owner) +
                                          ", who gets all of its lines. Give " + excerpt(speaker.name.value) +
                                          " another id.");
  }
  if (twin && binding.member == nullptr) {
    return warning(speaker.name.range,
                   "An entry above has a name that looks the same, but the game takes them for two." +
                       how_they_differ(*twin, speaker.name.value));
  }
  return std::nullopt;
}

void bind_speakers(CompilerSettings& settings, std::vector<Diagnostic>& diagnostics) {
  const auto cast = std::make_shared<Cast>();
  for (const ConfiguredSpeaker& speaker : settings.speakers) {
    const Identity identity{speaker.name.value, speaker.id ? speaker.id->value : ""};
    if (std::optional<Diagnostic> clash = clash_of(speaker, identity, *cast)) {
      diagnostics.push_back(std::move(*clash));
    }
    cast->bind(identity, Cast::in_settings);
    if (speaker.is_default && !settings.default_speaker) {
      settings.default_speaker = identity;
    }
  }
  settings.cast = cast;
  sort_diagnostics(diagnostics);
}

}  // namespace

std::string_view setting_name(Unmodeled kind) { return unmodeled_names.at(static_cast<std::size_t>(kind)); }

std::shared_ptr<const CompilerSettings> default_compiler_settings() {
  static const auto defaults = std::make_shared<const CompilerSettings>();
  return defaults;
}

SettingsReading<CompilerSettings> read_compiler_settings(std::string path, std::string text) {
  const std::variant<TomlNode, Diagnostic> parsed = parse_toml(text);
  if (const auto* mistake = std::get_if<Diagnostic>(&parsed)) {
    return {nullptr, {*mistake}};
  }
  auto settings = std::make_shared<CompilerSettings>();
  settings->path = std::move(path);
  settings->text = std::move(text);
  std::vector<Diagnostic> diagnostics = Reader(*settings).read(std::get<TomlNode>(parsed));
  bind_speakers(*settings, diagnostics);
  return {std::move(settings), std::move(diagnostics)};
}

}  // namespace dlg
