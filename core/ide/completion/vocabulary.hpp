#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/game/game.hpp"
#include "core/ide/completion/site.hpp"
#include "core/ide/viewpoint.hpp"

namespace dlg::completion {

// A name that the project uses, or that dialogue-lsp.toml describes.
struct Word {
  std::string name;
  std::size_t uses = 0;
  std::size_t uses_here = 0;
  // How many of a key's uses are as a condition, and how many arguments a command takes.
  std::size_t conditions = 0;
  std::size_t arguments = 0;
  // Where it is described: a key's type, a command's entry, and either in a few words.
  std::optional<Sort> sort;
  const GameEntry* command = nullptr;
  std::string description;

  // The description, or else how much it is used.
  std::string usage() const;
};

// What is half typed at a site is no name to offer, though it may already read as one.
class Vocabulary {
 public:
  Vocabulary(const Viewpoint& from, const Site& site, std::initializer_list<SymbolKind> kinds);

  // The described first, then this script's, and then the most used.
  std::vector<Word> words(SymbolKind kind) const;

 private:
  void forget(NodeRef node);
  void add_described(const std::shared_ptr<const Game>& described);

  std::map<Symbol, Word> words_;
};

}  // namespace dlg::completion
