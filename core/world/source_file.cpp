#include "core/world/source_file.hpp"

#include <algorithm>

namespace dlg {

std::string SourceFile::text() const {
  const Snapshot* script = std::get_if<Snapshot>(&content);
  return script != nullptr ? script->text() : std::get<std::string>(content);
}

std::vector<PositionRange> SourceFile::positions(std::span<const Range> ranges, Encoding encoding) const {
  const auto convert = [&](auto map) {
    std::vector<PositionRange> converted(ranges.size());
    std::ranges::transform(ranges, converted.begin(), [&](Range range) { return map.positions(range); });
    return converted;
  };
  const Snapshot* script = std::get_if<Snapshot>(&content);
  return script != nullptr ? convert(PositionMap(*script, encoding))
                           : convert(LineMap(std::get<std::string>(content), encoding));
}

std::string apply_edits(std::string_view text, std::span<const TextEdit> edits) {
  std::string edited;
  Offset copied = 0;
  for (const TextEdit& edit : edits) {
    edited.append(slice(text, {copied, edit.range.begin})).append(edit.text);
    copied = edit.range.end;
  }
  return edited.append(text.substr(copied));
}

}  // namespace dlg
