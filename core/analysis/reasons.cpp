#include "core/analysis/reasons.hpp"

#include <algorithm>

#include "core/analysis/figures.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

std::string values_in_words(const Story& story, const KnownValues& known) {
  const Variable& variable = story.game().variables[known.slot];
  const auto shown = [&](Value value) { return format_value(variable.sort(), value, story.texts); };
  const std::string name = excerpt(variable.name);
  if (variable.sort() == Sort::text) {
    const auto quoted = [&](Value text) { return in_quotes(shown(text)); };
    return known.texts.empty() ? "" : name + " is " + list_in_words(known.texts, quoted, " or ");
  }
  if (!known.least || !known.most) {
    return known.least  ? name + " is at least " + shown(*known.least)
           : known.most ? name + " is at most " + shown(*known.most)
                        : "";
  }
  if (variable.role == Variable::Role::spent) {
    return name + (*known.most == 0 ? " is never spent" : *known.least == 1 ? " is always spent" : " may be spent");
  }
  return name + (known.least == known.most        ? " is always " + shown(*known.least)
                 : variable.sort() == Sort::truth ? " is yes or no"
                                                  : " is " + shown(*known.least) + " to " + shown(*known.most));
}

}  // namespace

Reasons::Reasons(const Story& story, const Doubts& doubts, const Reply& reply)
    : story_(story), doubts_(doubts), reply_(reply), nearest_(story.program.ops.size()) {
  std::vector<OpId> ahead;
  for (const Obstacle& obstacle : reply.obstacles) {
    nearest_[obstacle.target] = &obstacle;
    ahead.push_back(obstacle.target);
  }
  for (std::size_t next = 0; next < ahead.size(); ++next) {
    for (const OpId op : doubts.routes[ahead[next]]) {
      if (nearest_[op] == nullptr && !reply.is_met[op]) {
        nearest_[op] = nearest_[ahead[next]];
        ahead.push_back(op);
      }
    }
  }
}

Verdict Reasons::verdict_on(OpId op) const {
  return reply_.is_met[op]                  ? Verdict::possible
         : doubts_.footings[op].follows_gap ? Verdict::unknown
                                            : Verdict::impossible;
}

std::string Reasons::cause_of(const Obstacle& obstacle) const {
  const Program& program = story_.program;
  const std::span<const Arm> arms = program.arms_of(obstacle.fork);
  const auto arm = std::ranges::find(arms, obstacle.target, &Arm::target);
  const auto name = [&](KeyId key) {
    const std::string_view written = story_.places.keys[key];
    const GameEntry* entry = story_.game().written().entry_for(written);
    const bool has_test = entry != nullptr && !entry->variable && entry->name == written;
    return excerpt(written) + (has_test ? " (" + excerpt(entry->written) + ")" : "");
  };
  const Op::Kind kind = program.ops[obstacle.fork].kind;
  std::vector<std::string> earlier;
  for (auto other = arms.begin(); kind == Op::Kind::branch && other != arm; ++other) {
    earlier.push_back(name(*other->condition));
  }
  if (arm == arms.end() && kind != Op::Kind::branch) {
    return "some option is always open";
  }
  if (arm == arms.end() || (kind == Op::Kind::branch && !arm->condition)) {
    return list_in_words(earlier, " or ") + " is always true";
  }
  if (kind == Op::Kind::draw) {
    return arm->condition ? "the option is never drawn, since " + name(*arm->condition) + " is false or its weight is 0"
                          : "the option's weight" + (arm->weight_key ? ", " + name(*arm->weight_key) + "," : "") +
                                " never gives it a chance";
  }
  return name(*arm->condition) + " is never true" +
         (earlier.empty() ? "" : " unless " + list_in_words(earlier, " or ") + " is too");
}

std::string Reasons::values_of(const Obstacle& obstacle) const {
  std::vector<std::string> parts;
  parts.reserve(obstacle.values.size());
  for (const KnownValues& known : obstacle.values) {
    parts.push_back(values_in_words(story_, known));
  }
  std::erase(parts, "");
  return parts.empty() ? "" : " There, " + list_in_words(parts, " and ") + ".";
}

std::string Reasons::reason_for(OpId op) const {
  const SourceMap& places = story_.places;
  if (verdict_on(op) != Verdict::impossible) {
    return reply_.is_met[op]
               ? std::string(too_much_to_decide)
               : gap_before(story_, doubts_, op).value_or("A paragraph that is past a limit may jump there.");
  }
  const Obstacle* obstacle = nearest_[op];
  if (obstacle == nullptr && !doubts_.footings[op].is_cut_off) {
    return "No choices and no luck lead there.";
  }
  if (obstacle == nullptr) {
    return "No jump or line leads there from " +
           (story_.what_if.from.empty() ? "the start" : excerpt(story_.what_if.from)) + ".";
  }
  const bool is_arm = obstacle->target != story_.program.ops[obstacle->fork].next;
  StepRef at = places.step_of(obstacle->fork);
  at.step = is_arm ? places.scripts[at.script].steps_at(obstacle->target).first : at.step;
  return "At " + places.place_in_words(places.location_of(at)) + ", " + cause_of(*obstacle) + "." +
         values_of(*obstacle);
}

std::optional<std::string> gap_before(const Story& story, const Doubts& doubts, OpId op) {
  const std::vector<bool> leads_there =
      story.places.gaps.empty() ? std::vector<bool>() : reachable_from(reversed(doubts.routes), {op});
  for (const Gap& gap : story.places.gaps) {
    if (leads_there[gap.mark] && !doubts.footings[gap.mark].is_cut_off) {
      return "That depends on " + name_of(gap) + ", at " +
             story.places.place_in_words(story.places.location_of(gap.step)) + ", which is not described.";
    }
  }
  return std::nullopt;
}

}  // namespace dlg
