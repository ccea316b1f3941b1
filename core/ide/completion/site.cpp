#include "core/ide/completion/site.hpp"

#include <algorithm>

#include "core/ide/completion/typed_line.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg::completion {
namespace {

// Past this, words at the start of a line or after an arrow are speech.
constexpr std::size_t max_name_bytes = 80;

// From an offset in the line to some bytes past the cursor.
Site site_over(const TypedLine& line, Want want, Offset begin, std::size_t past_cursor = 0) {
  return {want, Range{begin, line.cursor + static_cast<Offset>(past_cursor)} + line.start,
          std::string(line.before(begin))};
}

// What may be part of a name, though some of it takes quotes.
std::string_view leading_word(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size()) {
    const Character next = first_character(text.substr(size));
    const bool joins = size > 0 && (next.code == '-' || next.code == '\'');
    if (!is_letter(next.code) && !is_digit(next.code) && !is_mark(next.code) && next.code != '_' && !joins) {
      break;
    }
    size += next.size;
  }
  return text.substr(0, size);
}

bool is_open_string(std::string_view typed) { return typed.starts_with('"') && typed.find('"', 1) == npos; }
bool is_open_name(std::string_view typed) {
  return typed.size() <= max_name_bytes && (is_open_string(typed) || leading_word(typed) == typed);
}

// How much of the name that starts at `begin` lies past the cursor.
std::size_t rest_of_name(const TypedLine& line, Offset begin) {
  const std::string_view name = line.text.substr(begin);
  const std::size_t size = name.starts_with('"') ? name.find('"', 1) + 1 : leading_word(name).size();
  return std::max<std::size_t>(begin + size, line.cursor) - line.cursor;
}

// The prefix that a text would be if a colon came next.
std::optional<PrefixSyntax> as_prefix(const std::string& text_and_colon) {
  std::optional<PrefixSyntax> prefix = leading_prefix(text_and_colon);
  return prefix && prefix->written == text_and_colon && (prefix->name || prefix->id) ? prefix : std::nullopt;
}

// Whether the leading code spans, if any, leave room for a prefix after them.
bool only_heads(const TypedLine& line) {
  const auto is_head = [&](std::string_view code) {
    return read_condition(code) || (line.opened_option && read_weight(code));
  };
  return !line.is_wrapped && !line.is_heading && std::ranges::all_of(line.leading_code, is_head);
}

std::optional<Site> speaker_site(const TypedLine& line) {
  const std::string_view typed = line.before(line.words);
  const std::size_t sign = typed.rfind('@');
  const bool is_id = sign != npos && !is_open_string(typed);
  const Offset begin = line.words + (is_id ? sign : 0);
  const Offset name = begin + (is_id ? 1 : 0);
  if (!is_open_name(line.before(name))) {
    return std::nullopt;
  }
  // Only in a prefix is the rest of the word part of the name.
  const std::size_t rest = rest_of_name(line, name);
  const std::string_view next = trim_start(line.after().substr(rest));
  const bool goes_on = next.starts_with('@') || next.starts_with('#');
  const bool has_colon = next.starts_with(':') || (goes_on && leading_prefix("x " + std::string(next)));
  const bool is_at_closing_quote = is_open_string(typed) && line.after().starts_with('"');
  Site site = site_over(line, is_id ? Want::id : Want::speaker, begin, has_colon || is_at_closing_quote ? rest : 0);
  const std::string_view left = line.text.substr(site.range.end - line.start);
  site.closer = has_colon ? "" : ":";
  site.closer += left.empty() || (!is_blank(left.front()) && left.front() != ':') ? " " : "";
  if (begin > line.words) {
    const std::string lead = std::string(typed.substr(0, sign)) + "@x:";
    const std::optional<PrefixSyntax> prefix = as_prefix(lead);
    if (!prefix || !prefix->name) {
      return std::nullopt;
    }
    site.owner = prefix->name->value;
  }
  return site;
}

std::optional<Site> tag_site(const TypedLine& line) {
  const Offset hash = *line.tag;
  // At the start a heading is on its way, and `C#` or `&#` is no tag that anyone means.
  if (hash == 0 || is_ascii_letter(line.text[hash - 1]) || is_ascii_digit(line.text[hash - 1]) ||
      line.text[hash - 1] == '&') {
    return std::nullopt;
  }
  if (line.before(hash).starts_with("##")) {
    const bool is_in_prefix =
        only_heads(line) && hash >= line.words && as_prefix(std::string(slice(line.text, {line.words, hash})) + ":");
    return is_in_prefix && is_open_name(line.before(hash + 2))
               ? std::optional(site_over(line, Want::reserved_tag, hash + 2, rest_of_name(line, hash + 2)))
               : std::nullopt;
  }
  if (is_open_name(line.before(hash + 1))) {
    return site_over(line, Want::tag, hash + 1, rest_of_name(line, hash + 1));
  }
  const std::size_t equals = line.before(hash).find('=');
  const std::optional<TagSyntax> tag = leading_tag(line.before(hash).substr(0, equals));
  if (!tag || tag->written.size() != equals || !is_open_name(line.before(hash + equals + 1))) {
    return std::nullopt;
  }
  Site site = site_over(line, Want::tag_value, hash + equals + 1, rest_of_name(line, hash + equals + 1));
  site.owner = tag->name.value;
  return site;
}

