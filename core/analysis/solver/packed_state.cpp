#include "core/analysis/solver/packed_state.hpp"

#include <algorithm>
#include <bit>

namespace dlg {

Packing::Packing(const Net& net, const Slice& slice) : fields_(net.ranges.size()) {
  // The widest fields give up bits until all fit.
  for (unsigned most = 32, used = 129; used > 127; --most) {
    if (most < 4) {
      throw OverBudget();
    }
    used = 0;
    for (Slot slot = 0; slot < fields_.size() && used <= 127; ++slot) {
      const Interval range = net.ranges[slot];
      const unsigned width = slice.matters(slot) ? std::min<unsigned>(most, std::bit_width(range.width())) : 0;
      const Value room = (Value{1} << width) - 1;
      const Value around_first = saturated_sum(net.program.start.state[slot], -(room / 2));
      fields_[slot] = {used, width, std::max(range.least, std::min(around_first, saturated_sum(range.most, -room)))};
      used += width;
    }
  }
}

Packed Packing::with(Packed state, Slot slot, Value value) const {
  const auto [shift, width, least] = fields_[slot];
  const std::uint64_t bits = Interval{least, value}.width();
  if (width > 0 && (value < least || bits >> width != 0)) {
    throw OverBudget();
  }
  return width == 0 ? state : (state & ~mask_of(slot)) | Packed{bits} << shift;
}

void Packing::unpack(Packed state, Slot slot, State& values) const {
  if (fields_[slot].width > 0) {
    values[slot] = fields_[slot].least + static_cast<Value>((state & mask_of(slot)) >> fields_[slot].shift);
  }
}

void PackedTable::grow() {
  size_ = 0;
  for (const Entry& entry :
       std::exchange(entries_, std::vector<Entry>(std::max<std::size_t>(8, 2 * entries_.size())))) {
    if (entry.number != 0) {
      (*this)[entry.state()] = entry.number;
    }
  }
}

}  // namespace dlg
