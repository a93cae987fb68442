// sightline::vulkan draws a World. It records into the host's command buffer, and never submits, waits or starts a
// thread. A frame is World::update, then prepare outside a render pass, then draw inside one.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "sightline/device.hpp"
#include "sightline/world.hpp"

namespace sightline {

/// How a material class becomes a draw. Both give the same picture.
enum class Submit {
  /// `merged` on tiled GPUs and on those without multi-draw. Elsewhere `indirect`, but `merged` for the frames that
  /// would have thousands of sub-draws.
  automatic,
  indirect,  ///< One multi-draw, with a sub-draw for each run of visible clusters.
  merged,    ///< One true draw of vertices that compute has gathered.
};

/// What the picture shows.
enum class Shading {
  shaded,
  ids,       ///< A colour for each piece; see id_color().
  overdraw,  ///< Brighter for each time that a pixel is shaded.
  lod,       ///< Green at full detail, towards red when coarser, and blue for proxies.
};

/// The subpass that the host calls draw() in: one colour attachment, and a depth attachment that is cleared to 0.
struct TargetDef {
  VkRenderPass render_pass = VK_NULL_HANDLE;
  std::uint32_t subpass = 0;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_4_BIT;
  std::uint32_t view_count = 1;  ///< 2 for a stereo multiview pass.
  bool encode_srgb = false;      ///< For a UNORM attachment. An sRGB format encodes by itself, and blends better.
};

struct RendererDef {
  PhysicalDevice physical_device;
  VkDevice device = VK_NULL_HANDLE;
  DeviceFeatures features;  ///< From the DeviceNeeds that the device was made with.
  TargetDef target;
  VkPipelineCache pipeline_cache = VK_NULL_HANDLE;
  Submit submit = Submit::automatic;
  Shading shading = Shading::shaded;
  /// Room for the merged path: this many vertices and as many triangles, in about 55 bytes each. A view that needs
  /// more is still drawn whole, with a slower extra draw for each class.
  std::uint32_t merged_vertices = 1U << 20;
};

/// Colours are linear, and are those that the light gives to a white matt surface that faces it.
struct Lighting {
  Vec3 sun_direction{-0.36F, -0.8F, -0.48F};  ///< The way that the light travels.
  Vec3 sun_color{0.85F, 0.8F, 0.72F};
  Vec3 sky_color{0.5F, 0.56F, 0.66F};
  Vec3 ground_color{0.34F, 0.31F, 0.28F};
  float exposure = 1;
};

enum class Occlusion {
  automatic,  ///< Only on the part of the screen where it saves more than it costs, which may be none.
  always,
  never,
};

/// These may change at any frame.
struct RenderSettings {
  Lighting lighting;
  /// How far a coarser level may stray from full detail on the screen. 0 draws everything at full detail.
  float lod_error_pixels = 1;
  /// The error is raised smoothly while a frame has more triangles than this.
  std::optional<std::uint32_t> triangle_budget;
  bool culling = true;  ///< False draws every piece, at the same detail.
  Occlusion occlusion = Occlusion::automatic;
  /// Whether large opaque pieces act as occluders beside those that are marked.
  bool automatic_occluders = true;
  float occlusion_margin_m = 1;  ///< How far behind an occluder something must be to count as hidden.
  /// draw_occluder_overlay() raises the occluders' depth (0 near, 1 far) to this power. 1 shows it raw.
  float occluder_overlay_power = 64;
};

struct View {
  /// Rigid. The eye looks along -Z with +Y up.
  Transform world_from_view;
  /// Perspective or orthographic, into Vulkan's clip space (+Y down) with reversed depth (1 at the near plane).
  Mat4 clip_from_view{};
};

struct FrameDef {
  /// It must be submitted, and all of them to one queue in the order of their frames.
  VkCommandBuffer commands = VK_NULL_HANDLE;
  std::uint64_t number = 0;     ///< Starts at 1 or above, and grows with each frame.
  std::uint64_t completed = 0;  ///< The GPU has finished this frame and all before it; 0 at first.
  std::span<const View> views;  ///< As many as TargetDef::view_count.
  VkExtent2D extent{};
};

struct FrameStats {
  std::uint64_t number = 0;
  std::uint32_t draw_calls = 0;  ///< Draw commands in the host's pass.
  std::uint32_t sub_draws = 0;   ///< The commands inside those, empty ones too.
  std::uint64_t triangles = 0;   ///< Submitted, counting both eyes once.
  bool merged = false;           ///< Which path the frame took.
  std::uint32_t candidates = 0;  ///< Pieces that culling started from.
  std::uint32_t pieces = 0;      ///< Those that it kept.
  std::uint32_t clusters = 0;
  /// Clusters that did not fit the sub-draws or the merged buffers, and were drawn the slow way.
  std::uint32_t overflow_clusters = 0;
  /// Clusters that the draw list had no room for. It grows for the next frame, up to the size of a storage buffer.
  std::uint32_t dropped_clusters = 0;
  float lod_error_pixels = 0;  ///< After the triangle budget.

  std::uint32_t occluded_pieces = 0;
  std::uint32_t occluder_draw_calls = 0;
  std::uint64_t occluder_triangles = 0;
  std::uint32_t merged_vertices_written = 0;
  std::uint32_t merged_triangles_written = 0;
  std::uint32_t dispatches = 0;
  std::uint32_t barriers = 0;
  std::uint64_t uploaded_bytes = 0;
  std::uint64_t resident_bytes = 0;  ///< Geometry and textures on the GPU.
};

class Renderer {
 public:
  /// Makes all pipelines. The world must outlive the renderer, and can have one at a time.
  static Result<Renderer> create(World& world, const RendererDef& def);

  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  /// The GPU must have finished every frame.
  ~Renderer();

  RenderSettings& settings();

  /// Records uploads, culling and the choice of detail, outside a render pass. After ErrorCode::invalid_argument
  /// nothing has happened. After any other error, discard the command buffer and make a new Renderer.
  Result<> prepare(const FrameDef& frame);

  /// Records one class of the prepared frame. It sets the pipeline, the viewport, the scissor and its bindings.
  void draw(VkCommandBuffer commands, MaterialClass material_class);
  /// Records all classes, in order.
  void draw(VkCommandBuffer commands);
  /// Shows the occluders' depth in the top left corner, if the prepared frame has any.
  void draw_occluder_overlay(VkCommandBuffer commands);

  /// The figures of the latest frame that is complete, given the same number as FrameDef::completed.
  const FrameStats& stats(std::uint64_t completed);
  /// True when another frame from the same views would show the same: nothing is loading or adapting.
  bool settled() const;

 private:
  struct Parts;
  explicit Renderer(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

/// The rigid transform of an eye that looks at `target`, upright.
Transform look_at(const Point& eye, const Point& target);
/// A View::clip_from_view with no far plane.
Mat4 perspective(float vertical_fov_radians, float aspect, float near_m = 0.1F);
/// The same for a headset's eye, from the angles of its four edges: left and down are usually negative.
Mat4 perspective(float left_radians, float right_radians, float down_radians, float up_radians, float near_m);
Mat4 orthographic(float width_m, float height_m, float near_m, float far_m);

/// The 8-bit sRGB colour, red in the low byte, that Shading::ids gives a piece of the first pack opened.
std::uint32_t id_color(std::uint32_t piece);

}  // namespace sightline
