#include "gpu/recorder.hpp"

namespace sightline::gpu {
namespace {

constexpr VkAccessFlags write_kinds =
    VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;

}  // namespace

Access Recorder::follow(History& history, Access access, bool changes_layout) {
  Access awaited;
  if (changes_layout || (access.kinds & write_kinds) != 0) {
    awaited = {history.write.stages | history.reads.stages, history.write.kinds};
    const bool only_reads = (access.kinds & write_kinds) == 0;
    history = {{access.stages, access.kinds & write_kinds}, only_reads ? access : Access{}};
  } else if ((access.stages & ~history.reads.stages) != 0 || (access.kinds & ~history.reads.kinds) != 0) {
    awaited = history.write;
    // Asking again for the earlier readers keeps every pairing of the recorded stages and kinds true.
    access = history.reads = history.reads | access;
  }
  if (awaited.stages != 0 || changes_layout) {
    before_ = before_ | awaited;
    after_ = after_ | access;
  }
  return awaited;
}

Recorder& Recorder::use(Buffer& buffer, Access access) {
  follow(buffer.history, access, false);
  return *this;
}

Recorder& Recorder::use(Image& image, Access access, VkImageLayout layout) {
  const Access awaited = follow(image.history, access, layout != image.layout);
  if (layout != image.layout) {
    transitions_.push_back({VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, nullptr, awaited.kinds, access.kinds,
                            std::exchange(image.layout, layout), layout, VK_QUEUE_FAMILY_IGNORED,
                            VK_QUEUE_FAMILY_IGNORED, *image, image.whole()});
  }
  return *this;
}

void Recorder::barrier() {
  if (after_.stages == 0) return;
  const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, before_.kinds, after_.kinds};
  vk.CmdPipelineBarrier(commands, before_.stages | VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, after_.stages, 0, 1, &memory, 0,
                        nullptr, transitions_.size(), transitions_.data());
  before_ = after_ = {};
  transitions_.clear();
  ++barriers;
}

void Recorder::dispatch(VkPipeline pipeline, uvec3 groups) {
  barrier();
  vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vk.CmdDispatch(commands, groups.x, groups.y, groups.z);
  ++dispatches;
}

void Recorder::copy(Buffer& from, Buffer& to, VkDeviceSize bytes) {
  use(from, copy_read).use(to, copy_write).barrier();
  const VkBufferCopy region{0, 0, bytes};
  vk.CmdCopyBuffer(commands, *from, *to, 1, &region);
}

}  // namespace sightline::gpu
