#pragma once

// What {action} and {reveal} tags become: the options of a menu, which can return to a heading of its own.

#include <span>
#include <string>

#include "core/fix/foreign/new_entries.hpp"
#include "core/foreign/notation.hpp"

namespace dlg {

// An option's first line: its condition, label and command. Adds the entries that it needs.
std::string option_line(const ActionTag& tag, NewEntries& entries);

// Whether anything is left to press after the first press.
bool can_press_again(std::span<const ActionTag* const> menu);
// For the heading of a menu that starts with this tag.
std::string menu_title(const ActionTag& first);

}  // namespace dlg
