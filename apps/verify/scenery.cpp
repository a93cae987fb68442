#include "verify/scenery.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace sightline::verify {
namespace {

using Wrap = PackContents::Wrap;

VkSamplerAddressMode address_mode(Wrap wrap) {
  constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                             VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
  return modes[size_t(wrap)];
}

template <class Rows>
VkBuffer buffer_of(const host::Gpu& gpu, host::Cleanup& owner, const Rows& rows, VkBufferUsageFlags usage) {
  const std::span bytes = std::as_bytes(std::span(rows));
  // Vulkan has no empty buffers.
  const host::MappedBuffer buffer = gpu.create_buffer(owner, std::max<size_t>(bytes.size(), 1), usage);
  std::ranges::copy(bytes, buffer.bytes.begin());
  return buffer.handle;
}

DrawConstants constants_of(const Placed& placed, const PackContents::Material& material, uint32_t color) {
  const PackContents::TextureUse use = material.base_color_texture.value_or(PackContents::TextureUse{});
  const auto from_uvs = [&](size_t axis) {
    const vec2 row(use.u_axis[axis], use.v_axis[axis]);
    return use.second_uv_set ? vec4(0, 0, row) : vec4(row, 0, 0);
  };
  return {.clip_from_mesh = placed.clip_from_mesh,
          .u_from_uvs = from_uvs(0),
          .v_from_uvs = from_uvs(1),
          .offset = {use.offset[0], use.offset[1]},
          .alpha = material.alpha,
          .alpha_cutoff = material.alpha_cutoff,
          .color = color};
}

}  // namespace

Scenery::Scenery(const host::Gpu& gpu, const Pipelines& pipelines, Queue& queue, Inspector& inspector)
    : gpu_(gpu), pipelines_(pipelines), contents_(inspector.contents()) {
  load_meshes(inspector);
  load_cutouts(queue, inspector);
}

void Scenery::load_meshes(Inspector& inspector) {
  std::set<uint32_t> used;
  for (const PackContents::Piece& piece : contents_.pieces) {
    if (piece.role == PackContents::Role::in_sets) used.insert(piece.mesh);
  }
  MeshSurface all;
  meshes_.resize(contents_.meshes);
  for (const uint32_t mesh : used) {
    const MeshSurface surface = inspector.read_mesh(mesh).value();
    meshes_[mesh] = {uint32_t(all.indices.size()), int32_t(all.vertices.size())};
    all.vertices.insert(all.vertices.end(), surface.vertices.begin(), surface.vertices.end());
    all.indices.insert(all.indices.end(), surface.indices.begin(), surface.indices.end());
  }
  vertices_ = buffer_of(gpu_, cleanup_, all.vertices, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  indices_ = buffer_of(gpu_, cleanup_, all.indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
}

void Scenery::load_cutouts(Queue& queue, Inspector& inspector) {
  const VkDescriptorSet untextured = make_texture_set(upload_alpha(queue, {1, 1}, std::array<uint8_t, 1>{255}), {});
  std::vector<VkImageView> views(contents_.textures.size());
  texture_sets_.resize(contents_.materials.size(), untextured);
  for (const PackContents::Piece& piece : contents_.pieces) {
    const PackContents::Material& material = contents_.materials[piece.material];
    const auto& use = material.base_color_texture;
    VkDescriptorSet& set = texture_sets_[piece.material];
    if (piece.role != PackContents::Role::in_sets || material.material_class != MaterialClass::cutout) continue;
    if (!use || set != untextured) continue;
    VkImageView& view = views[use->texture];
    const PackContents::Texture& texture = contents_.textures[use->texture];
    if (!view) view = upload_alpha(queue, {texture.width, texture.height}, inspector.read_alpha(use->texture).value());
    set = make_texture_set(view, *use);
  }
}

VkImageView Scenery::upload_alpha(Queue& queue, VkExtent2D extent, std::span<const uint8_t> texels) {
  const host::Attachment image = gpu_.create_attachment(cleanup_, VK_FORMAT_R8_UNORM, extent, 1, VK_SAMPLE_COUNT_1_BIT,
                                                        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  host::Cleanup until_copied;
  const VkBuffer staging = buffer_of(gpu_, until_copied, texels, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
  queue.run([&](VkCommandBuffer commands) {
    start_using(commands, image.image, VK_IMAGE_ASPECT_COLOR_BIT);
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {extent.width, extent.height, 1}};
    vkCmdCopyBufferToImage(commands, staging, image.image, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
  });
  return image.view;
}

VkDescriptorSet Scenery::make_texture_set(VkImageView view, const PackContents::TextureUse& use) {
  VkSampler& sampler = samplers_[{use.wrap_u, use.wrap_v, use.nearest}];
  if (!sampler) {
    const VkFilter filter = use.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    sampler = gpu_.create(cleanup_, vkCreateSampler, vkDestroySampler,
                          {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                           .magFilter = filter,
                           .minFilter = filter,
                           .addressModeU = address_mode(use.wrap_u),
                           .addressModeV = address_mode(use.wrap_v)});
  }
  constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  const VkDescriptorSet set = make_set(gpu_, cleanup_, pipelines_.texture_set_layout, {type, 1});
  const VkDescriptorImageInfo image{sampler, view, VK_IMAGE_LAYOUT_GENERAL};
  const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, 0, 0, 1, type, &image};
  vkUpdateDescriptorSets(gpu_.device, 1, &write, 0, nullptr);
  return set;
}

void Scenery::draw(VkCommandBuffer commands, const Face& face, std::span<const Draw> draws) const {
  const VkDeviceSize offset = 0;
  vkCmdBindVertexBuffers(commands, 0, 1, &vertices_, &offset);
  vkCmdBindIndexBuffer(commands, indices_, 0, VK_INDEX_TYPE_UINT32);
  VkPipeline bound_pipeline = VK_NULL_HANDLE;
  VkDescriptorSet bound_set = VK_NULL_HANDLE;
  for (const auto [id, color] : draws) {
    const PackContents::Piece& piece = contents_.pieces[id];
    const PackContents::Material& material = contents_.materials[piece.material];
    const Placed placed = face.place(piece);
    const VkCullModeFlags cull = material.double_sided ? VK_CULL_MODE_NONE
                                 : placed.mirrored     ? VK_CULL_MODE_FRONT_BIT
                                                       : VK_CULL_MODE_BACK_BIT;
    const VkPipeline pipeline = pipelines_.drawing(material.material_class, cull);
    if (std::exchange(bound_pipeline, pipeline) != pipeline) {
      vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    }
    const VkDescriptorSet set = texture_sets_[piece.material];
    if (material.material_class == MaterialClass::cutout && std::exchange(bound_set, set) != set) {
      vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.draw_layout, 0, 1, &set, 0,
                              nullptr);
    }
    const DrawConstants constants = constants_of(placed, material, color);
    vkCmdPushConstants(commands, pipelines_.draw_layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof constants, &constants);
    const MeshRange& mesh = meshes_[piece.mesh];
    vkCmdDrawIndexed(commands, 3 * piece.triangles, 1, mesh.first_index, mesh.first_vertex, 0);
  }
}

}  // namespace sightline::verify
