#pragma once

// A story as operations that each do one thing. It holds only what can change a chance, and no words or places, so
// two equal programs have the same odds.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/game/call.hpp"
#include "core/script/flow.hpp"

namespace dlg {

using OpId = std::uint32_t;
using KeyId = std::uint32_t;
using CallId = std::uint32_t;

struct Op {
  enum class Kind : std::uint8_t {
    mark,    // does nothing; a line plays just when the mark before it is passed
    gate,    // skips its call unless that would run, and spends a call that runs once
    change,  // of one variable
    // A fork goes to one of its arms, or else to `next`.
    branch,
    menu,
    draw,
    ending,
    halt,  // the game stops, and the run never ends
  };

  Kind kind = Kind::mark;
  OpId next = 0;
  // The call of a gate or a change, or a fork's first arm.
  std::uint32_t index = 0;
  // A change's number in its call, or how many arms a fork has.
  std::uint32_t part = 0;

  bool is_fork() const { return kind == Kind::branch || kind == Kind::menu || kind == Kind::draw; }
  bool operator==(const Op&) const = default;
};

struct Arm {
  // A mark that nothing else leads to.
  OpId target = 0;
  std::optional<KeyId> condition;
  // In a draw: a key or a number, or else an auto.
  std::optional<KeyId> weight_key;
  std::optional<double> weight;
  // In a menu: how much the player likes it.
  double share = 1;

  bool operator==(const Arm&) const = default;
};

// How the game answers a key. What is missing is undescribed, or is not of the type that is asked for.
struct KeyMeaning {
  std::optional<Expression> test;
  std::optional<Expression> weight;
  std::optional<double> fixed_weight;

  bool operator==(const KeyMeaning&) const = default;
};

// All there is to a run at one moment.
struct Situation {
  OpId op = 0;
  State state;

  bool operator==(const Situation&) const = default;
};

struct Program {
  struct SceneOps {
    OpId start = 0;
    // If a run can be written to end here.
    std::optional<OpId> ending;

    bool operator==(const SceneOps&) const = default;
  };

  // From a scene to a scene's start, by a jump or by running on.
  struct Route {
    SceneId from = 0;
    SceneId to = 0;
    // A run goes this way just when it passes one of them.
    std::vector<OpId> marks;

    bool operator==(const Route&) const = default;
  };

  // The game's rules, of which only what they do counts.
  struct Rules : std::shared_ptr<const Game> {
    bool operator==(const Rules& other) const { return get()->has_rules_of(*other); }
  };

  static constexpr OpId halt = 0;

  Rules game;
  // Each script's are in document order, with its endings after them.
  std::vector<Op> ops{{Op::Kind::halt}};
  std::vector<Arm> arms;
  std::vector<Call> calls;
  std::vector<KeyMeaning> keys;
  std::vector<SceneOps> scenes;
  // Sorted.
  std::vector<Route> routes;
  Situation start;

  std::span<const Arm> arms_of(OpId fork) const { return std::span(arms).subspan(ops[fork].index, ops[fork].part); }
  const Call& call_of(OpId op) const { return calls[ops[op].index]; }
  const VariableChange& change_of(OpId op) const { return call_of(op).changes[ops[op].part]; }
  bool is_roll(OpId op) const { return ops[op].kind == Op::Kind::change && change_of(op).source != Source::fixed; }
  // The mark that closes a gate's call.
  OpId after_call(OpId gate) const { return gate + 1 + static_cast<OpId>(call_of(gate).changes.size()); }

  // Nothing where the key is undescribed.
  std::optional<bool> truth(KeyId key, const State& state) const;
  std::optional<double> weight(KeyId key, const State& state) const;
  // Calls back as for_each_read() does, for all that the operation reads.
  void for_each_input(OpId op, const ReadVisitor& visit) const;

  bool operator==(const Program&) const = default;
};

}  // namespace dlg
