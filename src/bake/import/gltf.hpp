// A glTF file's container: its JSON and the bytes of its buffer views.
#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include "bake/import/files.hpp"
#include "bake/import/findings.hpp"
#include "bake/import/json.hpp"

namespace sightline::bake {

/// Buffers are read and decompressed when first asked for, by any thread.
class Gltf {
 public:
  Gltf(const std::filesystem::path& path, const std::filesystem::path& project_folder);

  Json operator[](std::string_view name) const { return json_.root()[name]; }
  /// The element of a top-level list that `reference` gives the index of.
  Json element(std::string_view list, Json reference) const;

  std::span<const std::byte> view_bytes(Json view) const;
  const ProjectFiles& files() const { return files_; }

  /// Rejects required extensions that the importer does not know, and warns of optional ones that change the look.
  void check_extensions(Findings& findings) const;

 private:
  /// Bytes that are made once. A failure is kept too.
  class Lazy {
   public:
    std::span<const std::byte> get(const std::function<Bytes()>& make);

   private:
    std::once_flag once_;
    Result<Bytes> bytes_;
  };

  struct Chunks {
    std::span<const std::byte> json;
    std::span<const std::byte> binary;
  };

  static Chunks find_chunks(std::span<const std::byte> file);
  /// For an object with a buffer, a byteOffset and a byteLength.
  std::span<const std::byte> buffer_range(Json range) const;
  Bytes decode_meshopt(Json compression) const;

  Bytes file_;
  Chunks chunks_;
  JsonDocument json_;
  ProjectFiles files_;
  mutable std::vector<Lazy> buffers_;
  mutable std::vector<Lazy> views_;
};

/// Such as `material 3 "Glass"`, for an element of a top-level list.
std::string label(std::string_view kind, Json element);

/// An element's name; empty if it has none, or one that is not a string.
std::string_view name_of(Json element);

}  // namespace sightline::bake