std::optional<Site> link_site(const TypedLine& line) {
  const std::string_view typed = trim_start(line.before(*line.arrow));
  const std::string_view after = line.after();
  const std::size_t bracket = line.label ? after.find(']') : npos;
  const bool has_link = bracket != npos ? after.substr(bracket).starts_with("](") : trim_start(after).starts_with('[');
  if (has_link || typed.size() > max_name_bytes) {
    return std::nullopt;
  }
  Site site = site_over(line, Want::link, line.cursor - length(typed), bracket + 1);
  site.opener = site.range.begin == line.start + *line.arrow ? " " : "";
  return site;
}

std::optional<Site> target_site(const TypedLine& line) {
  const std::string_view typed = trim_start(line.before(*line.target));
  const std::string_view after = line.after();
  const bool is_angled = typed.starts_with('<');
  if (typed.find_first_of(is_angled ? ">" : " \t") != npos) {
    return std::nullopt;
  }
  const bool has_angle = is_angled && after.find('>') != npos;
  const std::size_t rest = std::min(after.find_first_of(has_angle ? ">" : ") \t"), after.size());
  const bool is_closed = after.find(')', rest) != npos;
  const Offset begin = line.cursor - length(typed);
  const std::size_t hash = typed.find('#');
  Site site = hash == npos ? site_over(line, Want::target, begin, rest + (has_angle ? 1 : 0))
                           : site_over(line, Want::anchor, begin + hash + 1, rest);
  site.owner =
      hash == npos ? split_target(after.substr(0, rest)).anchor : typed.substr(0, hash).substr(is_angled ? 1 : 0);
  site.closer = std::string(hash != npos && is_angled && !has_angle ? ">" : "") + (is_closed ? "" : ")");
  return site;
}

// `inside` is what the span holds past the cursor.
std::optional<Site> argument_site(const TypedLine& line, std::string_view name, std::string_view inside,
                                  bool is_closed) {
  std::size_t index = 0;
  std::string_view typed = line.before(*line.code + length(name) + 1);
  while (!typed.empty() && !is_open_string(typed)) {
    const std::string_view next = typed.starts_with('"') ? trim_start(typed.substr(typed.find('"', 1) + 1)) : "";
    if (!next.starts_with(',')) {
      return std::nullopt;
    }
    typed = trim_start(next.substr(1));
    ++index;
  }
  const Offset begin = line.cursor - length(typed);
  const std::size_t rest = std::min(rest_of_name(line, begin), inside.size());
  Site site = site_over(line, Want::argument, begin, rest);
  site.owner = name;
  site.argument = index;
  site.closer = rest < inside.size() ? "" : is_closed ? ")" : ")`";
  return site;
}

CodePlace code_place(const TypedLine& line, std::string_view following) {
  const bool leads = *line.code == line.words + 1;
  const bool is_head = leads && only_heads(line);
  const std::vector<std::string_view>& earlier = line.leading_code;
  return {
      .guards = is_head || trim_start(following).starts_with(arrow_mark),
      .follows_keyword = leads && line.opened_quote && earlier.size() == 1 && read_keyword(earlier.front()),
      .is_in_label = line.label.has_value(),
      .ends_line = trim_start(following).empty(),
      .option = is_head && (earlier.empty() || (earlier.size() == 1 && read_condition(earlier.front())))
                    ? line.opened_option
                    : std::nullopt,
      .quote = leads && earlier.empty() ? line.opened_quote : std::nullopt,
  };
}

std::optional<Site> code_site(const TypedLine& line) {
  const std::string_view typed = line.before(*line.code);
  const std::string_view after = line.after();
  // With an even number, the next backtick opens another span.
  const bool is_closed = std::ranges::count(after, '`') % 2 == 1;
  const std::string_view inside = after.substr(0, is_closed ? after.find('`') : after.find_first_not_of("\")?%"));
  const std::string_view name = leading_identifier(line.text.substr(*line.code));
  if (!name.empty() && line.text.substr(*line.code + name.size()).starts_with('(')) {
    return typed.size() <= name.size() ? site_over(line, Want::command_name, *line.code, name.size() - typed.size())
                                       : argument_site(line, name, inside, is_closed);
  }
  const std::size_t rest = inside.size() + (is_closed ? 1 : 0);
  Site site = site_over(line, Want::code, *line.code, rest);
  site.code = code_place(line, after.substr(rest));
  if (site.code.follows_keyword && read_keyword(line.leading_code.front()) == Branch::else_) {
    return std::nullopt;
  }
  return site;
}

}  // namespace

std::optional<Site> site_at(const Snapshot& snapshot, Offset cursor, bool by_trigger) {
  const std::optional<TypedLine> line = typed_line(snapshot, cursor);
  if (!line) {
    return std::nullopt;
  }
  if (line->code) {
    return code_site(*line);
  }
  if (line->target) {
    return line->arrow ? target_site(*line) : std::nullopt;
  }
  if (std::optional<Site> site = line->tag ? tag_site(*line) : std::nullopt) {
    return site;
  }
  if (line->arrow) {
    return link_site(*line);
  }
  // A quote's marker and a closing backtick are triggers too.
  const bool is_unasked = by_trigger && line->cursor == line->words;
  return only_heads(*line) && !is_unasked ? speaker_site(*line) : std::nullopt;
}

}  // namespace dlg::completion
