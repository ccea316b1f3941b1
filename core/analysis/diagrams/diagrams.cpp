#include "core/analysis/diagrams/diagrams.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace dlg {
namespace {

constexpr Value all_the_rest = std::numeric_limits<Value>::max();
constexpr Diagram unused = std::numeric_limits<Diagram>::max();
constexpr std::size_t deepest = 2000;
constexpr std::size_t fewest_tidied = 40'000;
// Values this close are one, or a loop's would never quite meet those that they tend to.
constexpr double rounding_gap = 1e-13;
constexpr double faint_gain = 1e-9;

std::uint64_t pair_of(std::uint32_t a, std::uint32_t b) { return std::uint64_t{a} << 32 | b; }

}  // namespace

// One call's share of the stacks.
class Diagrams::Frame {
 public:
  explicit Frame(Diagrams& owner) : owner_(owner), first_(owner.made_.size()) {
    if (owner.depth_ == deepest) {
      throw OverBudget();
    }
    ++owner.depth_;
  }
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame() {
    --owner_.depth_;
    owner_.made_.resize(first_);
  }

  void add(Value last, Diagram to) {
    if (owner_.made_.size() > first_ && owner_.made_.back().to == to) {
      owner_.made_.back().last = last;
    } else {
      owner_.made_.push_back({last, to});
    }
  }

  std::span<const Edge> edges() const { return std::span(owner_.made_).subspan(first_); }

  Diagram finish(Level level) {
    owner_.made_.back().last = all_the_rest;
    return edges().size() == 1 ? edges()[0].to : owner_.intern(level, edges());
  }

 private:
  Diagrams& owner_;
  std::size_t first_;
};

void Diagrams::Fingerprint::add(std::uint64_t word) {
  low = (low ^ word) * 0x9E3779B97F4A7C15;
  low ^= low >> 32;
  high = (std::rotl(high, 29) + word + low) * 0xBF58476D1CE4E5B9;
}

Diagrams::Diagrams(Budget& budget) : budget_(budget), buckets_(1024), memory_(256), next_tidying_(fewest_tidied) {
  for (const double number : {0.0, 1.0}) {
    const Edge leaf{std::bit_cast<Value>(number)};
    intern(leaf_level, {&leaf, 1});
  }
}

void Diagrams::grow() {
  for (const Bucket& bucket : std::exchange(buckets_, std::vector<Bucket>(2 * buckets_.size()))) {
    std::size_t at = bucket.hash & (buckets_.size() - 1);
    while (bucket.diagram != unused && buckets_[at].diagram != unused) {
      at = (at + 1) & (buckets_.size() - 1);
    }
    buckets_[at] = bucket.diagram != unused ? bucket : buckets_[at];
  }
  memory_.resize(buckets_.size() / 4);
}

Diagram Diagrams::intern(Level level, std::span<const Edge> edges) {
  std::uint64_t mixed = level;
  for (const auto& [last, to] : edges) {
    mixed = (std::rotl(mixed, 23) ^ (last + (std::uint64_t{to} << 20))) * 0x9E3779B97F4A7C15;
    mixed ^= mixed >> 29;
  }
  const auto hash = static_cast<std::uint32_t>((mixed * 0xBF58476D1CE4E5B9) >> 32);
  std::size_t at = hash & (buckets_.size() - 1);
  for (; buckets_[at].diagram != unused; at = (at + 1) & (buckets_.size() - 1)) {
    if (const Node& known = nodes_[buckets_[at].diagram];
        buckets_[at].hash == hash && known.level == level &&
        std::ranges::equal(edges, std::span(edges_).subspan(known.first, known.count))) {
      return buckets_[at].diagram;
    }
  }
  if (edges_.size() > next_tidying_ + 2 * most_edges) {
    throw OverBudget();
  }
  const auto id = static_cast<Diagram>(nodes_.size());
  nodes_.push_back({level, static_cast<std::uint32_t>(edges_.size()), static_cast<std::uint32_t>(edges.size())});
  for (const Edge& edge : edges) {
    edges_.push_back(edge);
  }
  buckets_[at] = {hash, id};
  if (2 * nodes_.size() > buckets_.size()) {
    grow();
  }
  return id;
}

Diagram Diagrams::constant(double number) {
  if (number == 0 || number == 1) {
    return number == 0 ? zero : one;
  }
  if (!std::isfinite(number)) {
    throw OverBudget();
  }
  const Edge leaf{std::bit_cast<Value>(number)};
  return intern(leaf_level, {&leaf, 1});
}

