#include "core/syntax/block_builder.hpp"

#include <algorithm>

#include "core/syntax/anchor.hpp"
#include "core/syntax/line_builder.hpp"
#include "core/syntax/reading.hpp"
#include "core/syntax/speech_builder.hpp"

namespace dlg {
namespace {

using Block = markdown::Node;

class BlockBuilder {
 public:
  BlockBuilder(ChunkWriter& writer, Context& context)
      : writer_(writer), context_(context), continued_quotes_(context.quotes.size()) {}

  void write_all(const Block* first, const Block* last) {
    for (const Block* block = first; block != last; block = block->next()) {
      write(*block);
    }
  }

 private:
  void write(const Block& block) {
    switch (block.kind) {
      case markdown::Kind::quote:
        return write_quote(block);
      case markdown::Kind::list:
        return write_list(block);
      case markdown::Kind::item:
        return write_option(block);
      case markdown::Kind::heading:
        write_heading(block);
        break;
      case markdown::Kind::paragraph: {
        std::vector<Run> runs = runs_in(block, writer_);
        write_lines(writer_, runs);
        break;
      }
      case markdown::Kind::comment_block:
        writer_.add(Kind::comment, block.range, slice(writer_.window(), block.range));
        break;
      default:
        write_unmodeled(block);
    }
    finish_leaf(block);
  }

  // Dropped and ignored blocks do not count when we look for the first paragraph of a quote or an item.
  bool is_left_out(const Block& block) const {
    const std::optional<Unmodeled> kind = unmodeled_kind(block.kind);
    return block.kind == markdown::Kind::comment_block || (kind && writer_.ignores(*kind));
  }

  std::size_t add_container(Kind kind, Range range, bool is_continued) {
    context_.follows_definitions = context_.follows_definitions && is_continued;
    const std::size_t index = writer_.add(kind, {is_continued ? writer_.start() : range.begin, range.end});
    writer_.set_flag(index, Flag::continued, is_continued);
    return index;
  }

  void write_quote(const Block& quote) {
    const std::size_t depth = depth_++;
    const bool is_continued = options_open_ == 0 && depth < continued_quotes_;
    if (!is_continued) {
      context_.quotes.resize(depth);
      context_.quotes.push_back(QuoteState::undecided);
    }
    const std::size_t index = add_container(Kind::quote, quote.range, is_continued);
    writer_.set_variant(index, context_.quotes[depth]);
    for (const Block* block = quote.first_child(); block != quote.next(); block = block->next()) {
      QuoteState& state = context_.quotes[depth];
      if (state != QuoteState::wrapper && block->kind == markdown::Kind::paragraph && write_marker(*block, state)) {
        continue;
      }
      if (state == QuoteState::undecided && !is_left_out(*block)) {
        state = QuoteState::wrapper;
      }
      write(*block);
    }
    writer_.close(index);
    --depth_;
  }

  bool write_marker(const Block& paragraph, QuoteState& state) {
    std::vector<Run> all = runs_in(paragraph, writer_);
    Runs runs = all;
    const std::optional<Branch> branch = read_keyword(leading_code(runs).value_or(""));
    if (!branch) {
      return false;
    }
    state = after_marker(state, *branch);

    const Range keyword = runs.front().range;
    drop_with_spaces(runs);
    const bool is_guarded = read_condition(leading_code(runs).value_or("")).has_value();
    const std::size_t marker =
        writer_.add(Kind::marker, {keyword.begin, is_guarded ? runs.front().range.end : keyword.end});
    writer_.set_variant(marker, *branch);
    writer_.add(Kind::keyword, keyword);
    take_guard(writer_, runs);
    writer_.close(marker);

    if (!runs.empty() && runs.front().kind == markdown::Kind::soft_break) {
      runs = runs.subspan(1);
    }
    if (!runs.empty() && (is_guarded || *branch == Branch::else_)) {
      const Range rest{runs.front().range.begin, runs.back().range.end};
      writer_.report({Rule::text_after_marker,
                      rest,
                      {excerpt(before_id(slice(writer_.window(), rest))), std::string(keyword_of(*branch))}});
    }
    write_lines(writer_, runs, true);
    finish_leaf(paragraph);
    return true;
  }

