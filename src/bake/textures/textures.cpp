#include "bake/textures/textures.hpp"

#include <tbb/parallel_for.h>

#include <cstring>

#include "bake/textures/codecs.hpp"
#include "bake/textures/mips.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

constexpr size_t rows_per_page = 256;
/// Textures are worked on in batches of about this many texels, at some ten bytes each.
constexpr uint64_t batch_texels = 64 << 20;

struct Prepared {
  uvec2 size{1};
  std::vector<pack::Compressed> mips;
  std::string problem;  ///< Why it is a stand-in.
};

// A cache entry is the size, and then each mip's two lengths and its stored bytes.

std::vector<std::byte> to_entry(const Prepared& prepared) {
  std::vector<std::byte> entry;
  const auto append = [&](std::span<const std::byte> bytes) { entry.insert(entry.end(), bytes.begin(), bytes.end()); };
  append(std::as_bytes(std::span(&prepared.size, 1)));
  for (const pack::Compressed& mip : prepared.mips) {
    const uvec2 lengths(mip.stored.size(), mip.bytes);
    append(std::as_bytes(std::span(&lengths, 1)));
    append(mip.stored);
  }
  return entry;
}

std::optional<Prepared> from_entry(std::span<const std::byte> entry) {
  const auto take_pair = [&](uvec2& pair) {
    if (entry.size() < sizeof pair) return false;
    std::memcpy(&pair, entry.data(), sizeof pair);
    entry = entry.subspan(sizeof pair);
    return true;
  };
  Prepared prepared;
  if (!take_pair(prepared.size)) return std::nullopt;
  for (uvec2 lengths; take_pair(lengths); entry = entry.subspan(lengths.x)) {
    if (lengths.x > entry.size()) return std::nullopt;
    prepared.mips.push_back({{entry.begin(), entry.begin() + lengths.x}, lengths.y});
  }
  return prepared;
}

Prepared prepare(const Texture& texture, const Cache& cache) {
  const Hash key = hash_of("texture", texture.hash);
  if (const auto entry = cache.find(key)) {
    if (std::optional<Prepared> cached = from_entry(*entry)) return std::move(*cached);
  }

  Prepared prepared;
  Image image = stand_in(texture.kind);
  try {
    if (!texture.encoded.empty()) image = decode_image(texture.encoded);
  } catch (const Error& error) {
    prepared.problem = error.what();
  }
  const std::vector<Image> mips = build_mips(std::move(image), texture);
  prepared.size = {mips.front().width, mips.front().height};
  for (const Image& mip : mips) prepared.mips.push_back(pack::compress(std::as_bytes(std::span(mip.texels))));
  if (prepared.problem.empty()) cache.store(key, to_entry(prepared));
  return prepared;
}

/// How many of the first textures fit in a batch: one at least.
size_t batch_length(std::span<const Texture> textures) {
  uint64_t texels = 0;
  size_t count = 0;
  for (; count < textures.size(); ++count) {
    Result<uvec2> size = guarded([&] { return image_size(textures[count].encoded); });
    const uvec2 held = size ? max(size.value(), stored_size(size.value())) : uvec2(1);
    texels += uint64_t(held.x) * held.y;
    if (texels > batch_texels && count > 0) break;
  }
  return count;
}

}  // namespace

std::vector<pack::TablePage> write_textures(const Scene& scene, pack::Writer& writer, Context& context) {
  context.begin_stage("textures", scene.textures.size());
  std::vector<std::unique_ptr<pack::TextureT>> rows;
  for (std::span rest(scene.textures); !rest.empty();) {
    std::vector<Prepared> batch(batch_length(rest));
    tbb::parallel_for(
        size_t(0), batch.size(),
        [&](size_t i) {
          batch[i] = prepare(rest[i], context.cache());
          context.advance();
        },
        tbb::simple_partitioner());

    for (size_t i = 0; i < batch.size(); ++i) {
      if (!batch[i].problem.empty()) {
        context.warn(std::format("{}: {}: {} (a plain stand-in is used)", scene.name, rest[i].name, batch[i].problem));
      }
      pack::TextureT& row = *rows.emplace_back(std::make_unique<pack::TextureT>());
      row.srgb = rest[i].kind == ImageKind::color;
      row.width = batch[i].size.x;
      row.height = batch[i].size.y;
      for (const pack::Compressed& mip : batch[i].mips) row.mips.push_back(writer.append(mip));
    }
    rest = rest.subspan(batch.size());
  }
  return writer.append_table(std::move(rows), &pack::TexturePageT::textures, rows_per_page);
}

}  // namespace sightline::bake
