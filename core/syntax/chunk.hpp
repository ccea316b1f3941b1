#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/catalog/diagnostic.hpp"
#include "core/markdown/definition.hpp"
#include "core/syntax/node.hpp"

namespace dlg {

// A lint that turns on how the rest of the script uses a name. A label is a speaker's if the script has one of that
// name, or if it opens enough lines. `accidental-speaker` holds if the name is used only once.
struct Suspect {
  static constexpr std::uint32_t telling_weight = 6;

  std::string speaker;
  Diagnostic diagnostic;
  // How much this line speaks for its label's being a name.
  std::uint32_t weight = 0;
  bool operator==(const Suspect&) const = default;
};

// Whole lines of a script, with all that can be known of them alone: one block, one option of a list or one block of
// a quote, and the blank lines after it. Offsets are relative to the chunk, so that an edit elsewhere leaves it
// untouched. Never changed once it is in a tree.
struct Chunk {
  // What few chunks have, kept apart to keep the rest small.
  struct Extras {
    std::vector<Diagnostic> diagnostics;
    std::vector<markdown::Definition> definitions;
    std::vector<Suspect> suspects;
  };

  // The source, and then the values that are not written plainly in it.
  std::string storage;
  std::vector<Node> nodes;
  std::unique_ptr<Extras> extras;
  Offset size = 0;
  std::uint32_t line_endings = 0;
  std::uint32_t tokens = 0;
  // The chunk before this one ended in link definitions, whose run this one may continue.
  bool follows_definitions = false;

  std::string_view text() const { return std::string_view(storage).substr(0, size); }
  std::string_view value(const Node& node) const { return slice(storage, node.value); }
  std::span<const Diagnostic> diagnostics() const;
  std::span<const markdown::Definition> definitions() const;
  std::span<const Suspect> suspects() const;
  Extras& ensure_extras();

  // How many of the quotes and the list around its block began in an earlier chunk. They are its first nodes.
  std::size_t continued_depth() const;
  // The list that it holds one option of, and that may span other chunks.
  const Node* outer_list() const;
  bool continues_list() const;

  bool operator==(const Chunk& other) const;
};

using ChunkPtr = std::shared_ptr<const Chunk>;

// Whether two chunks have the same summary: the same nodes, whatever their places and the words in their speech.
// Nothing that is known of the whole script can depend on the difference.
bool same_summary(const Chunk& a, const Chunk& b);

}  // namespace dlg
