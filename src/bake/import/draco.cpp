#include "bake/import/draco.hpp"

#include <draco/compression/decode.h>

#include <cstring>
#include <format>

namespace sightline::bake {
namespace {

Accessor read_attribute(const draco::Mesh& mesh, Json id, bool normalized) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(uint32_t(id.whole()));
  if (attribute == nullptr) id.reject("is not in the Draco data");
  const draco::DataType type = attribute->data_type();
  const bool is_integer = type >= draco::DT_INT8 && type <= draco::DT_UINT32;  // In glTF's order.
  if ((!is_integer && type != draco::DT_FLOAT32) || attribute->num_components() < 1) id.reject("has an unknown type");
  const Accessor::Format format{
      is_integer ? Component(int(Component::int8) + type - draco::DT_INT8) : Component::float32,
      attribute->num_components(), normalized};

  const size_t size = format.element_bytes();
  const draco::DataBuffer* values = attribute->buffer();
  const bool mapped = attribute->is_mapping_identity() || attribute->indices_map_size() >= mesh.num_points();
  if (values == nullptr || !mapped) id.reject("has damaged Draco data");
  Bytes elements(size * mesh.num_points());
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const size_t offset = attribute->mapped_index(point).value() * size;
    if (offset + size > values->data_size()) id.reject("has damaged Draco data");
    std::memcpy(&elements[point.value() * size], values->data() + offset, size);
  }
  return {format, std::move(elements)};
}

}  // namespace

DracoMesh decode_draco(const Gltf& gltf, Json primitive, Json compression) {
  const auto packed = gltf.view_bytes(gltf.element("bufferViews", compression.required("bufferView")));
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) compression.reject(std::format("has damaged data ({})", printable(decoded.status().error_msg())));
  const draco::Mesh& mesh = *decoded.value();

  DracoMesh result;
  result.indices.reserve(size_t(mesh.num_faces()) * 3);
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex point : mesh.face(face)) result.indices.push_back(point.value());
  }
  for (const Json id : compression["attributes"].items()) {
    if (const Json declared = primitive["attributes"][id.key()]) {
      const bool normalized = gltf.element("accessors", declared)["normalized"].boolean();
      result.attributes.emplace(id.key(), read_attribute(mesh, id, normalized));
    }
  }
  return result;
}

}  // namespace sightline::bake
