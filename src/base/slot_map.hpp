#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace sightline {

/// Values that are named by handles with an `index` and a `generation`. Adding one may move the others.
template <class Key, class Value>
class SlotMap {
 public:
  Key add(Value value) {
    if (free_.empty()) {
      free_.push_back(slots_.size());
      slots_.emplace_back();
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    slots_[index].value = std::move(value);
    return {index, ++slots_[index].generation};
  }

  /// Does nothing for a stale handle.
  void remove(Key key) {
    if (!find(key)) return;
    slots_[key.index].value.reset();
    free_.push_back(key.index);
  }

  /// Null for a stale handle.
  Value* find(Key key) {
    if (key.index >= slots_.size()) return nullptr;
    Slot& slot = slots_[key.index];
    return slot.value && slot.generation == key.generation ? &*slot.value : nullptr;
  }

  /// Calls `visit(key, value)`, which may remove that key.
  template <class Visit>
  void for_each(Visit&& visit) {
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
      if (slots_[index].value) visit(Key{index, slots_[index].generation}, *slots_[index].value);
    }
  }

 private:
  struct Slot {
    std::uint32_t generation = 0;
    std::optional<Value> value;
  };

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
};

}  // namespace sightline
