#pragma once

#include <memory>

#include "bake/import/gltf.hpp"

namespace sightline::bake {

/// The values of accessor.componentType.
enum class Component { int8 = 5120, uint8, int16, uint16, int32, uint32, float32 };

size_t size_of(Component component);

/// A list of numbers, vectors or matrices in any of glTF's layouts. Its bounds are checked when it is made.
class Accessor {
 public:
  struct Format {
    Component component = Component::float32;
    uint32_t width = 1;  ///< Components in an element.
    bool normalized = false;

    size_t element_bytes() const { return size_of(component) * width; }
  };

  /// The accessor that `reference` gives the index of.
  Accessor(const Gltf& gltf, Json reference);
  /// Tightly packed elements.
  Accessor(Format format, Bytes elements);

  size_t size() const { return size_; }
  const Format& format() const { return format_; }
  /// False when glTF says that every element is zero.
  bool has_data() const { return !bytes_.empty() || !replaced_.empty(); }

  /// Four components of an element, from `first` on. Those that it lacks read as (0, 0, 0, 1).
  vec4 vector(size_t index, uint32_t first = 0) const;
  /// For an accessor of unsigned integers.
  uint32_t integer(size_t index) const;

 private:
  void read_sparse(const Gltf& gltf, Json sparse);
  const std::byte* element(size_t index) const;

  Format format_;
  size_t size_ = 0;
  size_t stride_ = 0;
  std::span<const std::byte> bytes_;
  std::shared_ptr<const Bytes> owned_;
  std::vector<std::pair<uint32_t, const std::byte*>> replaced_;  ///< Sparse elements, sorted by index.
};

}  // namespace sightline::bake
