#pragma once

// Values as bytes, for another instance of this same module.

#include <cstring>
#include <string>
#include <type_traits>

#include "core/analysis/odds.hpp"
#include "server/system/solver.hpp"

namespace server::packing {

// A structured binding must name every member, so a type cannot gain one that is left out here.
#define PACKED_MEMBERS(Type, ...)             \
  void members(Type& value, auto& transfer) { \
    auto& [__VA_ARGS__] = value;              \
    transfer(__VA_ARGS__);                    \
  }

// NOLINTBEGIN(bugprone-macro-parentheses)
PACKED_MEMBERS(dlg::Expression, op, number, parts)
PACKED_MEMBERS(dlg::VariableChange, variable, assignment, source, operands)
PACKED_MEMBERS(dlg::Variable, name, type, start, least, most, choices, doc, role, can_change)
PACKED_MEMBERS(dlg::Command, spent, repeat, condition, size)
PACKED_MEMBERS(dlg::Key, expression, sort, is_bit, size)
PACKED_MEMBERS(dlg::Call, spent, repeat, condition, changes)
PACKED_MEMBERS(dlg::KeyMeaning, test, weight, fixed_weight)
PACKED_MEMBERS(dlg::Situation, op, state)
PACKED_MEMBERS(dlg::Program::Route, from, to, marks)
PACKED_MEMBERS(dlg::Program, game, ops, arms, calls, keys, scenes, routes, start)
PACKED_MEMBERS(dlg::Details, passed, mean_visits, arms, routes, are_means_exact, is_final)
PACKED_MEMBERS(dlg::Odds, runs, stopped_runs, is_met, assumed, surprises, scenes, never_ends, has_sought_extremes,
               details, blamed)
PACKED_MEMBERS(dlg::Query, op, failing, shares, wants_reason)
PACKED_MEMBERS(dlg::Inquiry, program, asks_what_is_met, menus, queries, marks_to_cover)
PACKED_MEMBERS(dlg::Trace, choices, luck)
PACKED_MEMBERS(dlg::Route, verdict, trace)
PACKED_MEMBERS(dlg::QueryAnswer, route, chance)
PACKED_MEMBERS(dlg::KnownValues, slot, least, most, texts)
PACKED_MEMBERS(dlg::Obstacle, fork, target, values)
PACKED_MEMBERS(dlg::Reply, is_met, obstacles, closed_menus, answers, runs, uncovered)
PACKED_MEMBERS(SolveNews, odds, is_last, failure, reply)
// NOLINTEND(bugprone-macro-parentheses)

// The rest of a game is names, which no solve reads.
void members(dlg::Game& game, auto& transfer) { transfer(game.variables, game.keys, game.commands); }

void members(dlg::Program::Rules& rules, auto& transfer) {
  transfer(static_cast<std::shared_ptr<const dlg::Game>&>(rules));
}

// One walk over a value serves both ways, so they cannot disagree.
template <bool is_reading>
class Transfer {
 public:
  std::string bytes;

  void operator()(auto&... values) { (one(values), ...); }

 private:
  template <typename T>
  void one(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      raw(&value, sizeof value);
    } else if constexpr (requires { members(value, *this); }) {
      members(value, *this);
    } else if constexpr (requires { value.resize(0); }) {
      sequence(value);
    } else {
      maybe(value);
    }
  }

  template <typename Items>
  void sequence(Items& items) {
    using Item = typename Items::value_type;
    std::size_t size = items.size();
    one(size);
    items.resize(size);
    if constexpr (std::is_same_v<Item, bool>) {
      for (auto flag : items) {
        bool is_set = flag;
        one(is_set);
        flag = is_set;
      }
    } else if constexpr (std::is_trivially_copyable_v<Item>) {
      raw(items.data(), size * sizeof(Item));
    } else {
      for (Item& item : items) {
        one(item);
      }
    }
  }

  // An optional, or a shared pointer.
  template <typename Holder>
  void maybe(Holder& holder) {
    using Held = std::remove_cvref_t<decltype(*holder)>;
    bool is_there = static_cast<bool>(holder);
    one(is_there);
    if constexpr (is_reading && requires { holder.emplace(); }) {
      holder = is_there ? Holder(Held{}) : std::nullopt;
    } else if constexpr (is_reading) {
      holder = is_there ? std::make_shared<Held>() : nullptr;
    }
    if (is_there) {
      one(const_cast<Held&>(*holder));
    }
  }

  void raw(void* place, std::size_t size) {
    if constexpr (is_reading) {
      read_ += bytes.copy(static_cast<char*>(place), size, read_);
    } else {
      bytes.append(static_cast<const char*>(place), size);
    }
  }

  std::size_t read_ = 0;
};

template <typename T>
std::string pack(const T& value) {
  Transfer<false> writer;
  writer(const_cast<T&>(value));
  return std::move(writer.bytes);
}

template <typename T>
T unpack(std::string bytes) {
  Transfer<true> reader;
  reader.bytes = std::move(bytes);
  T value;
  reader(value);
  return value;
}

}  // namespace server::packing
