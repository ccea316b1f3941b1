#pragma once

// Questions about a program other than its odds. They and their answers are plain values, so that they can be kept,
// compared and sent to another worker.

#include <optional>
#include <stop_token>
#include <vector>

#include "core/analysis/routes/route_finder.hpp"

namespace dlg {

// About one mark or ending.
struct Query {
  OpId op = 0;
  // With none of these, it asks for a route. This asks for one on which the test fails there.
  std::optional<Expression> failing;
  // This asks for the chance, with these shares for the arms of menus.
  std::optional<std::vector<double>> shares;
  // If there is no route, the reply is to say what is met, and what is in the way.
  bool wants_reason = false;

  bool operator==(const Query&) const = default;
};

struct Inquiry {
  Program program;
  // Which operations runs come to, and what keeps them from the others.
  bool asks_what_is_met = false;
  // Whether each can be found with every option closed.
  std::vector<OpId> menus;
  std::vector<Query> queries;
  // A few runs that pass all of these.
  std::vector<OpId> marks_to_cover;

  bool operator==(const Inquiry&) const = default;
};

// The values that a variable can have at a fork.
struct KnownValues {
  Slot slot = 0;
  // The least and the greatest, where those are known. For a text, each.
  std::optional<Value> least;
  std::optional<Value> most;
  std::vector<Value> texts;
};

// A fork that runs come to, and that never lets them go on to `target`.
struct Obstacle {
  OpId fork = 0;
  OpId target = 0;
  std::vector<KnownValues> values;
};

struct QueryAnswer {
  Route route;
  Chance chance;
};

struct Reply {
  // By mark or fork: false only where it is proved that no run comes to it. Empty if nothing needed it.
  std::vector<bool> is_met;
  std::vector<Obstacle> obstacles;
  std::vector<OpId> closed_menus;
  std::vector<QueryAnswer> answers;
  std::vector<Trace> runs;
  // Neither passed by one of those nor proved impossible.
  std::vector<OpId> uncovered;
};

// Both throw Stopped. The second gives nothing unless listing a few states answers it all.
Reply reply_to(const Inquiry& inquiry, const std::stop_token& stop = {});
std::optional<Reply> reply_at_once(const Inquiry& inquiry, const std::stop_token& stop);

}  // namespace dlg
