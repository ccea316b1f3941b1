// Marks among a line's words that are read otherwise than they look.

#include <algorithm>
#include <array>

#include "core/check/lints/slips.hpp"
#include "core/check/lints/words.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// Bounds the search from each mark.
constexpr std::size_t reach = 400;

using Pair = std::pair<std::string_view, std::string_view>;

bool is_wordlike(char32_t code) { return is_letter(code) || is_digit(code) || is_mark(code); }
bool starts_wordlike(std::string_view text) { return !text.empty() && is_wordlike(first_character(text).code); }
bool ends_wordlike(std::string_view text) { return !text.empty() && is_wordlike(last_character(text).code); }

// The text of the node's chunk from there on, as far as `reach` or the end of that line.
std::string_view near_text(Offset offset, NodeRef node) {
  const std::string_view text = node.owner().chunk->text().substr(offset - node.owner().offset, reach);
  return text.substr(0, line_end(text, 0));
}

// Less what closes the sentence.
std::string_view leading_word(std::string_view text) {
  std::string_view word = text.substr(0, text.find_first_of(" \t]`*<>\""));
  while (!word.empty() && !ends_wordlike(word)) {
    word.remove_suffix(last_character(word).size);
  }
  return word;
}

void report_tag(std::string_view written, const char* effect, const std::string& meant, NodeRef node, Slips& slips) {
  const Range range = range_of(written, node);
  slips.push_back({{Rule::tag_in_text, range, {excerpt(written), effect, "Write " + excerpt(meant) + " for a tag"}},
                   {{"Write " + excerpt(meant), {{range, meant}}}, keeping_as_text(range.begin)}});
}

std::string with_value(std::string_view name, std::string_view value) {
  return std::string(name).append("=\"").append(value) + '"';
}

void find_touching_tag(NodeRef tag, bool follows_tag, Slips& slips) {
  const std::string_view before = tag.owner().chunk->text().substr(0, tag.node().range.begin);
  const std::string_view text = near_text(tag.range().begin, tag);
  const std::string_view after = text.substr(std::min(text.size(), tag.source().size()));
  // Some scripts put no spaces between words, nor then before a tag.
  const char32_t last = before.empty() || follows_tag ? ' ' : last_character(before).code;
  if (is_upper(last) || is_lower(last) || is_digit(last) || last == '=' || last == '/') {
    // With a colon it is a speaker's, which `unread-speaker` reports.
    if (!after.starts_with(':')) {
      const Offset at = tag.range().begin;
      slips.push_back({{Rule::tag_in_text,
                        tag.range(),
                        {excerpt(tag.source()), "is read as a tag, even in the middle of a word, and is not spoken",
                         "Put a space before it for a tag"}},
                       {keeping_as_text(at), {"Part the tag from the word", {{{at, at}, " "}}}}});
    }
    return;
  }
  const Character joint = after.empty() ? Character{' '} : first_character(after);
  const bool is_joined = std::u32string_view(U".:-/+'’").find(joint.code) != std::u32string_view::npos &&
                         starts_wordlike(after.substr(joint.size));
  if ((!is_joined && !is_mark(joint.code)) || tag.source().ends_with('"')) {
    return;
  }
  const std::string_view word = text.substr(0, tag.source().size() + leading_word(after).size());
  const std::size_t name_end = tag.child(Kind::tag_value) ? word.find('=') : tag.source().size();
  const std::size_t hashes = skip_bytes(word, 0, "#");
  const std::string meant = word[name_end] == '=' || word[name_end] == ':'
                                ? with_value(word.substr(0, name_end), word.substr(name_end + 1))
                                : std::string(word).insert(hashes, "\"") + '"';
  report_tag(word, "is a tag only up to its first sign, and the rest is spoken", meant, tag, slips);
}

// `text` starts with a `#` that the compiler found no tag at.
void find_failed_tag(std::string_view text, NodeRef node, Slips& slips) {
  const std::string_view name = text.substr(0, leading_identifier(text.substr(1)).size() + 1);
  if (name.size() == 1 || !text.substr(name.size()).starts_with('=')) {
    return;
  }
  const std::string_view rest = text.substr(name.size() + 1);
  std::string_view value = leading_word(rest);
  std::size_t size = value.size();
  for (const auto& [open, close] : {Pair{"“", "”"}, Pair{"„", "“"}, Pair{"«", "»"}, Pair{"‘", "’"}, Pair{"'", "'"}}) {
    if (const std::size_t end = rest.starts_with(open) ? rest.find(close, open.size()) : npos; end != npos) {
      value = rest.substr(open.size(), end - open.size());
      size = end + close.size();
    }
  }
  if (size > 0) {
    report_tag(text.substr(0, name.size() + 1 + size),
               "is no tag, since its value is neither a name nor in straight quotes, and so it is spoken",
               with_value(name, value), node, slips);
  }
}

