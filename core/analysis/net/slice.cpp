#include "core/analysis/net/slice.hpp"

#include <algorithm>
#include <numeric>

namespace dlg {

bool has_guess(const Program& program, OpId fork) {
  return std::ranges::any_of(program.arms_of(fork),
                             [&](const Arm& arm) { return arm.condition && !program.keys[*arm.condition].test; });
}

void for_each_input(const Net& net, NetNode node, std::span<const NetNode> ways,
                    const std::function<void(Slot)>& visit) {
  const Program& program = net.program;
  const auto read = [&](Slot slot, auto /*literal*/) { visit(slot); };
  if (net.op_at(node).kind != Op::Kind::menu || has_guess(program, net.ops[node])) {
    return program.for_each_input(net.ops[node], read);
  }
  auto way = ways.begin();
  for (const Arm& arm : program.arms_of(net.ops[node])) {
    if (*way++ != nowhere && arm.condition) {
      for_each_read(*program.game, *program.keys[*arm.condition].test, read);
    }
  }
}

Slice::Slice(const Net& net, const Request& request, Budget& budget)
    : net_(net), members_(request.members), nodes_(members_.begin(), members_.end()), matters_(net.ranges.size()) {
  std::unordered_map<NetNode, Local> exits;
  Graph graph;
  for (const NetNode node : members_) {
    wanted_.push_back(request.wanted(node));
    for (const NetNode to : net.ways[node]) {
      Local way = to == nowhere ? nowhere : local(to);
      if (to != nowhere && way == nowhere) {
        const auto [exit, is_new] = exits.try_emplace(request.exit_for(to), nodes_.size());
        nodes_.insert(nodes_.end(), is_new ? 1 : 0, exit->first);
        way = exit->second;
      }
      ways_.add(way);
      if (way != nowhere) {
        graph.add(way);
      }
    }
    ways_.end_row();
    graph.end_row();
  }
  sources_ = reversed(graph, nodes_.size());
  is_kept_.resize(nodes_.size(), true);
  for (const Slot slot : request.read) {
    matters_[slot] = true;
  }
  std::fill_n(is_kept_.begin(), members_.size(), false);
  for (bool reads_more = true; std::exchange(reads_more, false);) {
    budget.spend(2000 + 100 * graph.item_count());
    for (Local node = 0; node < members_.size(); ++node) {
      const std::optional<Slot> written = net.written_at(members_[node]);
      is_kept_[node] = is_kept_[node] || wanted_[node] != Wanted::no || (written && matters_[*written]);
    }
    find_onward();
    for (Local node = 0; node < members_.size(); ++node) {
      is_kept_[node] = onward_[node] == node;
      reads_more = (is_kept_[node] && wanted_[node] != Wanted::as_stop && read_inputs(node)) || reads_more;
    }
  }
  std::ranges::copy_if(members_, std::back_inserter(kept_), [this](NetNode node) { return is_kept_[local(node)]; });
}

Slice::Local Slice::local(NetNode member) const {
  const auto found = std::ranges::lower_bound(members_, member, std::greater());
  return found != members_.end() && *found == member ? found - members_.begin() : nowhere;
}

// Post-dominators, by Cooper, Harvey and Kennedy's method, where runs end at the kept nodes. A node's onward one is the
// last of its own, so a fork that has none is its own.
void Slice::find_onward() {
  const auto root = static_cast<Local>(nodes_.size());
  Graph backward;
  for (Local node = 0; node <= root; ++node) {
    for (Local source = 0; node == root && source < root; ++source) {
      if (is_kept_[source]) {
        backward.add(source);
      }
    }
    for (const Local source : node < root ? sources_[node] : std::span<const Local>()) {
      if (!is_kept_[source]) {
        backward.add(source);
      }
    }
    backward.end_row();
  }
  const std::vector<Local> order = forward_order(backward, root);
  std::vector<Local> rank(root + 1);
  std::vector<Local> parent(root + 1, nowhere);
  for (Local place = 0; place < order.size(); ++place) {
    rank[order[place]] = place;
    parent[order[place]] = order[place] == root || is_kept_[order[place]] ? root : nowhere;
  }
  const auto common = [&](Local a, Local b) {
    while (a != b) {
      Local& deeper = rank[a] > rank[b] ? a : b;
      deeper = parent[deeper];
    }
    return a;
  };
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const Local node : order) {
      if (node == root || is_kept_[node]) {
        continue;
      }
      Local found = nowhere;
      for (const Local to : ways_[node]) {
        found = to == nowhere || parent[to] == nowhere ? found : found == nowhere ? to : common(found, to);
      }
      has_changed = std::exchange(parent[node], found) != found || has_changed;
    }
  }
  // What leads to nothing that is kept stays as it is.
  onward_.resize(root);
  std::iota(onward_.begin(), onward_.end(), 0);
  for (const Local node : std::span(order).subspan(1)) {
    onward_[node] = parent[node] == root ? node : onward_[parent[node]];
  }
}

// How often an undescribed condition lets its option win depends on all the other options.
bool Slice::is_idle(Local menu, std::size_t way) const {
  const Op& op = net_.op_at(members_[menu]);
  return op.kind == Op::Kind::menu && way < op.part && onward_[ways_[menu][way]] == menu &&
         wanted_[menu] != Wanted::whole && !has_guess(net_.program, net_.ops[members_[menu]]);
}

std::vector<NetNode> Slice::ways_of(NetNode node) const {
  const Local from = local(node);
  std::vector<NetNode> ways;
  for (const Local to : wanted_[from] == Wanted::as_stop ? std::span<const Local>() : ways_[from]) {
    ways.push_back(to == nowhere || is_idle(from, ways.size()) ? nowhere : nodes_[onward_[to]]);
  }
  return ways;
}

bool Slice::read_inputs(Local node) {
  bool is_new = false;
  for_each_input(net_, members_[node], ways_of(members_[node]), [&](Slot slot) {
    is_new = is_new || !matters_[slot];
    matters_[slot] = true;
  });
  return is_new;
}

}  // namespace dlg
