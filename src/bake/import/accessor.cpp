#include "bake/import/accessor.hpp"

#include <algorithm>
#include <cstring>
#include <format>

#include "bake/import/limits.hpp"

namespace sightline::bake {
namespace {

Component component_of(Json owner) {
  const Json type = owner.required("componentType");
  if (type.whole() < uint64_t(Component::int8) || type.whole() > uint64_t(Component::float32))
    type.reject("is unknown");
  return Component(type.whole());
}

uint32_t width_of(Json type) {
  constexpr std::array<std::pair<std::string_view, uint32_t>, 5> widths{
      {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
  for (const auto& [name, width] : widths) {
    if (name == type.string()) return width;
  }
  type.reject("must be SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

/// The bytes of `count` elements, for an object with a bufferView and a byteOffset.
std::span<const std::byte> elements_of(const Gltf& gltf, Json owner, size_t count, size_t size, size_t stride) {
  const std::span<const std::byte> view = gltf.view_bytes(gltf.element("bufferViews", owner.required("bufferView")));
  const uint64_t offset = owner["byteOffset"].whole();
  const uint64_t length = count == 0 ? 0 : (count - 1) * stride + size;
  if (offset + length > view.size()) owner.reject("reaches past the end of its buffer view");
  return view.subspan(offset, length);
}

uint32_t load_unsigned(const std::byte* bytes, Component component) {
  uint32_t value = 0;
  std::memcpy(&value, bytes, size_of(component));
  return value;
}

template <class T>
vec4 load(const std::byte* element, const Accessor::Format& format, uint32_t first) {
  vec4 result(0, 0, 0, 1);
  for (int i = 0; i < 4 && first + i < format.width; ++i) {
    T value;
    std::memcpy(&value, element + (first + i) * sizeof value, sizeof value);
    result[i] = float(value);
    if (std::is_integral_v<T> && format.normalized) {
      result[i] = std::max(result[i] / float(std::numeric_limits<T>::max()), -1.F);
    }
  }
  return result;
}

}  // namespace

size_t size_of(Component component) {
  return component <= Component::uint8 ? 1 : component <= Component::uint16 ? 2 : 4;
}

Accessor::Accessor(const Gltf& gltf, Json reference) {
  const Json json = gltf.element("accessors", reference);
  format_ = {component_of(json), width_of(json.required("type")), json["normalized"].boolean()};
  size_ = json.required("count").whole();
  if (size_ > limits::accessor_elements) {
    json.reject(std::format("has more than the limit of {} elements", limits::accessor_elements));
  }
  if (const Json view = json["bufferView"]) {
    const Json stride = gltf.element("bufferViews", view)["byteStride"];
    stride_ = stride.whole() == 0 ? format_.element_bytes() : stride.whole();
    if (stride_ < format_.element_bytes() || stride_ > 256) stride.reject("must be from an element's size to 256");
    bytes_ = elements_of(gltf, json, size_, format_.element_bytes(), stride_);
  }
  if (const Json sparse = json["sparse"]) read_sparse(gltf, sparse);
}

Accessor::Accessor(Format format, Bytes elements)
    : format_(format),
      size_(elements.size() / format.element_bytes()),
      stride_(format.element_bytes()),
      owned_(std::make_shared<const Bytes>(std::move(elements))) {
  bytes_ = *owned_;
}

void Accessor::read_sparse(const Gltf& gltf, Json sparse) {
  const size_t count = sparse.required("count").whole();
  if (count > size_) sparse.reject("has more elements than its accessor");
  const Component index_type = component_of(sparse.required("indices"));
  const size_t index_bytes = size_of(index_type);
  const size_t value_bytes = format_.element_bytes();
  const auto indices = elements_of(gltf, sparse["indices"], count, index_bytes, index_bytes);
  const auto values = elements_of(gltf, sparse.required("values"), count, value_bytes, value_bytes);
  for (size_t i = 0; i < count; ++i) {
    replaced_.emplace_back(load_unsigned(&indices[i * index_bytes], index_type), &values[i * value_bytes]);
    if (replaced_.back().first >= size_) sparse.reject("has an index out of range");
  }
  std::ranges::sort(replaced_);
}

const std::byte* Accessor::element(size_t index) const {
  static constexpr std::array<std::byte, sizeof(mat4)> zeros{};
  const auto found = std::ranges::lower_bound(replaced_, index, {}, [](const auto& entry) { return entry.first; });
  if (found != replaced_.end() && found->first == index) return found->second;
  return bytes_.empty() ? zeros.data() : &bytes_[index * stride_];
}

vec4 Accessor::vector(size_t index, uint32_t first) const {
  const std::byte* bytes = element(index);
  switch (format_.component) {
    case Component::int8:
      return load<std::int8_t>(bytes, format_, first);
    case Component::uint8:
      return load<uint8_t>(bytes, format_, first);
    case Component::int16:
      return load<std::int16_t>(bytes, format_, first);
    case Component::uint16:
      return load<uint16_t>(bytes, format_, first);
    case Component::int32:
      return load<std::int32_t>(bytes, format_, first);
    case Component::uint32:
      return load<uint32_t>(bytes, format_, first);
    default:
      return load<float>(bytes, format_, first);
  }
}

uint32_t Accessor::integer(size_t index) const { return load_unsigned(element(index), format_.component); }

}  // namespace sightline::bake