Diagram Diagrams::node(Level level, std::span<const Edge> edges) {
  // They may lie on the stack that is added to.
  const std::vector<Edge> copy(edges.begin(), edges.end());
  Frame frame(*this);
  for (const auto& [last, to] : copy) {
    frame.add(last, to);
  }
  return frame.finish(level);
}

double Diagrams::number_of(Diagram leaf) const { return std::bit_cast<double>(edges_[nodes_[leaf].first].last); }

Diagram Diagrams::child(Diagram diagram, Value value) const {
  return std::ranges::lower_bound(std::span(edges_).subspan(nodes_[diagram].first, nodes_[diagram].count), value, {},
                                  &Edge::last)
      ->to;
}

Diagrams::Fingerprint Diagrams::call_of(Rule rule, std::uint64_t first, std::uint64_t second) const {
  Fingerprint call;
  call.add(epoch_ << 8 | static_cast<std::uint64_t>(rule));
  call.add(first);
  call.add(second);
  return call;
}

template <typename Work>
Diagram Diagrams::remembered(const Fingerprint& call, const Work& work) {
  if (const Memory& known = memory_[call.low & (memory_.size() - 1)]; known.call == call) {
    return known.result;
  }
  budget_.spend(60);
  const Diagram result = work();
  memory_[call.low & (memory_.size() - 1)] = {call, result};
  return result;
}

Diagrams::Edge Diagrams::edge_at(Cursor cursor) const {
  return cursor.splits ? edges_[cursor.at] : Edge{all_the_rest, cursor.whole};
}

Diagram Diagrams::step(Cursor& cursor, Value last) const {
  const Edge edge = edge_at(cursor);
  cursor.at += edge.last == last ? 1 : 0;
  return edge.to;
}

std::optional<Diagram> Diagrams::at_once(Rule rule, Diagram a, Diagram b, Diagram c) {
  if (rule == Rule::choose) {
    return b == c ? b : is_constant(a) ? std::optional(a == zero ? c : b) : std::nullopt;
  }
  if (rule != Rule::join && (a == b || a == zero || a == one)) {
    return (a == zero) == (rule == Rule::least) ? a : b;
  }
  if (!is_constant(a) || !is_constant(b)) {
    return std::nullopt;
  }
  return rule == Rule::join                                       ? constant((*function_)(number_of(a), number_of(b)))
         : (number_of(a) < number_of(b)) == (rule == Rule::least) ? a
                                                                  : b;
}

Diagram Diagrams::apply(Rule rule, Diagram a, Diagram b, Diagram c) {
  if ((rule == Rule::least || rule == Rule::most) && b < a) {
    std::swap(a, b);
  }
  if (const std::optional<Diagram> known = at_once(rule, a, b, c)) {
    return *known;
  }
  return remembered(call_of(rule, pair_of(a, b), rule == Rule::join ? serial_ : c), [&] {
    const Level level = std::min({level_of(a), level_of(b), level_of(c)});
    std::array cursors{cursor_of(a, level), cursor_of(b, level), cursor_of(c, level)};
    Frame frame(*this);
    for (Value last = 0; last != all_the_rest;) {
      budget_.spend(10);
      last = std::min({edge_at(cursors[0]).last, edge_at(cursors[1]).last, edge_at(cursors[2]).last});
      const std::array below{step(cursors[0], last), step(cursors[1], last), step(cursors[2], last)};
      frame.add(last, apply(rule, below[0], below[1], below[2]));
    }
    return frame.finish(level);
  });
}

Diagram Diagrams::join(Diagram a, Diagram b, const std::function<double(double, double)>& function) {
  function_ = &function;
  ++serial_;
  return apply(Rule::join, a, b, zero);
}

Diagram Diagrams::mean(std::span<const Share> shares, Diagram otherwise) {
  shares_.assign(shares.begin(), shares.end());
  cursors_.clear();
  return mean_from(0, otherwise);
}

Diagram Diagrams::mean_of_numbers(std::span<const Share> shares) {
  double total = 0;
  double sum = 0;
  Diagram low = shares[0].value;
  Diagram high = low;
  for (const Share& share : shares) {
    const double number = number_of(share.value);
    total += share.scale;
    sum += share.scale * number;
    low = number < number_of(low) ? share.value : low;
    high = number > number_of(high) ? share.value : high;
  }
  if (number_of(high) - number_of(low) <= rounding_gap * number_of(high)) {
    return high;
  }
  // What is possible never comes to 0.
  const double mean = std::max(sum / total, std::numeric_limits<double>::min());
  has_faint_gain_ = has_faint_gain_ || mean - number_of(low) < faint_gain * mean;
  return constant(std::isfinite(total) ? std::min(mean, number_of(high)) : total);
}

