#pragma once

// What follows a => that is not part of a jump.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/syntax/grammar.hpp"
#include "core/syntax/node_ref.hpp"

namespace dlg {

// The first thing that keeps it from being a link.
enum class JumpFault : std::uint8_t {
  bare_words,       // The Shop
  no_label,         // #the-shop, (#the-shop)
  no_target,        // [The Shop], [[The Shop]]
  swapped,          // (Shop)[#the-shop]
  parted,           // [Shop] (#the-shop)
  no_parentheses,   // [Shop]#the-shop, [Shop][#the-shop]
  unclosed,         // [Shop](#the-shop
  space_in_target,  // [Shop](#The Shop)
};

// Its views point into the chunk.
struct BrokenJump {
  JumpFault fault = JumpFault::bare_words;
  // From the arrow's start.
  Range range;
  std::optional<std::string_view> label;
  // The anchor is as it was typed, which may be a heading's words.
  Target target;
};

std::optional<BrokenJump> read_broken_jump(NodeRef arrow);

// What is wrong, and what to type. It does not know the script's scenes.
std::string advice_for_arrow(NodeRef arrow);

}  // namespace dlg