// Markdown pairs no mark that has a space on its inner side, or punctuation there and a letter outside.
void find_unread_emphasis(NodeRef text, std::string_view mark, Slips& slips) {
  const std::string_view source = text.source();
  const auto next_mark = [&](std::size_t from) {
    std::size_t at = source.find(mark[0], from);
    while (at != npos &&
           (skip_bytes(source, at, mark.substr(0, 1)) - at != mark.size() || (at == 1 && source[0] == '\\'))) {
      at = source.find(mark[0], skip_bytes(source, at, mark.substr(0, 1)));
    }
    return at;
  };
  for (std::size_t open = next_mark(0), close = 0; open != npos; open = next_mark(close + mark.size())) {
    close = next_mark(open + mark.size());
    if (close == npos) {
      return;
    }
    const std::string_view inside = source.substr(open + mark.size(), close - open - mark.size());
    std::string_view words = inside;
    while (!words.empty() && !starts_wordlike(words)) {
      words.remove_prefix(first_character(words).size);
    }
    while (!words.empty() && !ends_wordlike(words)) {
      words.remove_suffix(last_character(words).size);
    }
    // Sums, footnotes, faces and swearing have spaces or signs there too.
    const bool follows_word = ends_wordlike(source.substr(0, open));
    const bool touches_word = follows_word || starts_wordlike(source.substr(close + mark.size()));
    const bool is_other_use =
        mark.size() == 1 ? trim(inside) != inside || !touches_word : trim_start(inside) != inside && follows_word;
    if (words.empty() || words.size() == inside.size() || is_other_use) {
      continue;
    }
    const std::string_view written = source.substr(open, close + mark.size() - open);
    const Range part = range_in(inside, words);
    std::string meant(trim_start(inside.substr(0, part.begin)));
    meant.append(mark).append(words).append(mark).append(inside.substr(part.end));
    const Range range = range_of(written, text);
    if (!starts_wordlike(source.substr(close + mark.size()))) {
      meant.resize(trim_end(meant).size());
    }
    slips.push_back({{Rule::unread_emphasis, range, {excerpt(written), excerpt(meant)}},
                     {{"Write " + excerpt(meant), {{range, meant}}}}});
  }
}

// Closes a comment where a word processor has made an arrow or a dash of `-->`, or else at the end of its line.
TextEdit closing_of(std::string_view row, NodeRef node) {
  for (const std::string_view closer : {"-->", "—>", "–>", "->", "→", "\uF0E0"}) {
    if (const std::size_t at = row.find(closer); at != npos) {
      return {range_of(row.substr(at, closer.size()), node), "-->"};
    }
  }
  const Offset end = range_of(trim_end(row), node).end;
  return {{end, end}, " -->"};
}

void find_spoken_comment(NodeRef text, Slips& slips) {
  const std::string_view source = text.source();
  const std::size_t at = source.find("<!", source.starts_with('\\') ? 2 : 0);
  for (const std::string_view opener : {"<!--", "<!—", "<!–", "<!-"}) {
    if (at != npos && source.substr(at).starts_with(opener)) {
      const Range range = range_of(source.substr(at, opener.size()), text);
      const char* cause = opener == "<!--" ? "This comment is not closed in its paragraph, so it is read out"
                                           : "This starts no comment, so the note is read out";
      slips.push_back({{Rule::broken_comment, range, {cause}},
                       {{"Write <!-- and -->", {{range, "<!--"}, closing_of(rest_of_row(range.end, text), text)}}}});
      return;
    }
  }
}

// `// note` at the start of a line of the file, or after its words.
void find_code_comment(NodeRef text, Slips& slips) {
  const std::string_view source = text.source();
  const std::size_t at = source.starts_with("//") ? 0 : source.find(" // ");
  if (at == npos) {
    return;
  }
  const Offset begin = text.range().begin + (at == 0 && source[0] == '/' ? 0 : at + 1);
  const std::string_view before = text.owner().chunk->text().substr(0, begin - text.owner().offset);
  const std::string_view row = rest_of_row(begin, text);
  const std::string_view note = trim_start(row.substr(skip_bytes(row, 0, "/")));
  if (note.empty() || before.ends_with(':') || before.ends_with('\\') || ends_wordlike(before)) {
    return;
  }
  slips.push_back(
      {{Rule::foreign_mark, {begin, begin + 2}, {"//", "the note is read out", "Put it between <!-- and -->."}},
       {{"Make it a comment", {{range_of(row, text), std::string("<!-- ").append(note) + " -->"}}}}});
}