// Of the shares from `first` on. They are sorted and merged, so that options which are alike are counted, not listed.
Diagram Diagrams::mean_from(std::size_t first, Diagram otherwise) {
  std::size_t end = first;
  for (std::size_t i = first; i < shares_.size(); ++i) {
    Share share = shares_[i];
    if (share.weight != one && is_constant(share.weight)) {
      share = {share.value, one, share.scale * number_of(share.weight)};
    }
    if (share.scale > 0) {
      shares_[end++] = share;
    }
  }
  const auto order = [](const Share& share) { return std::pair(pair_of(share.value, share.weight), share.scale); };
  std::ranges::sort(shares_.begin() + first, shares_.begin() + end, {}, order);
  std::size_t last_share = first;
  Level level = leaf_level;
  bool is_sure = false;
  for (std::size_t i = first; i < end; ++i) {
    const Share share = shares_[i];
    if (last_share > first && order(shares_[last_share - 1]).first == order(share).first) {
      shares_[last_share - 1].scale += share.scale;
    } else {
      shares_[last_share++] = share;
    }
    level = std::min({level, level_of(share.value), level_of(share.weight)});
    is_sure = is_sure || share.weight == one;
  }
  budget_.spend(10 + 12 * (shares_.size() - first));
  shares_.resize(end = last_share);
  if (end == first ||
      (shares_[first].value == shares_.back().value && (is_sure || shares_[first].value == otherwise))) {
    return end == first ? otherwise : shares_[first].value;
  }
  if (level == leaf_level) {
    return mean_of_numbers(std::span(shares_).subspan(first));
  }
  otherwise = is_sure ? zero : otherwise;
  level = std::min(level, level_of(otherwise));
  Fingerprint call = call_of(Rule::mean, otherwise, end - first);
  for (const Share& share : std::span(shares_).subspan(first)) {
    call.add(order(share).first);
    call.add(std::bit_cast<std::uint64_t>(share.scale));
  }
  return remembered(call, [&] {
    const std::size_t own = cursors_.size();
    cursors_.push_back(cursor_of(otherwise, level));
    for (const Share& share : std::span(shares_).subspan(first)) {
      cursors_.push_back(cursor_of(share.value, level));
      cursors_.push_back(cursor_of(share.weight, level));
    }
    Frame frame(*this);
    for (Value last = 0; last != all_the_rest;) {
      last = all_the_rest;
      for (const Cursor cursor : std::span(cursors_).subspan(own)) {
        last = std::min(last, edge_at(cursor).last);
      }
      shares_.resize(end);
      for (std::size_t i = first, at = own + 1; i < end; ++i, at += 2) {
        shares_.push_back({step(cursors_[at], last), step(cursors_[at + 1], last), shares_[i].scale});
      }
      frame.add(last, mean_from(end, step(cursors_[own], last)));
    }
    cursors_.resize(own);
    return frame.finish(level);
  });
}

Diagram Diagrams::moved(Diagram diagram, Level level, Value step, Interval range) {
  const Node node = nodes_[diagram];
  if (node.level > level || (node.level == level && range.is_single())) {
    return node.level > level ? diagram : child(diagram, range.least);
  }
  Fingerprint call = call_of(Rule::moved, pair_of(diagram, level), step);
  call.add(range.least);
  call.add(range.most);
  return remembered(call, [&] {
    budget_.spend(8 * node.count);
    Frame frame(*this);
    for (std::uint32_t at = node.first; at < node.first + node.count; ++at) {
      const auto [last, to] = edges_[at];
      if (node.level < level) {
        frame.add(last, moved(to, level, step, range));
      } else if (Value cut = 0; last >= range.most) {
        frame.add(all_the_rest, to);
        break;
      } else if (last >= range.least) {
        if (__builtin_sub_overflow(last, step, &cut) || cut == all_the_rest) {
          throw OverBudget();
        }
        frame.add(cut, to);
      }
    }
    return frame.finish(node.level);
  });
}

