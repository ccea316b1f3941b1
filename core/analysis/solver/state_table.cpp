#include "core/analysis/solver/state_table.hpp"

#include <algorithm>
#include <utility>

namespace dlg {
namespace {

constexpr unsigned more_follows = 0x80;

// Seven bits to a byte, with the sign in the lowest bit so that small negative numbers are short too.
void pack(Value value, std::string& bytes) {
  std::uint64_t bits = (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
  for (; bits >= more_follows; bits >>= 7) {
    bytes += static_cast<char>(bits | more_follows);
  }
  bytes += static_cast<char>(bits);
}

Value unpack(const char*& bytes) {
  std::uint64_t bits = 0;
  for (unsigned shift = 0, byte = more_follows; byte >= more_follows; shift += 7) {
    byte = static_cast<unsigned char>(*bytes++);
    bits |= std::uint64_t{byte & ~more_follows} << shift;
  }
  return static_cast<Value>((bits >> 1) ^ (0 - (bits & 1)));
}

}  // namespace

NodeId StateTable::number_of(OpId op, const State& state) {
  const std::size_t start = packed_.size();
  liveness_.for_each_live(op, [&](const Liveness::Tracked& live) {
    // Not std::clamp: the bounds of a slot that nothing reads are crossed.
    pack(std::min(std::max(state[live.slot], live.least), live.most), packed_);
  });
  const std::string_view values = std::string_view(packed_).substr(start);
  const auto hash = static_cast<std::uint32_t>((std::hash<std::string_view>()(values) + op) * 0x9E3779B97F4A7C15 >> 32);
  std::size_t at = hash & (buckets_.size() - 1);
  for (; buckets_[at].entry != 0; at = (at + 1) & (buckets_.size() - 1)) {
    if (const NodeId node = buckets_[at].entry - 1;
        buckets_[at].hash == hash && ops_[node] == op && values_of(node) == values) {
      packed_.resize(start);
      return node;
    }
  }
  ops_.push_back(op);
  starts_.push_back(static_cast<std::uint32_t>(packed_.size()));
  buckets_[at] = {hash, static_cast<NodeId>(size())};
  if (2 * size() > buckets_.size()) {
    grow();
  }
  return static_cast<NodeId>(size() - 1);
}

void StateTable::restore(NodeId node, State& state) const {
  const char* bytes = values_of(node).data();
  liveness_.for_each_live(ops_[node], [&](const Liveness::Tracked& live) { state[live.slot] = unpack(bytes); });
}

void StateTable::grow() {
  for (const Bucket& bucket : std::exchange(buckets_, std::vector<Bucket>(2 * buckets_.size()))) {
    if (bucket.entry == 0) {
      continue;
    }
    std::size_t at = bucket.hash & (buckets_.size() - 1);
    while (buckets_[at].entry != 0) {
      at = (at + 1) & (buckets_.size() - 1);
    }
    buckets_[at] = bucket;
  }
}

}  // namespace dlg