// As in `<=>` and `==>`.
void find_longer_arrow(NodeRef text, NodeRef jump, Slips& slips) {
  const std::string_view source = text.source();
  const std::string_view extra = source.substr(source.find_last_not_of("<=-") + 1);
  const std::string_view before = source.substr(0, source.size() - extra.size());
  if (!extra.empty() && !jump.child(Kind::guard) && (before.empty() || is_blank(before.back()))) {
    const Range range = range_of(extra, text);
    slips.push_back(
        {{Rule::foreign_mark,
          {range.begin, range.end + length(arrow_mark)},
          {excerpt(std::string(extra).append(arrow_mark)),
           in_quotes(extra) + " is read out, and the rest is a jump like any other, which never returns", "Write =>."}},
         {{"Write =>", {{range, ""}}}}});
  }
}

void find_in_text(NodeRef text, Slips& slips) {
  const std::string_view source = text.source();
  const auto is_suspect = [](char c) { return c == '#' || c == '*' || c == '_' || c == '~' || c == '<' || c == '/'; };
  const bool is_kept_markdown = (source.starts_with('<') && source.ends_with('>') && !source.starts_with("<!")) ||
                                source.starts_with('&') || source.find("](") != npos;
  if (std::ranges::none_of(source, is_suspect) || is_kept_markdown || source.find_first_of("\r\n") != npos) {
    return;
  }
  for (std::size_t at = source.find('#', source.starts_with('\\') ? 3 : 0); at != npos; at = source.find('#', at + 1)) {
    find_failed_tag(source.substr(at, reach), text, slips);
  }
  for (const std::string_view mark : {"*", "**", "***", "_", "__", "~~"}) {
    find_unread_emphasis(text, mark, slips);
  }
  find_spoken_comment(text, slips);
  find_code_comment(text, slips);
}

}  // namespace

void find_inline_slips(NodeRange speech, Slips& slips) {
  std::optional<NodeRef> before;
  for (const NodeRef part : speech) {
    if (part.is(Kind::text)) {
      find_in_text(part, slips);
    } else if (part.is(Kind::tag)) {
      find_touching_tag(part, before && before->is(Kind::tag), slips);
    } else {
      if (part.is(Kind::jump) && before && before->is(Kind::text)) {
        find_longer_arrow(*before, part, slips);
      }
      find_inline_slips(part.children(), slips);
    }
    before = part;
  }
}

// In “Ann #line:a1: Hi.”, the tag's colon ends the prefix.
void find_cut_prefix(NodeRef prefix, Slips& slips) {
  std::optional<NodeRef> last;
  std::ranges::for_each(prefix.children(), [&](NodeRef part) { last = part; });
  if (!last->is(Kind::tag) || last->child(Kind::tag_value) || last->range().end + 1 != prefix.range().end) {
    return;
  }
  const std::string_view text = near_text(last->range().begin, prefix);
  const std::string_view after = text.substr(std::min(text.size(), last->source().size() + 1));
  const std::string_view value = leading_word(after);
  if (!value.empty() && (after.substr(value.size()).starts_with(':') || std::ranges::any_of(value, is_ascii_digit))) {
    report_tag(text.substr(0, last->source().size() + 1 + value.size()),
               "is a tag only up to its colon, and the rest is spoken", with_value(last->source(), value), prefix,
               slips);
  }
}

void find_open_comment(NodeRef comment, Slips& slips) {
  const std::string_view source = comment.source();
  const std::size_t open = source.find("<!--");
  const std::size_t close = source.find("-->");
  const std::size_t another = source.find("<!--", line_end(source, 0));
  if (open == npos || (close != npos && close < another)) {
    return;
  }
  const Range range = range_of(source.substr(open, 4), comment);
  const char* cause = close == npos ? "This comment is never closed, so all that follows it is left out of the game"
                                    : "This comment is closed only by the next one, so all between them is left out";
  slips.push_back({{Rule::broken_comment, range, {cause}},
                   {{"Close it on this line", {closing_of(rest_of_row(range.end, comment), comment)}}}});
}

}  // namespace dlg
