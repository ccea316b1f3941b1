#pragma once

#include <span>
#include <stdexcept>
#include <stop_token>

#include "core/ide/navigation/mention.hpp"

namespace dlg::renaming {

// Why a rename cannot be done, in words for the writer.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Both throw a Refusal. A scene's name is its heading as it is written, wherever it is mentioned.
std::string current_name(const World& world, const navigation::Mention& mention);
std::vector<FileChange> rename(const World& world, const navigation::Mention& mention, std::string_view new_name,
                               const std::stop_token& stop = {});

// Of a file or a folder.
struct Move {
  std::string from;
  std::string to;
};

// What keeps the scripts' jumps, links and images true. The changes are made before the moves.
std::vector<FileChange> follow_moves(const World& world, std::span<const Move> moves, const std::stop_token& stop = {});

}  // namespace dlg::renaming
