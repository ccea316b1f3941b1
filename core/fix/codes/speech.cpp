#include <array>

#include "core/fix/codes/codes.hpp"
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
  constexpr std::string_view header = "[markdown.unmodeled]";
  const CompilerSettings& settings = *site.snapshot.config.compiler;
  if (settings.path.empty() || site.context.wants_only_certain) {
    return;
  }
  const std::string& text = settings.text;
  const std::string ending(line_ending(text));
  const std::string entry = std::string(setting_name(kind)) + " = \"keep\"";
  const std::size_t table = text.find(header);
  const std::string gap = text.empty() ? "" : is_line_ending(text.back()) ? ending : ending + ending;
  const std::vector<TextEdit> edits{table != std::string::npos
                                        ? insertion(line_end(text, table), ending + entry)
                                        : insertion(length(text), gap + std::string(header) + ending + entry + ending)};
  const auto reading = read_compiler_settings(settings.path, apply_edits(text, edits));
  if (reading.settings && reading.diagnostics.empty() && !reading.settings->ignored.contains(kind)) {
    site.add({"Have it spoken: set " + entry + " in dialogue.toml", {}, {{{settings.path, text}, edits}}});
  }
}

}  // namespace

void fix_doubled_spaces(FixSite& site) {
  site.add({"Leave one space", {{site.range, " "}}, {}, /*is_certain=*/true});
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
