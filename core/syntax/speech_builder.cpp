#include "core/syntax/speech_builder.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// A run, or a part of a run of text. Jumps are put together from these.
struct Fragment {
  Kind kind = Kind::text;
  Range range;
  std::string_view value;
  const markdown::Node* node = nullptr;
};

using Fragments = std::span<const Fragment>;

class SpeechBuilder {
 public:
  SpeechBuilder(ChunkWriter& writer, SpeechPlace place, bool is_styled)
      : writer_(writer), place_(place), is_styled_(is_styled) {}

  void write(Runs runs) {
    fragments_.reserve(runs.size() + 2);
    for (const Run& run : runs) {
      split(run);
    }
    for (Fragments rest = fragments_; !rest.empty();) {
      if (const std::size_t jump = jump_size(rest); jump > 0) {
        write_jump(rest.first(jump));
        rest = rest.subspan(jump);
      } else {
        write_fragment(rest.front());
        rest = rest.subspan(1);
      }
    }
  }

 private:
  void split(const Run& run) {
    switch (run.kind) {
      case markdown::Kind::text:
      case markdown::Kind::escaped_text:
        return split_text(run);
      case markdown::Kind::code:
        return add(read_condition(run.value) ? Kind::stray_condition : Kind::unknown_code, run);
      case markdown::Kind::soft_break:
      case markdown::Kind::hard_break:
        return add(Kind::line_break, run);
      case markdown::Kind::styled:
        return add(Kind::styled, run);
      case markdown::Kind::link:
      case markdown::Kind::image:
        if (place_ == SpeechPlace::label) {
          return fragments_.push_back({Kind::text, run.range, slice(writer_.window(), run.range)});
        }
        return add(run.kind == markdown::Kind::link ? Kind::link : Kind::image, run);
      default:
        return add(Kind::text, run);
    }
  }

  void add(Kind kind, const Run& run) { fragments_.push_back({kind, run.range, run.value, run.node}); }

  // The tag or arrow that a text starts with, else nothing.
  std::string_view leading_sigil(std::string_view text) const {
    if (text.starts_with(arrow_mark)) {
      return text.substr(0, place_ == SpeechPlace::line ? arrow_mark.size() : 0);
    }
    const std::optional<TagSyntax> tag = leading_tag(text);
    return tag ? tag->written : std::string_view();
  }

  void split_text(const Run& run) {
    Fragment plain{Kind::text, run.range, run.value};
    // An escape makes text of the whole tag or arrow that it stands before.
    std::size_t at =
        run.kind == markdown::Kind::escaped_text ? std::max<std::size_t>(1, leading_sigil(run.value).size()) : 0;
    while (at < plain.value.size()) {
      const char next = plain.value[at];
      const std::string_view sigil = next == '#' || next == '=' ? leading_sigil(plain.value.substr(at)) : "";
      if (sigil.empty()) {
        ++at;
        continue;
      }
      const Range range = writer_.range_of(sigil);
      if (at > 0) {
        fragments_.push_back({Kind::text, {plain.range.begin, range.begin}, plain.value.substr(0, at)});
      }
      fragments_.push_back({next == '#' ? Kind::tag : Kind::arrow, range, sigil});
      plain = {Kind::text, {range.end, run.range.end}, plain.value.substr(at + sigil.size())};
      at = 0;
    }
    if (!plain.value.empty()) {
      fragments_.push_back(plain);
    }
  }

  // How many fragments make the jump that these start with, or 0.
  static std::size_t jump_size(Fragments fragments) {
    std::size_t at = 0;
    const auto take = [&](Kind kind) {
      const bool found = at < fragments.size() && fragments[at].kind == kind;
      at += found ? 1 : 0;
      while (found && kind != Kind::link && at < fragments.size() && fragments[at].kind == Kind::text &&
             trim_start(fragments[at].value).empty()) {
        ++at;
      }
      return found;
    };
    take(Kind::stray_condition);
    return take(Kind::arrow) && take(Kind::link) ? at : 0;
  }

  void write_jump(Fragments parts) {
    const std::size_t jump =
        writer_.add(Kind::jump, {parts.front().range.begin, parts.back().range.end}, parts.back().value);
    writer_.set_flag(jump, Flag::untaken, is_styled_);
    for (const Fragment& part : parts) {
      if (part.kind == Kind::stray_condition) {
        writer_.add(Kind::guard, part.range, *read_condition(part.value));
      } else if (part.kind != Kind::text) {
        write_fragment(part);
      }
    }
    writer_.close(jump);
  }

  void write_fragment(const Fragment& fragment) {
    switch (fragment.kind) {
      case Kind::tag:
        return write_speech_tag(*leading_tag(fragment.value));
      case Kind::stray_condition:
      case Kind::unknown_code:
        return write_code(fragment);
      case Kind::styled:
      case Kind::link:
      case Kind::image:
        return write_nested(fragment);
      default:
        writer_.add(fragment.kind, fragment.range, fragment.value);
    }
  }

  void write_speech_tag(const TagSyntax& tag) {
    writer_.set_flag(write_tag(writer_, tag), Flag::line_id, tag.is_id() && place_ != SpeechPlace::heading);
  }

  void write_code(const Fragment& fragment) {
    const CodeSyntax code = read_code(fragment.value);
    const std::size_t index = writer_.add(code.kind, fragment.range, code.value);
    writer_.set_flag(index, Flag::unnamed, code.unnamed);
    for (const Spelled& argument : code.arguments) {
      // A span that wraps has been joined into one line, away from the source.
      const bool is_plain = writer_.is_in_window(argument.written);
      writer_.add(Kind::argument, is_plain ? writer_.range_of(argument.written) : fragment.range, argument.value);
    }
    writer_.close(index);
  }

  void write_nested(const Fragment& fragment) {
    const std::size_t index = writer_.add(fragment.kind, fragment.range, fragment.value);
    if (fragment.kind == Kind::styled) {
      writer_.set_variant(index, writer_.window()[fragment.range.begin] == '~' ? Style::strikethrough
                                 : fragment.node->level == 1                   ? Style::emphasis
                                                                               : Style::bold);
    }
    std::vector<Run> runs = runs_in(*fragment.node, writer_);
    SpeechBuilder(writer_, fragment.kind == Kind::styled ? place_ : SpeechPlace::label, true).write(runs);
    if (fragment.node->target != Range{}) {
      writer_.add(Kind::target, fragment.node->target);
    }
    writer_.close(index);
  }

  ChunkWriter& writer_;
  SpeechPlace place_;
  bool is_styled_;
  std::vector<Fragment> fragments_;
};

}  // namespace

void write_speech(ChunkWriter& writer, Runs runs, SpeechPlace place) {
  SpeechBuilder(writer, place, false).write(runs);
}

std::size_t write_tag(ChunkWriter& writer, const TagSyntax& tag) {
  const std::size_t index = writer.add(Kind::tag, writer.range_of(tag.written), tag.name.value);
  writer.set_flag(index, Flag::reserved, tag.reserved);
  if (tag.value) {
    writer.add(Kind::tag_value, writer.range_of(tag.value->written), tag.value->value);
  }
  writer.close(index);
  return index;
}

}  // namespace dlg
