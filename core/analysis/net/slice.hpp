#pragma once

// What of a net one question depends on. A node is kept if it is wanted, if it changes what a kept node reads, or if it
// decides which kept node comes next. Any other is passed over, which is right only where runs cannot stay among such
// nodes for ever.

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/analysis/net/net.hpp"

namespace dlg {

enum class Wanted : std::uint8_t {
  no,
  // A run is followed no further.
  as_stop,
  passed,
  // With all its options, even those that only come round again.
  whole,
};

class Slice {
 public:
  struct Request {
    // In falling order.
    std::span<const NetNode> members;
    // For a node outside: one that stands for all that are worth the same.
    std::function<NetNode(NetNode)> exit_for;
    std::function<Wanted(NetNode)> wanted;
    // What is read at the exits and the stops.
    std::vector<Slot> read;
  };

  Slice(const Net& net, const Request& request, Budget& budget);

  // In the order of the members.
  const std::vector<NetNode>& kept() const { return kept_; }
  bool matters(Slot slot) const { return matters_[slot]; }
  bool is_asked(NetNode node) const {
    return wanted_[local(node)] == Wanted::as_stop || wanted_[local(node)] == Wanted::passed;
  }

  // The first kept node or exit, from a member on.
  NetNode onward(NetNode member) const { return nodes_[onward_[local(member)]]; }
  // The same for each way of a kept node. An option that leads straight back to its menu is `nowhere`, since only the
  // first other pick counts.
  std::vector<NetNode> ways_of(NetNode node) const;

 private:
  using Local = std::uint32_t;

  Local local(NetNode member) const;
  void find_onward();
  bool is_idle(Local menu, std::size_t way) const;
  bool read_inputs(Local node);

  const Net& net_;
  std::span<const NetNode> members_;
  // The members, and then the exits.
  std::vector<NetNode> nodes_;
  Rows<Local> ways_;
  Graph sources_;
  std::vector<Wanted> wanted_;
  std::vector<bool> is_kept_;
  std::vector<Local> onward_;
  std::vector<bool> matters_;
  std::vector<NetNode> kept_;
};

// Whether a fork has a condition that nothing describes.
bool has_guess(const Program& program, OpId fork);

// Calls back with what the node reads, leaving out a menu's options whose way is `nowhere`.
void for_each_input(const Net& net, NetNode node, std::span<const NetNode> ways,
                    const std::function<void(Slot)>& visit);

}  // namespace dlg
