#pragma once

// The variables of a slice, as the bits of one number.

#include <cstdint>
#include <vector>

#include "core/analysis/net/slice.hpp"

namespace dlg {

using Packed = __uint128_t;

class Packing {
 public:
  // Throws OverBudget if they do not fit.
  Packing(const Net& net, const Slice& slice);

  // 0 for a variable that is not packed.
  Packed mask_of(Slot slot) const { return ((Packed{1} << fields_[slot].width) - 1) << fields_[slot].shift; }
  // A counter with no bounds has room around its first value. Past that, this throws OverBudget.
  Packed with(Packed state, Slot slot, Value value) const;
  void unpack(Packed state, Slot slot, State& values) const;

 private:
  struct Field {
    unsigned shift = 0;
    unsigned width = 0;
    Value least = 0;
  };

  std::vector<Field> fields_;
};

// A number for each of some states, which is never 0. They come out in an order that is the same on every machine.
class PackedTable {
 public:
  struct Entry {
    Packed state() const { return Packed{high} << 64 | low; }

    std::uint64_t low = 0;
    std::uint64_t high = 0;
    double number = 0;
  };

  // A new one is 0, and must be given another value.
  double& operator[](Packed state) {
    if (10 * size_ >= 7 * entries_.size()) {
      grow();
    }
    const auto low = static_cast<std::uint64_t>(state);
    const auto high = static_cast<std::uint64_t>(state >> 64);
    for (std::size_t at = home_of(low, high);; at = (at + 1) & (entries_.size() - 1)) {
      Entry& entry = entries_[at];
      if (entry.number == 0) {
        ++size_;
        entry = {low, high};
      }
      if (entry.low == low && entry.high == high) {
        return entry.number;
      }
    }
  }

  // That the state will soon be asked for.
  void expect(Packed state) const {
    if (!entries_.empty()) {
      __builtin_prefetch(
          &entries_[home_of(static_cast<std::uint64_t>(state), static_cast<std::uint64_t>(state >> 64))]);
    }
  }

  std::size_t size() const { return size_; }
  // With gaps, whose number is 0.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  // Each size mixes in its own way, or a table that is filled from another would fill up at one end.
  std::size_t home_of(std::uint64_t low, std::uint64_t high) const {
    std::uint64_t mixed = (low + entries_.size()) * 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 32) ^ high) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 32)) * 0x94D049BB133111EB;
    return (mixed >> 32) & (entries_.size() - 1);
  }

  void grow();

  std::vector<Entry> entries_;
  std::size_t size_ = 0;
};

}  // namespace dlg
