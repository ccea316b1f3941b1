#include <array>

#include "core/config/settings_editor.hpp"
#include "core/fix/codes/codes.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/similar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

void offer_unindenting(FixSite& site) {
  const Range line = line_around(site.snapshot, site.range.begin);
  const std::string source = site.snapshot.text(site.range);
  if (source.starts_with("```") || source.starts_with("~~~") ||
      !is_margin(site.snapshot, {line.begin, site.range.begin})) {
    return;
  }
  const Offset text = with_blanks(site.snapshot, {site.range.begin, site.range.begin}).end;
  const Range lines{line.begin, site.range.end};
  site.offer("Remove the indent, so that it plays",
             {{lines, with_margin(site.snapshot.text(lines), site.snapshot.text({line.begin, text}),
                                  margin_at(site.snapshot, site.range.begin))}});
}

void offer_keeping(FixSite& site, Unmodeled kind) {
  const std::string& path = site.snapshot.config.compiler->path;
  const std::optional<std::string> text = path.empty() ? std::nullopt : site.context.world.files.read(path);
  if (const std::optional<TextEdit> edit = text ? edit_to_keep(*text, kind) : std::nullopt) {
    site.add(Fix{.title = "Have it spoken: set " + std::string(setting_name(kind)) + " = \"keep\" in dialogue.toml",
                 .other_files = {{{path, *text}, {*edit}}}});
  }
}

}  // namespace

void fix_doubled_spaces(FixSite& site) {
  site.add(Fix{.title = "Leave one space", .edits = {{site.range, " "}}, .is_certain = true});
  std::string kept = " ";
  for (int more = std::stoi(site.diagnostic.details.at(0)) - 1; more > 0; --more) {
    kept += "&nbsp;";
  }
  site.offer("Keep the spaces, as &nbsp;", {{site.range, kept}});
}

void fix_unknown_reserved_tag(FixSite& site) {
  const NodeRef tag = site.node(Kind::tag);
  if (nearest(tag.value(), std::array{default_tag})) {
    site.offer_across_script("Write ##default", {{site.range, "##default"}});
  }
  site.offer("Write #" + excerpt(tag.value()) + ", a tag of your own",
             {{{site.range.begin, site.range.begin + 1}, ""}});
  if (!site.find(Kind::prefix)) {
    site.offer("Keep it as text", {insertion(site.range.begin, "\\")});
  }
}

void fix_ignored_markdown(FixSite& site) {
  const std::optional<NodeRef> ignored = site.find(Kind::ignored);
  if (!ignored) {
    return;
  }
  const auto kind = ignored->variant<Unmodeled>();
  if (kind == Unmodeled::code_block) {
    offer_unindenting(site);
  }
  if (kind == Unmodeled::thematic_break) {
    site.offer("Remove the rule", {block_removal(site.snapshot, site.range)});
  }
  if (kind <= Unmodeled::table && ignored->source().find("-->") == std::string_view::npos) {
    site.offer("Make it a comment", {insertion(site.range.begin, "<!-- "), insertion(site.range.end, " -->")});
  }
  // A definition is there for its links, and nobody wants it read out.
  if (kind != Unmodeled::link_definition) {
    offer_keeping(site, kind);
  }
}

}  // namespace dlg
