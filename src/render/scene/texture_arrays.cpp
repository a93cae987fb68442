#include "render/scene/texture_arrays.hpp"

namespace sightline::render {
namespace {

VkSamplerAddressMode address_mode(pack::Wrap wrap) {
  return wrap == pack::Wrap::repeat  ? VK_SAMPLER_ADDRESS_MODE_REPEAT
         : wrap == pack::Wrap::clamp ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE
                                     : VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
}

gpu::Owned<VkSampler> make_sampler(gpu::Device& device, world::Sampling sampling) {
  return device.create(device.vk.CreateSampler, device.vk.DestroySampler,
                       {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                        .magFilter = sampling.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                        .minFilter = VK_FILTER_LINEAR,
                        .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                        .addressModeU = address_mode(sampling.wrap_u),
                        .addressModeV = address_mode(sampling.wrap_v),
                        // Some devices blur magnified texels when they filter anisotropically.
                        .anisotropyEnable = device.features.max_anisotropy > 1 && !sampling.nearest,
                        .maxAnisotropy = device.features.max_anisotropy,
                        .maxLod = VK_LOD_CLAMP_NONE});
}

void make_readable(gpu::Image& image, gpu::Recorder& recorder) {
  recorder.use(image, gpu::fragment_read, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

}  // namespace

TextureArrays::TextureArrays(const Layouts& layouts, world::State& world, gpu::Uploads& uploads)
    : device_(layouts.device),
      world_(world),
      uploads_(uploads),
      unused_(device_, {VK_FORMAT_R8G8B8A8_UNORM}),
      descriptors_(device_.features.max_texture_descriptors, describe(unused_, {})),
      set_(layouts.textures) {}

void TextureArrays::update(gpu::Recorder& recorder) {
  packs_.follow(
      world_, [&](const Holding& holding) { release(holding); },
      [&](Holding& holding, const world::OpenPack& pack) { fill(holding, pack, recorder); });
  if (std::exchange(descriptors_changed_, false)) {
    set_.replace({}, descriptors_);
    make_readable(unused_, recorder);
  }
  recorder.barrier();
  packs_.fetch(uploads_);
}

uint64_t TextureArrays::resident_bytes() const {
  uint64_t bytes = 0;
  for (const Holding& holding : packs_.holdings) bytes += holding.bytes;
  return bytes;
}

void TextureArrays::fill(Holding& holding, const world::OpenPack& pack, gpu::Recorder& recorder) {
  make_arrays(holding, pack);
  for (gpu::Image& array : holding.arrays) make_readable(array, recorder);

  world::Materials& materials = world_.scene.materials;
  for (uint32_t material = pack.materials.first; material < pack.materials.end(); ++material) {
    for (const uint32_t use : materials.materials[material].textures) {
      if (use == no_index) continue;
      const auto [texture, sampling] = materials.bindings[use];
      Layer& layer = holding.layers[texture];
      layer.materials.push_back(material);
      materials.uses.edit(use).slot = descriptor_of(holding, *layer.array, sampling) << 16 | layer.number;
    }
    mark_if_resident(holding, material);
  }

  holding.fetcher.emplace(world::Fetcher<Mips>::Def{
      .run_task = world_.run_task,
      .max_pending = 8,
      .reader_of =
          [&pack](uint32_t texture) {
            return [reader = pack.reader, blobs = pack.textures[texture].mips] {
              Mips mips;
              for (const pack::Blob& blob : blobs) mips.push_back(reader->read(blob));
              return mips;
            };
          },
      .take = [&holding, this](uint32_t texture, const Mips& mips) { upload(holding, texture, mips); },
      .report_failure = world_.failed_read_reporter(holding.handle)});
  for (uint32_t texture = 0; texture < pack.textures.size(); ++texture) holding.fetcher->want(texture);
}

void TextureArrays::make_arrays(Holding& holding, const world::OpenPack& pack) {
  // Devices need not allow an image of more than 2 GiB.
  constexpr uint32_t max_array_texels = 1U << 28;

  std::map<std::tuple<uint32_t, uint32_t, bool>, std::vector<uint32_t>> textures_by_shape;
  for (uint32_t i = 0; i < pack.textures.size(); ++i) {
    textures_by_shape[{pack.textures[i].width, pack.textures[i].height, pack.textures[i].srgb}].push_back(i);
  }
  holding.layers.resize(pack.textures.size());
  for (const auto& [shape, textures] : textures_by_shape) {
    const auto [width, height, srgb] = shape;
    const uint32_t max_layers = std::min(device_.features.max_array_layers, max_array_texels / (width * height));
    for (uint32_t i = 0; i < textures.size(); ++i) {
      if (i % max_layers == 0) {
        holding.arrays.emplace_back(device_,
                                    gpu::ImageDef{.format = srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                                                  .extent = {width, height},
                                                  .layers = std::min(max_layers, uint32_t(textures.size()) - i),
                                                  .mips = uint32_t(pack.textures[textures[i]].mips.size())});
      }
      holding.layers[textures[i]] = {&holding.arrays.back(), i % max_layers};
    }
  }
}

void TextureArrays::release(const Holding& holding) {
  for (const auto& [key, descriptor] : holding.descriptors) descriptors_[descriptor] = describe(unused_, {});
  descriptors_changed_ = true;
}

uint32_t TextureArrays::descriptor_of(Holding& holding, const gpu::Image& array, world::Sampling sampling) {
  const auto [entry, is_new] = holding.descriptors.try_emplace({&array, sampling});
  if (is_new) {
    const auto free = std::ranges::find(descriptors_, unused_.view(), &VkDescriptorImageInfo::imageView);
    if (free == descriptors_.end()) {
      fail(ErrorCode::limit, "the open packs' textures come in more than {} combinations of size and wrap mode",
           descriptors_.size());
    }
    *free = describe(array, sampling);
    entry->second = free - descriptors_.begin();
    descriptors_changed_ = true;
  }
  return entry->second;
}

VkDescriptorImageInfo TextureArrays::describe(const gpu::Image& array, world::Sampling sampling) {
  gpu::Owned<VkSampler>& sampler = samplers_[sampling];
  if (!*sampler) sampler = make_sampler(device_, sampling);
  return {*sampler, array.view(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
}

void TextureArrays::upload(Holding& holding, uint32_t texture, const Mips& mips) {
  Layer& layer = holding.layers[texture];
  for (uint32_t mip = 0; mip < mips.size(); ++mip) {
    uploads_.write(*layer.array, layer.number, mip, mips[mip]);
    holding.bytes += mips[mip].size();
  }
  layer.resident = true;
  for (const uint32_t material : layer.materials) mark_if_resident(holding, material);
}

void TextureArrays::mark_if_resident(const Holding& holding, uint32_t material) {
  world::Materials& materials = world_.scene.materials;
  shared::Material& row = materials.materials.edit(material);
  const bool resident = std::ranges::all_of(row.textures, [&](uint32_t use) {
    return use == no_index || holding.layers[materials.bindings[use].texture].resident;
  });
  row.flags = resident ? row.flags | shared::material_resident : row.flags & ~shared::material_resident;
}

}  // namespace sightline::render
