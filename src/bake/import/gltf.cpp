#include "bake/import/gltf.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>

#include "bake/import/limits.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

constexpr auto understood_extensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
});

uint32_t word_at(std::span<const std::byte> bytes, size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

void undo_meshopt_filter(Json filter, Bytes& bytes, size_t count, size_t stride) {
  const std::string_view name = filter.string("NONE");
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (name == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (name == "EXPONENTIAL") {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (name == "COLOR" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterColor(bytes.data(), count, stride);
  } else if (name != "NONE") {
    filter.reject("is unknown, or does not suit the byteStride");
  }
}

}  // namespace

Gltf::Gltf(const std::filesystem::path& path, const std::filesystem::path& project_folder)
    : file_(read_regular_file(path, limits::file_bytes)),
      chunks_(find_chunks(file_)),
      json_(chunks_.json),
      files_(path, project_folder),
      buffers_((*this)["buffers"].size()),
      views_((*this)["bufferViews"].size()) {
  const Json version = json_.root().required("asset")["version"];
  if (version.is_string() && !version.string().starts_with('2')) {
    fail(ErrorCode::invalid_input, "it is glTF {}; export it as glTF 2.0", printable(version.string()));
  }
}

Gltf::Chunks Gltf::find_chunks(std::span<const std::byte> file) {
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  if (text.empty()) fail(ErrorCode::invalid_input, "the file is empty");
  if (text.starts_with("version https://git-lfs")) {
    fail(ErrorCode::invalid_input, "it is a Git LFS pointer, not the level; run git lfs pull");
  }
  check_not_utf16(text);
  if (!text.starts_with("glTF")) {
    const size_t start = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    if (start == std::string_view::npos || text[start] != '{') {
      fail(ErrorCode::invalid_input, "it is not a glTF file; export the level as .glb or .gltf");
    }
    return {.json = file};
  }

  constexpr size_t header_bytes = 12;
  constexpr size_t chunk_header_bytes = 8;
  if (file.size() < header_bytes + chunk_header_bytes || file.size() < word_at(file, 8)) {
    fail(ErrorCode::invalid_input, "it is cut off after {} bytes; copy or export it again", file.size());
  }
  if (word_at(file, 4) != 2) fail(ErrorCode::invalid_input, "it is glTF {}; export it as glTF 2.0", word_at(file, 4));
  Chunks chunks;
  for (size_t at = header_bytes; at + chunk_header_bytes <= file.size() && chunks.binary.empty();) {
    const std::string_view type = text.substr(at + 4, 4);
    const size_t size = word_at(file, at);
    at += chunk_header_bytes;
    if (size > file.size() - at) break;
    if (type == "JSON") chunks.json = file.subspan(at, size);
    if (type.starts_with("BIN")) chunks.binary = file.subspan(at, size);
    at += size;
  }
  if (chunks.json.empty()) fail(ErrorCode::invalid_input, "its header is damaged; copy or export it again");
  return chunks;
}

Json Gltf::element(std::string_view list, Json reference) const {
  const Json found = reference ? (*this)[list].at(reference.whole()) : Json();
  if (!found) reference.reject(std::format("refers to {}[{}], which does not exist", list, reference.whole()));
  return found;
}

std::span<const std::byte> Gltf::view_bytes(Json view) const {
  Json compression = view.extension("EXT_meshopt_compression");
  if (!compression) compression = view.extension("KHR_meshopt_compression");
  if (!compression) return buffer_range(view);
  return views_[view.index()].get([&] { return decode_meshopt(compression); });
}

void Gltf::check_extensions(Findings& findings) const {
  const auto understood = [](Json name) { return std::ranges::count(understood_extensions, name.string()) > 0; };
  // Without these a surface loses a refinement of its shading, and nothing else.
  const auto only_shades = [](Json name) { return name.string().starts_with("KHR_materials_"); };
  for (const Json name : (*this)["extensionsRequired"].items()) {
    if (understood(name) || only_shades(name)) continue;
    findings.add_error(printable(name.string()),
                       {ErrorCode::invalid_input, "this required extension is not supported; export without it"});
  }
  for (const Json name : (*this)["extensionsUsed"].items()) {
    if (!understood(name) && only_shades(name)) findings.warn(printable(name.string()), "not supported, and ignored");
  }
}

std::span<const std::byte> Gltf::Lazy::get(const std::function<Bytes()>& make) {
  std::call_once(once_, [&] { bytes_ = guarded(make); });
  return bytes_.value();
}

std::span<const std::byte> Gltf::buffer_range(Json range) const {
  const Json buffer = element("buffers", range.required("buffer"));
  std::span<const std::byte> bytes = chunks_.binary;
  if (const Json uri = buffer["uri"]) {
    bytes = buffers_[buffer.index()].get([&] { return files_.read(uri.string()); });
  } else if (buffer.index() != 0 || bytes.empty()) {
    buffer.reject("has no data");
  }
  const uint64_t offset = range["byteOffset"].whole();
  const uint64_t size = range.required("byteLength").whole();
  if (offset + size <= bytes.size()) return bytes.subspan(offset, size);
  if (const uint64_t declared = buffer["byteLength"].whole(); bytes.size() < declared) {
    buffer.reject(std::format("is cut off after {} of {} bytes; copy or export it again", bytes.size(), declared));
  }
  range.reject("reaches past the end of its buffer");
}

Bytes Gltf::decode_meshopt(Json compression) const {
  const std::span<const std::byte> packed = buffer_range(compression);
  const uint64_t count = compression.required("count").whole();
  const uint64_t stride = compression.required("byteStride").whole();
  const std::string_view mode = compression.required("mode").string();

  // The decoders assert what is checked here.
  const bool vertices = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
  const bool triangles = mode == "TRIANGLES" && count % 3 == 0;
  const bool indices = (triangles || mode == "INDICES") && (stride == 2 || stride == 4);
  if (!vertices && !indices) {
    compression.reject("has a mode, a count and a byteStride that do not go together");
  }
  constexpr uint64_t best_ratio = 1024;  // Of the vertex codec, on constant data.
  if (count * stride > std::min(limits::file_bytes, packed.size() * best_ratio)) {
    compression.reject("claims more data than it can hold");
  }

  Bytes bytes(count * stride);
  const auto* source = reinterpret_cast<const uint8_t*>(packed.data());
  const int status = vertices    ? meshopt_decodeVertexBuffer(bytes.data(), count, stride, source, packed.size())
                     : triangles ? meshopt_decodeIndexBuffer(bytes.data(), count, stride, source, packed.size())
                                 : meshopt_decodeIndexSequence(bytes.data(), count, stride, source, packed.size());
  if (status != 0) compression.reject("has damaged data");
  if (vertices) undo_meshopt_filter(compression["filter"], bytes, count, stride);
  return bytes;
}

std::string label(std::string_view kind, Json element) { return label(kind, element.index(), name_of(element)); }

std::string_view name_of(Json element) {
  const Json name = element.is_object() ? element["name"] : Json();
  return name.is_string() ? name.string() : std::string_view();
}

}  // namespace sightline::bake
