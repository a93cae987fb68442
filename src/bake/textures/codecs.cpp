#include "bake/textures/codecs.hpp"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <csetjmp>
#include <cstring>
#include <memory>

#include "base/error.hpp"

namespace sightline::bake {
namespace {

using Encoded = std::span<const uint8_t>;

// Each reader gives the image's size and, if `texels` is not null, decodes it there.

/// libpng's simplified interface would apply gamma, and take 16-bit images for linear.
class PngReader {
 public:
  explicit PngReader(Encoded encoded) : rest_(encoded) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  uvec2 read(uint8_t* texels) {
    if (info_ == nullptr) throw std::bad_alloc();
    // NOLINTNEXTLINE(bugprone-*): libpng reports errors by longjmp, which here passes no destructor.
    if (setjmp(png_jmpbuf(png_)) != 0) fail(ErrorCode::invalid_input, "the PNG is damaged ({})", problem_);
    png_set_read_fn(png_, this, supply);
    png_read_info(png_, info_);
    const uvec2 size(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    if (texels == nullptr) return size;

    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (size_t y = 0; y < size.y; ++y) png_read_row(png_, texels + y * size.x * 4, nullptr);
    }
    return size;
  }

 private:
  static void supply(png_structp png, png_bytep out, size_t count) {
    Encoded& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "cut off");
    std::memcpy(out, rest.data(), count);
    rest = rest.subspan(count);
  }

  static void stop(png_structp png, const char* problem) {
    static_cast<PngReader*>(png_get_error_ptr(png))->problem_ = problem;
    png_longjmp(png, 1);
  }

  Encoded rest_;
  std::string problem_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, stop, [](png_structp, const char*) {});
  png_infop info_ = png_create_info_struct(png_);
};

uvec2 read_jpeg(Encoded encoded, uint8_t* texels) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  if (!decoder) throw std::bad_alloc();
  const auto check = [&](int status) {
    if (status == 0) return;
    // Stray bytes between segments are common and harmless, but after an early end the rest of the image is grey.
    const std::string_view problem = tj3GetErrorStr(decoder.get());
    if (tj3GetErrorCode(decoder.get()) == TJERR_WARNING && problem.find("remature end") == std::string_view::npos)
      return;
    fail(ErrorCode::invalid_input, "the JPEG is damaged, or is not 8-bit RGB or grey ({})", problem);
  };
  tj3Set(decoder.get(), TJPARAM_SCANLIMIT, 500);
  check(tj3DecompressHeader(decoder.get(), encoded.data(), encoded.size()));
  if (texels != nullptr) check(tj3Decompress8(decoder.get(), encoded.data(), encoded.size(), texels, 0, TJPF_RGBA));
  return {tj3Get(decoder.get(), TJPARAM_JPEGWIDTH), tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT)};
}

uvec2 read_webp(Encoded encoded, uint8_t* texels) {
  ivec2 size(0);
  bool good = WebPGetInfo(encoded.data(), encoded.size(), &size.x, &size.y) != 0;
  if (good && texels != nullptr) {
    good =
        WebPDecodeRGBAInto(encoded.data(), encoded.size(), texels, size_t(size.x) * size.y * 4, size.x * 4) != nullptr;
  }
  if (!good) fail(ErrorCode::invalid_input, "the WebP image is damaged or animated");
  return size;
}

uvec2 read(std::span<const std::byte> bytes, uint8_t* texels) {
  const Encoded encoded(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (text.starts_with("\x89PNG")) return PngReader(encoded).read(texels);
  if (text.starts_with("\xff\xd8")) return read_jpeg(encoded, texels);
  if (text.starts_with("RIFF")) return read_webp(encoded, texels);
  if (text.starts_with("\xabKTX") || text.starts_with("sB")) {
    fail(ErrorCode::invalid_input,
         "Basis Universal (KTX2) images cannot be decoded; export with PNG, JPEG or WebP textures, as gltfpack does "
         "without -tc");
  }
  fail(ErrorCode::invalid_input, "it is not a PNG, JPEG or WebP image");
}

}  // namespace

uvec2 image_size(std::span<const std::byte> encoded) {
  const uvec2 size = read(encoded, nullptr);
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_image_side) {
    fail(ErrorCode::limit, "it is {} x {} texels, and a side must be from 1 to {}", size.x, size.y, max_image_side);
  }
  return size;
}

Image decode_image(std::span<const std::byte> encoded) {
  const uvec2 size = image_size(encoded);
  Image image{size.x, size.y, std::vector<glm::u8vec4>(size_t(size.x) * size.y)};
  read(encoded, reinterpret_cast<uint8_t*>(image.texels.data()));
  return image;
}

std::vector<std::byte> encode_png(const Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = image.width,
                .height = image.height,
                .format = PNG_FORMAT_RGBA,
                .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::vector<std::byte> encoded(size);
  if (png_image_write_to_memory(&png, encoded.data(), &size, 0, image.texels.data(), 0, nullptr) == 0) {
    fail(ErrorCode::internal, "cannot encode a PNG: {}", png.message);
  }
  return {encoded.begin(), encoded.begin() + std::ptrdiff_t(size)};
}

}  // namespace sightline::bake