Diagram Diagrams::within(Diagram diagram, Diagram care) {
  if (is_constant(diagram) || is_constant(care)) {
    return diagram;
  }
  return remembered(call_of(Rule::within, diagram, care), [&] {
    const Level level = level_of(diagram);
    if (const Node above = nodes_[care]; above.level < level) {
      Diagram any = zero;
      for (std::uint32_t at = above.first; at < above.first + above.count; ++at) {
        any = most(any, edges_[at].to);
      }
      return within(diagram, any);
    }
    // Neighbours with one diagram stay together, and one that nobody cares for goes to the next.
    Frame frame(*this);
    Cursor cares = cursor_of(care, level);
    for (std::uint32_t at = nodes_[diagram].first, end = at + nodes_[diagram].count; at < end; ++at) {
      const Edge edge = edges_[at];
      Diagram any = zero;
      for (Value last = std::numeric_limits<Value>::min(); last != edge.last;) {
        last = std::min(edge.last, edge_at(cares).last);
        any = most(any, step(cares, last));
      }
      if (any != zero) {
        frame.add(edge.last, within(edge.to, any));
      }
    }
    return frame.finish(level);
  });
}

Diagram Diagrams::rebuilt(Diagram diagram, Level end,
                          const std::function<Diagram(Level, std::span<const Edge>)>& replace) {
  return rebuild(diagram, end, ++serial_, replace);
}

Diagram Diagrams::rebuild(Diagram diagram, Level end, std::uint64_t serial,
                          const std::function<Diagram(Level, std::span<const Edge>)>& replace) {
  const Node node = nodes_[diagram];
  return node.level >= end ? diagram : remembered(call_of(Rule::rebuilt, diagram, serial), [&] {
    const Frame frame(*this);
    std::vector<Edge> edges(edges_.begin() + node.first, edges_.begin() + node.first + node.count);
    for (Edge& edge : edges) {
      edge.to = rebuild(edge.to, end, serial, replace);
    }
    return replace(node.level, edges);
  });
}

void Diagrams::for_each_node(Diagram diagram, Level end,
                             const std::function<void(Level, std::span<const Edge>)>& visit) {
  seen_.resize(nodes_.size());
  ++serial_;
  for (std::vector<Diagram> ahead{diagram}; !ahead.empty();) {
    const Diagram next = ahead.back();
    ahead.pop_back();
    if (level_of(next) < end && std::exchange(seen_[next], serial_) != serial_) {
      const std::span<const Edge> edges = std::span(edges_).subspan(nodes_[next].first, nodes_[next].count);
      budget_.spend(10 + 5 * edges.size());
      visit(level_of(next), edges);
      std::ranges::transform(edges, std::back_inserter(ahead), &Edge::to);
    }
  }
}

void Diagrams::tidy(std::initializer_list<std::span<Diagram>> roots) {
  if (edges_.size() < next_tidying_) {
    return;
  }
  std::vector<Diagram> numbers(nodes_.size(), unused);
  numbers[zero] = numbers[one] = zero;
  for (const std::span<Diagram> some : roots) {
    std::ranges::for_each(some, [&](Diagram root) { numbers[root] = zero; });
  }
  // A node is made after all that is below it.
  for (Diagram id = nodes_.size(); id-- > 0;) {
    for (std::uint32_t i = 0; numbers[id] != unused && i < nodes_[id].count; ++i) {
      numbers[edges_[nodes_[id].first + i].to] = zero;
    }
  }
  std::vector<Node> old_nodes;
  std::vector<Edge> old_edges;
  for (Diagram id = 0; id < nodes_.size(); ++id) {
    if (const Node node = nodes_[id]; numbers[id] != unused) {
      numbers[id] = old_nodes.size();
      old_nodes.push_back({node.level, static_cast<std::uint32_t>(old_edges.size()), node.count});
      for (const Edge& edge : std::span(edges_).subspan(node.first, node.count)) {
        old_edges.push_back({edge.last, numbers[edge.to]});
      }
    }
  }
  nodes_.clear();
  edges_.clear();
  next_tidying_ = fewest_tidied + 3 * old_edges.size();
  buckets_.assign(std::bit_ceil(fewest_tidied + 6 * old_nodes.size()), {});
  memory_.resize(buckets_.size() / 4);
  for (const Node& node : old_nodes) {
    intern(node.level, std::span(old_edges).subspan(node.first, node.count));
  }
  for (const std::span<Diagram> some : roots) {
    std::ranges::transform(some, some.begin(), [&](Diagram root) { return numbers[root]; });
  }
  ++epoch_;
  if (edges_.size() > most_edges) {
    // The next question must find it tidied again.
    next_tidying_ = 0;
    throw OverBudget();
  }
}

bool Diagrams::take_faint_gain() {
  epoch_ += has_faint_gain_ ? 1 : 0;
  return std::exchange(has_faint_gain_, false);
}

}  // namespace dlg