  void write_list(const Block& list) {
    const std::size_t index = add_container(Kind::list, list.range, options_open_ == 0 && context_.continues_list);
    write_all(list.first_child(), list.next());
    writer_.close(index);
  }

  void write_option(const Block& item) {
    ++options_open_;
    const std::size_t option = add_container(Kind::option, item.range, false);
    const Block* first = item.first_child();
    while (first != item.next() && is_left_out(*first)) {
      first = first->next();
    }
    if (first != item.next() && first->kind == markdown::Kind::paragraph) {
      std::vector<Run> all = runs_in(*first, writer_);
      Runs runs = all;
      take_guard(writer_, runs);
      take_weight(runs);
      write_all(item.first_child(), first);
      write_lines(writer_, runs);
      finish_leaf(*first);
      write_all(first->next(), item.next());
    } else {
      write_all(item.first_child(), item.next());
    }
    writer_.close(option);
    writer_.set_flag(option, Flag::unlabelled, !has_label(writer_.view(option)));
    --options_open_;
  }

  void take_weight(Runs& runs) {
    if (const std::optional<WeightSyntax> weight = read_weight(leading_code(runs).value_or(""))) {
      writer_.set_variant(writer_.add(Kind::weight, runs.front().range, weight->value), weight->kind);
      drop_with_spaces(runs);
    }
  }

  void write_heading(const Block& block) {
    const std::size_t heading = writer_.add(Kind::heading, block.range);
    std::vector<Run> runs = runs_in(block, writer_);
    write_speech(writer_, runs, SpeechPlace::heading);
    writer_.close(heading);
    writer_.set_variant(heading, block.level);
    writer_.set_value(heading, anchor_of(heading_words(writer_.view(heading))));
    const auto is_wrapper = [](QuoteState state) { return state == QuoteState::wrapper; };
    writer_.set_flag(
        heading, Flag::scene,
        options_open_ == 0 && std::all_of(context_.quotes.begin(), context_.quotes.begin() + depth_, is_wrapper));
  }

  void write_unmodeled(const Block& block) {
    if (!write_ignored(block)) {
      Run run{markdown::Kind::text, block.range, slice(writer_.window(), block.range)};
      write_lines(writer_, {&run, 1});
    }
  }

  bool write_ignored(const markdown::Node& node) {
    const std::optional<Unmodeled> kind = unmodeled_kind(node.kind);
    if (!kind || !writer_.ignores(*kind)) {
      return false;
    }
    const std::size_t index = writer_.add(Kind::ignored, node.range);
    writer_.set_variant(index, *kind);
    writer_.set_flag(index, Flag::continued, *kind == Unmodeled::link_definition && context_.follows_definitions);
    return true;
  }

  void finish_leaf(const Block& leaf) {
    std::for_each(leaf.first_child(), leaf.next(), [this](const markdown::Node& node) { write_ignored(node); });
    context_.follows_definitions = leaf.kind == markdown::Kind::definitions;
  }

  ChunkWriter& writer_;
  Context& context_;
  std::size_t continued_quotes_;
  // How many quotes and options are around the block being written.
  std::size_t depth_ = 0;
  std::size_t options_open_ = 0;
};

}  // namespace

void Context::narrow_to(std::span<const markdown::Node> piece) {
  const std::size_t depth = std::ranges::find(piece, false, &markdown::Node::continued) - piece.begin();
  continues_list = depth > 0 && piece[depth - 1].kind == markdown::Kind::list;
  quotes.resize(depth - (continues_list ? 1 : 0));
}

Context context_of(const Chunk& chunk) {
  Context context{.continues_list = chunk.continues_list(), .follows_definitions = chunk.follows_definitions};
  for (const Node& node : std::span(chunk.nodes).first(chunk.continued_depth())) {
    if (node.kind == Kind::quote) {
      context.quotes.push_back(static_cast<QuoteState>(node.variant));
    }
  }
  return context;
}

void write_blocks(ChunkWriter& writer, std::span<const markdown::Node> piece, Context& context) {
  BlockBuilder(writer, context).write_all(piece.data(), piece.data() + piece.size());
}

}  // namespace dlg
